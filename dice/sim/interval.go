package sim

import (
	"encoding/json"
	"math"
)

// z95 is how many standard errors either way hold 95% of a normal distribution.
const z95 = 1.959963984540054

// An Interval holds the true value in about 95 runs of 100.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Bounded reports whether both ends are finite. Those of a mean of fewer than
// two values are not.
func (i Interval) Bounded() bool { return !math.IsInf(i.Low, 0) && !math.IsInf(i.High, 0) }

// MarshalJSON writes null for the ends of an interval that is not bounded.
func (i Interval) MarshalJSON() ([]byte, error) {
	if !i.Bounded() {
		return []byte(`{"low":null,"high":null}`), nil
	}
	type plain Interval
	return json.Marshal(plain(i))
}

// Wilson returns Wilson's score interval for the chance of something that came
// up in hits of the trials. With no trials it is 0 to 1.
func Wilson(hits, trials int) Interval {
	k, n := float64(hits), float64(trials)
	if trials <= 0 {
		return Interval{0, 1}
	}
	center := (k + z95*z95/2) / (n + z95*z95)
	reach := z95 / (n + z95*z95) * math.Sqrt(k*(n-k)/n+z95*z95/4)
	i := Interval{center - reach, center + reach}
	if hits == 0 {
		i.Low = 0
	}
	if hits == trials {
		i.High = 1
	}
	return i
}

// Paired returns Bonett and Price's interval for the change in a chance between
// two versions that were played on the same trials. The thing came up only in
// the second version in gained of them, and only in the first in lost.
func Paired(gained, lost, trials int) Interval {
	n := float64(trials + 2)
	up, down := float64(gained+1)/n, float64(lost+1)/n
	change := up - down
	reach := z95 * math.Sqrt((up+down-change*change)/n)
	return Interval{max(change-reach, -1), min(change+reach, 1)}
}

// Moments sums up whole numbers exactly, so that the order in which they come
// does not matter. The zero value holds none.
type Moments struct{ count, sum, squares int64 }

// Add counts a value this many times.
func (m *Moments) Add(value, times int) {
	v, n := int64(value), int64(times)
	m.Merge(Moments{n, n * v, n * v * v})
}

// Merge counts all the values of another.
func (m *Moments) Merge(o Moments) {
	m.count += o.count
	m.sum += o.sum
	m.squares += o.squares
}

// Mean returns the average, or 0 if there are no values.
func (m *Moments) Mean() float64 { return float64(m.sum) / float64(max(m.count, 1)) }

// Deviation returns the sample standard deviation, or 0 for fewer than two values.
func (m *Moments) Deviation() float64 {
	if m.count < 2 {
		return 0
	}
	return math.Sqrt(max(0, float64(m.squares)-float64(m.sum)*m.Mean()) / float64(m.count-1))
}

// Interval returns the normal interval for the mean. It is too narrow for fewer
// than some dozens of values. Fewer than two show no spread, so it is then infinite.
func (m *Moments) Interval() Interval {
	if m.count < 2 {
		return Interval{math.Inf(-1), math.Inf(1)}
	}
	reach := z95 * m.Deviation() / math.Sqrt(float64(m.count))
	return Interval{m.Mean() - reach, m.Mean() + reach}
}

package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
)

// A Point is a place on a field, in whole feet. Each coordinate is within [MaxNumber] of 0.
// Its JSON is [x, y], and a single number reads as a point on the line where y is 0.
type Point struct{ X, Y int }

// MaxDistance is the greatest distance on a field, and so the range of what has no limit.
const MaxDistance = 2 * MaxNumber

// Distance returns the larger of the two differences, as on a battle mat.
func (p Point) Distance(q Point) int { return max(p.X-q.X, q.X-p.X, p.Y-q.Y, q.Y-p.Y) }

// String returns the point as "30,40".
func (p Point) String() string { return fmt.Sprintf("%d,%d", p.X, p.Y) }

// Check reports what is wrong with p, or nil.
func (p Point) Check() error {
	return cmp.Or(checkNumber("a coordinate", p.X), checkNumber("a coordinate", p.Y))
}

// MarshalJSON implements [json.Marshaler].
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal([]int{p.X, p.Y}) }

// UnmarshalJSON implements [json.Unmarshaler].
func (p *Point) UnmarshalJSON(data []byte) error {
	var (
		x    int
		both []*int
	)
	switch {
	case json.Unmarshal(data, &x) == nil:
		*p = Point{X: x}
	case json.Unmarshal(data, &both) == nil && len(both) == 2 && both[0] != nil && both[1] != nil:
		*p = Point{*both[0], *both[1]}
	default:
		return fmt.Errorf("a place is a whole number of feet or two of them, such as [30, 40], not %.40s", data)
	}
	return p.Check()
}

// toward returns the point on the line to q that is this far from p, or q if that is nearer.
func (p Point) toward(q Point, feet int) Point {
	if feet = max(feet, 0); feet >= p.Distance(q) {
		return q
	}
	return p.along(p, q, feet)
}

// along returns the point this far from p in the direction that leads from a to b, which
// differ. It stops at the edge of the field.
func (p Point) along(a, b Point, feet int) Point {
	whole := int64(a.Distance(b))
	step := func(from, difference int) int {
		// Halves round away from 0, so that a mirrored field gives the mirrored point.
		twice := 2*int64(difference)*int64(feet) + whole*int64(cmp.Compare(difference, 0))
		return min(max(from+int(twice/(2*whole)), -MaxNumber), MaxNumber)
	}
	return Point{step(p.X, b.X-a.X), step(p.Y, b.Y-a.Y)}
}

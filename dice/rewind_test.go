package dice

import (
	"errors"
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func TestMarksNestAndRewindingServesTheSameDice(t *testing.T) {
	var typed []string
	for i := range 200 {
		typed = append(typed, strconv.Itoa(i+1))
	}
	for name, fresh := range map[string]func() *Roller{
		"seeded": func() *Roller { return Seeded(3) },
		"source": func() *Roller { return FromSource(rand.NewPCG(3, 4)) },
		"real":   func() *Roller { return Real(typed...) },
	} {
		t.Run(name, func(t *testing.T) {
			var want []int
			for straight := fresh(); len(want) < len(typed); {
				want = append(want, straight.Die(1000))
			}
			seeded.Check(t, func(t *rapid.T) {
				r, next := fresh(), 0
				var marks []Mark
				var places []int
				steps := rapid.SampledFrom([]string{"roll", "roll", "mark", "keep", "rewind"})
				for _, step := range rapid.SliceOfN(steps, 20, len(typed)).Draw(t, "steps") {
					switch last := len(marks) - 1; {
					case step == "roll":
						if got := r.Die(1000); got != want[next] {
							t.Fatalf("die %d is %d, want %d", next, got, want[next])
						}
						next++
					case step == "mark":
						marks, places = append(marks, r.Mark()), append(places, next)
					case last >= 0:
						if step == "keep" {
							r.Keep(marks[last])
						} else {
							r.Rewind(marks[last])
							next = places[last]
						}
						marks, places = marks[:last], places[:last]
					}
				}
			})
		})
	}
}

func TestRewindingClearsAFailure(t *testing.T) {
	r := Real("+2")
	m := r.Mark()
	if totals(r, 2); !errors.Is(r.Err(), ErrOutOfDice) {
		t.Fatalf("the error is %v", r.Err())
	}
	r.Rewind(m)
	if got := r.Fudge().Total(); got != 2 || r.Err() != nil {
		t.Errorf("rolled %d, %v", got, r.Err())
	}
}

func TestAHandThatCannotRewindIsAskedAnew(t *testing.T) {
	r := FromHand(&counter{})
	m := r.Mark()
	r.Die(6)
	r.Rewind(m)
	if got := r.Die(6); got != 2 {
		t.Errorf("rolled %d, want the hand's second die", got)
	}
}

package encounter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func TestTenThousandCombatantsAreTheLimit(t *testing.T) {
	const crowd = head + "- {name: A, count: 9999}\n- {name: B}\n"
	same(t, len(fightOf(parse(crowd)).Combatants()), 10_000)
	_, err := parse(crowd + "- {name: C}\n- {name: D}")
	wantProblems(t, err, "e.yaml:5 the limit is 10000")
	_, err = parse(versus("count: 1000000000000000000"))
	wantProblems(t, err, "e.yaml:3 1 to 10000")
}

func TestCountCannotMultiplyALargeEntry(t *testing.T) {
	_, err := parse(versus("count: 9000, meta: " + strings.Repeat("x", 100_000)))
	wantProblems(t, err, "e.yaml:3 hold too much")
}

func TestTheFilesShareOneLimitOfSize(t *testing.T) {
	_, err := encounter.Load(folder("e.yaml", head+"- from: p.yaml", "p.yaml", strings.Repeat("\n", encounter.MaxBytes)), "e.yaml")
	wantProblems(t, err, "e.yaml:3 8 MiB")
}

func TestFromCannotGoTooDeepOrTooWide(t *testing.T) {
	chain := func(length, width int) error {
		files := []string{"e.yaml", head + "- from: f0", fmt.Sprint("f", length), "[]"}
		for i := range length {
			files = append(files, fmt.Sprint("f", i), "["+strings.Repeat(fmt.Sprintf("{from: f%d},", i+1), width)+"]")
		}
		_, err := encounter.Load(folder(files...), "e.yaml")
		return err
	}
	wantProblems(t, chain(20, 1), "f15:1 the limit is 16")
	if err := chain(12, 10); err == nil || !strings.Contains(err.Error(), `10000 uses of "from"`) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		var text strings.Builder
		text.WriteString(head)
		for i := range n {
			fmt.Fprintf(&text, "- {name: N%d, side: S%d, skills: {Melee: Good}, weapon: sword, armor: leather}\n", i, i%2)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				must(parse(text.String()))
			}
		})
	}
}

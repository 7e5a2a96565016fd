package dice

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/internal/seeded"
)

func TestAThrowKeepsItsFacesAndReadsBack(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		faces := rapid.SliceOfN(rapid.IntRange(-1, 1), 1, 4).Draw(t, "faces")
		sum := 0
		for _, face := range faces {
			sum += face
		}
		f, err := FudgeFaces(faces...)
		if err != nil || f.Total() != sum || !slices.Equal(f.Faces(), faces) {
			t.Fatalf("got %v, totaling %d, %v", f, f.Total(), err)
		}
		if back, err := ParseFudge(len(faces), f.String()); err != nil || back != f {
			t.Fatalf("%v reads back as %v, %v", f, back, err)
		}
		total, err := FudgeTotal(len(faces), sum)
		if err != nil || total.Faces() != nil {
			t.Fatalf("a total has faces %v, %v", total.Faces(), err)
		}
		if back, err := ParseFudge(len(faces), total.String()); err != nil || back.Total() != sum {
			t.Fatalf("%v reads back as %v, %v", total, back, err)
		}
	})
}

func TestImpossibleFacesAreRefused(t *testing.T) {
	for _, faces := range [][]int{{}, {2}, {0, -2}, {0, 0, 0, 0, 0}} {
		if f, err := FudgeFaces(faces...); err == nil {
			t.Errorf("%v gave %v", faces, f)
		}
	}
}

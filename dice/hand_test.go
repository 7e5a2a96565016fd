package dice

import (
	"slices"
	"testing"
)

// counter is a Hand and a Revealer. Its dice count up from 1, and its Fudge
// dice total 0 and turn out to be "+ - + -".
type counter struct {
	dice, reveals int
	handfuls      []int
}

func (c *counter) Die(int) (int, error) {
	c.dice++
	return c.dice, nil
}

func (c *counter) Fudge(n int) (Fudge, error) {
	c.handfuls = append(c.handfuls, n)
	return FudgeTotal(n, 0)
}

func (c *counter) RevealFaces(f Fudge) Fudge {
	c.reveals++
	faces := []int{1, -1, 1, -1}[:f.Len()]
	if f.Len()%2 == 1 {
		faces[f.Len()-1] = 0
	}
	f, _ = FudgeFaces(faces...)
	return f
}

type shortHanded struct{ counter }

func (*shortHanded) Fudge(int) (Fudge, error) { return FudgeFaces(1) }

func TestAHandThatGivesTheWrongNumberOfDiceFails(t *testing.T) {
	r := FromHand(&shortHanded{})
	if f := r.Fudge(); r.Err() == nil || f.String() != "0 0 0 0" {
		t.Errorf("rolled %v, %v", f, r.Err())
	}
}

func TestATotalIsRevealedWithTheMostBlanks(t *testing.T) {
	r := Real("-2")
	if got := r.Reveal(r.Fudge()).String(); got != "- - 0 0" {
		t.Errorf("revealed %s", got)
	}
}

func TestNotationRevealsFacesOnlyWhenTheyMatter(t *testing.T) {
	for _, c := range []struct {
		text           string
		total, reveals int
		handfuls       []int
	}{
		{"10dF+1", 1, 0, []int{4, 4, 2}},
		{"4dFkh2", 2, 1, []int{4}},
		{"6dFkl3", -3, 2, []int{4, 2}},
		{"4dFr", 2, 1, []int{4, 1, 1}},
	} {
		hand := new(counter)
		got, err := mustParse(t, c.text).Total(FromHand(hand))
		if err != nil || got != c.total || hand.reveals != c.reveals || !slices.Equal(hand.handfuls, c.handfuls) {
			t.Errorf("%s: %v, %v, from %+v; want %+v", c.text, got, err, hand, c)
		}
	}
}

func TestAnAccountOfARollHasItsFacesRevealed(t *testing.T) {
	got, err := mustParse(t, "10dF").Roll(FromHand(new(counter)))
	if err != nil || len(got.Terms[0].Dice) != 10 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestFacesThatAreRevealedMustMakeTheTotal(t *testing.T) {
	r := FromHand(new(counter))
	three, _ := FudgeTotal(4, 3)
	if got := r.Reveal(three); r.Err() == nil || got.String() != "+ + + 0" {
		t.Errorf("revealed %v, %v", got, r.Err())
	}
}

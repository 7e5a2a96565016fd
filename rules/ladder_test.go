package rules_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestALadderNamesAndReadsNumbers(t *testing.T) {
	core, _ := rules.NamedLadder("Core")
	fudge, _ := rules.NamedLadder("fudge")
	own := rules.Ladder{From: -2, Words: []string{"Awful", "Weak", "Plain", "Very strong"}}
	for _, c := range []struct {
		ladder rules.Ladder
		word   string
		n      int
	}{
		{rules.Ladder{}, "Average", 0}, {rules.Ladder{}, "Great", 3}, {core, "Mediocre", 0}, {core, "Great", 4}, {core, "Legendary", 8},
		{fudge, "Fair", 0}, {fudge, "Terrible", -3}, {own, "Very strong", 1}, {own, "Very strong+2", 3}, {own, "Awful-1", -3},
	} {
		if n, err := c.ladder.Parse(c.word); err != nil || n != c.n || c.ladder.Word(c.n) != c.word {
			t.Errorf("%s is read as %d (%v), and %d is called %s", c.word, n, err, c.n, c.ladder.Word(c.n))
		}
	}
	if _, err := rules.NamedLadder("cor"); err == nil || !strings.Contains(err.Error(), "core") {
		t.Errorf("a misspelled ladder gives %v", err)
	}
}

func TestTheLastLadderCountsAndChangesNoNumber(t *testing.T) {
	core, _ := rules.NamedLadder("core")
	fudge, _ := rules.NamedLadder("fudge")
	options := fate.Options{House: fate.House{Rules: []rules.Rule{fudge.Rule(), core.Rule()}}}
	f, err := fate.NewFight(dice.Real("0"), options, fate.Character{Name: "Ann", Skills: fate.Skills{"Climb": fate.Great}})
	if err != nil {
		t.Fatal(err)
	}
	test, err := f.Combatants()[0].Test("Climb", fate.Average)
	if word := f.Ladder().Word(test.Margin); err != nil || test.Margin != 3 || word != "Good" {
		t.Errorf("the margin is %d, called %s (%v); want 3, which Fate Core calls Good", test.Margin, word, err)
	}
}

func TestABadLadderIsRefused(t *testing.T) {
	for _, words := range [][]string{nil, {"Only"}, {"Same", "same"}, {"Low", ""}, {"Low", "Level 2"}} {
		options := fate.Options{House: fate.House{Rules: []rules.Rule{rules.Ladder{Words: words}.Rule()}}}
		if _, err := fate.NewFight(dice.Seeded(1), options); err == nil || !strings.Contains(err.Error(), "ladder") {
			t.Errorf("%q gives %v", words, err)
		}
	}
}

package encounter

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

// Fudge implements [dice.Hand].
func (r *run) Fudge(n int) (dice.Fudge, error) {
	rolled, err := r.throw(DiceWanted{Count: n})
	if err != nil {
		return dice.Fudge{}, err
	}
	return dice.ParseFudge(n, rolled)
}

// Die implements [dice.Hand].
func (r *run) Die(sides int) (int, error) {
	rolled, err := r.throw(DiceWanted{Count: 1, Sides: sides})
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(rolled)
}

// throw returns what the dice show. Fray's own are recorded as real ones are, so
// that they keep their faces when other rules make more throws or fewer.
func (r *run) throw(want DiceWanted) (string, error) {
	if r.engine.Failed() {
		return want.roll(r.seeded), nil // nothing will come of it
	}
	roll, rule, isRoll := r.engine.Rolling()
	want.Rule = rule
	s := subject{Topic: TopicDice, About: want.String()}
	if isRoll {
		s.Who, s.About = roll.Who, s.About+" for "+purposeOf(roll)
	}
	if rule != "" {
		s.About += " (" + rule + ")"
	}
	fits := func(choice string) bool {
		read, _ := want.read(choice)
		return choice != "" && read == choice
	}
	if rolled, ok := r.recall(s, fits); ok {
		return rolled, nil
	}
	if !r.table.rollsReally(s.Who) && r.glimpse == nil {
		rolled := want.roll(r.seeded)
		r.settle(s, rolled, "no real dice are wanted")
		return rolled, nil
	}
	q := Question{Prompt: cmp.Or(s.Who, "The GM") + " rolls " + s.About + ".", Default: DefaultChoice, Dice: &want}
	if isRoll {
		q.Rolls = []rules.Result{roll}
	}
	return "", r.stop(s, q)
}

// rollsReally reports whether a combatant's dice, or for "" a house rule's, are asked for.
func (t *Table) rollsReally(who string) bool {
	s := t.seats[who]
	return (t.mode == DiceReal || t.mode == DicePlayers && s.Player != "") && s.Always[TopicDice] == ""
}

// purposeOf says what a roll is for, as in "an attack on Borin with Melee".
func purposeOf(r rules.Result) string {
	what, toward := r.Kind.String(), " against "
	switch r.Kind {
	case rules.Attack:
		what, toward = "an attack", " on "
	case rules.Defense:
		what = "a defense"
	case rules.Damage:
		toward = " to "
	case rules.Test, rules.Maneuver:
		what = "a " + what
	default:
	}
	if r.Target != "" {
		what += toward + r.Target
	}
	if r.Skill != "" && !strings.EqualFold(r.Skill, r.Kind.String()) {
		what += " with " + r.Skill
	}
	if len(r.Discarded) > 0 {
		what += ", again"
	}
	return what
}

// String returns the dice in notation, such as "4dF" or "1d6".
func (d DiceWanted) String() string {
	if d.Sides == 0 {
		return strconv.Itoa(d.Count) + "dF"
	}
	return fmt.Sprintf("%dd%d", d.Count, d.Sides)
}

// roll has Fray throw the dice, and returns them in the plain form of read.
func (d DiceWanted) roll(roller *dice.Roller) string {
	if d.Sides == 0 {
		return roller.FudgeN(d.Count).String()
	}
	return strconv.Itoa(roller.Die(d.Sides))
}

// rollerAfter returns a roller that goes on from the throws of a waiting command.
func (t *Table) rollerAfter(w *waiting) *dice.Roller {
	return dice.At(dice.Position{Seed: t.position.Seed, Draws: t.position.Draws + w.Drawn})
}

// drawnBy counts the draws that a command's roller has made, in all its runs.
func (t *Table) drawnBy(roller *dice.Roller) uint64 {
	at, _ := roller.Position()
	return at.Draws - t.position.Draws
}

// read checks what a person says that the dice show, and returns it in a plain form.
func (d DiceWanted) read(text string) (string, error) {
	if d.Sides == 0 {
		throw, err := dice.ParseFudge(d.Count, text)
		return throw.String(), err
	}
	roller := dice.Real(text)
	face := roller.Die(d.Sides)
	return strconv.Itoa(face), roller.Err()
}

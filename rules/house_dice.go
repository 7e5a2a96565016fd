package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/internal/private"
)

// Dice returns the rule that has every roll made with other dice in place of 4dF, such as
// 1d6-1d6. Their total is the roll's Natural. Of several such rules, the last counts.
func Dice(notation *dice.Expr) Rule {
	if notation == nil {
		return Rule{}
	}
	return Rule{Name: fmt.Sprintf("%.40s for 4dF", notation), dice: notation}
}

// ChartedDice is [Dice] for dice that are read from a chart, as Fudge reads 3d6. The chart
// has a result for every total that they can show, and that result is the roll's Natural.
func ChartedDice(notation *dice.Expr, chart map[int]int) (Rule, error) {
	if notation == nil {
		return Rule{}, errNoDice
	}
	all, err := odds.Of(notation, odds.Options{})
	if err != nil || all.Unresolved.Sign() > 0 {
		return Rule{}, fmt.Errorf("%.40s has too many totals for a chart", notation)
	}
	rule := Dice(notation)
	rule.chart = map[int]int{}
	for _, outcome := range all.Outcomes {
		result, ok := chart[outcome.Value]
		if !ok {
			return Rule{}, fmt.Errorf("the chart has no result for a total of %d, which %.40s can show", outcome.Value, notation)
		}
		if err := checkNumber("a result on the chart", result); err != nil {
			return Rule{}, err
		}
		rule.chart[outcome.Value] = result
	}
	return rule, nil
}

var errNoDice = errors.New("there are no dice to roll: read some with dice.Parse")

// rollOther throws the house's dice, and reads them from its chart if it has one.
func (f *Fight) rollOther() *otherDice {
	d := otherDice(f.rollNotation(f.dice))
	if f.chart != nil {
		d.Total, d.Detail = f.chart[d.Total], fmt.Sprintf("%s, %d on the chart", d.Detail, d.Total)
	}
	return &d
}

// otherDice is a throw of the house's dice.
type otherDice dice.Result

// faces returns those of the dice that count, in the order of the notation.
func (d *otherDice) faces() (faces []int) {
	for _, term := range d.Terms {
		for _, die := range term.Dice {
			if die.Kept() && !term.Dropped {
				faces = append(faces, die.Value)
			}
		}
	}
	return faces
}

// A drawing is the notation whose dice are being drawn, if any.
type drawing struct {
	notation *dice.Expr
	throws   int
}

// CountThrow is for a [dice.Hand] to call each time that it is asked. It returns the
// notation that the throw is part of, or nil, and its place there from 1.
func (e internals) CountThrow() (notation *dice.Expr, place int) {
	e.drawing.throws++
	return e.drawing.notation, e.drawing.throws
}

// rollNotation rolls for a rule, and fails the command if it cannot.
func (f *Fight) rollNotation(notation *dice.Expr) dice.Result {
	f.drawing = drawing{notation: notation}
	result, err := notation.Roll(f.roller)
	f.drawing = drawing{}
	Engine{f}.Fail(cmp.Or(err, checkNumber("the total of the dice", result.Total)))
	return result
}

// RollDice rolls dice that a rule wants for a purpose of its own, as c's. Unlike those
// taken straight from [Fight.Roller], they are reported, and real ones are asked of c's player.
func (c *Combatant) RollDice(notation *dice.Expr) (dice.Result, error) {
	return c.fight.rollFor(c, notation)
}

// RollDice is [Combatant.RollDice] for the one whom the running hook concerns: the maker
// of a roll, an attack or an action, or the bearer of a wound. If there is none, the dice
// are the GM's.
func (f *Fight) RollDice(notation *dice.Expr) (dice.Result, error) {
	return f.rollFor(f.hook.who, notation)
}

func (f *Fight) rollFor(who *Combatant, notation *dice.Expr) (result dice.Result, err error) {
	if notation == nil {
		return result, errNoDice
	}
	e := Engine{f}
	err = f.change(func() error {
		if f.err != nil {
			return nil
		}
		f.chargeSteps(throwSteps)
		outer := f.hook.who
		f.hook.who = who
		result = f.rollNotation(notation)
		if f.hook.who = outer; e.Listening() {
			e.Emit(DiceRolled{Who: who.Name(), Rule: f.runningRule(), Dice: result.Detail, Total: result.Total})
		}
		return nil
	})
	return result, err
}

// An otherTotal is one total of the house's dice, with no faces, and its chance.
type otherTotal struct {
	dice otherDice
	p    float64
}

// otherTotals lists the totals of the house's dice for exact odds, which then need not go
// through their faces. It returns nil if a rule might look at those.
func (f *Fight) otherTotals() (totals []otherTotal) {
	const depth, negligible, most = 25, 1e-17, 1000
	if f.dice == nil || len(f.hooks.rolled)+len(f.hooks.decide) > 0 || f.watchesMorale || (internals{Engine{f}}).WatchesAttacks() {
		return nil
	}
	all, err := odds.Of(f.dice, odds.Options{Depth: depth})
	if err != nil || len(all.Outcomes) > most {
		return nil
	}
	if left, _ := all.Unresolved.Float64(); left > negligible {
		return nil
	}
	for _, outcome := range all.Outcomes {
		if checkNumber("", outcome.Value) != nil {
			return nil
		}
		p, _ := outcome.P.Float64()
		total := outcome.Value
		if f.chart != nil {
			total = f.chart[total]
		}
		if i := slices.IndexFunc(totals, func(t otherTotal) bool { return t.dice.Total == total }); i >= 0 {
			totals[i].p += p
		} else {
			totals = append(totals, otherTotal{otherDice{Total: total}, p})
		}
	}
	slices.SortStableFunc(totals, func(a, b otherTotal) int { return cmp.Compare(b.p, a.p) }) // the solver wants the likeliest first
	return totals
}

// pickTotal has exact odds choose a total of the house's dice, or returns nil.
func (f *Fight) pickTotal() *otherDice {
	u := f.clock.cursor
	if u == nil || u.Pick == nil || u.totals == nil || f.nesting > 0 || f.previewing {
		return nil
	}
	way, ok := u.Pick(len(u.totals), func() []private.Class {
		return private.ClassesOf(len(u.totals), func(way int) (int, float64) { return way, u.totals[way].p })
	})
	if !ok {
		return nil
	}
	return &u.totals[way].dice
}

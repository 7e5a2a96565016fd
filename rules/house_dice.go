package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/dice"
)

// Dice returns the rule that has every roll made with other dice in place of 4dF, such as
// 1d6-1d6. Their total is the roll's Natural. Of several such rules, the last counts.
func Dice(notation *dice.Expr) Rule {
	if notation == nil {
		return Rule{}
	}
	return Rule{Name: fmt.Sprintf("%.40s for 4dF", notation), dice: notation}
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
		return result, errors.New("there are no dice to roll: read some with dice.Parse")
	}
	e := Engine{f}
	err = f.change(func() error {
		if f.err != nil {
			return nil
		}
		f.owe(throwSteps)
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

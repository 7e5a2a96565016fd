package majestic

import (
	"errors"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// An Opening is the chance to take maneuvers after an opposed roll. Its fields
// are for a [Maneuver] to read, and it is valid only until that returns.
type Opening struct {
	Actor, Foe *Combatant // the one who takes the maneuver, and the other
	Attacking  bool       // Actor made the attack
	Hit        bool       // the attack hit
	Critical   bool       // Actor has a critical, or can pay for one
	Ranged     bool       // the attack counts as a missile
	Margin     int        // the attack less the defense

	strike   *strike
	applying *Maneuver
}

func (s *strike) open(attacking bool) *Opening {
	o := &s.opening
	*o = Opening{Actor: s.attacker, Foe: s.defender, Attacking: attacking, Hit: s.hit, Ranged: s.ranged(), Margin: s.margin, strike: s}
	if !attacking {
		o.Actor, o.Foe = o.Foe, o.Actor
	}
	return o
}

// Weapon returns the weapon that Actor attacked with, which for a spell or an
// item may be the zero value, or that it has in hand as the defender.
func (o *Opening) Weapon() Weapon {
	switch {
	case !o.Attacking || o.strike == nil:
		return o.Actor.Weapon()
	case o.strike.weapon.fixedArm == nil:
		return Weapon{}
	}
	return o.strike.weapon.weapon()
}

func (o *Opening) unarmed() bool { return names.Equal(o.Weapon().Name, rules.Unarmed) }

var errNotApplying = errors.New("only a maneuver's Apply function can act on an opening")

// AddDamage adds to the attack's damage roll, under the maneuver's name.
func (o *Opening) AddDamage(amount int) error {
	switch {
	case o.applying == nil:
		return errNotApplying
	case o.applying.IfWounds:
		return errors.New("the damage has been rolled by the time that it wounds")
	}
	o.strike.extra = append(o.strike.extra, rules.Part{Name: o.applying.Name, Amount: amount})
	return combat.CheckNumber("the damage", amount)
}

// Resisted has Foe roll a trait or a skill against Actor's same one, or
// Fortitude against Strength, and reports whether Foe wins or ties.
func (o *Opening) Resisted(trait string) (bool, error) {
	if o.applying == nil {
		return false, errNotApplying
	}
	if err := names.Check(trait); err != nil {
		return false, err
	}
	opposed := trait
	if names.Equal(trait, fortitude) {
		opposed = strength
	}
	groupRolls(o.Foe.Fight(), 2, resistOutcome)
	return o.Foe.resists(o.applying.Name, o.Foe.part(trait), o.Actor, o.Actor.part(opposed)), nil
}

// keepsWeapon is [Opening.Resisted] with the skill of each one's own weapon.
func (o *Opening) keepsWeapon() bool {
	skill := o.Actor.skillWith(o.Actor.inHand())
	if o.Attacking {
		skill = o.strike.skill()
	}
	groupRolls(o.Foe.Fight(), 2, resistOutcome)
	return o.Foe.resists(o.applying.Name, o.Foe.skillWith(o.Foe.inHand()), o.Actor, skill)
}

func (o *Opening) timesTaken(m *Maneuver) (n int) {
	for _, taken := range o.strike.taken {
		if taken == m {
			n++
		}
	}
	return n
}

// question starts one for Actor about the opposed roll.
func (o *Opening) question(topic, prompt string) rules.Question {
	q := rules.Question{Topic: topic, Prompt: prompt, Actor: o.Actor.Combatant, Other: o.Foe.Combatant}
	own, other := o.strike.attackRoll, o.strike.defenseRoll
	if !o.Attacking {
		own, other = other, own
	}
	if q.Rolls = []rules.Result{own.Result()}; other != nil {
		q.Rolls = append(q.Rolls, other.Result())
	}
	return q
}

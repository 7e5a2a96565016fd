package majestic

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// The conditions. Each is a [rules.Effect] of this name, so HasEffect reads it
// and RemoveEffect ends it. [Combatant.Impose] begins one. The Amount of all
// but Overextended is a count, and is not added to rolls.
const (
	Surprised    = "surprised"    // no defense until the round ends
	Prone        = "prone"        // -2 to attack and defend, and cannot move
	Rising       = "rising"       // -1 to attack, in the turn of standing up
	Held         = "held"         // by Foe: -1 to attack, -2 to dodge, and cannot move
	Pinned       = "pinned"       // by Foe: the Weapon in hand cannot be used
	Stunned      = "stunned"      // no attack on its next turn
	Blinded      = "blinded"      // likewise
	Riposted     = "riposted"     // likewise, having spent it on a riposte
	Overextended = "overextended" // Amount on its next attack or defense
	Away         = "away"         // out of melee, until Amount actions close the gap
	Fleeing      = "fleeing"      // escapes as its next turn begins, unless it is hit
	Bleeding     = rules.Bleeding // a scratch as each round ends, until it is bound
	Sundered     = "sundered"     // its armor is less by Amount
	Dropped      = "dropped"      // its Weapon lies Amount actions off
	Taken        = "taken"        // its Weapon is in the hand of another
	Dented       = "dented"       // its Weapon has been damaged Amount times
	Advantage    = "advantage"    // it holds Amount over Foe, under [ManeuversBanked]
)

// A character takes gearConditions from a fight as the state of its gear, and
// leaves passingConditions behind.
var (
	gearConditions    = []string{Sundered, Dented, Taken}
	passingConditions = []string{
		Surprised, Prone, Rising, Held, Pinned, Stunned, Blinded, Riposted, Overextended, Away, Fleeing, Bleeding, Dropped, Advantage,
	}
)

// What conditions add to rolls.
const (
	proneAnyRoll = -2
	risingAttack = -1
	heldAttack   = -1
	heldDodge    = -2
	overextended = -1
)

// The actions that it takes to put something right.
const (
	actionsToFetch  = 2
	actionsToReturn = 2 // after a bash
	actionsToClose  = 1 // after a change of range
)

// mark returns an effect that adds to no roll by itself.
func mark(name string) rules.Effect { return rules.Effect{Name: name, On: rules.Only()} }

func counted(name string, n int) rules.Effect {
	x := mark(name)
	x.Amount = n
	return x
}

// forNextTurn returns a mark that lasts through its bearer's next turn.
func forNextTurn(name string) rules.Effect {
	x := mark(name)
	x.Until, x.Rounds = rules.Rounds, 1
	return x
}

// begin puts a condition on c, and reports it.
func (c *Combatant) begin(x rules.Effect) {
	e := c.engine()
	c.state().SetEffect(x)
	if e.Listening() {
		e.Emit(rules.EffectChanged{Who: c.Name(), Effect: x})
	}
}

// end takes a condition from c if it has it, and reports that.
func (c *Combatant) end(name string) {
	if rules.StateOf(c.Combatant).HasEffects() {
		c.endEach(name)
	}
}

func (c *Combatant) endEach(name string) {
	for c.bears(name) {
		x, _ := c.condition(name)
		c.state().DropEffect(x)
		if e := c.engine(); e.Listening() {
			e.Emit(rules.EffectChanged{Who: c.Name(), Effect: x, Ended: true})
		}
	}
}

// condition returns a condition of c's. A modifier that the GM has given the
// same name is not one.
func (c *Combatant) condition(name string) (x rules.Effect, ok bool) {
	if name == Overextended {
		return c.Effect(name)
	}
	return inlined.Internals(c.Fight()).FindMark(c.Combatant, name)
}

// is reports whether c has a condition. It is kept small enough to be inlined.
func (c *Combatant) is(name string) bool {
	return rules.StateOf(c.Combatant).HasEffects() && c.bears(name)
}

func (c *Combatant) bears(name string) bool {
	if name == Overextended {
		return c.HasEffect(name)
	}
	return inlined.Internals(c.Fight()).HasMark(c.Combatant, name)
}

// amount returns the count of a condition, or 0 if c is free of it.
func (c *Combatant) amount(name string) int {
	if !c.is(name) {
		return 0
	}
	x, _ := c.condition(name)
	return x.Amount
}

// hinder adds c's conditions to an attack or a defense.
func (c *Combatant) hinder(r *rules.Roll) {
	if c.is(Prone) {
		r.Add(Prone, proneAnyRoll)
	}
	if r.Kind == rules.Attack && c.is(Rising) {
		r.Add(Rising, risingAttack)
	}
	switch {
	case !c.is(Held):
	case r.Kind == rules.Attack:
		r.Add(Held, heldAttack)
	case r.Defense == ByDodge:
		r.Add(Held, heldDodge)
	}
}

// attackLost returns the condition that costs c its coming attack, or "".
func (c *Combatant) attackLost() string {
	return c.firstOf(Stunned, Blinded, Riposted)
}

// immobilizedBy returns the condition that keeps c from moving, or "".
func (c *Combatant) immobilizedBy() string {
	return c.firstOf(Held, Prone)
}

// firstOf returns the first of these conditions that c has, or "".
func (c *Combatant) firstOf(conditions ...string) string {
	if c.state().HasEffects() {
		for _, name := range conditions {
			if c.bears(name) {
				return name
			}
		}
	}
	return ""
}

func (c *Combatant) inMeleeWith(foe *Combatant) bool {
	return !c.is(Away) && !foe.is(Away)
}

// holder returns who holds or pins c, or nil if the GM named nobody.
func (c *Combatant) holder(name string) *Combatant {
	if !c.is(name) {
		return nil
	}
	x, _ := c.condition(name)
	if x.Foe == "" {
		return nil
	}
	holder, _ := c.Fight().Combatant(x.Foe)
	return Of(holder)
}

// endLapsedHolds frees c from the hold or pin of one who has fallen or been parted from it.
func (c *Combatant) endLapsedHolds() {
	if rules.StateOf(c.Combatant).HasEffects() {
		c.checkHolders()
	}
}

func (c *Combatant) checkHolders() {
	if !inlined.Internals(c.Fight()).HasEffectWithFoe(c.Combatant) {
		return
	}
	for _, name := range [...]string{Held, Pinned} {
		if holder := c.holder(name); holder != nil && (!holder.Standing() || !holder.engagedWith(c)) {
			c.end(name)
		}
	}
}

func (c *Combatant) hold(by *Combatant) {
	c.end(Held)
	x := mark(Held)
	x.Foe = by.shared().Name()
	c.begin(x)
}

func (c *Combatant) pin(by *Combatant) {
	if weapon := c.inHand(); weapon.exists() {
		c.end(Pinned)
		x := mark(Pinned)
		x.Foe, x.Weapon = by.shared().Name(), weapon.Name
		c.begin(x)
	}
}

func (c *Combatant) overextend() {
	c.begin(rules.Effect{
		Name: Overextended, Amount: max(c.amount(Overextended)+overextended, -rules.MaxNumber),
		On: rules.Only(rules.Attack, rules.Defense), Until: rules.NextRoll,
	})
}

func (c *Combatant) sunder() {
	if c.Armor().Bonus > 0 {
		x := counted(Sundered, c.amount(Sundered)+1)
		x.Until = rules.UntilRemoved
		c.begin(x)
	}
}

func (c *Combatant) sendAway(actions int) { c.begin(counted(Away, max(actions, c.amount(Away)))) }

// imposable lists the conditions that the GM, a power or a maneuver can begin.
var imposable = []struct {
	name   string
	impose func(c, by *Combatant)
}{
	{Surprised, func(c, _ *Combatant) { c.begin(mark(Surprised)) }},
	{Prone, func(c, _ *Combatant) { c.begin(mark(Prone)) }},
	{Held, (*Combatant).hold},
	{Pinned, (*Combatant).pin},
	{Stunned, func(c, _ *Combatant) { c.begin(forNextTurn(Stunned)) }},
	{Blinded, func(c, _ *Combatant) { c.begin(forNextTurn(Blinded)) }},
	{Overextended, func(c, _ *Combatant) { c.overextend() }},
	{Away, func(c, _ *Combatant) { c.sendAway(actionsToClose) }},
	{Bleeding, func(c, _ *Combatant) { c.begin(mark(Bleeding)) }},
	{Sundered, func(c, _ *Combatant) { c.sunder() }},
	{Dropped, func(c, _ *Combatant) { c.drop() }},
	{Dented, func(c, _ *Combatant) { c.dent() }},
}

// Impose puts a condition on c with no roll to resist: Surprised, Prone, Held,
// Pinned, Stunned, Blinded, Overextended, Away, Bleeding, Sundered, Dropped or
// Dented. Those that concern a weapon fall on the one in hand, if any. by is who
// holds or pins; with nil, c gets free by a test of Strength against 0.
func (c *Combatant) Impose(condition string, by *Combatant) error {
	if by != nil && (by == c || by.Fight() != c.Fight()) {
		return combat.Illegal(c.Combatant, "be "+condition+" by "+by.Name(), "that takes another in the same fight")
	}
	for _, known := range imposable {
		if names.Equal(known.name, condition) {
			return c.engine().Change(func() error {
				known.impose(c, by)
				return nil
			})
		}
	}
	return names.Unknown("condition", condition, Conditions())
}

// Conditions returns those that [Combatant.Impose] can begin.
func Conditions() (all []string) {
	for _, known := range imposable {
		all = append(all, known.name)
	}
	return all
}

// IsCondition reports whether the rules would take x for a condition: it has the name of
// one, and adds nothing to rolls. Bleeding is one whatever it adds.
func IsCondition(x rules.Effect) bool {
	named := names.Index(gearConditions, x.Name) >= 0 || names.Index(passingConditions, x.Name) >= 0
	return names.Equal(x.Name, Bleeding) || named && x.Amount == 0 && !names.Equal(x.Name, Overextended)
}

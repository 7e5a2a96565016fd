package mass

import (
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// Consequences counts how many times each of a unit's ratings has been lowered.
type Consequences struct {
	Force  int `json:"force,omitempty"`
	Combat int `json:"combat,omitempty"`
	Morale int `json:"morale,omitempty"`
}

// On returns how many have lowered t.
func (c Consequences) On(t Trait) int {
	switch t {
	case Force:
		return c.Force
	case Combat:
		return c.Combat
	case Morale:
		return c.Morale
	}
	return 0
}

// Total returns how many there are in all.
func (c Consequences) Total() int { return c.Force + c.Combat + c.Morale }

// check reports whether a unit with these full ratings can hold c.
func (c Consequences) check(full [traitCount]int) error {
	for i, rating := range full {
		t := Trait(i)
		if n, room := c.On(t), max(0, rating-t.floor()); n < 0 || n > room {
			return fmt.Errorf("its %s can have 0 to %d consequences, not %d", t.title(), room, n)
		}
	}
	return nil
}

// TopicConsequence is the topic of the question that asks a unit's owner which
// rating to lower. The ID of each choice is a [Trait] as text.
const TopicConsequence = "consequence"

// The causes of a consequence, as [ConsequenceTaken] names them.
const (
	FromStress = "stress" // no slot was free
	FromMorale = "morale" // the Morale table
	FromRuling = "ruling" // the GM or a house rule
)

// counter holds the consequences on t.
func (t Trait) counter() rules.Counter { return hasDeclared + 1 + rules.Counter(t) }

func (c *Combatant) lost(t Trait) int { return c.state().Count(t.counter()) }

// Consequences returns those that c holds, from this battle and earlier ones.
func (c *Combatant) Consequences() Consequences {
	return Consequences{Force: c.lost(Force), Combat: c.lost(Combat), Morale: c.lost(Morale)}
}

func (c *Combatant) canFall(t Trait) bool { return c.rating(t) > t.floor() }

// breaks reports whether a unit with these full ratings is past fighting.
func (f *Fight) breaks(full [traitCount]int, held Consequences) bool {
	return full[Morale]-held.Morale <= Morale.floor() || f.breakAfter > 0 && held.Total() >= f.breakAfter
}

func (c *Combatant) breaks() bool { return FightOf(c.Fight()).breaks(c.full, c.Consequences()) }

// highest is the choice of the tactics: the highest rating that can still fall.
// The Morale of a unit that stands always can.
func (c *Combatant) highest() Trait {
	best := Morale
	for _, t := range [...]Trait{Combat, Force} {
		if c.canFall(t) && c.rating(t) >= c.rating(best) {
			best = t
		}
	}
	return best
}

// takeOwnersChoice has c take one consequence, of its owner's choice.
func (c *Combatant) takeOwnersChoice(cause string) {
	if !c.Standing() {
		return
	}
	t := c.highest()
	if c.engine().Asks() {
		t = c.askConsequence(t)
	}
	if c.Standing() {
		c.lower(t, cause)
	}
}

func (c *Combatant) askConsequence(fallback Trait) Trait {
	q := rules.Question{
		Topic: TopicConsequence, Actor: c.Combatant, Default: fallback.String(),
		Prompt: c.Name() + " must take a consequence. Which rating falls?",
	}
	var offered []Trait
	ladder := c.Fight().Ladder()
	for t := range Trait(traitCount) {
		if now := c.rating(t); c.canFall(t) {
			text := fmt.Sprintf("%s, from %s to %s", t.title(), t.wordOn(ladder, now), t.wordOn(ladder, now-1))
			if t == Morale && now-1 == t.floor() {
				text += ", which breaks the unit"
			}
			offered, q.Choices = append(offered, t), append(q.Choices, rules.Choice{ID: t.String(), Text: text})
		}
	}
	if t := offered[c.engine().Ask(q)]; c.canFall(t) {
		return t
	}
	return c.highest() // the rule that decided has itself lowered its choice
}

func (c *Combatant) lower(t Trait, cause string) {
	e := c.engine()
	c.state().SetCount(t.counter(), c.lost(t)+1)
	if e.Listening() {
		e.Emit(ConsequenceTaken{Who: c.Name(), Trait: t, Rating: c.rating(t), Cause: cause, Held: c.Consequences().Total()})
	}
	if c.breaks() {
		c.state().SetStatus(rules.Broken)
	}
}

// TakeConsequence has c take a consequence of its owner's choice, by the word
// of the GM or a house rule.
func (c *Combatant) TakeConsequence() error {
	if !c.Standing() {
		return combat.Illegal(c.Combatant, "take a consequence", outOfTheFight(c.Combatant))
	}
	return c.engine().Change(func() error {
		c.takeOwnersChoice(FromRuling)
		return nil
	})
}

// Lower is [Combatant.TakeConsequence] with the choice already made.
func (c *Combatant) Lower(t Trait) error {
	if err := traits.Check(t); err != nil {
		return err
	}
	switch {
	case !c.Standing():
		return combat.Illegal(c.Combatant, "lose "+t.title(), outOfTheFight(c.Combatant))
	case !c.canFall(t):
		return combat.Illegal(c.Combatant, "lose "+t.title(), "it stops at "+t.wordOn(c.Fight().Ladder(), t.floor()))
	}
	return c.engine().Change(func() error {
		c.lower(t, FromRuling)
		return nil
	})
}

// RemoveConsequence takes away one of the consequences on t. A broken unit has
// left this battle and stays out of it, but may be fit for the next.
func (c *Combatant) RemoveConsequence(t Trait) error {
	if err := traits.Check(t); err != nil {
		return err
	}
	if c.lost(t) == 0 {
		return combat.Illegal(c.Combatant, "regain "+t.title(), "no consequence has lowered it")
	}
	e := c.engine()
	return e.Change(func() error {
		c.state().SetCount(t.counter(), c.lost(t)-1)
		if e.Listening() {
			e.Emit(ConsequenceRemoved{Who: c.Name(), Trait: t, Rating: c.rating(t), Held: c.Consequences().Total()})
		}
		return nil
	})
}

// takeStress marks the slot that the damage names, or the next free one above
// it. If there is none, the unit takes a consequence instead.
func takeStress(h *rules.Hit) {
	c := Of(h.Target)
	if h.Amount() < 1 || !c.Standing() {
		return
	}
	e, stress := c.engine(), c.Stress()
	slot, marked := stress.Mark(h.Amount())
	c.state().SetStress(stress)
	if e.Listening() {
		e.Emit(Stressed{Who: c.Name(), Attacker: h.Attacker.Name(), Amount: h.Amount(), Slot: slot, Track: stress})
	}
	if !marked {
		c.takeOwnersChoice(FromStress)
	}
}

// ClearStress frees every slot of c's stress track, as the GM or a power may.
// To mark one, call Harm.
func (c *Combatant) ClearStress() error {
	e, stress := c.engine(), c.Stress()
	stress.Clear()
	return e.Change(func() error {
		c.state().SetStress(stress)
		if e.Listening() {
			e.Emit(StressCleared{Who: c.Name()})
		}
		return nil
	})
}

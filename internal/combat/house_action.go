package combat

import (
	"errors"
	"iter"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// HouseAction returns the house's action of this name, or nil.
func HouseAction(f *rules.Fight, name string) *rules.HouseAction {
	for _, a := range f.HouseActions() {
		if names.Equal(a.Name, name) {
			return a
		}
	}
	return nil
}

// IsFree reports whether name is that of a free action of the house's.
func IsFree(f *rules.Fight, name string) bool {
	if name == "" {
		return false
	}
	a := HouseAction(f, name)
	return a != nil && a.Free
}

// ErrFreeTwice refuses a free action that has been taken in this round.
var ErrFreeTwice = errors.New("a free action can be taken once a round")

// IsFirst reports whether an action of c's comes before the rest of the round. It is the
// house's action of this name or, if power is not "", the use of that.
func IsFirst(c *rules.Combatant, name, power string) bool {
	if power != "" {
		p, err := c.Power(power)
		return err == nil && p.First
	}
	a := HouseAction(c.Fight(), name)
	return a != nil && a.First
}

// AnyFirst reports whether any of a fight's actions or these powers come first.
func AnyFirst(f *rules.Fight, powers []rules.Power) bool {
	return slices.ContainsFunc(f.HouseActions(), func(a *rules.HouseAction) bool { return a.First }) ||
		slices.ContainsFunc(powers, func(p rules.Power) bool { return p.First })
}

// WatchesActions reports whether any of these rules sees actions. If none does, a system
// need not tell the engine of its own verbs.
func WatchesActions(house []rules.Rule) bool {
	return slices.ContainsFunc(house, func(r rules.Rule) bool { return r.Allow != nil || r.Action != nil })
}

// DefaultTarget returns the name of the one on whom c takes a house's action if it names
// nobody, or "".
func DefaultTarget(c *rules.Combatant, name string) string {
	switch a := HouseAction(c.Fight(), name); {
	case a == nil || a.Target == rules.TargetSelf:
		return ""
	case a.Target == rules.TargetAlly:
		return c.Name()
	}
	return c.Opponent().Name()
}

// HouseOffers yields the name and the target of each house's action that c might take.
// Some may be illegal.
func HouseOffers(c *rules.Combatant) iter.Seq2[string, string] {
	return func(yield func(name, target string) bool) {
		for _, a := range c.Fight().HouseActions() {
			if a.Target == rules.TargetSelf {
				if !yield(a.Name, "") {
					return
				}
				continue
			}
			for _, other := range rules.EngineOf(c.Fight()).All() {
				if !yield(a.Name, other.Name()) {
					return
				}
			}
		}
	}
}

// Spelled returns the word for an action's verb: that of the house's action of this
// name, as the house spells it, or else builtIn.
func Spelled(f *rules.Fight, builtIn, name string) string {
	if name == "" {
		return builtIn
	}
	if a := HouseAction(f, name); a != nil {
		return a.Name
	}
	return name
}

// Look runs something that may ask the house's rules, and changes nothing.
func Look(f *rules.Fight, look func()) error {
	if !Internals(f).HasRules() {
		look()
		return nil
	}
	return rules.EngineOf(f).Inspect(look)
}

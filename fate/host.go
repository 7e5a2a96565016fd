package fate

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A host is what a system needs to hold Fate characters in its fights, as this
// package and package mass do.
type host struct {
	bareHands Weapon
}

// Open readies h and returns an empty fight of the named system, with Fate's
// aspects and situations and with the house's rules and powers.
func (h *host) Open(name string, system engine.System, roller *dice.Roller, options Options) (engine.Engine, error) {
	house := options.House
	bareHands, err := house.Weapon(rules.Unarmed)
	if err = cmp.Or(err, house.check()); err != nil {
		return engine.Engine{}, err
	}
	h.bareHands = bareHands
	return engine.New(system, roller, engine.Setup{
		Name: name, Invocations: true, Tactics: options.Tactics, MaxRounds: options.MaxRounds,
		Rules: house.Rules, Powers: house.Powers, Situations: Situations(), HouseSituations: house.Situations,
	})
}

// Enlist adds a character to the fight, within a command.
func (h host) Enlist(e engine.Engine, character Character) (*Combatant, error) {
	return enlist(e, character, h.bareHands)
}

// Weapon returns one of c's weapons, or for "" the one in hand. It is shared,
// and for reading only.
func (host) Weapon(c *Combatant, name string) (*Weapon, error) {
	weapon, err := c.arm(name)
	if err != nil {
		return nil, err
	}
	return &weapon.Weapon, nil
}

// Aims returns what c, who need not be a character, might do to one other: an
// Attack on a foe, the Use of a power, and FirstAid. Some may be illegal.
func (host) Aims(c *rules.Combatant) (aims []Action) {
	weapons, powers := weaponChoices(Of(c)), c.Powers()
	armed := func(a Action) {
		for _, a.Weapon = range weapons {
			aims = append(aims, a)
		}
	}
	for _, other := range engine.Of(c.Fight()).All() {
		foe := other.Side() != c.Side()
		if foe {
			armed(Attack.On(other.Name()))
		}
		for _, power := range powers {
			use := Action{Verb: Use, Power: power, Target: other.Name()}
			switch p, _ := c.Power(power); {
			case foe == (p.Delivery == rules.Ally):
			case p.Delivery == rules.Riding:
				armed(use)
			default:
				aims = append(aims, use)
			}
		}
		if other.Bleeding() > 0 {
			aims = append(aims, FirstAid.On(other.Name()))
		}
	}
	return aims
}

// weaponChoices returns what an action of c's may give as its weapon: "" for the
// one in hand, and the name of each other, bare hands last. c may be nil.
func weaponChoices(c *Combatant) []string {
	choices := []string{""}
	if c == nil {
		return choices
	}
	for _, a := range slices.Concat(c.arms[1:], c.arms[:1]) {
		if !names.Equal(a.Name, c.WeaponName()) && names.Index(choices, a.Name) < 0 {
			choices = append(choices, a.Name)
		}
	}
	return choices
}

// NewRoll starts a roll of c's next action, with its armor and its wounds.
func (host) NewRoll(c *Combatant, kind rules.Kind, skill string, other *rules.Combatant) *rules.Roll {
	a := c.ability(skill)
	return c.newRoll(kind, &a, other, true)
}

// WeaponRoll is [host.NewRoll] with the skill of one of c's weapons.
func (h host) WeaponRoll(c *Combatant, kind rules.Kind, w *Weapon, other *rules.Combatant) *rules.Roll {
	r := h.NewRoll(c, kind, w.skill(), other)
	r.Weapon = w.Name
	return r
}

// Unaware reports whether c is unaware, and what its Alertness must then reach.
func (host) Unaware(c *Combatant) (difficulty int, is bool) {
	x, is := c.Effect(unaware)
	return x.Amount, is
}

// Land finishes a hit that has its margin and its weapon's bonus. p is the power
// that it carries, or nil. Armor counts if the hit is mundane or p says so.
func (host) Land(e engine.Engine, h *rules.Hit, p *rules.Power, mundane bool) {
	if p != nil {
		h.Add(p.Name, p.Bonus)
	}
	if mundane || p != nil && p.Armor {
		e.AddArmor(h)
	}
	e.AfterAttack(h, true)
	if p == nil || !p.Harmless {
		e.Deal(h)
	}
	if p != nil {
		e.TakeEffect(p, h.Attacker, h.Target, h.Margin)
	}
}

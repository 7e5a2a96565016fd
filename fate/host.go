package fate

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A host holds Fate characters in a fight of this package or of package mass. Its
// methods are for use inside that system's commands.
type host struct {
	bareHands Weapon
}

// Setup readies h, and returns the setup of a fight with Fate's aspects and situations
// and with the house's rules and powers.
func (h *host) Setup(system string, options Options) (rules.Setup, error) {
	house := options.House
	bareHands, err := house.Weapon(rules.Unarmed)
	h.bareHands = bareHands
	return rules.Setup{
		Name: system, Invocations: true, Tactics: options.Tactics, MaxRounds: options.MaxRounds, Flanking: options.Flanking,
		Rules: house.Rules, Powers: house.Powers, Situations: Situations(), HouseSituations: house.Situations,
	}, cmp.Or(err, house.check())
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

// TargetedActions returns what c, who need not be a character, might do to one other: an
// Attack on a foe, the Use of a power, and FirstAid. Some may be illegal.
func (h host) TargetedActions(c *rules.Combatant) (aims []Action) {
	weapons, powers := h.WeaponChoices(Of(c)), c.Powers()
	armed := func(a Action) {
		for _, a.Weapon = range weapons {
			aims = append(aims, a)
		}
	}
	for _, other := range rules.EngineOf(c.Fight()).All() {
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

// WeaponChoices returns what an action of c's may give as its weapon: "" for the
// one in hand, and the name of each other, bare hands last. c may be nil.
func (host) WeaponChoices(c *Combatant) []string {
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

// WeaponRoll is host.NewRoll with the skill of one of c's weapons.
func (h host) WeaponRoll(c *Combatant, kind rules.Kind, w *Weapon, other *rules.Combatant) *rules.Roll {
	r := h.NewRoll(c, kind, w.skill(), other)
	r.Weapon = w.Name
	return r
}

// SaveFixed returns what never changes about c, as a save lists one who has joined.
func (host) SaveFixed(c *Combatant) json.RawMessage {
	return combat.WritePart(map[string]Character{System: c.character})
}

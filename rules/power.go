package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
)

// A Power is a spell, a technique or an item that the user defines. A
// combatant may use those that it was given by name.
type Power struct {
	Name string
	// Cost is paid from the user's resources, whether or not the power works.
	Cost map[string]int
	// Skill is rolled against Difficulty, and for an Aimed, Area or Mental
	// power that roll is the attack. An Ally or Riding power with no skill
	// needs no test.
	Skill      string
	Difficulty int
	Delivery   Delivery
	// Targets is the most targets of one use. 0 is one, or for Area any number.
	Targets int
	// Range is how far away a target may be on a field; 0 is no limit. A Riding power has its
	// weapon's reach. With a Radius, an Area power takes one target there, and attacks all who
	// stand that near it but the user.
	Range, Radius int

	// An attack that hits deals damage as a weapon with this Bonus would,
	// unless it is Harmless. A Riding power adds Bonus to its weapon's.
	Bonus    int
	Harmless bool
	// Armor means that armor counts against the power. It always counts
	// against the blow that a Riding power rides on.
	Armor bool
	// First means that it is rolled and takes effect before the round's other actions
	// are rolled. In a system with turns, every power takes effect at once.
	First bool

	// Effect, if it is not nil, runs for each target that the power reaches,
	// after any damage. It is a hook, like those of a [Rule].
	Effect func(*Use) error

	cost []Part
	verb string // its name, if it stands for a [HouseAction]
}

// A Use is a power or a [HouseAction] taking effect on one target.
type Use struct {
	Power         *Power // for reading only
	Actor, Target *Combatant
	Margin        int // of the attack or the test; 0 if there was no roll
}

// Round returns the number of the round, from 1.
func (u *Use) Round() int { return u.Actor.fight.Round() }

// Harm deals damage to the target as the power's own: damage hooks see it, and
// armor counts if the power says so.
func (u *Use) Harm(amount int) error {
	if err := checkNumber("the damage", amount); err != nil {
		return err
	}
	e := Engine{u.Actor.fight}
	return e.Change(func() error {
		h := e.newHit(u.Actor, u.Target, u.Power.Name)
		h.Margin = u.Margin
		h.add(u.Power.Name, amount)
		if target := u.Target.profile; u.Power.Armor && target.armorBonus != nil {
			h.Add(target.armor.Name, -target.armorBonus(u.Target))
		} else if u.Power.Armor {
			h.Add(target.armor.Name, -target.armor.Amount)
		}
		e.Deal(h, u.Power.Armor)
		return nil
	})
}

// Check reports what is wrong with p, or nil.
func (p Power) Check() error {
	_, err := p.checked()
	return err
}

func (p Power) checked() (*Power, error) {
	if err := names.Check(p.Name); err != nil {
		return nil, fmt.Errorf("a power: %w", err)
	}
	cost, err := costOf(p.Cost)
	if p.Skill != "" {
		err = cmp.Or(err, names.Check(p.Skill))
	} else if p.Delivery != Ally && p.Delivery != Riding {
		err = cmp.Or(err, fmt.Errorf("a power with %s delivery needs a skill to attack with", p.Delivery))
	}
	if p.Radius != 0 && p.Delivery != Area {
		err = errors.New("only a power with area delivery has a radius")
	} else if p.Range != 0 && p.Delivery == Riding {
		err = errors.New("it rides on a melee attack, and so has the weapon's reach and no range")
	}
	err = cmp.Or(deliveries.Check(p.Delivery), err, checkCount("its range", p.Range), checkCount("its radius", p.Radius), checkNumber("its difficulty", p.Difficulty),
		checkNumber("its bonus", p.Bonus), checkCount("its number of targets", p.Targets))
	if err != nil {
		return nil, fmt.Errorf("the power %q: %w", p.Name, err)
	}
	p.Cost, p.cost = maps.Clone(p.Cost), cost
	return &p, nil
}

func costOf(table map[string]int) ([]Part, error) {
	cost, err := partsOf("cost", table)
	for _, c := range cost {
		err = cmp.Or(err, checkCount("its cost in "+c.Name, c.Amount))
	}
	return cost, err
}

// addPower adds p, in place of an earlier power of the same name.
func (s *setup) addPower(p Power) error {
	power, err := p.checked()
	if err == nil {
		s.powers = slices.DeleteFunc(s.powers, func(q *Power) bool { return names.Equal(q.Name, p.Name) })
		s.powers = append(s.powers, power)
	}
	return err
}

func powerNames(powers []*Power) (list []string) {
	for _, p := range powers {
		list = append(list, p.Name)
	}
	return list
}

func findPower(powers []*Power, name string) (*Power, error) {
	for _, p := range powers {
		if names.Equal(p.Name, name) {
			return p, nil
		}
	}
	return nil, names.Unknown("power", name, powerNames(powers))
}

// Powers returns the names of the powers that c may use.
func (c *Combatant) Powers() []string { return powerNames(c.profile.powers) }

// Power returns one of c's powers. It is shared, and for reading only.
func (c *Combatant) Power(name string) (*Power, error) { return findPower(c.profile.powers, name) }

// CheckCost reports why the combatant cannot pay for all of these powers, or nil.
func (s State) CheckCost(powers ...*Power) error {
	c := s.c
	for i, p := range powers {
		for _, cost := range p.cost {
			left := c.Resource(cost.Name)
			for _, earlier := range powers[:i] {
				if j := findPart(earlier.cost, cost.Name); j >= 0 {
					left -= earlier.cost[j].Amount
				}
			}
			if left < cost.Amount {
				return illegal(c, cmp.Or(p.verb, "use "+p.Name), fmt.Sprintf("it costs %d %s, and %d is left", cost.Amount, cost.Name, left))
			}
		}
	}
	return nil
}

// Pay takes p's cost from the combatant, which [State.CheckCost] has allowed, and reports
// the use.
func (s State) Pay(p *Power) {
	c, e := s.c, Engine{s.c.fight}
	s.spend(p.cost)
	e.count(private.Power, p.Name)
	if e.Listening() {
		e.Emit(PowerUsed{Who: c.Name(), Power: p.Name, Delivery: p.Delivery, Cost: copyOf(p.cost), Left: c.Resources()})
	}
}

func (s State) spend(costs []Part) {
	for _, cost := range costs {
		if i := findPart(s.c.state.resources, cost.Name); i >= 0 {
			s.c.edit().resources[i].Amount -= cost.Amount
		}
	}
}

// TakeEffect runs p's effect on one target.
func (e Engine) TakeEffect(p *Power, actor, target *Combatant, margin int) {
	if p.Effect != nil {
		u := e.uses.take()
		*u = Use{Power: p, Actor: actor, Target: target, Margin: margin}
		e.Hook(p.Name, actor, func() error { return p.Effect(u) })
		e.uses.used--
	}
}

// Delivery says how a power reaches its targets.
type Delivery uint8

// The deliveries. All but Ally are attacks.
const (
	Ally   Delivery = iota // the user or one on its side
	Riding                 // on a melee attack
	Aimed                  // a ranged attack
	Area
	Mental
)

var deliveries = names.Words[Delivery]{Kind: "delivery", List: []string{"ally", "riding", "aimed", "area", "mental"}}

// String returns the delivery in lower case.
func (d Delivery) String() string { return deliveries.String(d) }

// MarshalText implements [encoding.TextMarshaler].
func (d Delivery) MarshalText() ([]byte, error) { return deliveries.Marshal(d) }

// UnmarshalText implements [encoding.TextUnmarshaler]. It also reads "self" as
// [Ally] and "melee" as [Riding].
func (d *Delivery) UnmarshalText(text []byte) error {
	if i := names.Index([]string{Ally: "self", Riding: "melee"}, string(text)); i >= 0 {
		*d = Delivery(i)
		return nil
	}
	return deliveries.Unmarshal(d, text)
}

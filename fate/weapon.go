package fate

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Weapon adds its Bonus to the result of a hit. It never helps to hit.
type Weapon struct {
	_ [0]func() // no ==, so that it can gain a list

	Name   string `json:"name"`
	Bonus  int    `json:"bonus"`
	Skill  string `json:"skill,omitempty"` // "" is Melee
	Ranged bool   `json:"ranged,omitempty"`
	// Reach is how many feet a melee weapon reaches on a field, and Range a ranged one. 0 is what
	// the rules give a weapon of its name, or else a reach of 5 and no limit to the range.
	Reach int `json:"reach,omitempty"`
	Range int `json:"range,omitempty"`
}

// The weapons of the catalog. To change one, change a copy.
var (
	Unarmed        = Weapon{Name: rules.Unarmed, Bonus: 0, Skill: brawling}
	Knife          = Weapon{Name: "knife", Bonus: 1, Skill: melee}
	SmallClub      = Weapon{Name: "small club", Bonus: 1, Skill: melee}
	MartialArts    = Weapon{Name: "martial arts", Bonus: 1, Skill: martialArts}
	Arrow          = Weapon{Name: "arrow", Bonus: 1, Skill: archery, Ranged: true}
	Shuriken       = Weapon{Name: "shuriken", Bonus: 1, Skill: throwing, Ranged: true}
	Sword          = Weapon{Name: "sword", Bonus: 2, Skill: melee}
	Mace           = Weapon{Name: "mace", Bonus: 2, Skill: melee}
	Club           = Weapon{Name: "club", Bonus: 2, Skill: melee}
	Staff          = Weapon{Name: "staff", Bonus: 2, Skill: melee}
	TwoHandedSword = Weapon{Name: "two-handed sword", Bonus: 3, Skill: melee}
	TwoHandedAxe   = Weapon{Name: "two-handed axe", Bonus: 3, Skill: melee}
	PoleArm        = Weapon{Name: "pole arm", Bonus: 3, Skill: melee}
)

// Weapons returns the catalog.
func Weapons() []Weapon {
	return []Weapon{
		Unarmed, Knife, SmallClub, MartialArts, Arrow, Shuriken, Sword, Mace, Club, Staff,
		TwoHandedSword, TwoHandedAxe, PoleArm,
	}
}

func (w Weapon) skill() string { return cmp.Or(w.Skill, melee) }

func (w *Weapon) reach() rules.Reach { return combat.WeaponReach(w.Name, w.Ranged, w.Reach, w.Range) }

// Check reports what is wrong with w, or nil.
func (w Weapon) Check() error {
	if err := names.Check(w.Name); err != nil {
		return fmt.Errorf("a weapon: %w", err)
	}
	if err := cmp.Or(names.Check(w.skill()), combat.CheckNumber("its bonus", w.Bonus), combat.CheckWeaponReach(w.Ranged, w.Reach, w.Range)); err != nil {
		return fmt.Errorf("the weapon %q: %w", w.Name, err)
	}
	return nil
}

// An arm is a weapon as one combatant uses it.
type arm struct {
	Weapon
	ability
	span rules.Reach
}

// Weapon returns the weapon that c has in hand.
func (c *Combatant) Weapon() Weapon { return c.inHand().Weapon }

func (c *Combatant) inHand() *arm {
	_, place := c.state().Weapon()
	return &c.arms[place+1]
}

// arm returns the named weapon, or for "" the one in hand.
func (c *Combatant) arm(name string) (*arm, error) {
	if name == "" {
		return c.inHand(), nil
	}
	i, err := c.state().FindWeapon(name)
	if err != nil {
		return nil, err
	}
	return &c.arms[i+1], nil
}

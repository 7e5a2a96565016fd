package majestic

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Weapon adds its Damage to a hit, and its nature allows some maneuvers.
type Weapon struct {
	_ [0]func() // no ==, so that it can gain a list

	Name   string `json:"name"`
	Skill  string `json:"skill,omitempty"` // "" is the weapon's name
	Damage int    `json:"damage"`
	Ranged bool   `json:"ranged,omitempty"`
	// Reach is how many feet a melee weapon reaches on a field, and Range a ranged one. 0 is what
	// the rules give a weapon of its name, or else a reach of 5 and no limit to the range.
	Reach int `json:"reach,omitempty"`
	Range int `json:"range,omitempty"`
	// NoStrength leaves Strength out of the damage, as for a crossbow.
	NoStrength bool `json:"no_strength,omitempty"`

	Cutting     bool `json:"cutting,omitempty"`
	Thrusting   bool `json:"thrusting,omitempty"`
	Bludgeoning bool `json:"bludgeoning,omitempty"`
	Entangling  bool `json:"entangling,omitempty"`
	TwoHanded   bool `json:"two_handed,omitempty"`

	// Dents counts the times that the weapon has been damaged. Each takes 1
	// from its Damage, and the third breaks it.
	Dents int `json:"dents,omitempty"`
}

const dentsToBreak = 3

// The weapons of the catalog. Damage is -1 unarmed, 0 small, 1 medium, 2 large
// or 3 heavy and two-handed, and 1 more if sharp.
var (
	Unarmed    = Weapon{Name: rules.Unarmed, Skill: "Brawling", Damage: -1, Bludgeoning: true}
	Dagger     = Weapon{Name: "dagger", Skill: "Knife", Damage: 1, Cutting: true, Thrusting: true}
	Club       = Weapon{Name: "club", Skill: "Club", Damage: 1, Bludgeoning: true}
	Mace       = Weapon{Name: "mace", Skill: "Club", Damage: 2, Bludgeoning: true}
	GreatClub  = Weapon{Name: "great club", Skill: "Club", Damage: 3, Bludgeoning: true, TwoHanded: true}
	Staff      = Weapon{Name: "staff", Skill: "Staff", Damage: 2, Bludgeoning: true, TwoHanded: true}
	ShortSword = Weapon{Name: "short sword", Skill: "Sword", Damage: 2, Cutting: true, Thrusting: true}
	Sword      = Weapon{Name: "sword", Skill: "Sword", Damage: 3, Cutting: true, Thrusting: true}
	GreatSword = Weapon{Name: "great sword", Skill: "Sword", Damage: 4, Cutting: true, TwoHanded: true}
	HandAxe    = Weapon{Name: "hand axe", Skill: "Axe", Damage: 2, Cutting: true}
	BattleAxe  = Weapon{Name: "battle axe", Skill: "Axe", Damage: 3, Cutting: true}
	GreatAxe   = Weapon{Name: "great axe", Skill: "Axe", Damage: 4, Cutting: true, TwoHanded: true}
	Spear      = Weapon{Name: "spear", Skill: "Spear", Damage: 3, Thrusting: true}
	Halberd    = Weapon{Name: "halberd", Skill: "Spear", Damage: 4, Cutting: true, Thrusting: true, TwoHanded: true}
	Whip       = Weapon{Name: "whip", Skill: "Whip", Damage: 0, Entangling: true}
	Sling      = Weapon{Name: "sling", Skill: "Sling", Damage: 0, Ranged: true, Bludgeoning: true}
	Bolas      = Weapon{Name: "bolas", Skill: "Throwing", Damage: 0, Ranged: true, Entangling: true}
	Javelin    = Weapon{Name: "javelin", Skill: "Throwing", Damage: 2, Ranged: true, Thrusting: true}
	Bow        = Weapon{Name: "bow", Skill: "Bow", Damage: 2, Ranged: true, Thrusting: true}
	Crossbow   = Weapon{Name: "crossbow", Skill: "Crossbow", Damage: 3, Ranged: true, NoStrength: true, Thrusting: true}
)

// Weapons returns the catalog.
func Weapons() []Weapon {
	return []Weapon{
		Unarmed, Dagger, Club, Mace, GreatClub, Staff, ShortSword, Sword, GreatSword, HandAxe, BattleAxe, GreatAxe,
		Spear, Halberd, Whip, Sling, Bolas, Javelin, Bow, Crossbow,
	}
}

func (w *Weapon) skill() string { return cmp.Or(w.Skill, w.Name) }

func (w *Weapon) reach() rules.Reach { return combat.WeaponReach(w.Name, w.Ranged, w.Reach, w.Range) }

// Check reports what is wrong with w, or nil.
func (w Weapon) Check() error {
	if err := names.Check(w.Name); err != nil {
		return fmt.Errorf("a weapon: %w", err)
	}
	err := cmp.Or(names.Check(w.skill()), combat.CheckNumber("its damage", w.Damage), combat.CheckWeaponReach(w.Ranged, w.Reach, w.Range))
	if w.Dents < 0 || w.Dents >= dentsToBreak {
		err = fmt.Errorf("it can have 0 to %d dents, not %d", dentsToBreak-1, w.Dents)
	}
	if err != nil {
		return fmt.Errorf("the weapon %q: %w", w.Name, err)
	}
	return nil
}

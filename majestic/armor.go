package majestic

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
)

// Armor adds its Bonus to the threshold. The zero value is none.
type Armor struct {
	_ [0]func() // no ==, so that it can gain a list

	Name  string `json:"name,omitempty"`
	Bonus int    `json:"bonus,omitempty"`
}

// A Shield allows a block, and adds its Bonus to every defense. The zero value
// is none: a shield of bonus 0 needs a name, as [Buckler] has.
type Shield struct {
	_ [0]func() // no ==, so that it can gain a list

	Name  string `json:"name,omitempty"`
	Bonus int    `json:"bonus,omitempty"`
}

// The armor and shields of the catalog.
var (
	Leather      = Armor{Name: "leather", Bonus: 1}
	HeavyLeather = Armor{Name: "heavy leather", Bonus: 2}
	LightMetal   = Armor{Name: "light metal", Bonus: 2}
	Mail         = Armor{Name: "mail", Bonus: 3}
	Plate        = Armor{Name: "plate", Bonus: 4}

	Buckler      = Shield{Name: "buckler", Bonus: 0}
	MediumShield = Shield{Name: "medium shield", Bonus: 1}
	LargeShield  = Shield{Name: "large shield", Bonus: 2}
)

// Armors returns the catalog.
func Armors() []Armor { return []Armor{Leather, HeavyLeather, LightMetal, Mail, Plate} }

// Shields returns the catalog.
func Shields() []Shield { return []Shield{Buckler, MediumShield, LargeShield} }

// Check reports what is wrong with a, or nil.
func (a Armor) Check() error { return checkProtection("armor", a.Name, a.Bonus) }

// Check reports what is wrong with s, or nil.
func (s Shield) Check() error { return checkProtection("shield", s.Name, s.Bonus) }

func checkProtection(kind, name string, bonus int) error {
	if err := cmp.Or(names.Check(cmp.Or(name, kind)), combat.CheckNumber("its bonus", bonus)); err != nil {
		return fmt.Errorf("the %s %.40q: %w", kind, name, err)
	}
	return nil
}

// Armor returns what c wears, less what has been sundered.
func (c *Combatant) Armor() Armor {
	armor := c.character.Armor
	if c.is(Sundered) && armor.Bonus > 0 {
		armor.Bonus = max(0, armor.Bonus-c.amount(Sundered))
	}
	return armor
}

// Shield returns c's shield, if it has one.
func (c *Combatant) Shield() (s Shield, ok bool) {
	return c.character.Shield, c.HasShield()
}

// HasShield reports whether c carries a shield.
func (c *Combatant) HasShield() bool { return c.character.Shield.Name != "" }

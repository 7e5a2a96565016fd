package mass_test

import (
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func (b *table) legal(name string) (orders []string) {
	actions, err := b.Legal(name)
	must(b.t, err)
	for _, a := range actions {
		orders = append(orders, a.String())
	}
	return orders
}

func TestLegalListsWhatAUnitOrACharacterMayDeclare(t *testing.T) {
	hero := changed(mage(), func(c *fate.Character) { c.Powers = []string{"Smite", "Rally"} })
	b := sit(t, mass.Options{House: mass.House{Powers: powers()}}, units(pikes(), raiders()), hero, borin())
	must(t, b.hero("Borin").Leave(rules.Removed))
	must(t, b.hero("Asha").Wound(fate.Injured, ""))
	always := []string{"maneuver against Average", "hold", "flee", "surrender"}
	same(t, b.legal("Raiders"), append([]string{"attack Pikes", "attack Asha"}, always...))
	same(t, b.legal("Asha"), append([]string{
		"use Rally on Pikes", "attack Raiders", "attack Raiders with unarmed", "use Smite on Raiders", "use Smite on Raiders with unarmed",
		"use Rally on Asha", "give first aid to Asha",
	}, always...))
	same(t, b.legal("Borin"), nil)
	_, err := b.Legal("Pike")
	wantError(t, err, `did you mean "Pikes"`)
}

package prose

import (
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func TestACardSaysWhatAConditionDoes(t *testing.T) {
	mark := rules.Only()
	for want, x := range map[string]rules.Effect{
		"held by Orc: -1 to attack, -2 to dodge, and cannot move": {Name: majestic.Held, On: mark, Foe: "Orc"},
		"bleeding: a scratch each round until bound":              {Name: majestic.Bleeding, On: mark},
		"overextended: -2 on the next attack or defense":          {Name: majestic.Overextended, Amount: -2, Until: rules.NextRoll},
		"axe dented (damage -2)":                                  {Name: majestic.Dented, On: mark, Weapon: "axe", Amount: 2},
		"prone +1 for the scene":                                  {Name: majestic.Prone, Amount: 1}, // a modifier, whatever its name
	} {
		if got := Effect(majestic.System, x); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

package encounter

import (
	"slices"
	"testing"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

func TestATableSaysWhatItsSystemOffers(t *testing.T) {
	offered := func(text string) System {
		l := Loader{Majestic: majestic.House{Maneuvers: []majestic.Maneuver{taunt()}}}
		return surely(surely(l.Parse("e.yaml", []byte(text))).NewTable(TableOptions{})).System()
	}
	has := func(s System) (all []bool) {
		for _, command := range []string{"declare", "act", "rest", "set_condition", "set_consequence", "wound"} {
			all = append(all, slices.Contains(s.Commands, command))
		}
		return append(all, s.Turns, s.RatedDifficulty)
	}
	inFate, inMajestic, inBattle := offered(handFate), offered(handMajestic), offered(handMass)
	alike(t, has(inFate), []bool{true, false, true, false, false, true, false, true})
	alike(t, has(inMajestic), []bool{false, true, false, true, false, true, true, false})
	alike(t, has(inBattle), []bool{true, false, true, false, true, true, false, true})
	alike(t, inBattle.Verbs, mass.Verbs())
	alike(t, inBattle.Answers, map[string][]string{"invoke": {"pass", "point", "matters"}, "consequence": {"force", "combat", "morale"}})
	alike(t, slices.Contains(inMajestic.Answers["maneuver"], "Taunt"), true)
	alike(t, slices.Contains(inMajestic.Conditions, majestic.Prone), true)
}

func taunt() majestic.Maneuver {
	m := majestic.Maneuvers()[0]
	m.Name = "Taunt"
	return m
}

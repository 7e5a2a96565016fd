package mass_test

import (
	"encoding/json"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestForceIsOneForEachFullTenHumans(t *testing.T) {
	for _, c := range []struct{ figures, size, force int }{{9, 0, 0}, {10, 0, 1}, {29, 1, 2}, {7, 3, 2}, {1, 50, 5}} {
		same(t, mass.Unit{Figures: c.figures, Size: c.size}.Force(), c.force)
	}
}

func TestFatePointsComeUpToTheRefreshAndAreNeverCut(t *testing.T) {
	for held, want := range map[int]int{0: 4, 3: 4, 5: 5} {
		u := changed(pikes(), func(u *mass.Unit) { u.Aspects, u.FatePoints = []string{"Drilled", "Proud"}, held })
		same(t, sit(t, mass.Options{}, units(u)).unit("Pikes").FatePoints(), want)
	}
}

func TestAUnitKeepsItsConsequencesButNotItsStress(t *testing.T) {
	b := face(t)
	c := b.unit("Pikes")
	for _, err := range []error{c.Harm(2, ""), c.Lower(mass.Force), c.SetFatePoints(0), c.PlaceAspect("Muddy", nil), c.AddSituation("pit")} {
		must(t, err)
	}
	same(t, c.Unit(), changed(pikes(), func(u *mass.Unit) { u.Consequences.Force = 1 }))
	next := sit(t, mass.Options{}, units(c.Unit()))
	same(t, []int{next.unit("Pikes").Force(), next.unit("Pikes").FatePoints()}, []int{2, 2})
	next.wantStress("Pikes")
}

func TestAUnitReadsFromJSONWithWordsOrNumbers(t *testing.T) {
	var u mass.Unit
	must(t, json.Unmarshal([]byte(`{"name":"Mob","figures":12,"combat":"poor","morale":0,"stress":0}`), &u))
	same(t, u, mass.Unit{Name: "Mob", Figures: 12, Combat: fate.Poor, Stress: new(0)})
	same(t, sit(t, mass.Options{}, units(u)).unit("Mob").Stress().Len(), 0)
}

func TestABadUnitIsRefusedWithTheCause(t *testing.T) {
	for text, change := range map[string]func(*mass.Unit){
		"Pikes: its number of figures must be 1 to": func(u *mass.Unit) { u.Figures = 0 },
		"its size must be":                          func(u *mass.Unit) { u.Size = -1 },
		"its Force is 100000000000":                 func(u *mass.Unit) { u.Figures, u.Size = rules.MaxNumber, rules.MaxNumber },
		"its Combat is":                             func(u *mass.Unit) { u.Combat = 1 << 30 },
		"its fate points must be":                   func(u *mass.Unit) { u.FatePoints = -1 },
		"0 to 64 slots, not 65":                     func(u *mass.Unit) { u.Stress = new(65) },
		"Force can have 0 to 3 consequences, not 4": func(u *mass.Unit) { u.Consequences.Force = 4 },
		"0 to 5 consequences, not -1":               func(u *mass.Unit) { u.Consequences.Morale = -1 },
		"flanked":                                   func(u *mass.Unit) { u.Situations = []string{"flankd"} },
	} {
		_, err := mass.NewFight(dice.Seeded(1), mass.Options{}, units(changed(pikes(), change)))
		wantError(t, err, text)
	}
}

func TestASheetShowsEachRollAsItStands(t *testing.T) {
	b := sit(t, house(rules.Modifier("Banner", func(r *rules.Roll) int {
		return map[rules.Kind]int{rules.Morale: 2}[r.Kind]
	})), units(pikes()))
	c := b.unit("Pikes")
	must(t, c.Lower(mass.Force))
	must(t, c.AddEffect(rules.Effect{Name: "Charge", Amount: 1, Until: rules.NextAction}))
	sheet, err := c.Sheet()
	must(t, err)
	totals := map[string]int{}
	for _, line := range sheet.Rolls {
		totals[line.Name] = line.Total
	}
	same(t, totals, map[string]int{"morale": 3, "attack": 4, "defense": 3, "maneuver": 4})
	same(t, sheet.Ratings, []rules.Part{{Name: "Morale", Amount: 1}, {Name: "Combat", Amount: 1}, {Name: "Force", Amount: 2}})
	same(t, []int{sheet.Figures, sheet.Size, sheet.Refresh, sheet.Stress.Len()}, []int{30, 1, 2, 7})
}

func TestAPlainTestAddsForceToCombatOnly(t *testing.T) {
	b := face(t)
	for trait, margin := range map[mass.Trait]int{mass.Combat: 1, mass.Morale: -2} {
		must(t, b.SetRoller(dice.Real("-1")))
		result, err := b.unit("Pikes").Test(trait, fate.Good)
		must(t, err)
		same(t, result.Margin, margin)
	}
	_, err := b.unit("Pikes").Test(mass.Force, fate.Good)
	wantIllegal(t, err, "only Combat and Morale")
}

package encounter_test

import (
	"fmt"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/frayrpg/fray/encounter"
)

func TestAccentsMatchHoweverTheyAreEncoded(t *testing.T) {
	const file = `{system: fate, combatants: [{name: Borin, side: blue},
		{name: Zoë, side: Élus, skills: {Mêlée: Good}, weapons: [knife, {name: épée, bonus: 2, skill: Mêlée}], resources: {Grâce: 1}}]}`
	for written, typed := range map[norm.Form]norm.Form{norm.NFC: norm.NFD, norm.NFD: norm.NFC} {
		zoe := typed.String("Zoë")
		s := sit(t, written.String(file), annPlays(encounter.DiceRolled, zoe))
		s.do(
			encounter.SetResource{Who: zoe, Name: typed.String("grâce"), Amount: 5},
			encounter.Declare{Who: zoe, Actions: []encounter.Action{{Verb: "attack", Weapon: typed.String("épée")}}},
			encounter.Declare{Who: "Borin", Actions: []encounter.Action{{Verb: "attack", Target: zoe}}},
			encounter.Join{Entry: []byte(typed.String(`{"name": "Cara", "side": "élus"}`))},
		)
		seen := s.View().Combatants[1]
		same(t, norm.NFC.String(fmt.Sprint(seen.Player, seen.Resources)), "Annmap[Grâce:5]")
		same(t, s.look("Cara").Side, seen.Side)
		same(t, len(must(s.Party(typed.String("Élus"))).Fate), 2)
		same(t, must(s.Legal(zoe)), must(s.Legal(seen.Name)))
		same(t, must(encounter.AttackOdds(t.Context(), s.Fight(), zoe, "Borin")), must(encounter.AttackOdds(t.Context(), s.Fight(), seen.Name, "Borin")))
		_ = s.refuses(encounter.Join{Entry: []byte(`{"name": "` + zoe + `"}`)}, "is taken")
	}
}

func TestTwoNamesThatDifferOnlyInTheEncodingOfAnAccentAreOne(t *testing.T) {
	_, err := parse("system: fate\ncombatants:\n- name: Zo\u00eb\n- name: Zoe\u0308")
	wantProblems(t, err, "e.yaml:4 is taken")
}

func TestAFileFindsWhatIsNamedWithAccentsEncodedOtherwise(t *testing.T) {
	for written, typed := range map[norm.Form]norm.Form{norm.NFC: norm.NFD, norm.NFD: norm.NFC} {
		loader := scripted
		loader.Rules = []encounter.Script{{Name: "h.lua", Source: written.String(`
rules.weapon{name = "épée", skill = "Mêlée", bonus = 2}
rules.power{name = "Grâce", effect = function() end}
rules.situation("aveuglé", 1)`)}}
		enc := must(loader.Parse("e.yaml", []byte(versus(typed.String("weapon: épée, skills: {Mêlée: 3}, powers: Grâce, situations: aveuglé")))))
		same(t, enc.Warnings(), nil)
		c := fightOf(enc, nil).Combatants()[0]
		rating, _ := c.Skill(written.String("Mêlée"))
		same(t, fmt.Sprint(c.WeaponName(), rating, c.Powers(), c.Situations()[0].Name), written.String("épée3 [Grâce]aveuglé"))
	}
}

package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

func TestOpeningUnderOtherGoRulesWarns(t *testing.T) {
	fury := []rules.Rule{rules.Modifier("Fury", func(*rules.Roll) int { return 1 })}
	fog := map[string]int{"fog": 1}
	host := encounter.Loader{
		Fate:     fate.House{Rules: fury, Weapons: []fate.Weapon{{Name: "sword", Bonus: 3}}, Situations: fog},
		Majestic: majestic.House{Rules: fury, Shields: []majestic.Shield{{Name: "pavise", Bonus: 2}}, Situations: fog},
		Mass:     mass.House{Rules: fury, Morale: mass.StandardMorale(), Situations: fog},
	}
	for text, want := range map[string]string{
		tableFate:     `rule "Fury", weapon "sword" and situation "fog"`,
		tableMajestic: `rule "Fury", shield "pavise" and situation "fog"`,
		`{system: mass, units: [{name: A, figures: 10}, {name: B, figures: 10}]}`: `rule "Fury", morale "Morale table" and situation "fog"`,
	} {
		table := must(must(host.Parse("e.yaml", []byte(text))).NewTable(encounter.TableOptions{}))
		save := must(table.Save())
		same(t, must(host.Open(save)).Warnings(), nil)

		bare := must(encounter.Open(save))
		same(t, bare.Warnings().Error(),
			"house rules: warning: the fight was saved under Go house rules that this program lacks, and goes on without them: "+want)
		same(t, must(host.Open(must(bare.Save()))).Warnings().Error(),
			"house rules: warning: the fight goes on under Go house rules that it was not saved with: "+want)

		must(table.Do(encounter.SwitchRule{Name: "fury"}))
		if w := must(encounter.Open(must(table.Save()))).Warnings().Error(); strings.Contains(w, "Fury") {
			t.Errorf("a rule that was off is missed: %s", w)
		}
	}
}

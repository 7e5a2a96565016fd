package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func TestAKeyThatWouldNotDoWhatItSaysIsReported(t *testing.T) {
	for keys, want := range map[string]string{
		"name: A, armor: {name: leather, hinders: []}":     "hinders needs a skill",
		"name: A, armor: {name: leather, hinders: [Swmi]}": `did you mean "Swim"`,
		"name: A, alertness_difficulty: Great":             "only with unaware",
		"name: A, weapon: {name: swrod}":                   `did you mean "sword"`,
		"name: A, armor: {name: chain mial}":               `did you mean "chain mail"`,
		"name: Heroes":                                     "Heroes has no side, and joins this one",
	} {
		file := "system: fate\ncombatants: [{name: B, side: heroes}, {name: C}, {" + keys + "}]"
		loaded, err := encounter.Parse("x.yaml", []byte(file))
		if err == nil {
			err = loaded.Warnings()
		}
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q, want %q", keys, err, want)
		}
	}
}

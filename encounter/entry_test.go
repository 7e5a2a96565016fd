package encounter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

const head = "system: fate\ncombatants:\n"

func lineup(fight *rules.Fight) (all []string) {
	for _, c := range fight.Combatants() {
		all = append(all, c.Name()+"/"+c.Side()+"/"+c.WeaponName())
	}
	return all
}

func TestCountNumbersTheCopiesAndKeepsThemOnOneSide(t *testing.T) {
	fight := fightOf(parse(head + "- {name: Wolf, count: 2}\n- {name: Ogre, count: 1}"))
	same(t, lineup(fight), []string{"Wolf 1/Wolf/unarmed", "Wolf 2/Wolf/unarmed", "Ogre/Ogre/unarmed"})
}

func TestANumberedNameCanBeTaken(t *testing.T) {
	_, err := parse(head + "- {name: Wolf 2}\n- {name: Wolf, count: 3}")
	wantProblems(t, err, `e.yaml:4 "Wolf 2" is taken`)
}

func TestASideIsTheSameInAnyCase(t *testing.T) {
	fight := fightOf(parse(head + "- {name: Daniel, side: Town Watch}\n- {name: Dan, side: town_watch}\n- {name: No, side: null}"))
	same(t, lineup(fight), []string{"Daniel/Town Watch/unarmed", "Dan/Town Watch/unarmed", "No/null/unarmed"})
}

func TestWarningsAboutSides(t *testing.T) {
	for sides, want := range map[string][]string{
		"watch watch":             {"e.yaml:3 nobody to fight"},
		"watch bandits bandit":    {`e.yaml:5 did you mean "bandits"`},
		"wach orcs watch watch":   {`e.yaml:3 did you mean "watch"`},
		"teamA teamB teamB teamC": nil,
	} {
		text := head
		for i, side := range strings.Fields(sides) {
			text += fmt.Sprintf("- {name: N%d, side: %s}\n", i, side)
		}
		wantProblems(t, must(parse(text)).Warnings(), want...)
	}
}

func TestFromTakesOneAListOrAnEncounter(t *testing.T) {
	for _, party := range []string{
		"name: Jin",
		"- name: Jin",
		"combatants: [{name: Jin}]",
		"system: Fate\ncombatants: [{name: Jin}]",
		`from: ..\jin.yaml`,
	} {
		fsys := folder("a/e.yaml", head+"- {from: b/party.yaml, side: red}", "a/b/party.yaml", party, "a/jin.yaml", "name: Jin")
		same(t, lineup(fightOf(encounter.Load(fsys, "a/e.yaml"))), []string{"Jin/red/unarmed"})
	}
}

func TestKeysBesideFromTakePrecedence(t *testing.T) {
	fsys := folder("orc.yaml", "{name: Orc, side: orcs, weapons: [club, knife]}",
		"e.yaml", head+"- {from: orc.yaml, count: 2}\n- {from: orc.yaml, name: Chief, side: rebels, weapon: sword}")
	same(t, lineup(fightOf(encounter.Load(fsys, "e.yaml"))), []string{"Orc 1/orcs/club", "Orc 2/orcs/club", "Chief/rebels/sword"})
}

func TestProblemsOfAnIncludedFile(t *testing.T) {
	for party, want := range map[string]string{
		"\n- {name: Jin, weapon: swrod}":     `p.yaml:2 "sword"`,
		"name: Asha":                         "p.yaml:1 line 3 of e.yaml",
		"from: p.yaml":                       "p.yaml:1 leads back to itself",
		"from: e.yaml":                       "p.yaml:1 leads back to itself",
		"from: q.yaml":                       "p.yaml:1 no such file",
		"from: ../q.yaml":                    "p.yaml:1 outside",
		"from: /q.yaml":                      "p.yaml:1 outside",
		"{system: mass, combatants: []}":     "p.yaml:1 are for mass",
		"[{from: j.yaml}, {from: ./j.yaml}]": "j.yaml:1 brought in twice",
	} {
		t.Run(want, func(t *testing.T) {
			fsys := folder("e.yaml", head+"- name: Asha\n- from: p.yaml", "p.yaml", party, "j.yaml", "name: Jin")
			_, err := encounter.Load(fsys, "e.yaml")
			wantProblems(t, err, want)
		})
	}
}

func TestParseReadsNoFile(t *testing.T) {
	_, err := parse(head + "- from: ../examples/encounters/duel.yaml")
	wantProblems(t, err, "e.yaml:3 no folder")
}

func TestLoadFileReachesAboveItsFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, folder("a/e.yaml", head+"- from: ../jin.yaml", "jin.yaml", "name: Jin")); err != nil {
		t.Fatal(err)
	}
	same(t, lineup(fightOf(encounter.LoadFile(filepath.Join(dir, "a", "e.yaml")))), []string{"Jin/Jin/unarmed"})
}

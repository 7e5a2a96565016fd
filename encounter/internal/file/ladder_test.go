package file_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// load reads the first of some files, which are given as name and text in turn.
func load(l encounter.Loader, files ...string) (*encounter.Encounter, error) {
	folder := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		folder[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return l.Load(folder, files[0])
}

func partyOf(enc *encounter.Encounter) encounter.Party {
	return must(must(enc.NewTable(encounter.TableOptions{})).Party())
}

func melee(enc *encounter.Encounter) (all []fate.Rating) {
	for _, c := range partyOf(enc).Fate {
		all = append(all, c.Skills["Melee"])
	}
	return all
}

// blunt is a house whose scripts all bring one ladder.
var blunt = encounter.Loader{Language: func(string, string) (encounter.House, error) {
	return encounter.House{Fate: func(before ...fate.House) fate.House {
		return fate.House{Rules: append(before[0].Rules, rules.Ladder{From: -1, Words: []string{"Weak", "Plain", "Very strong", "Great"}}.Rule())}
	}}, nil
}, Rules: []encounter.Script{{Name: "blunt.lua"}}}

func TestEveryRatingIsReadByTheLadder(t *testing.T) {
	for name, great := range map[string]fate.Rating{"": 3, "fate2": 3, "Core": 4, "fudge": 2} {
		enc := must(load(encounter.Loader{}, "e", `
system: mass
units: [{name: Pikes, figures: 10, combat: Great, morale: Great+1}, {name: Mob, figures: 10}]
combatants:
  - {name: Jin, skills: {Melee: Great}, unaware: true, alertness_difficulty: Great, armor: {name: hide, bonus: 1, needs: Great}}
options: {ladder: `+name+`}`))
		p, fight := partyOf(enc), must(enc.NewFight(dice.Seeded(1)))
		pikes, mob, jin := p.Units[0], p.Units[1], p.Fate[0]
		same(t, []fate.Rating{pikes.Combat, pikes.Morale, jin.Skills["Melee"], jin.Armor.Needs}, []fate.Rating{great, great + 1, great, great})
		same(t, []fate.Rating{mob.Combat, fate.Of(fight.Combatants()[2]).Rating("Dodge")}, []fate.Rating{0, -1}) // the rules' numbers
		saved := must(must(enc.NewTable(encounter.TableOptions{})).Save())                                       // which has Fate 2's words
		same(t, bytes.Contains(saved, fmt.Appendf(nil, `"alertness_difficulty":%q`, great)), true)
	}
}

func TestMajesticReadsFudgesWordsUnlessToldOtherwise(t *testing.T) {
	for name, fair := range map[string]int{"": 0, "fate2": 1, "core": 2} {
		c := partyOf(must(load(encounter.Loader{}, "e", `{system: majestic, options: {ladder: `+name+`}, combatants: [{name: A, skills: {Sword: Fair},
			strength: Fair, dexterity: Good, constitution: Great, intelligence: Mediocre+1, fortitude: Superb, initiative: -2}]}`))).Majestic[0]
		same(t, c.Skills["Sword"], fair)
		same(t, c.Traits(), majestic.Traits{
			Strength: fair, Dexterity: fair + 1, Constitution: fair + 2, Intelligence: fair / 2, Fortitude: fair + 3, Initiative: -2,
		})
	}
}

func TestAWordOfAnotherLadderIsAnErrorThatPointsToIt(t *testing.T) {
	_, err := load(encounter.Loader{}, "e.yaml", "system: fate\ncombatants:\n  - {name: A, skills: {Melee: Great (+4)}}")
	same(t, err.Error(), `e.yaml:3:31: "Great (+4)" disagrees with itself: Great is +3; if you mean Fate Core's ladder, give the option "ladder: core"`)
	_, err = load(encounter.Loader{}, "e.yaml", "{system: fate, options: {ladder: cor}, combatants: {name: A}}")
	same(t, err.Error(), `e.yaml:1:34: unknown ladder "cor"; did you mean "core"?`)
}

func TestAHousesLadderReadsAFileThatNamesNone(t *testing.T) {
	const pair = "combatants: [{name: A, skills: {Melee: Great}}, {name: B, skills: {Melee: Great-1}}]"
	enc := must(load(blunt, "e", "system: fate\n"+strings.Replace(pair, "Great-1", "very strong", 1)))
	same(t, melee(enc), []fate.Rating{2, 1})
	same(t, enc.Warnings(), nil)

	enc = must(load(blunt, "e", "system: fate\noptions: {ladder: core}\n"+pair))
	same(t, melee(enc), []fate.Rating{4, 3})
	same(t, must(enc.NewFight(dice.Seeded(1))).Ladder().Word(0), "Plain")
	same(t, enc.Warnings().Error(), "e:2:19: warning: the house rules have a ladder of their own, which the fight will use; only this file's words are read by core")
}

func TestEachFileIsReadByItsOwnLadderOrByTheOneThatBringsItIn(t *testing.T) {
	enc := must(load(encounter.Loader{},
		"e", `{system: fate, options: {ladder: core}, combatants: [
			{from: fudge}, {from: one, name: D, skills: {Melee: Great}}, {name: E, skills: {Melee: Great}}, {from: bare}, {from: glossed}]}`,
		"fudge", "{options: {ladder: fudge}, combatants: [{name: A, skills: {Melee: Great}}, {from: nested}]}",
		"nested", "{name: B, skills: {Melee: Mediocre}}",
		"one", "{options: {ladder: fudge}, combatants: {name: C}}",
		"bare", "[{name: F, skills: {Melee: Great}}, {name: G, skills: {Melee: Good}}]",
		"glossed", "{name: H, skills: {Melee: Great (+4), Dodge: Fantastic, Swim: 2}}"))
	same(t, melee(enc), []fate.Rating{2, -1, 4, 4, 4, 3, 4})
	if w := enc.Warnings(); len(w) != 1 || w[0].File != "bare" || !strings.Contains(w[0].Message, "Great is read as +4") {
		t.Errorf("got %v, want one warning, of the word that could mean two things", w)
	}
}

func TestASaveKeepsTheLadderForThoseWhoJoin(t *testing.T) {
	enc := must(load(encounter.Loader{}, "e", "{system: fate, options: {ladder: core}, combatants: [{name: A, skills: {Melee: Great}}, {name: B}]}"))
	saved := must(must(enc.NewTable(encounter.TableOptions{})).Save())
	table := must(encounter.Open(saved))
	must(table.Do(encounter.Join{Entry: []byte(`{"name": "C", "skills": {"Melee": "Fantastic"}}`)}))
	all := must(table.Party()).Fate
	same(t, []fate.Rating{all[0].Skills["Melee"], all[2].Skills["Melee"]}, []fate.Rating{4, 6})

	_, err := encounter.Open(bytes.Replace(saved, []byte(`"core"`), []byte(`"cor"`), 1))
	if err == nil || !strings.Contains(err.Error(), `unknown ladder "cor"`) {
		t.Errorf("got %v, want the ladder to be refused", err)
	}
}

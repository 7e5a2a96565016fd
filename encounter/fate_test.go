package encounter_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestAFileFightsAsTheSameCharactersDoInGo(t *testing.T) {
	const clean = `system: fate
options: {ties: hit, tactics: bold, max_rounds: 40}
combatants:
  - name: Jin
    side: red
    skills: {Martial Arts: Great, Armor Use: Good, Dodge: 0}
    weapon: martial arts
    armor: chain mail
    aspects: [Temple trained]
    fate_points: 2
  - name: Rook
    skills: {Melee: 2, Alertness: -1}
    weapons: [sword, knife]
    shield: true
    unaware: true
    alertness_difficulty: Fair
`
	fight := must(fate.NewFight(dice.Seeded(1), fate.Options{Ties: fate.TiesHit, Tactics: rules.TacticsBold, MaxRounds: 40},
		fate.Character{
			Name: "Jin", Side: "red", Skills: fate.Skills{"Martial Arts": 3, "Armor Use": 2, "Dodge": 0},
			Weapons: []fate.Weapon{fate.MartialArts}, Armor: fate.ChainMail, Aspects: []string{"Temple trained"}, FatePoints: 2,
		},
		fate.Character{
			Name: "Rook", Skills: fate.Skills{"Melee": 2, "Alertness": -1}, Weapons: []fate.Weapon{fate.Sword, fate.Knife},
			Shield: true, Unaware: true, AlertnessDifficulty: 1,
		}))
	sheets := func(f *fate.Fight) (all []fate.Sheet) {
		for _, c := range f.Combatants() {
			all = append(all, must(c.Sheet()))
		}
		return all
	}
	wantSheets, wantEvents := sheets(fight), events(fight.Fight)

	typed := strings.NewReplacer("skills:", "Skills:", "Martial Arts: Great", "martial_arts: great", "rmor", "rmour",
		"Melee: 2", `Melee: "+2"`, "Use: Good", "Use: Good (+2)", "-1", "−1", "fate_points", "Fate Points", "true", "yes")
	for form, text := range map[string]string{
		"clean":  clean,
		"typed":  typed.Replace(clean),
		"BOM":    "\ufeff" + clean,
		"CRLF":   strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
	} {
		t.Run(form, func(t *testing.T) {
			enc := must(parse(text))
			same(t, enc.Warnings(), nil)
			fight := fightOf(enc, nil)
			same(t, sheets(fate.FightOf(fight)), wantSheets)
			same(t, events(fight), wantEvents)
		})
	}
}

func TestAWeaponIsNamedOrSpelledOut(t *testing.T) {
	for text, want := range map[string]fate.Weapon{
		"Two Handed Axe":           {Name: "two-handed axe", Bonus: 3, Skill: "Melee"},
		"none":                     {Name: "unarmed", Skill: "Brawling"},
		"{name: arrow, bonus: 0}":  {Name: "arrow", Skill: "Archery", Ranged: true},
		"{name: rapier, bonus: 2}": {Name: "rapier", Bonus: 2, Skill: "Melee"},
		"{name: sling, bonus: 1, skill: Slings, ranged: true}": {Name: "sling", Bonus: 1, Skill: "Slings", Ranged: true},
	} {
		same(t, fate.Of(asha("weapon: "+text)).Weapon(), want)
	}
}

func TestArmorIsANameABonusOrSpelledOut(t *testing.T) {
	// The bonus, the extra Clipped slots, and Dodge at Average with no Armor Use.
	for text, want := range map[string][3]int{
		"none":                          {0, 0, 0},
		"0":                             {0, 0, 0},
		"ring mail":                     {2, 2, -3},
		`"+1"`:                          {1, 1, -1},
		"{name: scale, bonus: 2}":       {2, 2, -3},
		"{name: dragon hide, bonus: 5}": {5, 0, 0},
		"{name: light plate, bonus: 4}": {4, 2, -5},
		"{name: fur, bonus: 2, slots: {clipped: 1}}":                      {2, 1, 0},
		"{bonus: 1, needs: Poor, penalty: -4, skilled_penalty: -2}":       {1, 0, -2},
		"{name: helm, bonus: 1, needs: Fair, penalty: -4, hinders: Swim}": {1, 0, 0},
	} {
		t.Run(text, func(t *testing.T) {
			sheet := must(fate.Of(asha("skills: {Dodge: 0}, armor: " + text)).Sheet())
			same(t, [3]int{sheet.ArmorBonus, sheet.Track[1].Extra, sheet.Skills[0].Total}, want)
		})
	}
}

func TestWarningsAboutACombatant(t *testing.T) {
	for keys, want := range map[string][]string{
		"skills: {Mele: Good}, weapon: sword":                           {`e.yaml:3 "Melee", not "Mele"? As it is, the sword would be rolled at Mediocre`},
		"skills: {Doge: Good}":                                          {`e.yaml:3 did you mean "Dodge"`},
		"skills: {Swords: Good}, weapon: sword":                         {"e.yaml:3 Asha has no Melee"},
		"armor: {bonus: 1, penalty: 2}":                                 {"e.yaml:3 did you mean -2"},
		"track: [{name: Bent, from: 0, slots: 1}]":                      {"e.yaml:3 no wound ends"},
		"skills: {Melee: 1, Speak: 2, Gun: 1}, weapons: [sword, arrow]": nil,
		"weapon: sword":                                                 nil,
	} {
		t.Run(keys, func(t *testing.T) { wantProblems(t, must(parse(versus(keys))).Warnings(), want...) })
	}
}

func TestAFileCanNameWhatTheHouseAdds(t *testing.T) {
	minion := track.Must(track.Row{Name: "Gone", Slots: 1, Out: true})
	loader := encounter.Loader{Fate: fate.House{
		Rules:      []rules.Rule{rules.Modifier("Luck", func(*rules.Roll) int { return 1 })},
		Powers:     []rules.Power{{Name: "Mend", Effect: func(*rules.Use) error { return nil }}},
		Situations: map[string]int{"prone": 3},
		Weapons:    []fate.Weapon{{Name: "whip", Bonus: 1}},
		Armors:     []fate.Armor{{Name: "silk", Bonus: 4}},
		Tracks:     map[string]*track.Track{"minion": minion},
	}}
	text := versus("skills: {Melee: 2}, weapon: Whip, armor: silk, track: Minion, situations: prone, powers: mend")
	c := fate.FightOf(fightOf(loader.Parse("e.yaml", []byte(text)))).Combatants()[0]
	sheet := must(c.Sheet())
	same(t, []int{sheet.Attacks[0].Total, sheet.ArmorBonus, c.Situations()[0].Amount}, []int{3, 4, 3})
	same(t, c.Powers(), []string{"Mend"})
	same(t, c.Wounds().Track(), minion)

	loader.Fate.Weapons[0].Name = ""
	_, err := loader.Parse("e.yaml", []byte(text))
	wantProblems(t, err, "e.yaml:1 the house rules cannot be used")
}

package encounter_test

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func majesticVersus(keys string) string {
	return strings.Replace(versus(keys), "fate", "majestic", 1)
}

func majesticAsha(keys string) *majestic.Combatant {
	return majestic.Of(fightOf(parse(majesticVersus(keys))).Combatants()[0])
}

func TestEachMajesticOptionFightsAsItDoesInGo(t *testing.T) {
	const combatants = `
combatants:
  - {name: Asha, strength: 1, dexterity: 2, constitution: 3, skills: {Sword: 1}, weapons: [sword, bow], armor: mail,
     shield: buckler, surprised: true, wounds: {hurt: 2}}
  - {name: Ogre, scale: 1, fortitude: 4, initiative: 2, skills: {club: "+2"}, Weapon: Great_Club, armour: leather}`
	for text, options := range map[string]majestic.Options{
		"":                       {},
		"initiative: rolled":     {Initiative: majestic.InitiativeRolled},
		"initiative: each-round": {Initiative: majestic.InitiativeEachRound},
		"penalties: cumulative":  {Penalties: majestic.PenaltiesCumulative},
		"Maneuvers: None":        {Maneuvers: majestic.ManeuversNone},
		"maneuvers: banked":      {Maneuvers: majestic.ManeuversBanked},
		"max_rounds: 1":          {MaxRounds: 1},
		"maneuvers: banked, defender_margin: erode":  {Maneuvers: majestic.ManeuversBanked, DefenderMargin: majestic.MarginErode},
		"maneuvers: banked, defender_margin: ignore": {Maneuvers: majestic.ManeuversBanked, DefenderMargin: majestic.MarginIgnore},
	} {
		t.Run(text, func(t *testing.T) {
			want := must(majestic.NewFight(dice.Seeded(1), options,
				majestic.Character{
					Name: "Asha", Strength: 1, Dexterity: 2, Constitution: 3, Skills: majestic.Skills{"Sword": 1},
					Weapons: []majestic.Weapon{majestic.Sword, majestic.Bow}, Armor: majestic.Mail, Shield: majestic.Buckler,
					Surprised: true, Wounds: track.Record{Marked: map[string]int{majestic.Hurt: 2}},
				},
				majestic.Character{
					Name: "Ogre", Scale: 1, Fortitude: new(4), Initiative: new(2), Skills: majestic.Skills{"club": 2},
					Weapons: []majestic.Weapon{majestic.GreatClub}, Armor: majestic.Leather,
				}))
			sameFight(t, fightOf(parse("system: majestic\noptions: {"+text+"}"+combatants)), want.Fight)
		})
	}
}

func TestATraitOfExactlyZeroDoesNotTakeItsDefault(t *testing.T) {
	const base = "dexterity: 2, constitution: 3, intelligence: -1"
	want := majestic.Traits{Dexterity: 2, Constitution: 3, Intelligence: -1}
	same(t, majesticAsha(base+", initiative: 0, fortitude: 0").Traits(), want)
	want.Initiative, want.Fortitude = 2, 3
	same(t, majesticAsha(base).Traits(), want)
}

func TestAShieldOfZeroIsABuckler(t *testing.T) {
	for text, want := range map[string]majestic.Shield{
		"0": majestic.Buckler, "{bonus: 0}": majestic.Buckler, "1": majestic.MediumShield, "large": majestic.LargeShield,
		"3": {Name: "shield", Bonus: 3}, "{name: lid, bonus: 0}": {Name: "lid"}, "{name: Buckler, bonus: 1}": {Name: "buckler", Bonus: 1},
		"none": {}, "false": {}, "null": {},
	} {
		got, has := majesticAsha("shield: " + text).Shield()
		if got.Name != want.Name || got.Bonus != want.Bonus || has != (want.Name != "") {
			t.Errorf("shield: %s is %v (%t), want %v", text, got, has, want)
		}
	}
}

func TestMajesticGearIsANameANumberOrSpelledOut(t *testing.T) {
	same(t, majesticAsha("armor: 5").Armor(), majestic.Armor{Name: "armor", Bonus: 5})
	same(t, majesticAsha("armor: {name: Plate}").Armor(), majestic.Plate)
	same(t, majesticAsha("armor: {name: hides, bonus: 1}").Armor(), majestic.Armor{Name: "hides", Bonus: 1})
	for text, want := range map[string]majestic.Weapon{
		"none": majestic.Unarmed,
		"0":    {Name: "weapon", Skill: "Melee"},
		"{name: Sword, damage: 0, cutting: false}": {Name: "sword", Skill: "Sword", Thrusting: true},
		"{name: dart, damage: 0, ranged: true}":    {Name: "dart", Ranged: true},
		"{name: net, damage: -1, missile: true, no_strength: true, entangling: true}": {
			Name: "net", Damage: -1, Ranged: true, NoStrength: true, Entangling: true},
		"{name: maul, skill: Club, damage: 3, bludgeoning: true, thrusting: true, two-handed: true, dents: 2}": {
			Name: "maul", Skill: "Club", Damage: 3, Bludgeoning: true, Thrusting: true, TwoHanded: true, Dents: 2},
	} {
		same(t, majesticAsha("weapon: "+text).Character().Weapons, []majestic.Weapon{want})
	}
}

func TestFaultsOfAMajesticCharacter(t *testing.T) {
	for keys, want := range map[string]string{
		"dexterty: 1":           `did you mean "dexterity"?`,
		"strength: Average":     "ladder: fate2",
		"scale: 1e18":           "a whole number",
		"skills: {Sword: 1.5}":  "a whole number",
		"skills: {Strength: 2}": `write "strength: 2"`,
		"figures: 10":           `a Majestic character has no "figures"; that key is for a unit`,
		"weapon: {name: bow, ranged: true, missile: false}": "give only one",
		"unaware: true":                   "is for a Fate character",
		"weapon: swrod":                   `did you mean "sword"?`,
		"weapon: {name: pike}":            `needs "damage"`,
		"weapon: {name: sword, bonus: 1}": `unknown key "bonus"`,
		"weapon: {name: sword, dents: 3}": "0 to 2 dents",
		"armor: chain mail":               "choose from",
		"armor: {name: plaet}":            `did you mean "plate"`,
		"armor: -1":                       "from 0",
		"shield: true":                    "buckler",
		"wounds: {Clipped: 1}":            "Clipped",
		"situations: [flanked]":           "unknown situation",
	} {
		t.Run(keys, func(t *testing.T) {
			_, err := parse(majesticVersus(keys))
			wantProblems(t, err, "e.yaml:3 "+want)
		})
	}
}

func TestMajesticWarnings(t *testing.T) {
	for text, want := range map[string]string{
		majesticVersus("weapon: sword, skills: {Swrod: 2}"):       "e.yaml:3 the sword would be rolled at 0",
		majesticVersus("weapon: sword, skills: {Melee: 2}"):       "e.yaml:3 Asha has no Sword",
		majesticVersus("skills: {Shiled: 2}"):                     `e.yaml:3 did you mean "Shield"`,
		majesticVersus("skills: {Dodge: 2}"):                      `e.yaml:3 did you mean "Acrobatics"`,
		majesticVersus("") + "options: {defender_margin: ignore}": "e.yaml:5 only with maneuvers: banked",
	} {
		wantProblems(t, must(parse(text)).Warnings(), want)
	}
}

func TestAMajesticFileCanNameWhatTheHouseAdds(t *testing.T) {
	minion := track.Must(track.Row{Name: "Down", From: 1, Slots: 1, Out: true})
	loader := encounter.Loader{Majestic: majestic.House{
		Weapons:    []majestic.Weapon{{Name: "pike", Damage: 4}},
		Armors:     []majestic.Armor{{Name: "mithril", Bonus: 5}},
		Shields:    []majestic.Shield{{Name: "pavise", Bonus: 3}},
		Powers:     []rules.Power{{Name: "Ember Dart", Skill: "Magic", Delivery: rules.Aimed}},
		Tracks:     map[string]*track.Track{"minion": minion},
		Situations: map[string]int{"mired": 1},
	}}
	text := majesticVersus("weapon: pike, armor: mithril, shield: pavise, powers: ember dart, track: minion, situations: mired")
	sheet := must(majestic.Of(fightOf(loader.Parse("e.yaml", []byte(text))).Combatants()[0]).Sheet())
	same(t, []int{sheet.Attacks[0].Damage.Total, sheet.ArmorBonus, sheet.Shield.Bonus, len(sheet.Track)}, []int{4, 5, 3, 1})
	same(t, sheet.Powers, []string{"Ember Dart"})

	loader.Majestic.Weapons[0].Name = ""
	_, err := loader.Parse("e.yaml", []byte(text))
	wantProblems(t, err, "e.yaml:1 the house rules cannot be used")
}

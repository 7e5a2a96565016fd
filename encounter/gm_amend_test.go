package encounter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
)

const amendable = `{system: %s, combatants: [{name: Asha, side: red, weapons: [sword, knife], armor: leather, fate_points: 2,
	skills: {Melee: 1, Sword: 1}}, {name: Borin, side: blue}]}`

func amendableIn(t *testing.T, system string, script ...string) *sitting {
	text := fmt.Sprintf(amendable, system)
	if system == "majestic" {
		text = strings.Replace(text, "knife", "dagger", 1)
	}
	return sit(t, text, encounter.TableOptions{}, script...)
}

func (s *sitting) fateCharacter(who string) fate.Character {
	return fate.Of(must(s.Fight().Combatant(who))).Character()
}

func TestAnAmendedSkillLeavesAllElseAsItWasAndIsOneStepOfUndo(t *testing.T) {
	s := amendableIn(t, "fate")
	s.do(encounter.Wound{Who: "Asha", Wound: "Injured"}, encounter.SetFatePoints{Who: "Asha", Amount: 5}, encounter.Wield{Who: "Asha", Weapon: "knife"},
		encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "attack", Target: "Borin"}}})
	besideSkills := func() string {
		asha := s.look("Asha")
		asha.Skills = nil
		return tableJSON(asha)
	}
	before := besideSkills()
	wantTold(t, s.do(encounter.Amend{Who: "Asha", Key: "skills.melee", Value: "Superb"}), "Asha now has skills.melee: Superb")
	same(t, besideSkills(), before)
	for _, c := range []struct {
		step encounter.Command
		want fate.Rating
	}{{encounter.Undo{}, 1}, {encounter.Redo{}, fate.Superb}} {
		s = s.reopened()
		s.do(c.step)
		same(t, s.fateCharacter("Asha").Skills, fate.Skills{"Melee": c.want, "Sword": 1})
		same(t, besideSkills(), before)
	}
}

func TestOneWhoseWeaponIsAmendedAwayTakesUpTheFirstAndDeclaresAgain(t *testing.T) {
	s := amendableIn(t, "fate")
	s.do(encounter.Declare{Who: "Asha", Actions: []encounter.Action{{Verb: "attack", Target: "Borin", Weapon: "knife"}}})
	wantTold(t, s.do(encounter.Amend{Who: "Asha", Key: "weapon", Value: "{name: maul, bonus: 4}"}), "must declare again")
	same(t, s.look("Asha").Weapon, "maul")
	same(t, len(s.look("Asha").Declared), 0)
	s.do(encounter.Amend{Who: "Asha", Key: "weapon.bonus", Value: "0"}, encounter.Amend{Who: "Borin", Key: "weapon", Value: "sword"})
	same(t, s.fateCharacter("Asha").Weapons, []fate.Weapon{{Name: "maul", Skill: "Melee"}})
	same(t, s.look("Borin").Weapon, "sword")
	s.do(encounter.Amend{Who: "Asha", Key: "weapon", Value: "none"}, encounter.Amend{Who: "Asha", Key: "armor", Value: "none"})
	same(t, s.look("Asha").Weapon, "unarmed")
	same(t, s.fateCharacter("Asha").Armor.Bonus, 0)
}

func TestGearThatIsNotAmendedStillFollowsTheHouse(t *testing.T) {
	s := amendableIn(t, "fate")
	s.do(encounter.Amend{Who: "Asha", Key: "weapons.knife.bonus", Value: "7"}, encounter.LoadRules{
		Name: "steel.lua", Source: `rules.weapon{name = "sword", bonus = 9} rules.weapon{name = "knife", bonus = 9}`,
	})
	weapons := s.fateCharacter("Asha").Weapons
	same(t, []int{weapons[0].Bonus, weapons[1].Bonus}, []int{9, 7})
}

func TestTraitsUnitsAndSecrecyCanBeAmended(t *testing.T) {
	s := amendableIn(t, "majestic")
	s.do(encounter.Step{}, encounter.Batch{Commands: []encounter.Command{
		encounter.Amend{Who: "Asha", Key: "strength", Value: "3"}, encounter.Join{Entry: []byte(`{"name": "Cara"}`)},
		encounter.Amend{Who: "Cara", Key: "hidden", Value: "true"},
	}})
	strength := func() int { return majestic.Of(must(s.Fight().Combatant("Asha"))).Character().Strength }
	same(t, strength(), 3)
	same(t, s.look("Cara").Hidden, true)
	s.do(encounter.Undo{})
	same(t, []int{strength(), len(s.View().Combatants)}, []int{0, 2})

	s = sit(t, `{system: mass, units: [{name: Pikes, figures: 30, aspects: [Drilled]}, {name: Mob, figures: 10}]}`, encounter.TableOptions{})
	s.do(encounter.SetFatePoints{Who: "Pikes"}, encounter.Amend{Who: "Pikes", Key: "figures", Value: "50"})
	pikes := mass.Of(must(s.Fight().Combatant("Pikes"))).Unit()
	same(t, []int{pikes.Figures, pikes.FatePoints}, []int{50, 0})
}

func TestAnAmendmentThatCannotBeMadeSaysWhy(t *testing.T) {
	s := amendableIn(t, "fate")
	for _, c := range [][3]string{
		{"side", "blue", "use set_side"}, {"armour", "lether", `did you mean "leather"?`}, {"hiden", "true", `did you mean "hidden"?`},
		{"Melee", "2", `"skills.Melee"`}, {"strength", "2", "is for a Majestic character"}, {"skills.Melee", "Grate", `did you mean "Great"?`},
		{"skills.Mele", "2", `did you mean "Melee"?`}, {"weapons.axe.bonus", "2", `no item named "axe"`}, {"powers", "Zap", `"Zap"`},
		{"hidden", " ", "needs a value"}, {"hidden", "maybe", "maybe"}, {"weapons", "[sword", "weapons"},
	} {
		_ = s.refuses(encounter.Amend{Who: "Asha", Key: c[0], Value: c[1]}, c[2])
	}
	_ = s.refuses(encounter.Amend{Who: "Ahsa", Key: "hidden", Value: "true"}, `did you mean "Asha"?`)
}

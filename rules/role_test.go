package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// joinKnight adds one whose armor has rusted to 1, and who never goes unarmed.
func (b *brawl) joinKnight() (c *rules.Combatant) {
	b.t.Helper()
	p := rules.Profile{
		Name: "Kay", Track: bruises, Weapons: []string{"lance", "mace"}, Armor: part("plate", 4),
		ArmorBonus: func(*rules.Combatant) int { return 1 },
		Wielding: func(_ *rules.Combatant, weapon int) error {
			if weapon < 0 {
				return errBoom
			}
			return nil
		},
	}
	must(b.t, b.Command(func() (err error) {
		c, err = b.Join(p, nil)
		return err
	}))
	return c
}

func TestAWielderMayRefuseAWeapon(t *testing.T) {
	kay := newBrawl(t, thenBlanks(), rules.Setup{}).joinKnight()
	must(t, kay.Wield("mace"))
	refused(t, kay.Wield(rules.Unarmed), "Kay cannot wield unarmed: boom")
	same(t, "weapon", kay.WeaponName(), "mace")
}

func TestAProfileSaysWhatItsArmorCountsAgainstAPower(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{}, rules.Profile{Name: "Ann"})
	use := rules.Use{Power: &rules.Power{Name: "Bolt", Armor: true}, Actor: b.ann(), Target: b.joinKnight()}
	must(t, use.Harm(3))
	same(t, "damage", eventsOf[rules.Damaged](b)[0].Parts, []rules.Part{part("Bolt", 3), part("plate", -1)})
}

func weaponOwner(c *rules.Combatant) *rules.Combatant {
	owner, _ := rules.StateOf(c).Weapon()
	return owner
}

func TestALentWeaponIsRolledBackClonedAndGivenUp(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	kay := b.joinKnight()
	lend := func(err error) error {
		return b.Command(func() error {
			rules.StateOf(b.ann()).SetWeapon(kay, 1)
			return err
		})
	}
	matches(t, lend(errBoom), errBoom)
	same(t, "owner after a failure", weaponOwner(b.ann()).Name(), "Ann")
	must(t, lend(nil))
	same(t, "owner", weaponOwner(b.ann()).Name(), "Kay")
	same(t, "weapon in a clone", b.Clone().Combatants()[0].WeaponName(), "mace")
	must(t, b.ann().Wield(rules.Unarmed))
	same(t, "owner at last", weaponOwner(b.ann()).Name(), "Ann")
}

func TestSettleEndsEachCommandOnceTheFightHasBegunAndCanFailIt(t *testing.T) {
	b, settled := &brawl{t: t}, 0
	var failure, err error
	b.Engine, err = rules.NewEngine(b, thenBlanks(), rules.Setup{Turns: true, Settle: func(*rules.Fight) {
		settled++
		b.Fail(failure)
	}})
	must(t, err)
	must(t, b.join(rules.Profile{Name: "Ann"}))
	must(t, b.join(rules.Profile{Name: "Bob"}))
	b.steps(1)
	must(t, b.Inspect(func() {}))
	must(t, b.bob().Wound("Light", ""))
	same(t, "times settled", settled, 2)
	failure = errBoom
	matches(t, b.bob().Wound("Heavy", ""), errBoom)
	same(t, "penalty", b.bob().Penalty(), 0)
}

func TestTheBleedingEffectBleedsAsOneWoundUntilItIsTreated(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	bleed := func() error {
		combat.BleedAll(b.Engine)
		return nil
	}
	must(t, b.ann().AddEffect(rules.Effect{Name: rules.Bleeding}))
	same(t, "bleeding", b.ann().Bleeding(), 1)
	must(t, b.Command(bleed))
	must(t, b.ann().Treat())
	must(t, b.Command(bleed))
	same(t, "marks", []int{b.ann().Wounds().Marked(0), b.bob().Wounds().Marked(0)}, []int{1, 0})
	same(t, "treatments", eventsOf[rules.Treated](b), []rules.Treated{{Who: "Ann"}})
}

func TestARefusedAnswerGetsTheRuleInTheWay(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	b.SetDecider(rules.Answers("Fly"))
	err := b.Command(func() error {
		b.Ask(rules.Question{
			Actor: b.ann(), Choices: []rules.Choice{{ID: "walk"}, {ID: "run"}},
			Refused: []rules.Choice{{ID: "fly", Text: "no wings"}},
		})
		return nil
	})
	matches(t, err, rules.ErrIllegal)
	refused(t, err, "Ann cannot fly: no wings")
}

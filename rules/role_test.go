package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/internal/engine"
	"github.com/frayrpg/fray/rules"
)

// knight is a role whose armor has rusted to 1, and who never goes unarmed.
type knight struct{}

func (k knight) Twin(*rules.Combatant) engine.Role { return k }

func (knight) ArmorBonus() int { return 1 }

func (knight) Wielding(weapon int) error {
	if weapon < 0 {
		return errBoom
	}
	return nil
}

func (b *brawl) joinKnight() (c *rules.Combatant) {
	b.t.Helper()
	p := engine.Profile{Name: "Kay", Track: bruises, Weapons: []string{"lance", "mace"}, Armor: part("plate", 4)}
	must(b.t, b.Command(func() (err error) {
		c, err = b.Join(p, func(*rules.Combatant) engine.Role { return knight{} })
		return err
	}))
	return c
}

func TestAWielderMayRefuseAWeapon(t *testing.T) {
	kay := newBrawl(t, thenBlanks(), engine.Setup{}).joinKnight()
	must(t, kay.Wield("mace"))
	refused(t, kay.Wield(rules.Unarmed), "Kay cannot wield unarmed: boom")
	same(t, "weapon", kay.WeaponName(), "mace")
}

func TestAnArmoredRoleSaysWhatItsArmorCounts(t *testing.T) {
	b := newBrawl(t, thenBlanks("3"), engine.Setup{}, engine.Profile{Name: "Ann"})
	b.joinKnight()
	b.steps(1)
	same(t, "damage", eventsOf[rules.Damaged](b)[0].Parts, []rules.Part{part("margin", 3), part("plate", -1)})
}

func TestALentWeaponIsRolledBackClonedAndGivenUp(t *testing.T) {
	b := newBrawl(t, thenBlanks(), engine.Setup{})
	kay := b.joinKnight()
	lend := func(err error) error {
		return b.Command(func() error {
			b.SetInHandFrom(b.ann(), kay, 1)
			return err
		})
	}
	matches(t, lend(errBoom), errBoom)
	same(t, "owner after a failure", b.WeaponOwner(b.ann()).Name(), "Ann")
	must(t, lend(nil))
	same(t, "owner", b.WeaponOwner(b.ann()).Name(), "Kay")
	same(t, "weapon in a clone", b.Clone().Combatants()[0].WeaponName(), "mace")
	must(t, b.ann().Wield(rules.Unarmed))
	same(t, "owner at last", b.WeaponOwner(b.ann()).Name(), "Ann")
}

// settling is a brawl that runs a function as each command ends.
type settling struct {
	*brawl
	settle func()
}

func (s settling) Settle() { s.settle() }

func TestASettlerEndsEachCommandOnceTheFightHasBegunAndCanFailIt(t *testing.T) {
	b, settled := &brawl{t: t}, 0
	var failure, err error
	b.Engine, err = engine.New(settling{b, func() {
		settled++
		b.Must(failure)
	}}, thenBlanks(), engine.Setup{Turns: true})
	must(t, err)
	must(t, b.join(engine.Profile{Name: "Ann"}))
	must(t, b.join(engine.Profile{Name: "Bob"}))
	b.steps(1)
	must(t, b.Inspect(func() {}))
	must(t, b.bob().Wound("Light", ""))
	same(t, "times settled", settled, 2)
	failure = errBoom
	matches(t, b.bob().Wound("Heavy", ""), errBoom)
	same(t, "penalty", b.bob().Penalty(), 0)
}

func TestTheBleedingEffectBleedsAsOneWoundUntilItIsTreated(t *testing.T) {
	b := newBrawl(t, thenBlanks(), engine.Setup{})
	bleed := func() error {
		b.BleedAll()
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
	b := newBrawl(t, thenBlanks(), engine.Setup{})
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

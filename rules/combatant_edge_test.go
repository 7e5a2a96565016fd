package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestPlacingAnAspectAgainAddsNoSecond(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	for range 2 {
		must(t, b.ann().PlaceAspect("Winded", nil))
	}
	same(t, "aspects", b.ann().Aspects(), []rules.Aspect{{Name: "Winded", Placed: true, Free: true}})
}

func TestACombatantHasOnlyTheTagsThatItWasGiven(t *testing.T) {
	ann := newBrawl(t, thenBlanks(), house(), rules.Profile{Name: "Ann", Tags: []string{"elf"}}).ann()
	same(t, "tags", []bool{ann.HasTag("elf"), ann.HasTag("orc")}, []bool{true, false})
}

func TestTheLastOfAResourceCanBeSpent(t *testing.T) {
	ann := newBrawl(t, thenBlanks(), house(), rules.Profile{Name: "Ann", Resources: map[string]int{"Essence": 2}}).ann()
	matches(t, ann.Spend("Essence", 3), rules.ErrIllegal)
	must(t, ann.Spend("Essence", 2))
	same(t, "what is left", ann.Resource("Essence"), 0)
}

func TestARemovedSituationIsGone(t *testing.T) {
	setup := rules.Setup{Situations: map[string]int{"pit": 2, "flanked": 1}}
	ann := newBrawl(t, thenBlanks(), setup, rules.Profile{Name: "Ann", Situations: []string{"pit", "flanked"}}).ann()
	must(t, ann.RemoveSituation("pit"))
	same(t, "situations", ann.Situations(), []rules.Part{part("flanked", 1)})
}

func TestOneWhoIsOutCanOnlyBeRemovedAndOnlyOnce(t *testing.T) {
	ann := newBrawl(t, thenBlanks(), house()).ann()
	must(t, ann.Leave(rules.Surrendered))
	refused(t, ann.Leave(rules.Escaped), "already surrendered")
	must(t, ann.Leave(rules.Removed))
	refused(t, ann.Leave(rules.Removed), "already removed")
}

func TestASummaryNamesTheWeaponInHandIfThereIsOne(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house(), rules.Profile{Name: "Ann", Weapons: []string{"club"}}, rules.Profile{Name: "Bob"})
	same(t, "weapons", []string{b.ann().Summary().Weapon, b.bob().Summary().Weapon}, []string{"club", ""})
}

func TestAPenaltyForTheNextActionCountsThoughNobodyListens(t *testing.T) {
	rows := track.Must(track.Row{Name: "Dazed", From: 1, Slots: 9, Penalty: -1, Lasts: track.NextAction})
	dazed := rules.Profile{Name: "Ann", Track: rows, Wounds: track.Record{Marked: map[string]int{"Dazed": 1}}}
	b := newBrawl(t, thenBlanks("+000"), house(), dazed, rules.Profile{Name: "Bob"})
	b.Listen(nil)
	b.steps(1)
	same(t, "Bob's wounds", b.bob().Wounds().Marked(0), 0)
}

func TestAnEffectThatAddsToRollsIsNoMark(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	for amount, isMark := range map[int]bool{-1: false, 0: true, 1: false} {
		must(t, b.ann().AddEffect(rules.Effect{Name: "prone", Amount: amount}))
		_, found := combat.Internals(b.Fight).FindMark(b.ann(), "prone")
		same(t, "a mark", found, isMark)
	}
}

func TestAnAreaPowerMayBeLimitedToOneTarget(t *testing.T) {
	b := newBrawl(t, thenBlanks(), house())
	refused(t, combat.CheckTargetCount(b.ann(), &rules.Power{Name: "Puff", Delivery: rules.Area, Targets: 1}, 2), "at most 1")
}

func TestPowersAreChargedOnlyWhatEachCosts(t *testing.T) {
	setup := rules.Setup{Powers: []rules.Power{
		{Name: "Pray", Cost: map[string]int{"Faith": 0}}, {Name: "Glow", Cost: map[string]int{"Essence": 1}},
	}}
	b := newBrawl(t, thenBlanks(), setup, rules.Profile{Name: "Ann", Powers: []string{"Pray", "Glow"}, Resources: map[string]int{"Essence": 1}})
	pray, err := b.ann().Power("Pray")
	must(t, err)
	glow, err := b.ann().Power("Glow")
	must(t, err)
	must(t, rules.StateOf(b.ann()).CheckCost(pray, glow))
	must(t, b.Command(func() error {
		rules.StateOf(b.ann()).Pay(pray)
		return nil
	}))
	same(t, "resources", b.ann().Resources(), map[string]int{"Essence": 1})
}

func TestANumberIsWrittenInFullAndPlainlyUnlessItIsTinyOrVast(t *testing.T) {
	for n, want := range map[float64]string{1.25: "1.25", 0.125: "0.125", 2e6: "2000000", 1e-9: "1e-09", 1e21: "1e+21"} {
		same(t, "the text", rules.Number(n).String(), want)
	}
	n, ok := rules.Text("7").Number()
	same(t, "a text as a number", n == 0 && !ok, true)
}

func TestOneWhoHasNoResourcesListsNil(t *testing.T) {
	same(t, "resources", newBrawl(t, thenBlanks(), house()).ann().Resources(), nil)
}

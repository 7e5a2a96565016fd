package rules_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func logged[A any](log *[]string, word string) func(A) error {
	return func(A) error { *log = append(*log, word); return nil }
}

func TestHooksRunInTheOrderOfPlay(t *testing.T) {
	var log []string
	fight, who, hit := logged[*rules.Fight], logged[*rules.Combatant], logged[*rules.Hit]
	spy := rules.Rule{
		Name: "Spy", FightStart: fight(&log, "fight"), RoundStart: fight(&log, "round"), TurnStart: who(&log, "turn"),
		Modify: func(*rules.Roll) (int, error) { log = append(log, "modify"); return 0, nil },
		Rolled: logged[*rules.Roll](&log, "rolled"), Hit: hit(&log, "hit"), Miss: hit(&log, "miss"),
		Damage:   func(h *rules.Hit) (int, error) { log = append(log, "damage"); return h.Amount(), nil },
		Wounding: hit(&log, "wounding"), Wounded: hit(&log, "wounded"), Fall: who(&log, "fall"),
		TurnEnd: who(&log, "/turn"), RoundEnd: fight(&log, "/round"), FightEnd: fight(&log, "/fight"),
	}
	b := newBrawl(t, thenBlanks("0", "0", "+4", "-4"), house(spy))
	outcome, err := b.Play()
	must(t, err)
	same(t, "hooks", log, strings.Fields(`fight round
		turn modify rolled modify rolled miss /turn
		turn modify rolled modify rolled hit damage wounding wounded fall /turn /round /fight`))
	same(t, "outcome", outcome, rules.Outcome{Winner: "Bob", Reason: rules.LastSideStanding, Rounds: 1})
	matches(t, b.Step(), rules.ErrOver)
}

func damage(name string, change func(int) int) rules.Rule {
	return rules.Rule{Name: name, Damage: func(h *rules.Hit) (int, error) { return change(h.Amount()), nil }}
}

func TestEachDamageHookSeesTheLastAndZeroIsAnAnswer(t *testing.T) {
	b := newBrawl(t, thenBlanks("+2"), house(
		damage("Double", func(n int) int { return 2 * n }),
		damage("Idle", func(n int) int { return n }),
		damage("Ward", func(int) int { return 0 }),
	))
	b.steps(1)
	same(t, "damage", eventsOf[rules.Damaged](b), []rules.Damaged{{
		Attacker: "Ann", Target: "Bob", Cause: "unarmed", Parts: []rules.Part{part("margin", 2), part("Double", 2), part("Ward", -4)},
	}})
	same(t, "wounds", eventsOf[rules.Wounded](b), nil)
}

func TestDamageBeyondTheLimitFailsTheCommand(t *testing.T) {
	b := newBrawl(t, thenBlanks("+2"), house(damage("Doom", func(int) int { return rules.MaxNumber + 1 })))
	refused(t, b.Step(), `rule "Doom": the damage is 1000001`)
}

func TestAWoundingHookChangesOrCancelsTheWound(t *testing.T) {
	worse := rules.Rule{Name: "Worse", Wounding: func(h *rules.Hit) error { return h.SetWound("heavy") }}
	ward := rules.Rule{Name: "Ward", Wounding: func(h *rules.Hit) error {
		if h.Wound() == "Heavy" {
			return h.Cancel()
		}
		return nil
	}}
	for _, c := range []struct {
		setup  rules.Setup
		want   rules.Wounded
		marked map[string]int
	}{
		{house(ward, worse), rules.Wounded{Wound: "Heavy", Landed: "Heavy", ChangedBy: "Worse", Slot: 1, Slots: 2, Penalty: -1}, map[string]int{"Heavy": 1}},
		{house(worse, ward), rules.Wounded{ChangedBy: "Ward"}, nil},
	} {
		b := newBrawl(t, thenBlanks("+1"), c.setup)
		b.steps(1)
		c.want.Who, c.want.Attacker, c.want.Cause = "Bob", "Ann", "unarmed"
		same(t, "events", eventsOf[rules.Wounded](b), []rules.Wounded{c.want})
		same(t, "track", b.bob().Wounds().Record(), track.Record{Marked: c.marked})
	}
}

func TestOnlyAWoundingHookMayChangeAWound(t *testing.T) {
	for _, rule := range []rules.Rule{{Name: "Early", Hit: (*rules.Hit).Cancel}, {Name: "Late", Wounded: (*rules.Hit).Cancel}} {
		refused(t, newBrawl(t, thenBlanks("+1"), house(rule)).Step(), "in a wounding hook")
	}
}

func TestArmorCountsAgainstAttacksAndNotAgainstHarm(t *testing.T) {
	b := newBrawl(t, thenBlanks("+3"), rules.Setup{}, rules.Profile{Name: "Ann"},
		rules.Profile{Name: "Bob", Armor: part("hide", 1), Absorbs: map[string]int{"Light": 3}})
	b.steps(1)
	must(t, b.bob().Harm(1, ""))
	same(t, "wounds", eventsOf[rules.Wounded](b), []rules.Wounded{
		{Who: "Bob", Attacker: "Ann", Cause: "unarmed", Wound: "Light", Landed: "Light", Absorbed: true, Slot: 1, Slots: 3},
		{Who: "Bob", Cause: "the GM", Wound: "Light", Landed: "Light", Slot: 1, Slots: 2},
	})
}

func TestAFallHookCanKeepAFighterInTheFight(t *testing.T) {
	b := newBrawl(t, thenBlanks("+4", "-4"), house(rules.Rule{Name: "Undying", Fall: func(c *rules.Combatant) error { return c.Heal("Out") }}))
	b.steps(1)
	same(t, "statuses", eventsOf[rules.StatusChanged](b), []rules.StatusChanged{{Who: "Bob", Status: rules.Down}, {Who: "Bob"}})
	same(t, "over", b.Over(), false)
}

func TestHooksThatSetEachOtherOffAreStopped(t *testing.T) {
	calls := 0
	b := newBrawl(t, thenBlanks(), house(rules.Rule{Name: "Echo", Wounding: func(h *rules.Hit) error {
		calls++
		return errors.Join(h.Target.Wound("Light", ""), h.Target.Wound("Light", ""))
	}}))
	before := b.Summaries()
	refused(t, b.ann().Wound("Light", ""), `rule "Echo": hooks have set each other off 64 deep`)
	same(t, "calls", calls, rules.MaxNesting)
	same(t, "the fighters", b.Summaries(), before)
}

func TestAHookCannotStartACommand(t *testing.T) {
	for _, start := range []func(*rules.Fight) error{
		(*rules.Fight).Step,
		func(f *rules.Fight) error { _, err := f.Play(); return err },
		func(f *rules.Fight) error { return f.SetRoller(thenBlanks()) },
	} {
		matches(t, newBrawl(t, thenBlanks(), house(rules.Rule{Name: "Eager", RoundStart: start})).Step(), rules.ErrInCommand)
	}
}

func TestAFightIsADrawAtTheRoundLimit(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{MaxRounds: 2})
	outcome, err := b.Play()
	must(t, err)
	same(t, "outcome", outcome, rules.Outcome{Reason: rules.RoundLimit, Rounds: 2})
	same(t, "why", eventsOf[rules.Ended](b)[0].Why, "nobody has won by round 2, the last that max_rounds allows: nobody can hit")
}

func TestANewFoeTakesUpAFinishedFight(t *testing.T) {
	b := newBrawl(t, thenBlanks(), rules.Setup{})
	b.steps(2)
	must(t, b.bob().Leave(rules.Surrendered))
	must(t, b.join(rules.Profile{Name: "Friend", Side: "Ann"}))
	same(t, "over after a friend joins", b.Over(), true)
	must(t, b.join(rules.Profile{Name: "Foe"}))
	same(t, "over after a foe joins", b.Over(), false)
}

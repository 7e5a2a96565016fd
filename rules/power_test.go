package rules_test

import (
	"testing"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// newCaster gives Ann a power and 3 Essence. Bob wears armor, and Cy is her ally.
func newCaster(t *testing.T, p rules.Power, list ...rules.Rule) (*brawl, *rules.Power) {
	t.Helper()
	p.Name, p.Skill, p.Cost = "Zap", "Magic", map[string]int{"essence": 2}
	b := newBrawl(t, thenBlanks(), rules.Setup{Rules: list, Powers: []rules.Power{{Name: "zap"}, p}},
		rules.Profile{Name: "Ann", Powers: []string{"ZAP"}, Resources: map[string]int{"Essence": 3}},
		rules.Profile{Name: "Bob", Armor: part("hide", 1)}, rules.Profile{Name: "Cy", Side: "Ann"})
	power, err := b.ann().Power("zap")
	must(t, err)
	return b, power
}

func TestAPowerIsPaidForFromResources(t *testing.T) {
	b, p := newCaster(t, rules.Power{})
	must(t, rules.StateOf(b.ann()).CheckCost(p))
	refused(t, rules.StateOf(b.ann()).CheckCost(p, p), "Ann cannot use Zap: it costs 2 essence, and 1 is left")
	must(t, b.Command(func() error { rules.StateOf(b.ann()).Pay(p); return nil }))
	same(t, "events", b.events, []rules.Event{rules.PowerUsed{
		Who: "Ann", Power: "Zap", Cost: []rules.Part{part("essence", 2)}, Left: map[string]int{"Essence": 1},
	}})
}

func TestWhomAPowerCanReach(t *testing.T) {
	const ann, bob, cy = 0, 1, 2
	for _, c := range []struct {
		power   rules.Power
		targets []int
		refusal string
	}{
		{rules.Power{Targets: 2}, []int{ann, cy}, ""},
		{rules.Power{Delivery: rules.Area}, []int{bob}, ""},
		{rules.Power{}, nil, "needs a target"},
		{rules.Power{}, []int{ann, cy}, "at most 1"},
		{rules.Power{}, []int{bob}, "Bob is not an ally"},
		{rules.Power{Delivery: rules.Aimed}, []int{ann}, "needs another"},
		{rules.Power{Delivery: rules.Area}, []int{bob, bob}, "Bob is named twice"},
		{rules.Power{Delivery: rules.Area}, []int{bob, cy}, "Cy is out of the fight"},
	} {
		b, p := newCaster(t, c.power)
		must(t, b.All()[cy].Wound("Out", ""))
		var targets []*rules.Combatant
		for _, i := range c.targets {
			targets = append(targets, b.All()[i])
		}
		if err := combat.CheckTargets(b.ann(), p, targets); c.refusal == "" {
			must(t, err)
		} else {
			refused(t, err, c.refusal)
		}
	}
}

func TestAPowersHarmMeetsDamageHooksAndArmorIfItSaysSo(t *testing.T) {
	for armor, want := range map[bool][]rules.Part{
		false: {part("Zap", 3), part("Double", 3)},
		true:  {part("Zap", 3), part("hide", -1), part("Double", 2)},
	} {
		b, p := newCaster(t, rules.Power{Armor: armor, Effect: func(u *rules.Use) error { return u.Harm(u.Margin) }},
			damage("Double", func(n int) int { return 2 * n }))
		must(t, b.Command(func() error { b.TakeEffect(p, b.ann(), b.bob(), 3); return nil }))
		same(t, "damage", eventsOf[rules.Damaged](b)[0].Parts, want)
	}
}

package encounter

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// NoWound is the name of an attack's result when it leaves no wound.
const NoWound = "none"

// WoundOdds are the exact odds of one attack.
type WoundOdds struct {
	// Wounds are those that can happen: [NoWound], and then the track's rows in
	// order, such as "Hurt". For a unit they are slots, such as "stress 2".
	Wounds []NamedChance `json:"wounds"`
	// Unresolved is as in [Odds].
	Unresolved float64 `json:"unresolved"`
}

// harm is a result of an attack, and its place in order. The zero value is none.
type harm struct {
	place int
	name  string
}

// AttackOdds works out what one attack does to its target, with both as they
// stand in the fight, which is not changed. In Fate the target attacks back, so
// melee is an exchange. In Majestic there is no initiative, and a win strikes
// even if advantage could be banked. In mass combat no Morale test comes first.
//
// One attack is a single step, which only the limit of [odds.Each] bounds. Its
// time grows with the whole fight, to minutes among thousands in Majestic.
func AttackOdds(ctx context.Context, fight *rules.Fight, attacker, target string) (*WoundOdds, error) {
	if err := combat.Internals(fight).Idle(); err != nil {
		return nil, err
	}
	attacker, target = nameIn(fight, attacker), nameIn(fight, target)
	chances, unresolved, err := odds.Each(ctx, func(roller *dice.Roller) (harm, error) {
		return strike(fight.Clone(), roller, attacker, target)
	})
	if err != nil {
		return nil, err
	}
	o := &WoundOdds{Unresolved: unresolved}
	for _, h := range slices.SortedFunc(maps.Keys(chances), func(a, b harm) int { return a.place - b.place }) {
		o.Wounds = append(o.Wounds, NamedChance{cmp.Or(h.name, NoWound), min(chances[h], 1)})
	}
	return o, nil
}

// strike plays the attack, and returns the first harm that it does.
func strike(f *rules.Fight, roller *dice.Roller, attacker, target string) (first harm, err error) {
	a, err := f.Combatant(attacker)
	t, targetErr := f.Combatant(target)
	if err = cmp.Or(err, targetErr, f.SetRoller(roller)); err != nil {
		return harm{}, err
	}
	system, ok := rules.EngineOf(f).Owner().(combat.Striker)
	switch {
	case !ok:
		return harm{}, fmt.Errorf("the system %q cannot play a single attack", f.System())
	case f.Over():
		return harm{}, rules.ErrOver
	case !a.Standing():
		return harm{}, combat.Illegal(a, "attack", "out of the fight")
	}
	f.Listen(func(event rules.Event) { first = cmp.Or(first, harmOf(event, a, t)) })
	err = system.Strike(a, t)
	return first, err
}

func harmOf(event rules.Event, attacker, target *rules.Combatant) harm {
	switch e := event.(type) {
	case rules.Wounded:
		if row, err := target.Wounds().Track().Find(e.Wound); err == nil && e.Attacker == attacker.Name() && e.Who == target.Name() {
			return harm{row + 1, e.Wound}
		}
	case mass.Stressed:
		if e.Attacker == attacker.Name() && e.Who == target.Name() {
			return harm{e.Amount, fmt.Sprintf("stress %d", e.Amount)}
		}
	}
	return harm{}
}

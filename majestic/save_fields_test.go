package majestic

import (
	"bytes"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
)

func TestEveryCounterIsSaved(t *testing.T) {
	f, err := NewFight(dice.Seeded(1), Options{}, Character{Name: "Ann"})
	if err != nil {
		t.Fatal(err)
	}
	for holder, counters := range map[*rules.Combatant]rules.Counter{f.engine.All()[0]: combatantCounters, f.engine.Scene(): sceneCounters} {
		for k := range counters {
			before := (*system)(f).SaveOwn(holder)
			rules.StateOf(holder).SetCount(k, 1)
			workedOut := holder != f.engine.Scene() && k == weaponsTaken
			if bytes.Equal(before, (*system)(f).SaveOwn(holder)) && !workedOut {
				t.Errorf("counter %d of %s is missing from save.go", k, holder.Name())
			}
		}
	}
}

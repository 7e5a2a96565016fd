package rules_test

import (
	"errors"
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestBleedingMeetsWoundingHooksButNeitherArmorNorDamageHooks(t *testing.T) {
	var causes []string
	spy := damage("Spy", func(int) int { t.Error("a damage hook saw bleeding"); return 0 })
	spy.Wounding = func(h *rules.Hit) error { causes = append(causes, h.Cause); return nil }
	b := newBrawl(t, thenBlanks(), house(spy), rules.Profile{Name: "Ann", Absorbs: map[string]int{"Light": 1}})
	must(t, b.Command(func() error { rules.StateOf(b.ann()).Bleed(3); return nil }))
	same(t, "causes", causes, []string{rules.Bleeding, rules.Bleeding, rules.Bleeding})
	same(t, "track", b.ann().Wounds().Record(), track.Record{Marked: map[string]int{"Light": 2, "Heavy": 1}})
}

func TestTheGMSetsAndTreatsWounds(t *testing.T) {
	cuts := track.Must(track.Row{Name: "Cut", From: 1, Slots: 2, Bleeds: true}, track.Row{Name: "Out", From: 2, Slots: 1, Out: true})
	b := newBrawl(t, thenBlanks(), rules.Setup{},
		rules.Profile{Name: "Ann", Track: cuts, Wounds: track.Record{Marked: map[string]int{"Out": 1}}})
	ann := b.ann()
	same(t, "status", ann.Status(), rules.Down)
	must(t, errors.Join(ann.SetWounds(track.Record{Marked: map[string]int{"Cut": 1}}), ann.Treat(), ann.Treat()))
	same(t, "events", b.events, []rules.Event{
		rules.WoundsSet{Who: "Ann", Track: []rules.RowSummary{{Name: "Cut", Slots: 2, Marked: 1}, {Name: "Out", Slots: 1}}},
		rules.StatusChanged{Who: "Ann", Status: rules.Standing},
		rules.Treated{Who: "Ann"},
	})
}

// A squad has no wound track. It marks damage as stress, and breaks if it cannot.
func takeStress(h *rules.Hit) {
	stress := h.Target.Stress()
	if _, ok := stress.Mark(h.Amount()); !ok {
		rules.StateOf(h.Target).SetStatus(rules.Broken)
	}
	rules.StateOf(h.Target).SetStress(stress)
}

func TestARoleWithoutATrackTakesDamageItsOwnWay(t *testing.T) {
	var log []string
	b := newBrawl(t, thenBlanks(), house(rules.Rule{
		Name: "Spy", Fall: logged[*rules.Combatant](&log, "fall"),
	}))
	var unit *rules.Combatant
	must(t, b.Command(func() (err error) {
		unit, err = b.Join(rules.Profile{Name: "Pikes", Stress: 2, TakeDamage: takeStress}, nil)
		return err
	}))
	refused(t, unit.Wound("Light", ""), "Pikes has no wound track")
	must(t, errors.Join(unit.Harm(2, ""), unit.Harm(2, "")))
	same(t, "stress", unit.Stress().Marked(), []int{2})
	same(t, "status", unit.Status(), rules.Broken)
	same(t, "hooks", log, []string{"fall"})
}

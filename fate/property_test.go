package fate_test

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

func TestInAnyFightGearNeverDecidesAHit(t *testing.T) {
	needed := []string{"hit", "miss", "other damage", "armor outweighs the hit",
		fate.ByResolve, fate.ByAlertness, fate.ByDodge, fate.ByFull, fate.ByExchange, fate.ByDefault}
	genCheck(t, 5, needed, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		first := s.start(t).playTo(1).events
		// Armor keeps its penalty, which is a modifier like any other.
		for i := range s.cast {
			c := &s.cast[i]
			c.Armor.Bonus, c.Armor.Slots = genInt(t, "armor bonus", 0, 9), nil
			for j := range c.Weapons {
				c.Weapons[j].Bonus = genInt(t, "weapon bonus", -3, 9)
			}
		}
		second := s.start(t).playTo(1).events

		attacks, damage := genEventsOf[rules.Attacked](second), genEventsOf[rules.Damaged](second)
		genSame(t, "attacks with other gear", attacks, genEventsOf[rules.Attacked](first))
		harmful := 0
		for _, a := range attacks {
			met[a.Defense]++
			met.note("hit", a.Hit)
			met.note("miss", !a.Hit)
			if a.Hit && a.With != "Dread" {
				harmful++
			}
		}
		wounding := 0
		for _, d := range damage {
			if d.Attacker != "" && d.Wound != "" {
				wounding++
				met.note("armor outweighs the hit", d.Amount < 0)
			}
		}
		genSame(t, "hits that name a wound", wounding, harmful)
		met.note("other damage", !slices.EqualFunc(damage, genEventsOf[rules.Damaged](first),
			func(a, b rules.Damaged) bool { return a.Amount == b.Amount }))
	})
}

func genSum(parts []rules.Part) (sum int) {
	for _, p := range parts {
		sum += p.Amount
	}
	return sum
}

func TestInAnyFightATotalIsTheSumOfItsParts(t *testing.T) {
	needed := []string{"invoked", "rerolled", "extra actions", "mired", "shaken", "Gusts", "Brittle", "Brand", "chain mail"}
	genCheck(t, 5, needed, func(t *rapid.T, met genCases) {
		adds := func(what string, total int, parts []rules.Part) {
			genSame(t, what, total, genSum(parts))
			for _, p := range parts {
				met.note(p.Name, slices.Contains(needed, p.Name))
			}
		}
		roll := func(r rules.Result) {
			natural := 0
			for _, face := range r.Faces {
				natural += face
			}
			genSame(t, "the number of dice and their sum", [2]int{len(r.Faces), natural}, [2]int{4, r.Natural})
			adds("a roll less its dice", r.Total-natural, r.Parts)
			met.note("rerolled", len(r.Discarded) > 0)
		}
		run := genDraw(t).start(t).finish()
		for _, event := range run.events {
			switch e := event.(type) {
			case rules.Rolled:
				roll(e.Result)
			case rules.Invoked:
				roll(e.Roll)
				met["invoked"]++
			case rules.Damaged:
				adds("damage", e.Amount, e.Parts)
			case rules.Attacked:
				genSame(t, "an attack's margin", e.Margin, e.Total-e.DefenseTotal)
			case rules.Tested:
				genSame(t, "a test's margin", e.Margin, e.Total-e.Difficulty)
			}
		}
		for _, c := range run.Combatants() {
			sheet, err := c.Sheet()
			genOK(t, err)
			lines := slices.Concat(sheet.Skills, sheet.Defenses)
			for _, attack := range sheet.Attacks {
				lines = append(lines, attack.Line)
			}
			for _, line := range lines {
				adds("a sheet's "+line.Name, line.Total, line.Parts)
			}
		}
	})
}

// genActor returns who an event shows acting, or "".
func genActor(event rules.Event) string {
	switch e := event.(type) {
	case fate.Declared:
		return e.Who
	case fate.Moved:
		return e.Who
	case rules.Rolled:
		return e.Who
	case rules.Invoked:
		return e.Who
	case rules.PowerUsed:
		return e.Who
	case rules.Attacked:
		return e.Attacker
	}
	return ""
}

func TestInAnyFightNobodyWhoIsOutActs(t *testing.T) {
	genCheck(t, 5, []string{"down", "escaped", "surrendered"}, func(t *rapid.T, met genCases) {
		run := genDraw(t).start(t)
		out := map[string]rules.Status{}
		for _, c := range run.Combatants() {
			out[c.Name()] = c.Status()
		}
		for _, event := range run.finish().events {
			if who := genActor(event); out[who] != rules.Standing {
				t.Fatalf("%s is %v, but acts: %+v", who, out[who], event)
			}
			switch e := event.(type) {
			case rules.StatusChanged:
				out[e.Who] = e.Status
			case rules.RoundStarted:
				for _, status := range out {
					met.note(status.String(), status != rules.Standing)
				}
			}
		}
		for _, c := range run.Combatants() {
			genSame(t, c.Name()+"'s status by the events", out[c.Name()], c.Status())
			if c.Standing() && c.Wounds().Marked(fate.Track().Len()-1) > 0 {
				t.Fatalf("%s is taken out, but stands", c.Name())
			}
		}
	})
}

func TestAnyFightEndsOnceAndForTheRightReason(t *testing.T) {
	needed := []string{rules.LastSideStanding.String(), rules.NobodyStands.String(), rules.RoundLimit.String()}
	genCheck(t, 5, needed, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		run := s.start(t).finish()
		sides := map[string]bool{}
		want := rules.Outcome{Reason: rules.NobodyStands, Rounds: len(genEventsOf[rules.RoundStarted](run.events))}
		for _, c := range run.Combatants() {
			if c.Standing() {
				sides[c.Side()], want.Winner, want.Reason = true, c.Side(), rules.LastSideStanding
			}
		}
		if len(sides) > 1 {
			want = rules.Outcome{Reason: rules.RoundLimit, Rounds: s.options.MaxRounds}
		}
		got, _ := run.Outcome()
		genSame(t, "the outcome", got, want)
		met[got.Reason.String()]++

		if err := run.Step(); !errors.Is(err, rules.ErrOver) {
			t.Fatalf("one more step gave %v", err)
		}
		genSame(t, "endings", len(genEventsOf[rules.Ended](run.events)), 1)
		genSame(t, "the last event", run.events[len(run.events)-1].EventType(), "end")
	})
}

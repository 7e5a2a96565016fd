package fate_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A genLedger keeps a character's wounds on paper, apart from package track.
type genLedger struct {
	rows             []track.Row
	armor            map[string]int
	marked, absorbed map[string]int
}

func genOpenLedger(c fate.Character) genLedger {
	l := genLedger{genTrackOf(c).Rows(), c.Armor.Slots, map[string]int{}, map[string]int{}}
	for _, row := range l.rows {
		l.marked[row.Name], l.absorbed[row.Name] = c.Wounds.Marked[row.Name], c.Wounds.Absorbed[row.Name]
	}
	return l
}

func (l genLedger) mark(wound string, armored bool) (landed string) {
	from := slices.IndexFunc(l.rows, func(r track.Row) bool { return r.Name == wound })
	for _, row := range l.rows[from:] {
		switch {
		case armored && l.absorbed[row.Name] < l.armor[row.Name]:
			l.absorbed[row.Name]++
			return row.Name
		case l.marked[row.Name] < row.Slots:
			l.marked[row.Name]++
			return row.Name
		}
	}
	return fate.TakenOut
}

func TestInAnyFightNoWoundIsLostInARollUp(t *testing.T) {
	needed := []string{"rolled up", "rolled up and absorbed", "rolled up to taken out", "bleeding rolled up", "healed"}
	genCheck(t, 5, needed, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		ledgers := map[string]genLedger{}
		for _, c := range s.cast {
			ledgers[c.Name] = genOpenLedger(c)
		}
		run, owed := s.start(t).finish(), 0
		for _, event := range run.events {
			switch e := event.(type) {
			case rules.Damaged:
				if e.Wound != "" {
					owed++
				}
			case rules.Healed:
				ledgers[e.Who].marked[e.Wound]--
				met["healed"]++
			case rules.Wounded:
				if e.Cause != rules.Bleeding {
					owed--
				}
				if e.Wound == "" && e.ChangedBy == "Ward" {
					continue
				}
				armored := e.Attacker != "" && e.Cause != "Blast"
				genSame(t, "where a wound lands", e.Landed, ledgers[e.Who].mark(e.Wound, armored))
				up := e.Landed != e.Wound
				met.note("rolled up", up)
				met.note("rolled up and absorbed", up && e.Absorbed)
				met.note("rolled up to taken out", up && e.Landed == fate.TakenOut)
				met.note("bleeding rolled up", up && e.Cause == rules.Bleeding)
			}
		}
		genSame(t, "wounds named but never marked", owed, 0)
		for _, c := range run.Combatants() {
			got := genOpenLedger(c.Character())
			genSame(t, c.Name()+"'s slots", got.marked, ledgers[c.Name()].marked)
			genSame(t, c.Name()+"'s armor slots", got.absorbed, ledgers[c.Name()].absorbed)
		}
	})
}

func TestAfterAnyFightRestNeverWorsensAWound(t *testing.T) {
	genCheck(t, 5, []string{"dropped a row", "stopped bleeding", "back on its feet"}, func(t *rapid.T, met genCases) {
		for _, c := range genDraw(t).start(t).finish().Combatants() {
			rested, before := c.Character(), c.Wounds()
			genOK(t, rested.Rest(genInt(t, "periods", 0, 60)))
			after, err := before.Track().Open(rested.Wounds)
			genOK(t, err)
			had, has := 0, 0
			for row := before.Track().Len() - 1; row >= 0; row-- {
				if had, has = had+before.Marked(row), has+after.Marked(row); has > had {
					t.Fatalf("rest turned %+v into %+v", before.Record(), rested.Wounds)
				}
				met.note("dropped a row", after.Marked(row) > before.Marked(row))
			}
			genSame(t, "bleeding and Scratched slots", [2]int{after.Bleeding(), after.Marked(0)}, [2]int{})
			met.note("stopped bleeding", before.Bleeding() > 0)
			met.note("back on its feet", before.Out() && !after.Out())
		}
	})
}

func TestAfterAnyFightALongRestEqualsItsSinglePeriods(t *testing.T) {
	genCheck(t, 1, []string{"progress carried", "healed fully"}, func(t *rapid.T, met genCases) {
		run, periods := genDraw(t).start(t).finish(), genInt(t, "periods", 1, 40)
		before := run.state().Characters
		genOK(t, run.Rest(periods))
		for i, c := range run.Combatants() {
			atOnce, singly := before[i], before[i]
			genOK(t, atOnce.Rest(periods))
			for range periods {
				genOK(t, singly.Rest(1))
			}
			genSame(t, "single periods", singly.Wounds, atOnce.Wounds)
			genSame(t, "a rest of the whole fight", c.Character().Wounds, atOnce.Wounds)
			met.note("progress carried", periods > 1 && atOnce.Wounds.Progress > 0)
			met.note("healed fully", before[i].Wounds.Marked[fate.Hurt] > 0 && len(atOnce.Wounds.Marked) == 0)
		}
	})
}

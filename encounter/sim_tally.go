package encounter

import (
	"cmp"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A trialTally counts how trials ended. It holds whole numbers and breaks ties
// by trial number, so it does not matter who played which trial.
type trialTally struct {
	trials     int
	stalemates int
	endings    map[trialEnding]*trialBin
	sides      []sideTally
	members    []memberTally
}

type trialEnding struct {
	winner string
	rounds int
}

type trialBin struct {
	count int
	first int // the lowest trial in it
}

type sideTally struct {
	name          string
	latest, worst setback
}

// A setback is what one trial cost one side.
type setback struct {
	trial  int // 0 for none
	ending trialEnding
	defeat int // 0 for a win, 1 for a draw, 2 for a loss
	fallen int
	harm   int // each wound by the height of its row, and each consequence
}

func (s *setback) worseThan(o *setback) bool {
	switch {
	case s.trial == 0 || o.trial == 0:
		return s.trial != 0
	case s.defeat != o.defeat:
		return s.defeat > o.defeat
	case s.fallen != o.fallen:
		return s.fallen > o.fallen
	}
	return cmp.Or(s.harm-o.harm, o.ending.rounds-s.ending.rounds, o.trial-s.trial) > 0
}

// unitTraits are the ratings that consequences lower.
var unitTraits = [...]mass.Trait{mass.Force, mass.Combat, mass.Morale}

type memberTally struct {
	who        *rules.Combatant
	unit       *mass.Combatant // nil for a character
	side       int             // the one it starts on
	deadRow    int             // the row called Dead, or -1
	fell, left int
	marked     []int // trials that end with a mark, by row or by unitTraits
}

// newTrialTally returns an empty tally, which reads each trial from fight.
func newTrialTally(fight *rules.Fight) *trialTally {
	t := &trialTally{endings: map[trialEnding]*trialBin{}}
	sides := fight.Sides()
	for _, name := range sides {
		t.sides = append(t.sides, sideTally{name: name})
	}
	for _, c := range fight.Combatants() {
		m := memberTally{who: c, unit: mass.Of(c), side: slices.Index(sides, c.Side()), deadRow: -1}
		if m.unit != nil {
			m.marked = make([]int, len(unitTraits))
		} else {
			m.marked = make([]int, c.Wounds().Track().Len())
			for row := range m.marked {
				if names.Equal(c.Wounds().Track().Row(row).Name, "Dead") {
					m.deadRow = row
				}
			}
		}
		t.members = append(t.members, m)
	}
	return t
}

// add counts the trial that has just ended.
func (t *trialTally) add(trial int, outcome rules.Outcome) {
	ending := trialEnding{outcome.Winner, outcome.Rounds}
	t.trials++
	t.count(ending, trialBin{1, trial})
	if outcome.Reason == rules.RoundLimit {
		t.stalemates++
	}
	for i := range t.sides {
		s := &t.sides[i]
		s.latest = setback{trial: trial, ending: ending}
		if ending.winner == "" {
			s.latest.defeat = 1
		} else if ending.winner != s.name {
			s.latest.defeat = 2
		}
	}
	for i := range t.members {
		m := &t.members[i]
		m.add(&t.sides[m.side].latest)
	}
	for i := range t.sides {
		if s := &t.sides[i]; s.latest.worseThan(&s.worst) {
			s.worst = s.latest
		}
	}
}

func (t *trialTally) count(ending trialEnding, more trialBin) {
	bin := t.endings[ending]
	if bin == nil {
		bin = &trialBin{first: more.first}
		t.endings[ending] = bin
	}
	bin.count += more.count
	bin.first = min(bin.first, more.first)
}

func (m *memberTally) fallen() bool {
	return m.who.Status() == rules.Down || m.who.Status() == rules.Broken
}

func (m *memberTally) add(cost *setback) {
	if m.fallen() {
		m.fell++
		cost.fallen++
	} else if !m.who.Standing() {
		m.left++
	}
	if m.unit != nil {
		held := m.unit.Consequences()
		for i, trait := range unitTraits {
			m.marked[i] += min(held.On(trait), 1)
		}
		cost.harm += held.Total()
		return
	}
	wounds := m.who.Wounds()
	for row := range m.marked {
		n := wounds.Marked(row)
		m.marked[row] += min(n, 1)
		cost.harm += n * (row + 1)
	}
}

// merge adds another worker's tally of the same fight.
func (t *trialTally) merge(o *trialTally) {
	t.trials += o.trials
	t.stalemates += o.stalemates
	for ending, bin := range o.endings {
		t.count(ending, *bin)
	}
	for i := range t.sides {
		if worst := &o.sides[i].worst; worst.worseThan(&t.sides[i].worst) {
			t.sides[i].worst = *worst
		}
	}
	for i, theirs := range o.members {
		m := &t.members[i]
		m.fell += theirs.fell
		m.left += theirs.left
		for row, n := range theirs.marked {
			m.marked[row] += n
		}
	}
}

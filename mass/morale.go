package mass

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A MoraleRule says which failed Morale tests cost a consequence.
type MoraleRule uint8

// The two readings of the rules.
const (
	MoraleByTable MoraleRule = iota // those that the table says
	MoraleStrict                    // every one costs at least one
)

var moraleRules = names.Words[MoraleRule]{Kind: "rule for morale", List: []string{"table", "strict"}}

// String returns "table" or "strict".
func (m MoraleRule) String() string { return moraleRules.String(m) }

// MarshalText implements [encoding.TextMarshaler].
func (m MoraleRule) MarshalText() ([]byte, error) { return moraleRules.Marshal(m) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *MoraleRule) UnmarshalText(text []byte) error { return moraleRules.Unmarshal(m, text) }

// A MoraleRow says what a unit does whose Morale test reaches From.
type MoraleRow struct {
	From fate.Rating `json:"from"`
	// Acts means that the test succeeds, and the unit takes its action.
	Acts         bool `json:"acts,omitempty"`
	Retreats     bool `json:"retreats,omitempty"`
	Consequences int  `json:"consequences,omitempty"`
}

// A MoraleTable has its rows from the best to the worst. The last also takes
// every lower total.
type MoraleTable []MoraleRow

// StandardMorale returns the table of the rules.
func StandardMorale() MoraleTable {
	return MoraleTable{
		{From: fate.Average, Acts: true},
		{From: fate.Mediocre},
		{From: fate.Poor, Retreats: true},
		{From: fate.Terrible, Retreats: true, Consequences: 1},
		{From: fate.Abysmal, Retreats: true, Consequences: 2},
	}
}

// Check reports what is wrong with t, or nil.
func (t MoraleTable) Check() error {
	if len(t) == 0 || len(t) > rules.MaxEntries {
		return fmt.Errorf("a Morale table has 1 to %d rows, not %d", rules.MaxEntries, len(t))
	}
	for i, row := range t {
		err := combat.CheckNumber("its total", int(row.From))
		if row.Consequences < 0 || row.Consequences > rules.MaxEntries {
			err = fmt.Errorf("it can cost 0 to %d consequences, not %d", rules.MaxEntries, row.Consequences)
		}
		if i > 0 && row.From >= t[i-1].From {
			err = cmp.Or(err, errors.New("it must start lower than the row before it"))
		}
		if err != nil {
			return fmt.Errorf("row %d of the Morale table: %w", i+1, err)
		}
	}
	return nil
}

// under returns a copy of t as the rule reads it.
func (t MoraleTable) under(rule MoraleRule) MoraleTable {
	t = slices.Clone(t)
	for i, row := range t {
		if rule == MoraleStrict && !row.Acts {
			t[i].Consequences = max(row.Consequences, 1)
		}
	}
	return t
}

func (t MoraleTable) row(total int) MoraleRow {
	for _, row := range t {
		if total >= int(row.From) {
			return row
		}
	}
	return t[len(t)-1]
}

// MoraleTable returns the table that this fight is played with.
func (f *Fight) MoraleTable() MoraleTable { return slices.Clone(f.morale) }

func (f *Fight) holdsMorale(r *rules.Roll) bool { return f.morale.row(r.Total()).Acts }

// moraleDegree tells the rows of the table apart, and every total if a hook can read it.
func (f *Fight) moraleDegree(r *rules.Roll) int {
	if len(f.afterMorale) > 0 {
		return r.Total()
	}
	return int(f.morale.row(r.Total()).From)
}

// testMorale reports whether c may act in this round.
func (f *Fight) testMorale(c *Combatant) (acts bool) {
	e := f.engine
	r := c.newRoll(rules.Morale, Morale, nil, false)
	f.groupMorale()
	e.Throw(r)
	combat.Internals(f.Fight).InvokeWith(r, nil, f.holdsMorale, f.moraleDegree)
	row := f.morale.row(r.Total())
	var foe *rules.Combatant
	if row.Retreats && f.HasField() && c.Standing() {
		foe = c.NearestFoe()
	}
	if e.Listening() {
		e.Emit(MoraleTested{
			Who: c.Name(), Total: r.Total(), Acts: row.Acts, Retreats: row.Retreats, RetreatsFrom: foe.Name(), Consequences: row.Consequences,
		})
	}
	if foe != nil {
		f.retreat(c.Combatant, foe)
	}
	for i := range f.afterMorale {
		rule := &f.afterMorale[i]
		e.Hook(rule.Name, c.Combatant, func() error { return rule.Morale(r) })
	}
	for range row.Consequences {
		c.takeOwnersChoice(FromMorale)
	}
	return row.Acts
}

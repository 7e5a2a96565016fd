package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// Bleeding is the cause of a wound that comes from bleeding. An effect of this
// name bleeds as one wound does, until it is treated or its bearer rests.
const Bleeding = "bleeding"

// wound marks the row that h names.
func (e Engine) wound(h *Hit) {
	c := h.Target
	h.read = true
	if len(e.hooks.wounding) > 0 {
		h.open = true
		fire(e.Fight, e.hooks.wounding, c, h)
		h.open = false
	}
	var at track.Landing
	if h.wound != noRow {
		var extra []int
		if h.armored {
			extra = c.profile.absorbs
		}
		at = c.edit().wounds.Mark(h.wound, extra...)
		h.landed, h.absorbed = at.Row, at.Absorbed
	}
	if e.Listening() {
		e.Emit(h.event(at))
	}
	if h.wound != noRow {
		if len(e.hooks.wounded) > 0 {
			fire(e.Fight, e.hooks.wounded, c, h)
		}
		e.followWounds(c)
	}
}

func (h *Hit) event(at track.Landing) Wounded {
	c := h.Target
	event := Wounded{
		Who: c.Name(), Attacker: h.Attacker.Name(), Cause: h.Cause, ChangedBy: h.changer,
		Wound: h.Wound(), Landed: h.Landed(), Absorbed: at.Absorbed, Slot: at.Slot,
		Slots:   c.state.wounds.Track().Row(h.landed).Slots,
		Penalty: c.Penalty(), NextActionPenalty: c.state.wounds.NextActionPenalty(), Bleeding: c.Bleeding(),
	}
	if at.Absorbed {
		event.Slots = c.profile.absorbs[at.Row]
	}
	return event
}

// Bleed marks n wounds of the lightest row, if there is a track. Armor does not absorb them.
func (s State) Bleed(n int) {
	c, e := s.c, Engine{s.c.fight}
	for i := 0; i < n && c.state.wounds.Track() != nil; i++ {
		h := e.newHit(nil, c, Bleeding)
		h.wound = 0
		e.wound(h)
	}
}

// Wounds returns a copy of what is marked on c's track.
func (c *Combatant) Wounds() *track.Wounds {
	w := c.state.wounds
	return &w
}

// HasWound reports whether a slot of the named row is marked on c's track, as
// in HasWound("Hurt"). It is false if the track has no such row.
func (c *Combatant) HasWound(name string) bool {
	w := &c.state.wounds
	for row := range w.Track().Len() {
		if w.Marked(row) > 0 && names.Equal(w.Track().Row(row).Name, name) {
			return true
		}
	}
	return false
}

// WorstWound returns the name of the highest row that is marked on c's track,
// or "" if c is unhurt.
func (c *Combatant) WorstWound() string {
	row, hurt := c.state.wounds.Worst()
	if !hurt {
		return ""
	}
	return c.state.wounds.Track().Row(row).Name
}

// Penalty returns what c's wounds add to every roll.
func (c *Combatant) Penalty() int { return c.state.wounds.Penalty() }

// Bleeding returns how many of c's wounds bleed.
func (c *Combatant) Bleeding() int {
	if c.HasEffect(Bleeding) {
		return c.state.wounds.Bleeding() + 1
	}
	return c.state.wounds.Bleeding()
}

// Stress returns a copy of c's stress track. Only units have slots on it.
func (c *Combatant) Stress() track.Stress { return c.state.stress }

// SetStress replaces the combatant's stress track.
func (s State) SetStress(stress track.Stress) { s.c.edit().stress = stress }

// causeOr returns the cause to report for harm from outside the rules.
func (f *Fight) causeOr(cause string) (string, error) {
	cause = cmp.Or(cause, f.runningRule(), "the GM")
	if err := names.Check(cause); err != nil {
		return "", fmt.Errorf("the cause: %w", err)
	}
	return cause, nil
}

// Harm reads c's track with this much damage and marks what that names. Armor
// and damage hooks play no part. An empty cause is the running rule, or the GM.
func (c *Combatant) Harm(amount int, cause string) error {
	e := Engine{c.fight}
	cause, err := e.causeOr(cause)
	if err = cmp.Or(err, checkNumber("the damage", amount)); err != nil {
		return err
	}
	return e.Change(func() error {
		h := e.newHit(nil, c, cause)
		h.add(cause, amount)
		e.harm(h)
		return nil
	})
}

// Wound marks a wound of the named row, which may roll up. Armor plays no
// part. An empty cause is the running rule, or the GM.
func (c *Combatant) Wound(name, cause string) error {
	e := Engine{c.fight}
	row, err := c.findRow(name)
	if err != nil {
		return err
	}
	if cause, err = e.causeOr(cause); err != nil {
		return err
	}
	return e.Change(func() error {
		h := e.newHit(nil, c, cause)
		h.wound = row
		e.wound(h)
		return nil
	})
}

var errNoTrack = errors.New("has no wound track")

func (c *Combatant) checkTrack() error {
	if c.state.wounds.Track() == nil {
		return fmt.Errorf("%s %w", c.Name(), errNoTrack)
	}
	return nil
}

func (c *Combatant) findRow(name string) (int, error) {
	if err := c.checkTrack(); err != nil {
		return 0, err
	}
	row, err := c.state.wounds.Track().Find(name)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", c.Name(), err)
	}
	return row, nil
}

// SetWounds replaces all that is marked on c's track.
func (c *Combatant) SetWounds(r track.Record) error {
	w, err := c.state.wounds.Track().Open(r)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Name(), err)
	}
	e := Engine{c.fight}
	return e.Change(func() error {
		c.edit().wounds = w
		if e.Listening() {
			e.Emit(WoundsSet{Who: c.Name(), Track: c.trackSummary(), Healing: w.Healing()})
		}
		e.followWounds(c)
		return nil
	})
}

// Heal clears one marked slot of the named row.
func (c *Combatant) Heal(name string) error {
	row, err := c.findRow(name)
	if err != nil {
		return err
	}
	name = c.state.wounds.Track().Row(row).Name
	if c.state.wounds.Marked(row) == 0 {
		return illegal(c, "be healed", "no "+name+" slot is marked")
	}
	e := Engine{c.fight}
	return e.Change(func() error {
		c.edit().wounds.Heal(row)
		if e.Listening() {
			e.Emit(Healed{Who: c.Name(), Wound: name})
		}
		e.followWounds(c)
		return nil
	})
}

// HealWorst is [Combatant.Heal] for the [Combatant.WorstWound], even one that
// put c out of the fight. If c is unhurt, it does nothing. As with Heal, it is an
// error if c has no wound track, as a unit has none.
func (c *Combatant) HealWorst() error {
	if err := c.checkTrack(); err != nil {
		return err
	}
	if worst := c.WorstWound(); worst != "" {
		return c.Heal(worst)
	}
	return nil
}

// Treat stops one of c's wounds from bleeding, with no roll. If none bleeds, it
// does nothing.
func (c *Combatant) Treat() error {
	e := Engine{c.fight}
	return e.Change(func() error {
		treated := c.edit().wounds.Treat()
		if x, bleeds := c.Effect(Bleeding); bleeds && !treated {
			StateOf(c).DropEffect(x)
			treated = true
		}
		if treated && e.Listening() {
			e.Emit(Treated{Who: c.Name(), Bleeding: c.Bleeding()})
		}
		return nil
	})
}

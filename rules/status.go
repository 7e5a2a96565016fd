package rules

import "github.com/frayrpg/fray/internal/names"

// Status says whether a combatant is in the fight, or how it left.
type Status uint8

// All but Standing are out of the fight.
const (
	Standing Status = iota
	Down            // by its wounds; it stands again if they heal
	Broken          // a unit whose Morale is gone
	Escaped
	Surrendered
	Removed // by the GM
)

var statuses = names.Words[Status]{Kind: "status", List: []string{
	"standing", "down", "broken", "escaped", "surrendered", "removed",
}}

// String returns the status in lower case.
func (s Status) String() string { return statuses.String(s) }

// MarshalText implements [encoding.TextMarshaler].
func (s Status) MarshalText() ([]byte, error) { return statuses.Marshal(s) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Status) UnmarshalText(text []byte) error { return statuses.Unmarshal(s, text) }

// Status returns whether c is in the fight, or how it left.
func (c *Combatant) Status() Status { return c.state.status }

// Standing reports whether c is still in the fight.
func (c *Combatant) Standing() bool { return c.state.status == Standing }

// Present reports whether c is still on the scene, standing or not, and so
// within reach of a healer.
func (c *Combatant) Present() bool { return c.state.status != Escaped && c.state.status != Removed }

// Leave takes c out of the fight at once, as [Escaped], [Surrendered] or
// [Removed]. Only a standing combatant can escape or surrender.
func (c *Combatant) Leave(how Status) error {
	switch {
	case how != Escaped && how != Surrendered && how != Removed:
		return illegal(c, "leave as "+how.String(), "the ways to leave are escaped, surrendered and removed")
	case !c.Standing() && (how != Removed || c.Status() == Removed):
		return illegal(c, "leave", "already "+c.Status().String())
	}
	return c.fight.change(func() error {
		StateOf(c).SetStatus(how)
		return nil
	})
}

// SetStatus changes the combatant's status and reports it. Going [Down] or [Broken] is a
// fall.
func (s State) SetStatus(status Status) {
	c, e := s.c, Engine{s.c.fight}
	if c.state.status == status {
		return
	}
	e.setStanding(c, status, c.edit().side)
	if e.Listening() {
		e.Emit(StatusChanged{Who: c.Name(), Status: status})
	}
	if status == Down || status == Broken {
		fire(e.Fight, e.hooks.fall, c, c)
	}
}

// followWounds fells or raises c as its wounds now say.
func (e Engine) followWounds(c *Combatant) {
	switch out := c.state.wounds.Out(); {
	case out && c.Standing():
		StateOf(c).SetStatus(Down)
	case !out && c.Status() == Down:
		StateOf(c).SetStatus(Standing)
	}
}

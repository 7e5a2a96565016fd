package majestic

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
	"github.com/frayrpg/fray/rules"
)

// A Taker says who may take a maneuver.
type Taker uint8

// The takers.
const (
	Attacker Taker = iota
	Defender
	Either
)

var takers = names.Words[Taker]{Kind: "party", List: []string{"attacker", "defender", "either"}}

// String returns the taker in lower case.
func (t Taker) String() string { return takers.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Taker) MarshalText() ([]byte, error) { return takers.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Taker) UnmarshalText(text []byte) error { return takers.Unmarshal(t, text) }

// A Maneuver is something that the better side of an opposed roll may do before
// damage is rolled. Its functions are hooks, like those of a [rules.Rule].
type Maneuver struct {
	Name string
	Text string // what it does, for the one who chooses
	For  Taker

	// What it needs: a hit, a critical (or under [ManeuversBanked] three points), an
	// attack in melee, and whatever Allows checks, which Needs puts in words.
	Hit, Critical, Melee bool
	Needs                string
	Allows               func(*Opening) (bool, error) // nil allows it

	Twice    bool // it may be taken twice at once
	IfWounds bool // Apply waits for the damage, and runs only if that wounds
	Apply    func(*Opening) error

	inForce func(*Opening) bool // so that the tactics pass it over
	touches bool                // on a field, the taker's own weapon must reach the foe
}

// Check reports what is wrong with m, or nil.
func (m Maneuver) Check() error {
	switch err := cmp.Or(names.Check(m.Name), takers.Check(m.For)); {
	case err != nil:
		return fmt.Errorf("a maneuver: %w", err)
	case m.Apply == nil:
		return fmt.Errorf("the maneuver %q has no Apply function", m.Name)
	case m.IfWounds && m.For != Attacker:
		return fmt.Errorf("the maneuver %q works if it wounds, so it must be for the attacker", m.Name)
	case names.Index([]string{passAnswer, oneDegreeAnswer, allInAnswer}, m.Name) >= 0:
		return fmt.Errorf("a maneuver cannot be called %q, which is an answer of its own", m.Name)
	}
	return nil
}

// Maneuvers returns the standard maneuvers.
func Maneuvers() []Maneuver { return slices.Clone(standardManeuvers) }

// Maneuvers returns the fight's maneuvers, the house's included.
func (f *Fight) Maneuvers() []Maneuver { return slices.Clone(f.maneuvers) }

func withHouseManeuvers(house []Maneuver) []Maneuver {
	all := Maneuvers()
	for _, m := range house {
		if i := slices.IndexFunc(all, func(old Maneuver) bool { return names.Equal(old.Name, m.Name) }); i >= 0 {
			m.Name = all[i].Name
			all[i] = m
		} else {
			all = append(all, m)
		}
	}
	return all
}

// placesOf returns where some standard maneuvers are among any fight's.
func placesOf(standard ...string) (places []int) {
	for _, name := range standard {
		places = append(places, slices.IndexFunc(standardManeuvers, func(m Maneuver) bool { return m.Name == name }))
	}
	return places
}

func (f *Fight) maneuver(name string) *Maneuver {
	for i := range f.maneuvers {
		if f.maneuvers[i].Name == name {
			return &f.maneuvers[i]
		}
	}
	return nil
}

// maneuverRefusal returns what keeps m from being taken in o, or "".
func (f *Fight) maneuverRefusal(m *Maneuver, o *Opening) string {
	switch times := o.timesTaken(m); {
	case m.For == Attacker && !o.Attacking:
		return "it is for the attacker"
	case m.For == Defender && o.Attacking:
		return "it is for the defender"
	case times > 1 || times > 0 && !m.Twice:
		return "it has been taken as often as it can be at once"
	case (m.Hit || m.IfWounds) && !o.Hit:
		return "it needs a hit"
	case m.Critical && !o.Critical && f.earning == ManeuversBanked:
		return "it costs 3 advantage"
	case m.Critical && !o.Critical:
		return "it needs a critical"
	case m.Melee && (o.Ranged || !o.Actor.engagedWith(o.Foe)):
		return "it needs melee"
	case m.touches && f.HasField() && !o.Actor.reaches(o.Foe, o.Actor.meleeWeapon()):
		return "it needs the foe within reach"
	case m.Allows == nil:
		return ""
	}
	allowed := false
	if f.houseManeuvers {
		f.engine.Hook(m.Name, o.Actor.Combatant, func() (err error) {
			allowed, err = m.Allows(o)
			return err
		})
	} else {
		allowed, _ = m.Allows(o) // a standard one only looks, and cannot fail
	}
	if allowed {
		return ""
	}
	return cmp.Or(m.Needs, "its condition is not met")
}

// offerManeuvers adds the legal maneuvers to q, and the reasons against the rest.
func (f *Fight) offerManeuvers(q *rules.Question, o *Opening) {
	for i := range f.maneuvers {
		m := &f.maneuvers[i]
		if why := f.maneuverRefusal(m, o); why != "" {
			q.Refused = append(q.Refused, rules.Choice{ID: m.Name, Text: why})
			continue
		}
		choice := rules.Choice{ID: m.Name, Text: m.Name}
		if m.Text != "" {
			choice.Text += ": " + m.Text
		}
		if f.earning == ManeuversBanked {
			choice.Text += fmt.Sprintf(" (costs %d)", m.cost())
		}
		q.Choices = append(q.Choices, choice)
	}
}

// askManeuver returns the maneuver that is chosen, or nil for a pass.
func (f *Fight) askManeuver(o *Opening, fallback *Maneuver, left int) *Maneuver {
	q := o.question(TopicManeuver, fmt.Sprintf("%s may take a maneuver against %s, with %d to take. Which?", o.Actor.Name(), o.Foe.Name(), left))
	q.Default, q.Choices = passAnswer, []rules.Choice{{ID: passAnswer, Text: "take no more"}}
	if fallback != nil {
		q.Default = fallback.Name
	}
	f.offerManeuvers(&q, o)
	return f.maneuver(q.Choices[f.engine.Ask(q)].ID)
}

func (f *Fight) takeManeuver(m *Maneuver, o *Opening, cost int) {
	o.strike.taken = append(o.strike.taken, m)
	inlined.Internals(f.Fight).Count(private.Maneuver, m.Name)
	if f.engine.Listening() {
		f.engine.Emit(Maneuvered{Who: o.Actor.Name(), Foe: o.Foe.Name(), Maneuver: m.Name, Cost: cost})
	}
	if cost != 0 {
		o.Actor.shiftAdvantage(o.Foe, -cost, m.Name)
	}
	if !m.IfWounds {
		f.apply(m, o)
	}
}

func (f *Fight) apply(m *Maneuver, o *Opening) {
	o.applying = m
	f.engine.Hook(m.Name, o.Actor.Combatant, func() error { return m.Apply(o) })
	o.applying = nil
}

// LegalManeuvers returns the names of the maneuvers that o.Actor could take
// against o.Foe in such an opening, with the weapons that they have in hand.
// When one really comes, the question [TopicManeuver] lists them as its choices.
func (f *Fight) LegalManeuvers(o Opening) (legal []string, err error) {
	if o.Actor == nil || o.Foe == nil || o.Actor == o.Foe || o.Actor.Fight() != f.Fight || o.Foe.Fight() != f.Fight {
		return nil, errors.New("an opening needs two of the fight's combatants, as Actor and Foe")
	}
	s := &strike{attacker: o.Actor, defender: o.Foe}
	if !o.Attacking {
		s.attacker, s.defender = o.Foe, o.Actor
	}
	s.weapon, o.strike = s.attacker.usable(), s
	o.Ranged = o.Ranged || s.ranged()
	err = f.engine.Inspect(func() {
		for i := range f.maneuvers {
			if m := &f.maneuvers[i]; f.earning != ManeuversNone && f.maneuverRefusal(m, &o) == "" {
				legal = append(legal, m.Name)
			}
		}
	})
	return legal, err
}

package rules

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/frayrpg/fray/internal/names"
)

// An Event is something that happened in a fight. Each is a struct value that
// the receiver may keep, and whose JSON has its EventType under "type". Later
// versions may add kinds and fields, so ignore those that you do not know. The
// interface will gain no method.
type Event interface {
	EventType() string
}

// Tag is the field that writes "type" in the JSON of the event E. It holds
// nothing. It keeps == from comparing events, so that any of them can gain a list.
type Tag[E Event] struct{ _ [0]func() }

// MarshalText returns E's EventType.
func (Tag[E]) MarshalText() ([]byte, error) {
	var event E
	return []byte(event.EventType()), nil
}

// UnmarshalText checks that text is E's EventType.
func (*Tag[E]) UnmarshalText(text []byte) error {
	var event E
	if string(text) != event.EventType() {
		return fmt.Errorf("a %.40q event cannot be read as %q", text, event.EventType())
	}
	return nil
}

// Events returns a zero value of each kind of event that the systems share.
func Events() []Event {
	return []Event{
		Started{}, RoundStarted{}, TurnStarted{}, Ended{}, SceneEnded{}, Joined{}, StatusChanged{}, Note{},
		Rolled{}, Invoked{}, Tested{}, Attacked{}, PowerUsed{}, Lapsed{}, HouseActionTaken{}, DiceRolled{}, Chose{},
		Damaged{}, Wounded{}, Healed{}, Treated{}, WoundsSet{}, EffectChanged{}, Changed{}, Compelled{}, PlaceChanged{},
	}
}

// UnmarshalEvent reads the JSON of an event of one of the given kinds, which
// come from a system's Events function.
func UnmarshalEvent(data []byte, kinds []Event) (Event, error) {
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, err
	}
	known := make([]string, len(kinds))
	for i, kind := range kinds {
		if known[i] = kind.EventType(); known[i] == head.Type {
			target := reflect.New(reflect.TypeOf(kind))
			if err := json.Unmarshal(data, target.Interface()); err != nil {
				return nil, err
			}
			event, _ := reflect.TypeAssert[Event](target.Elem())
			return event, nil
		}
	}
	return nil, names.Unknown("type of event", head.Type, known)
}

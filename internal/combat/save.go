package combat

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/frayrpg/fray/rules"
)

// A Saver is a system that keeps something of its own in a [SavedFight].
type Saver interface {
	// SaveOwn returns the system's part of the state of a combatant or of the scene:
	// its counters by name, and anything else that outlasts a command. It returns nil
	// if there is nothing to say.
	SaveOwn(c *rules.Combatant) json.RawMessage
	// SaveFixed returns what never changes about c, as a save lists those who have joined:
	// its character or unit, under "fate", "majestic" or "unit".
	SaveFixed(c *rules.Combatant) json.RawMessage
	// RestoreOwn checks and takes back what SaveOwn gave for the scene and for each of
	// who. All else has been restored. If it fails, it must have changed nothing
	// outside the engine.
	RestoreOwn(scene json.RawMessage, who []*rules.Combatant, parts []json.RawMessage) error
}

// WritePart returns part as JSON. A system holds only what it has checked, and all
// of that has a JSON form.
func WritePart[T any](part T) json.RawMessage {
	data, _ := json.Marshal(part)
	return data
}

// ReadPart returns what WritePart wrote, or for no data the zero value. It refuses a key
// that T lacks, as its meaning would be lost.
func ReadPart[T any](data json.RawMessage) (part T, err error) {
	if len(data) == 0 {
		return part, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&part); err != nil {
		return part, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return part, errors.New("more follows the end of the JSON")
	}
	return part, nil
}

// Package own writes and reads a rule system's own part of a saved state.
package own

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

// Write returns part as JSON. A system holds only what it has checked, and all
// of that has a JSON form.
func Write[T any](part T) json.RawMessage {
	data, _ := json.Marshal(part)
	return data
}

// Read returns what Write wrote, or for no data the zero value. It refuses a key
// that T lacks, as its meaning would be lost.
func Read[T any](data json.RawMessage) (part T, err error) {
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

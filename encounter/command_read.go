package encounter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/frayrpg/fray/internal/names"
)

// MaxCommandBytes is the longest JSON that [UnmarshalCommand] reads.
const MaxCommandBytes = 4 << 20

// UnmarshalCommand reads the JSON of one command.
func UnmarshalCommand(data []byte) (Command, error) {
	if len(data) > MaxCommandBytes {
		return nil, errors.New("too long")
	}
	var head struct {
		Type string `json:"type"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, err
	}
	var known []string
	for _, c := range Commands() {
		known = append(known, c.CommandType())
	}
	i := slices.Index(known, head.Type)
	if i < 0 {
		return nil, names.Unknown("type of command", head.Type, known)
	}
	target := reflect.New(reflect.TypeOf(Commands()[i]))
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(target.Interface()); err != nil {
		return nil, fmt.Errorf("%s: %w", head.Type, err)
	}
	c, _ := reflect.TypeAssert[Command](target.Elem())
	return c, nil
}

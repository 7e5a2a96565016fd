package fate

import (
	"encoding/json"

	"github.com/frayrpg/fray/internal/ladder"
)

// A Rating is a rung of Fate 2's ladder, or a number beyond either end.
type Rating int

// The ladder.
const (
	Abysmal Rating = iota - 4
	Terrible
	Poor
	Mediocre
	Average
	Fair
	Good
	Great
	Superb
	Epic
	Legendary
)

// ParseRating reads "Good", "good", "+2", "Good (+2)" or "Legendary+2".
func ParseRating(text string) (Rating, error) {
	n, err := ladder.Fate2.Parse(text)
	return Rating(n), err
}

// String returns the ladder's word, going on with "Legendary+2" and "Abysmal-1".
func (r Rating) String() string { return ladder.Fate2.Word(int(r)) }

// MarshalText implements [encoding.TextMarshaler].
func (r Rating) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [ParseRating] does.
func (r *Rating) UnmarshalText(text []byte) error {
	read, err := ParseRating(string(text))
	if err == nil {
		*r = read
	}
	return err
}

// UnmarshalJSON reads a number, or a string that [ParseRating] reads.
func (r *Rating) UnmarshalJSON(data []byte) error {
	var text string
	switch {
	case string(data) == "null":
		return nil
	case json.Unmarshal(data, &text) == nil:
		return r.UnmarshalText([]byte(text))
	default:
		return r.UnmarshalText(data)
	}
}

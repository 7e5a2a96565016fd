package names

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxListed is the most words that a hint lists.
const maxListed = 16

// Nearest returns the one of known that word is most likely a slip for.
func Nearest(word string, known []string) (string, bool) {
	if len(word) > MaxLength {
		return "", false
	}
	typed := []rune(Fold(word))
	best, least := "", min(len(typed)+1, 9)/3+1
	for _, k := range known {
		letters := []rune(Fold(k))
		if gap := len(letters) - len(typed); gap >= least || -gap >= least {
			continue
		}
		if d := distance(typed, letters); d < least {
			best, least = k, d
		}
	}
	return best, best != ""
}

// Hint ends a message about an unknown word. It gives the likely word, or
// lists the known ones if they are few, or is empty.
func Hint(word string, known []string) string {
	if likely, ok := Nearest(word, known); ok {
		return fmt.Sprintf("; did you mean %q?", likely)
	}
	if len(known) == 0 || len(known) > maxListed {
		return ""
	}
	return "; choose from " + strings.Join(known, ", ")
}

// Unknown is the error for a word that names no known thing of some kind.
func Unknown(kind, word string, known []string) error {
	return unknown(fmt.Sprintf("unknown %s %.*q%s", kind, MaxLength, word, Hint(word, known)))
}

// ErrUnknown matches each error of [Unknown].
var ErrUnknown = errors.New("unknown name")

type unknown string

func (u unknown) Error() string { return string(u) }
func (unknown) Unwrap() error   { return ErrUnknown }

// distance counts the insertions, deletions, replacements and swaps of
// neighbors that turn a into b. It is written here because the rule packages
// may import nothing from outside the module.
func distance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := last[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(last[j]+1, row[j-1]+1, replace)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// Latest returns the last of all that is called name, so that a later entry
// replaces an earlier one. The error calls the entries kind.
func Latest[T any](kind, name string, all []T, nameOf func(T) string) (found T, err error) {
	known := make([]string, 0, len(all))
	for _, entry := range slices.Backward(all) {
		if Equal(nameOf(entry), name) {
			return entry, nil
		}
		known = append(known, nameOf(entry))
	}
	slices.Sort(known)
	return found, Unknown(kind, name, slices.Compact(known))
}

// Words is the text form of a small enumeration: value i is called List[i].
type Words[T ~uint8] struct {
	Kind string // what the values are, for errors
	List []string
}

// String returns the word for v.
func (w Words[T]) String(v T) string {
	if int(v) >= len(w.List) {
		return fmt.Sprintf("%s(%d)", w.Kind, uint8(v))
	}
	return w.List[v]
}

// Check returns an error if v has no word.
func (w Words[T]) Check(v T) error {
	if int(v) >= len(w.List) {
		return fmt.Errorf("unknown %s %d", w.Kind, uint8(v))
	}
	return nil
}

// Marshal serves a MarshalText method.
func (w Words[T]) Marshal(v T) ([]byte, error) {
	return []byte(w.String(v)), w.Check(v)
}

// Unmarshal serves an UnmarshalText method.
func (w Words[T]) Unmarshal(v *T, text []byte) error {
	i := Index(w.List, string(text))
	if i < 0 {
		return Unknown(w.Kind, string(text), w.List)
	}
	*v = T(i)
	return nil
}

package names

import "fmt"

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

package track

import (
	"encoding/json"
	"fmt"
	"math/bits"
)

// MaxStress is the most slots on a [Stress] track.
const MaxStress = 64

// Stress is a line of slots numbered from 1. It is a plain value: assignment
// copies it and == compares it. The zero value has no slots.
type Stress struct {
	free  uint64 // bit n-1 is set while slot n is free
	slots int
}

// NewStress returns a track with this many slots, all free.
func NewStress(slots int) (Stress, error) {
	if slots < 0 || slots > MaxStress {
		return Stress{}, fmt.Errorf("a stress track has 0 to %d slots, not %d", MaxStress, slots)
	}
	s := Stress{slots: slots}
	s.Clear()
	return s, nil
}

// Mark marks slot n, or the next free one above it, and returns that slot.
// If there is none, it marks nothing and ok is false.
func (s *Stress) Mark(n int) (slot int, ok bool) {
	n = max(n, 1)
	above := s.free >> (n - 1)
	if above == 0 {
		return 0, false
	}
	slot = n + bits.TrailingZeros64(above)
	s.free &^= 1 << (slot - 1)
	return slot, true
}

// Clear frees every slot.
func (s *Stress) Clear() { s.free = 1<<s.slots - 1 }

// Len returns the number of slots.
func (s Stress) Len() int { return s.slots }

// Marked returns the numbers of the marked slots, from the lowest.
func (s Stress) Marked() []int {
	marked := []int{}
	for slot := 1; slot <= s.slots; slot++ {
		if s.free>>(slot-1)&1 == 0 {
			marked = append(marked, slot)
		}
	}
	return marked
}

// Equal reports whether s == t. It serves comparers that cannot see inside.
func (s Stress) Equal(t Stress) bool { return s == t }

type stressJSON struct {
	Slots  int   `json:"slots"`
	Marked []int `json:"marked"`
}

// MarshalJSON implements [json.Marshaler].
func (s Stress) MarshalJSON() ([]byte, error) { return json.Marshal(stressJSON{s.slots, s.Marked()}) }

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Stress) UnmarshalJSON(data []byte) error {
	var form stressJSON
	if err := json.Unmarshal(data, &form); err != nil {
		return err
	}
	read, err := NewStress(form.Slots)
	if err != nil {
		return err
	}
	for _, n := range form.Marked {
		if slot, ok := read.Mark(n); !ok || slot != n {
			return fmt.Errorf("stress slot %d is marked twice or is not one of the %d", n, form.Slots)
		}
	}
	*s = read
	return nil
}

package dice

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// Seed names a sequence of dice. Every value is a seed, 0 included.
type Seed uint64

// safeSeeds is the number of seeds that a float64, and so JavaScript and Lua,
// holds exactly.
const safeSeeds = 1 << 53

// NewSeed picks a seed at random, short enough to read out and type.
func NewSeed() Seed { return Seed(rand.Uint64N(1e12)) }

// ParseSeed reads a seed in decimal.
func ParseSeed(text string) (Seed, error) {
	n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a seed: write a whole number from 0 to %d", text, ^uint64(0))
	}
	return Seed(n), nil
}

// String returns the seed in decimal.
func (s Seed) String() string { return strconv.FormatUint(uint64(s), 10) }

// MarshalText implements [encoding.TextMarshaler].
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Seed) UnmarshalText(text []byte) error {
	seed, err := ParseSeed(string(text))
	if err == nil {
		*s = seed
	}
	return err
}

// MarshalJSON writes a number, or from 2⁵³ up a string, which JavaScript
// cannot round.
func (s Seed) MarshalJSON() ([]byte, error) {
	if s >= safeSeeds {
		return strconv.AppendQuote(nil, s.String()), nil
	}
	return s.MarshalText()
}

// UnmarshalJSON reads a number or a string.
func (s *Seed) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return s.UnmarshalText([]byte(strings.Trim(string(data), `"`)))
}

// Position is all the state of a seeded roller.
type Position struct {
	Seed  Seed   `json:"seed"`
	Draws uint64 `json:"draws"` // how many draws have been made
}

// The seeded generator is SplitMix64 (Steele, Lea and Flood, 2014), started
// from the scrambled seed. Its nth draw is a function of n, so saving and
// rewinding cost nothing.
const golden = 0x9e3779b97f4a7c15

func scramble(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

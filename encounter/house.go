package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A house is the powers and tracks that the characters of a file may name.
type house struct {
	powerNames []string
	standard   *track.Track
	findTrack  func(name string) (*track.Track, error)
}

func newHouse(powers []rules.Power, standard *track.Track, findTrack func(string) (*track.Track, error)) house {
	h := house{standard: standard, findTrack: findTrack}
	for _, power := range powers {
		h.powerNames = append(h.powerNames, power.Name)
	}
	return h
}

func (h house) powers(n *document.Node) []string { return readChoices(n, "power", h.powerNames) }

// health reads a character's track, and the wounds that are marked on it.
func (h house) health(e entry) (*track.Track, track.Record) {
	t := readTrack(e.get("track"), h.standard, h.findTrack)
	return t, readWounds(e.get("wounds"), t)
}

package file

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
)

// WithLadder returns h with the ladder of a name, unless that is "". It comes first, so
// that a house's own ladder takes its place.
func WithLadder(h plan.Houses, name string) (plan.Houses, error) {
	if name == "" {
		return h, nil
	}
	named, err := rules.NamedLadder(name)
	for _, list := range []*[]rules.Rule{&h.Fate.Rules, &h.Majestic.Rules, &h.Mass.Rules} {
		*list = slices.Concat([]rules.Rule{named.Rule()}, *list)
	}
	return h, err
}

// ratings reads the ratings of one file.
type ratings struct {
	ladder.Ladder
	// usual is the system's ladder, for which a file that is brought in and names none may
	// have been written. It is nil if there is no such doubt, or once that has been said.
	usual *ladder.Ladder
	// encounter reads the values that a setting puts among the file's.
	encounter *ratings
}

// ratingsOf returns those of a fight's ladder, or of the usual one if it has none.
func ratingsOf(f *rules.Fight, usual ladder.Ladder) *ratings {
	if own := f.Ladder(); len(own.Words) > 0 {
		return &ratings{Ladder: ladder.Ladder(own)}
	}
	return &ratings{Ladder: usual}
}

// namedLadder returns the ladder that a file's options name, and where. If they name
// none that is known, the node is nil.
func namedLadder(options *yamldoc.Node) (name string, l ladder.Ladder, at *yamldoc.Node) {
	if !options.Has("ladder") {
		return "", l, nil
	}
	for _, e := range options.Entries() {
		if yamldoc.Fold(e.Key.String()) != "ladder" || e.Value.IsNull() {
			continue
		}
		if i, ok := e.Value.Choice("ladder", ladder.Names); ok {
			return ladder.Names[i], ladder.Named[i], e.Value
		}
	}
	return "", l, nil
}

func (r *ratings) read(n *yamldoc.Node) int {
	if n.IsData() {
		r = &ratings{Ladder: ladder.Fate2} // whose words a fate.Rating writes
	} else if r.encounter != nil && n.IsOutside() {
		r = r.encounter
	}
	value, ok := n.Rating(r.Ladder)
	if !ok || r.usual == nil {
		return value
	}
	if usual, err := r.usual.Parse(n.String()); err == nil && usual != value {
		n.Warnf(`%s is read as %+d, by the ladder of the file that brings this one in, but is usually %+d; `+
			`to say which is meant, write "options: {ladder: ...}" above "combatants:" or "units:" here, or use numbers`,
			strings.TrimSpace(n.String()), value, usual)
		r.usual = nil
	}
	return value
}

// ratings returns the reader of those under a key, which goes by the file that has the key.
func (e entry) ratings(key string) *ratings { return e.giving(key).ratings }

func (e entry) rating(key string) int { return e.ratings(key).read(e.get(key)) }

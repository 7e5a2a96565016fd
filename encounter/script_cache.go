package encounter

import (
	"crypto/sha256"
	"maps"
	"path/filepath"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/plan"
)

// A scriptCache holds what a fight's scripts have given, so that building the fight
// again does not run their top levels again. The zero value keeps nothing.
type scriptCache struct {
	houses map[Script]House
	ran    map[scriptDigest]bool // includes those whose houses are not kept
}

// A scriptDigest is equal for scripts that are the [Script.Same].
type scriptDigest [sha256.Size]byte

func digestOf(s Script) scriptDigest {
	return sha256.Sum256([]byte(filepath.Base(s.Name) + "\x00" + s.Source))
}

func newScriptCache() scriptCache { return scriptCache{map[Script]House{}, map[scriptDigest]bool{}} }

// cacheOfSave returns a cache that knows which scripts a saved fight has run.
func cacheOfSave(s *savedTable) scriptCache {
	c := newScriptCache()
	rulesets := []*plan.Ruleset{&s.Setup.Rules}
	for _, step := range slices.Concat(s.Undo, s.Redo) {
		if step.Rules != nil {
			rulesets = append(rulesets, step.Rules)
		}
	}
	for _, r := range rulesets {
		for _, kept := range r.Scripts {
			c.ran[digestOf(Script(kept.Script()))] = true
		}
	}
	return c
}

func (c scriptCache) clone() scriptCache { return scriptCache{maps.Clone(c.houses), maps.Clone(c.ran)} }

func (c scriptCache) keep(s Script, h House) {
	if c.houses != nil {
		c.houses[s], c.ran[digestOf(s)] = h, true
	}
}

// spareHouses is how many replaced scripts stay loaded, for an undo. Each holds an interpreter.
const spareHouses = 8

// trim drops the houses of scripts that are not in r, once there are too many.
func (c scriptCache) trim(r plan.Ruleset) {
	if len(c.houses) > len(r.Scripts)+spareHouses {
		maps.DeleteFunc(c.houses, func(s Script, _ House) bool {
			return !slices.ContainsFunc(r.Scripts, func(kept plan.KeptScript) bool { return Script(kept.Script()) == s })
		})
	}
}

// houseOf returns what a script adds, and loads it only if that is not kept.
func (l Loader) houseOf(s Script) (House, error) {
	if house, ok := l.loaded.houses[s]; ok {
		return house, nil
	}
	load := l.Language
	if l.Reload != nil && l.loaded.ran[digestOf(s)] {
		load = l.Reload
	}
	house, err := load(s.Name, s.Source)
	if err == nil {
		l.loaded.keep(s, house)
	}
	return house, err
}

package api

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// withSkill lists a power, an effect or a weapon. No character is at hand to
// vouch for its skill, so that is refused only if it is a slip for one of the
// rules' and brings no letter of its own: Mele, but not Hearing for Healing.
func withSkill[T any](skillOf func(*T) string) *bridge.Data {
	return &bridge.Data{Type: reflect.TypeFor[T](), Finish: func(_ *bridge.Bridge, _ *glua.LTable, into any) error {
		name := skillOf(into.(*T))
		if name == "" || names.Index(fateSkills(), name) >= 0 {
			return nil
		}
		likely, ok := slip(name, slices.Concat(fateSkills(), majesticSkills()))
		if ok && strings.Trim(names.Fold(name), names.Fold(likely)) == "" {
			return fmt.Errorf("skill: unknown skill %q; did you mean %q?", name, likely)
		}
		return nil
	}}
}

func addEffect(b *bridge.Bridge, c *rules.Combatant, x rules.Effect) error {
	if err := checkSkill(b, c, x.Skill); err != nil {
		return err
	}
	return c.AddEffect(x)
}

// checkCarried checks the skills of everyone's powers and weapons.
func checkCarried(b *bridge.Bridge, f *rules.Fight) error {
	for _, c := range rules.EngineOf(f).All() {
		for _, use := range skillsUsed(c) {
			if err := checkSkill(b, c, use.skill); err != nil {
				return fmt.Errorf("%s's %s: %w", c.Name(), use.by, err)
			}
		}
	}
	return nil
}

type skillUse struct{ by, skill string }

func skillsUsed(c *rules.Combatant) (uses []skillUse) {
	for _, name := range c.Powers() {
		if p, err := c.Power(name); err == nil {
			uses = append(uses, skillUse{name, p.Skill})
		}
	}
	if own := fate.Of(c); own != nil {
		for _, w := range own.Character().Weapons {
			uses = append(uses, skillUse{w.Name, w.Skill})
		}
	}
	if own := majestic.Of(c); own != nil {
		for _, w := range own.Character().Weapons {
			uses = append(uses, skillUse{w.Name, w.Skill})
		}
	}
	return uses
}

func newFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, all ...fate.Character) (*fate.Fight, error) {
	f, err := fate.NewFight(r, o, all...)
	if err != nil {
		return nil, err
	}
	return f, checkCarried(b, f.Fight)
}

func newMajestic(b *bridge.Bridge, r *dice.Roller, o majestic.Options, all ...majestic.Character) (*majestic.Fight, error) {
	f, err := majestic.NewFight(r, o, all...)
	if err != nil {
		return nil, err
	}
	return f, checkCarried(b, f.Fight)
}

func newMass(b *bridge.Bridge, r *dice.Roller, o mass.Options, units []mass.Unit, all ...fate.Character) (*mass.Fight, error) {
	f, err := mass.NewFight(r, o, units, all...)
	if err != nil {
		return nil, err
	}
	return f, checkCarried(b, f.Fight)
}

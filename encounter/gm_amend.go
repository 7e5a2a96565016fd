package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// Amend changes what a combatant's entry says of it, such as a skill, a trait, its gear or
// whether it is hidden. Its wounds and all else that the fight has done to it stay. What has
// a command of its own, such as its side, is refused.
type Amend struct {
	Type CommandTag[Amend] `json:"type"`
	Who  string            `json:"who"`
	// Key is one of an entry's, and any keys within that, with dots between them:
	// "hidden", "skills.Melee" or "weapons.sword.bonus".
	Key string `json:"key"`
	// Value is as a file would give it, such as "true", "Good" or "[sword, dagger]".
	Value string `json:"value"`
}

// CommandType returns "amend".
func (Amend) CommandType() string { return "amend" }
func (c Amend) describe(*Table) string {
	return fmt.Sprintf("%s now has %s: %s", c.Who, c.Key, c.Value)
}

// amend moves the fight's state to a new fight, in whose plan one combatant differs.
func (x *transaction) amend(c Amend) error {
	old := x.built.Fight
	who, err := old.Combatant(c.Who)
	if err != nil {
		return err
	}
	if err := checkYAMLSize("the value", c.Value); err != nil {
		return err
	}
	p, i := x.plan, who.Index()
	amended, found, err := file.Amend(x.system(), &x.built.Setup, p.Combatants[i], c.Key, c.Value)
	problems := Problems(mapped(found, func(p yamldoc.Problem) Problem { return Problem(p) }))
	if err != nil {
		return err
	}
	if slices.ContainsFunc(problems, func(p Problem) bool { return !p.Warning }) {
		return problems
	}
	p.Combatants = slices.Concat(p.Combatants[:i], plan.WithCatalogGear([]plan.Combatant{amended}), p.Combatants[i+1:])
	had, has := x.plan.Combatants[i].WeaponNames(), amended.WeaponNames()
	err = x.rebuild(p, rearmed(combat.Internals(old).State(), i, had, has))
	if err != nil && x.system().declared(old, c.Who) != nil { // perhaps with a weapon that is gone
		undeclared := old.Clone()
		if err := x.system().withdraw(undeclared, c.Who); err != nil {
			return err
		}
		err = x.rebuild(p, rearmed(combat.Internals(undeclared).State(), i, had, has))
	}
	if err != nil {
		return fmt.Errorf("%s cannot be amended so: %w", c.Who, err)
	}
	if x.system().declared(old, c.Who) != nil && x.system().declared(x.built.Fight, c.Who) == nil {
		x.back.Text += ", and must declare again"
	}
	x.built.warnings = problems
	return nil
}

// rearmed returns a state in which nobody holds a weapon that one combatant no longer has.
// That one takes up its first if it held such a weapon, or if its hand is empty and the first is new.
func rearmed(state combat.SavedFight, owner int, had, has []string) combat.SavedFight {
	for i := range state.Combatants {
		c := &state.Combatants[i]
		holds := c.Weapon != "" && (c.WeaponOf == state.Combatants[owner].Name || c.WeaponOf == "" && i == owner)
		gone := holds && names.Index(has, c.Weapon) < 0
		if gone {
			c.Weapon, c.WeaponOf = "", ""
		}
		if i == owner && c.Weapon == "" && len(has) > 0 && (gone || names.Index(had, has[0]) < 0) {
			c.Weapon = has[0]
		}
	}
	return state
}

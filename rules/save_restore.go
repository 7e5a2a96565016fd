package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// Restore puts the clock, the scene and the combatants that s has as s says, and
// leaves the others alone. It checks s, which may come from a damaged file, and
// is all or nothing. It makes no event and runs no hook, and the roller stays
// where it is.
//
// The fight may be under other house rules than the one that s came from. A
// situation then adds what it adds here, which is 0 if it is not defined, and a
// declaration is withdrawn if it needs a power that is lost or no longer fits it.
func (e internals) Restore(s savedFight) error {
	if e.running {
		return ErrInCommand
	}
	return e.attempt(func() error { return e.restore(&s) }, false)
}

func (f *Fight) restore(s *savedFight) error {
	restored := make(map[*Combatant]bool, len(s.Combatants))
	who, own := []*Combatant{}, []json.RawMessage{}
	for i := range s.Combatants {
		saved := &s.Combatants[i]
		c, err := f.Combatant(saved.Name)
		if err != nil {
			return err
		}
		if restored[c] {
			return fmt.Errorf("%s is given twice", c.Name())
		}
		if err := c.restore(saved); err != nil {
			return fmt.Errorf("%s: %w", c.Name(), err)
		}
		restored[c], who, own = true, append(who, c), append(own, saved.System)
	}
	if err := cmp.Or(f.scene.restoreAspects(s.Scene.Aspects), f.scene.restoreVars(s.Scene.Vars)); err != nil {
		return fmt.Errorf("the scene: %w", err)
	}
	if err := f.restoreClock(s.Round, s.Ended); err != nil {
		return err
	}
	f.clock.sceneEnded = s.Scene.Ended
	if system, ok := f.system.(saver); ok {
		return system.RestoreOwn(s.Scene.System, who, own)
	}
	return nil
}

func (f *Fight) restoreClock(round int, end *savedEnding) error {
	if err := checkCount("the round", round); err != nil {
		return err
	}
	f.clock = clock{round: round, cursor: f.clock.cursor}
	switch {
	case end == nil && round > 0 && f.roster.standingSides < 2:
		return errors.New("the fight goes on, though no two sides stand")
	case end == nil:
		return nil
	case round == 0:
		return errors.New("the fight has ended before its first round")
	case end.Reason == LastSideStanding:
		if err := names.Check(end.Winner); err != nil {
			return fmt.Errorf("the winner: %w", err)
		}
		f.clock.winner = f.roster.side(end.Winner)
	case end.Winner != "":
		return errors.New("the fight is a draw, and has a winner too")
	}
	f.clock.over, f.clock.reason = true, end.Reason
	return reasons.Check(end.Reason)
}

func (c *Combatant) restore(s *savedCombatant) error {
	if err := names.Check(s.Side); err != nil {
		return fmt.Errorf("its side: %w", err)
	}
	err := cmp.Or(
		statuses.Check(s.Status), checkCount("fate points", s.FatePoints), c.restoreWeapon(s.Weapon, s.WeaponOf),
		c.restoreWounds(s.Wounds, s.Status), c.restoreStress(s.Stress), c.restoreAspects(s.Aspects),
		c.restoreSituations(s.Situations), c.restoreEffects(s.Effects), c.restoreResources(s.Resources), c.restoreVars(s.Vars),
		c.restorePlace(s.At),
	)
	if err == nil {
		c.edit().fatePoints = int32(s.FatePoints)
		c.fight.setStanding(c, s.Status, c.fight.roster.side(s.Side))
	}
	return err
}

func (c *Combatant) restorePlace(at *Point) error {
	switch {
	case at == nil && c.fight.field:
		return errors.New("it has no place, though the fight has a field")
	case at == nil:
		return nil
	case !c.fight.field:
		return errors.New("it has a place, though the fight has no field")
	}
	c.setPlace(*at)
	return at.Check()
}

func (c *Combatant) restoreWeapon(name, ownerName string) (err error) {
	e, owner, weapon := Engine{c.fight}, c, -1
	if ownerName != "" {
		if !e.looting {
			return errors.New("it holds another's weapon, which nobody can in this system")
		}
		if owner, err = e.Combatant(ownerName); err != nil {
			return fmt.Errorf("the owner of its weapon: %w", err)
		}
	}
	if name != "" {
		if weapon, err = StateOf(owner).FindWeapon(name); err != nil {
			return err
		}
	}
	StateOf(c).SetWeapon(owner, weapon)
	return nil
}

func (c *Combatant) restoreWounds(r track.Record, status Status) error {
	w, err := c.state.wounds.Track().Open(r)
	switch {
	case err != nil:
		return err
	case status == Standing && w.Out():
		return errors.New("it stands, though its wounds put it out of the fight")
	case status == Down && !w.Out():
		return errors.New("it is down, though no wound puts it out of the fight")
	}
	c.edit().wounds = w
	return nil
}

func (c *Combatant) restoreStress(marked []int) error {
	stress := &c.edit().stress
	stress.Clear()
	for _, n := range marked {
		if slot, ok := stress.Mark(n); !ok || slot != n {
			return fmt.Errorf("stress slot %d is marked twice or is not one of the %d", n, stress.Len())
		}
	}
	return nil
}

func (c *Combatant) restoreAspects(aspects []Aspect) error {
	if err := checkLength("aspect", len(aspects), MaxEntries); err != nil {
		return err
	}
	for _, a := range aspects {
		if err := cmp.Or(names.Check(a.Name), names.Check(cmp.Or(a.By, a.Name))); err != nil {
			return fmt.Errorf("an aspect: %w", err)
		}
	}
	refill(&c.edit().aspects, aspects)
	return nil
}

// restoreSituations keeps one that is not defined, so that it counts again if
// its house rule comes back.
func (c *Combatant) restoreSituations(list []string) error {
	if err := checkNames("situation", list); err != nil {
		return err
	}
	s := c.edit()
	s.situations = s.situations[:0]
	for _, name := range list {
		situation := Part{Name: name}
		if i := findPart(c.fight.situations, name); i >= 0 {
			situation = c.fight.situations[i]
		}
		s.situations = append(s.situations, situation)
	}
	return nil
}

// maxEffects leaves room beyond [MaxEntries] for a system's own effects, of
// which there may be one for each foe and some for each weapon.
const maxEffects = 2 * MaxCombatants

func (c *Combatant) restoreEffects(effects []savedEffect) error {
	if err := checkLength("effect", len(effects), maxEffects); err != nil {
		return err
	}
	s := c.edit()
	s.effects = s.effects[:0]
	for _, x := range effects {
		if err := x.Check(); err != nil {
			return err
		}
		s.effects = append(s.effects, activeEffect{x.implied(), x.Started})
	}
	slices.SortStableFunc(s.effects, func(a, b activeEffect) int { return compareEffects(a, b.Effect) })
	for i := 1; i < len(s.effects); i++ {
		if x := s.effects[i].Effect; compareEffects(s.effects[i-1], x) == 0 {
			return fmt.Errorf("the effect %q is given twice", x.Name)
		}
	}
	return nil
}

func (c *Combatant) restoreResources(table map[string]int) error {
	resources, err := resourcesOf(table)
	refill(&c.edit().resources, resources)
	return err
}

func (c *Combatant) restoreVars(vars map[string]Value) error {
	s := c.edit()
	s.vars = s.vars[:0]
	return c.takeVars(vars)
}

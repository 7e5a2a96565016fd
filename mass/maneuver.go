package mass

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

// maneuver tests Combat, or a character's skill, against the GM's difficulty.
// Success places the aspect, if one is named, on the target or else the scene.
func (f *Fight) maneuver(c *rules.Combatant, a *Action, target *rules.Combatant) {
	f.engine.BeginAction(c)
	var r *rules.Roll
	if a.Skill != "" {
		r = f.host.NewRoll(fate.Of(c), rules.Maneuver, a.Skill, target)
	} else {
		r = f.combatRoll(c, rules.Maneuver, f.weapon(c, ""), target)
	}
	margin := f.engine.Test(r, int(a.Difficulty))
	f.engine.EndAction(c)
	if margin >= 0 && a.Aspect != "" {
		if target == nil {
			target = f.engine.Scene()
		}
		f.engine.Must(target.PlaceAspect(a.Aspect, c))
	}
}

package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// unamendable says of each key that cannot be amended what to do instead.
var unamendable = map[string]string{
	"side": "use set_side", "at": "use place", "count": "use join or leave", "wounds": "use wound, heal or treat",
	"aspects": "use set_aspect", "fate_points": "use set_fate_points", "situations": "use set_situation", "effects": "use set_effect",
	"resources": "use set_resource", "vars": "use set_var", "consequences": "use set_consequence",
	"unaware": "use surprise", "alertness_difficulty": "use surprise", "surprised": "use surprise",
	"name": newcomerInstead, "from": newcomerInstead, "only": newcomerInstead, "track": newcomerInstead, "stress": newcomerInstead,
}

const newcomerInstead = "have it leave, and another join"

// Amend returns one who is in a fight with the value that a path of keys leads to changed, as
// a setting would. The problems are those of the change, which is made unless one is an error.
func Amend(system System, s *plan.Setup, c plan.Combatant, path, value string) (plan.Combatant, []yamldoc.Problem, error) {
	r := NewReader(NoFolder{}, nil)
	if err := r.startBeside(system, s, c.Unit != nil); err != nil {
		return c, nil, err
	}
	steps := strings.Split(path, ".")
	i := names.Index(r.list.keys, yamldoc.Fold(steps[0]))
	if i < 0 {
		return c, nil, r.list.unknownKey(steps[0])
	}
	key := r.list.keys[i]
	if instead := unamendable[key]; instead != "" {
		return c, nil, fmt.Errorf("%q cannot be amended; %s", key, instead)
	}
	node := newWriter(system, s.Houses, r.Report).entry(c)
	node = node.With("situations", node.List(nil)) // whose rules may be off
	if weapons := node.At("weapons").Items(); key == "weapon" && len(weapons) == 1 {
		node = node.With("weapons", weapons[0])
	}
	e := entry{{node: node, Fields: node.Fields(r.list.keys...), ratings: r.ratings, carried: true}}
	r.encounterRatings = r.ratings
	r.readCombatant(e, c.Name())
	before := r.Report.Problems()

	given := r.Report.Value(path, value)
	if strings.TrimSpace(value) == "" {
		given.Errorf(`it needs a value; for no gear write "none", and for an empty list []`)
		return c, r.Report.Problems(), nil
	}
	read := r.readCombatant(r.withSetting(e, key, steps[1:], given), c.Name())
	caused := slices.DeleteFunc(r.Report.Problems(), func(p yamldoc.Problem) bool { return p.Warning && slices.Contains(before, p) })
	if r.Report.Errors() > 0 {
		return c, caused, nil
	}
	return c.Taking(key, read), caused, nil
}

func (k *kind) unknownKey(key string) error {
	if why := k.stray(key); why != "" {
		return errors.New(why)
	}
	err := names.Unknown("key", key, slices.DeleteFunc(slices.Clone(k.keys), func(key string) bool { return unamendable[key] != "" }))
	if k != units && !strings.HasSuffix(err.Error(), "?") {
		return fmt.Errorf(`%w; a skill is written as "skills.Melee"`, err)
	}
	return err
}

package encounter

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// convertActions returns who's actions as its system has them.
func convertActions[A any](who *rules.Combatant, actions []Action, convert func(Action) (A, error)) ([]A, error) {
	own := make([]A, len(actions))
	for i, a := range actions {
		var err error
		if own[i], err = convert(a); err != nil {
			return nil, combat.Illegal(who, fmt.Sprintf("%.80s", cmp.Or(a.gist(), "act")), err.Error())
		}
	}
	return own, nil
}

// foreignField refuses a field that is set, though the system has none such.
func foreignField(set bool, field, system string) error {
	if set {
		return fmt.Errorf("an action has no %q in %s", field, system)
	}
	return nil
}

func (a Action) forFate() (fate.Action, error) {
	own := fate.Action{
		Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power,
		Skill: a.Skill, Difficulty: a.Difficulty, Aspect: a.Aspect, Feet: a.Feet, Unseen: a.Unseen,
	}
	err := own.Verb.UnmarshalText([]byte(a.Verb))
	for _, link := range a.Chain {
		if len(link.Chain) > 0 { // it may even hold itself
			return own, errors.New("list the whole chain under its first action")
		}
		next, linkErr := link.forFate()
		own.Chain, err = append(own.Chain, next), cmp.Or(err, linkErr)
	}
	return own, err
}

func (a Action) forMajestic() (majestic.Action, error) {
	const system = "Majestic"
	own := majestic.Action{Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power, Unseen: a.Unseen}
	err := cmp.Or(
		own.Verb.UnmarshalText([]byte(a.Verb)),
		foreignField(a.Skill != "", "skill", system),
		foreignField(a.Difficulty != 0, "difficulty", system),
		foreignField(a.Aspect != "", "aspect", system),
		foreignField(a.Feet != 0, "feet", system),
		foreignField(len(a.Chain) > 0, "chain", system),
	)
	return own, err
}

func (a Action) forMass() (mass.Action, error) {
	const system = "mass combat"
	own := mass.Action{
		Target: a.Target, Also: a.Also, Weapon: a.Weapon, Power: a.Power,
		Skill: a.Skill, Difficulty: a.Difficulty, Aspect: a.Aspect,
	}
	err := cmp.Or(
		own.Verb.UnmarshalText([]byte(a.Verb)),
		foreignField(a.Feet != 0, "feet", system),
		foreignField(a.Unseen, "unseen", system),
		foreignField(len(a.Chain) > 0, "chain", system),
	)
	return own, err
}

func actionOfFate(a fate.Action) Action {
	return Action{
		Verb: a.Verb.String(), Target: a.Target, Also: copyOrNil(a.Also), Weapon: a.Weapon, Power: a.Power,
		Skill: a.Skill, Difficulty: a.Difficulty, Aspect: a.Aspect, Feet: a.Feet, Unseen: a.Unseen,
		Chain: actionsOf(a.Chain, actionOfFate),
	}
}

func actionOfMajestic(a majestic.Action) Action {
	return Action{
		Verb: a.Verb.String(), Target: a.Target, Also: copyOrNil(a.Also), Weapon: a.Weapon, Power: a.Power, Unseen: a.Unseen,
	}
}

func actionOfMass(a mass.Action) Action {
	return Action{
		Verb: a.Verb.String(), Target: a.Target, Also: copyOrNil(a.Also), Weapon: a.Weapon, Power: a.Power,
		Skill: a.Skill, Difficulty: a.Difficulty, Aspect: a.Aspect,
	}
}

// actionsOf returns nil for none.
func actionsOf[A any](own []A, convert func(A) Action) (actions []Action) {
	for _, a := range own {
		actions = append(actions, convert(a))
	}
	return actions
}

func copyOrNil(targets []string) []string { return append([]string(nil), targets...) }

package encounter

import (
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// legalActions returns the single actions that who may declare or take now. In
// Majestic there are none but on its turn.
func legalActions(f *rules.Fight, who string) ([]Action, error) {
	if fight := fate.FightOf(f); fight != nil {
		legal, err := fight.Legal(who)
		return actionsOf(legal, actionOfFate), err
	}
	if fight := mass.FightOf(f); fight != nil {
		legal, err := fight.Legal(who)
		return actionsOf(legal, actionOfMass), err
	}
	legal, err := majestic.FightOf(f).Legal(who)
	return actionsOf(legal, actionOfMajestic), err
}

// declared returns what who has declared for the next round, or nil.
func declared(f *rules.Fight, who string) []Action {
	if fight := fate.FightOf(f); fight != nil {
		actions, _ := fight.Declared(who)
		return actionsOf(actions, actionOfFate)
	}
	if fight := mass.FightOf(f); fight != nil {
		if a, _ := fight.Declared(who); a != nil {
			return []Action{actionOfMass(*a)}
		}
	}
	return nil
}

// undeclared returns those who stand and have yet to declare. In Majestic it
// returns nil.
func undeclared(f *rules.Fight) (waiting []*rules.Combatant) {
	if fight := mass.FightOf(f); fight != nil {
		return fight.Undeclared()
	}
	if fight := fate.FightOf(f); fight != nil {
		for _, c := range fight.Undeclared() {
			waiting = append(waiting, c.Combatant)
		}
	}
	return waiting
}

package fate

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A footing is a combatant's part in the moves of a round on a field.
type footing struct {
	began, moved rules.Point // where it stood as the round began, and after the moves
	step         int         // the feet that it may add to an attack's reach
	stepped      bool        // it has taken them
	lunge        int         // the feet of a step that its lead directs toward its target
	fleesFrom    *rules.Combatant
	// lead is the action that moves it, or in whose chain that one is at link. Link 0 is the
	// lead itself. taken says how many links the moves have seen to, the last with this margin.
	lead                *Action
	link, taken, margin int
	first               bool // lead is its first action
}

// moves reports whether a moves the actor on a field, apart from a step that it needs.
func (a *Action) moves() bool {
	return a.Verb == Move || a.Verb == Sprint || a.Verb == Flee || a.Feet != 0 || a.way().Given()
}

// link returns a for 0, and then the actions of its chain.
func (a *Action) link(i int) *Action {
	if i == 0 {
		return a
	}
	return &a.Chain[i-1]
}

// wayOf returns where an action of c's goes, with nothing left to a default.
func (c *Combatant) wayOf(a *Action) combat.Way {
	switch {
	case a.way().Given() || !c.Fight().HasField() || !a.moves() || a.Verb == Flee:
		return a.way()
	case c.attacksBy(a):
		return combat.Way{Toward: c.targetOf(a)}
	}
	return combat.Way{Toward: c.Opponent().Name()}
}

// tripOf looks up where an action of c's goes, if anywhere. In a round, one goes away from
// where the other stood as it began.
func (c *Combatant) tripOf(a *Action) (trip combat.Trip, ok bool) {
	way, inRound := c.wayOf(a), FightOf(c.Fight()).placed
	if a.Verb == Flee && inRound {
		way.AwayFrom = c.footing.fleesFrom.Name()
	} else if a.Verb == Flee {
		way.AwayFrom = c.NearestFoe().Name()
	}
	if !way.Given() {
		return trip, false
	}
	if trip = way.Trip(c.Fight()); trip.Away && inRound {
		trip.At = Of(trip.Other).footing.began
	}
	return trip, true
}

// takePlaces notes where everyone stands as the round begins, and who moves in it.
func (f *Fight) takePlaces() {
	for _, c := range f.engine.All() {
		Of(c).footing = footing{began: c.At(), moved: c.At(), step: combatStep}
	}
	for _, c := range f.active {
		counted := 0
		for i := range c.intent.actions {
			lead := &c.intent.actions[i]
			if !f.isFree(lead) {
				counted++
			}
			for link := range 1 + len(lead.Chain) {
				if lead.link(link).moves() {
					c.footing.lead, c.footing.link, c.footing.first = lead, link, counted == 1
				}
			}
		}
		if c.intent.fleeing {
			c.footing.fleesFrom = c.NearestFoe()
		}
	}
	f.placed = true
}

// moveAll makes the round's moves: of those who go to a point or away, and then of those
// who go toward someone.
func (f *Fight) moveAll() {
	for _, toward := range [...]bool{false, true} {
		for _, c := range f.active {
			if k := &c.footing; k.lead != nil && c.Standing() && (k.lead.link(k.link).Toward != "") == toward {
				f.makeMove(c)
			}
		}
	}
	for _, c := range f.engine.All() {
		k := &Of(c).footing
		if k.moved = c.At(); k.stepped { // for an attack that came first
			k.step = 0
		}
	}
}

// stepAll has those who attack in this part of the round take their step, if they need it.
func (f *Fight) stepAll() {
	for _, c := range f.active {
		if foe := c.intent.foe; foe != nil && !f.firstPart {
			f.stepUp(c, foe, c.Reach())
		}
		for i := range c.intent.actions {
			if a := &c.intent.actions[i]; c.attacksBy(a) && a.Target != "" && f.comesFirst(c, a) == f.firstPart {
				f.stepUp(c, f.named(a.Target), combat.Feet(c.reachOf(a)))
			}
		}
	}
}

// makeMove takes c's action that moves it, and those before it in its chain. Of an attack or a
// defense it takes only the step.
func (f *Fight) makeMove(c *Combatant) {
	k := &c.footing
	if !c.isCombat(k.lead) {
		if !f.comesFirst(c, k.lead) { // or else it has been taken, with its whole chain
			k.taken, k.margin = k.link+1, f.takeLinks(c, k.lead, k.first, 0, k.link+1, 0)
		}
		return
	}
	k.step = 0
	trip, ok := c.tripOf(k.lead)
	if !ok || k.stepped {
		return
	}
	lunges := c.attacksBy(k.lead) && k.lead.Toward == k.lead.Target
	if lunges {
		trip.Stop = combat.Feet(c.reachOf(k.lead))
	}
	if f.takeStep(c, trip, c.feetOf(k.lead)) && lunges {
		k.lunge = c.feetOf(k.lead)
	}
}

// stepUp has c take its free step if an attack with this reach needs it.
func (f *Fight) stepUp(c, target *Combatant, reach int) {
	now, k := c.DistanceTo(target.Combatant), &c.footing
	if now <= reach || k.stepped || !c.Standing() || !target.Standing() || c.distanceInRound(target) > reach+k.step || k.step == 0 ||
		now > reach+k.step && k.began.Distance(target.footing.began) <= reach { // it strikes as the target leaves
		return
	}
	trip := combat.Trip{Other: target.Combatant, At: target.At(), Stop: reach}
	if k.stepped = true; !f.takeStep(c, trip, k.step) {
		k.step = 0
	}
}

// takeStep moves c by the step of a combat action, unless the house forbids that as a move.
func (f *Fight) takeStep(c *Combatant, trip combat.Trip, feet int) (allowed bool) {
	if f.watched {
		step := trip.Fill(rules.Action{Verb: Move.String(), Feet: feet}, c.Combatant, feet)
		if combat.Lapses(c.Combatant, func(rules.Ladder) string { return "step" }, c.state().Allow(step)) {
			return false
		}
	}
	trip.Make(c.Combatant, feet)
	return true
}

// distanceInRound returns the lesser of the distances as the round began and after the moves. A
// step that c has directed toward the other shortens the first, as a free step would.
func (c *Combatant) distanceInRound(other *Combatant) int {
	k := &c.footing
	began := k.began.Distance(other.footing.began)
	if k.lunge > 0 && k.lead.Toward == other.Name() {
		began -= k.lunge
	}
	return min(began, k.moved.Distance(other.footing.moved))
}

// reachOf returns how far away the target of an action of c's may be, before any step.
func (c *Combatant) reachOf(a *Action) rules.Reach {
	switch p, weapon := c.powerOf(a), c.armOf(a); {
	case a.Verb == FirstAid:
		return rules.Reach{Melee: rules.DefaultReach}
	case weapon != nil && a.Verb != Defend:
		return weapon.span
	case p != nil:
		return combat.PowerReach(p)
	}
	return rules.Reach{Range: rules.MaxDistance}
}

// stepFor returns the free step that an action may add to its reach, of one who has this much left.
func (c *Combatant) stepFor(a *Action, left int) int {
	if c.attacksBy(a) {
		return left
	}
	return 0
}

// tooFarInRound returns the reason why an action of the round under way does not reach target, or nil.
func (f *Fight) tooFarInRound(c *Combatant, a *Action, target *Combatant) error {
	if !f.placed || target == nil {
		return nil
	}
	step := c.stepFor(a, c.footing.step)
	if c.distanceInRound(target) <= combat.Feet(c.reachOf(a))+step {
		return nil
	}
	return combat.TooFar(target.Combatant, c.footing.moved.Distance(target.footing.moved), c.reachOf(a), step)
}

// checkReach reports why an action of c's does not reach one of its targets, or nil. c may first go
// as far as slack, and with moves the target may sprint to it.
func (f *Fight) checkReach(c *Combatant, a *Action, slack int, withMoves bool) error {
	if !f.HasField() {
		return nil
	}
	for i := range 1 + len(a.Also) {
		name := c.targetOf(a)
		if i > 0 {
			name = a.Also[i-1]
		}
		target, closing := f.named(name), slack
		if target == nil {
			continue
		}
		if withMoves && target.Standing() {
			closing += max(sprintFactor*target.Speed(), combatStep)
		}
		distance, reach, step := c.DistanceTo(target.Combatant), c.reachOf(a), c.stepFor(a, combatStep)
		if distance-closing <= combat.Feet(reach)+step {
			continue
		}
		err := combat.TooFar(target.Combatant, distance, reach, step)
		if withMoves {
			err = fmt.Errorf("%w, and the round's moves cannot close that", err)
		}
		return c.refuse(a, err)
	}
	return nil
}

// reachesNow reports whether an action of c's reaches its targets if nobody moves.
func (f *Fight) reachesNow(c *Combatant, a *Action) bool { return f.checkReach(c, a, 0, false) == nil }

// checkOnField reports why c cannot declare these actions where everyone stands, or nil.
func (f *Fight) checkOnField(c *Combatant, actions []Action) (err error) {
	slack, moves := 0, 0
	for a := range withChains(actions) {
		if !a.moves() {
			continue
		}
		if moves++; moves > 1 {
			return c.refuse(a, errors.New("on a field, only one action of a round says where to go"))
		}
		if _, ok := c.tripOf(a); !ok && a.Verb != Flee {
			return c.refuse(a, errors.New("no foe stands, so it must say where to go"))
		}
		if !c.isCombat(a) {
			slack = c.feetOf(a)
		}
	}
	for a := range withChains(actions) {
		err = cmp.Or(err, f.checkReach(c, a, slack, !f.Over()))
	}
	return err
}

// approachOf returns the plan of one who cannot attack foe now: a move toward it, or a sprint if
// a move would not let it attack in the next round.
func (c *Combatant) approachOf(foe *Combatant) []Action {
	a := Action{Verb: Move, Toward: foe.Name()}
	if c.Speed() == 0 {
		return avoiding
	}
	if c.DistanceTo(foe.Combatant)-c.Speed() > c.Reach()+combatStep {
		a.Verb = Sprint
	}
	c.approach = append(c.approach[:0], a)
	return c.approach
}

// allowedApproach returns a move or a sprint that the house allows c, toward an attack that it
// allows. If there is none, c still closes in on an opponent who is beyond its reach.
func (f *Fight) allowedApproach(c *Combatant) (a Action, ok bool) {
	if !f.HasField() || c.Speed() == 0 {
		return a, false
	}
	toward := func(foe *rules.Combatant, reach int) (Action, bool) {
		gap := c.DistanceTo(foe) - reach - combatStep
		for _, a := range [...]Action{{Verb: Sprint}, {Verb: Move}} {
			way := combat.WayToReach(c.Combatant, foe, reach, c.feetOf(&a))
			a.To, a.Toward = way.To, way.Toward
			if gap > 0 && (a.Verb == Move || gap > c.Speed()) && f.allow(c, &a) == nil {
				return a, true
			}
		}
		return Action{}, false
	}
	for _, weapon := range f.host.WeaponChoices(c) {
		reach := combat.Feet(c.reachOf(&Action{Verb: Attack, Weapon: weapon}))
		foe := combat.Internals(f.Fight).ChooseFoe(c.Combatant, func(foe *rules.Combatant) bool {
			_, ok := toward(foe, reach)
			return ok && f.allow(c, &Action{Verb: Attack, Target: foe.Name(), Weapon: weapon}) == nil
		})
		if foe != nil {
			return toward(foe, reach)
		}
	}
	if foe := c.Opponent(); foe != nil {
		return toward(foe, c.Reach())
	}
	return a, false
}

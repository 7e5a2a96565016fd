package majestic

import (
	"cmp"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// The merge points of a turn, which keep initiative apart from the actions.
const (
	beforeActions = iota
	afterActions
)

// playTurn plays what is left of the turn by the tactics.
func (f *Fight) playTurn() error {
	e := f.engine
	return e.Command(func() error {
		if f.Over() {
			return rules.ErrOver
		}
		f.start()
		inlined.Internals(f.Fight).MergePoint(beforeActions)
		var foe *Combatant // the Opponent, if it is known
		for c := f.Current(); c != nil && c.Standing() && f.count(actionsLeft) > 0 && !e.Failed() && !e.Judge(); {
			var s step
			f.builtInAction(c, foe, &s)
			for i := range f.house.Tactics {
				s = step{Action: f.follow(&f.house.Tactics[i], c, s.Action)}
			}
			if e.Failed() || !c.Standing() {
				break
			}
			if s.Verb == Pass {
				f.setCount(actionsLeft, 0)
				break
			}
			if f.watched || s.weapon.fixedArm == nil {
				if err := f.checkInTurn(c, &s); err != nil {
					return combat.Refuse(c.Combatant, s.phrase, err)
				}
			}
			f.take(c, &s)
			if foe = f.sameOpponent(c, &s); foe != nil && c.hasNothingToMend(foe) {
				f.setCount(actionsLeft, 0)
				break
			}
		}
		if f.order == InitiativeEachRound {
			inlined.Internals(f.Fight).MergePoint(afterActions)
		}
		return nil
	})
}

// sameOpponent returns the target of c's step if that must still be its Opponent, or nil.
// Without the house's hooks an attack fells nobody else, so a spread of targets stays as it was.
func (f *Fight) sameOpponent(c *Combatant, s *step) *Combatant {
	if s.Verb != Attack || !s.target.Standing() || c.character.Targets != rules.TargetsSpread || f.HasField() ||
		f.houseManeuvers || len(f.house.Tactics) > 0 || inlined.Internals(f.Fight).HasRules() {
		return nil
	}
	return s.target
}

// hasNothingToMend reports whether the tactics have no use for the action that follows c's
// attack on foe. It is a quick way to what builtInAction would find.
func (c *Combatant) hasNothingToMend(foe *Combatant) bool {
	return !c.state().HasEffects() && len(c.character.Uses) == 0 && c.Standing() && c.Bleeding() == 0 && c.Armed() && !foe.is(Away)
}

// follow returns c's action as one of the house's tactics would have it.
func (f *Fight) follow(t *Tactic, c *Combatant, planned Action) Action {
	choose := func() (Action, error) { return t.Choose(c, planned) }
	combat.Consult(c.Combatant, t.Name, choose, func(chosen Action) error {
		s, barred := f.plan(c, chosen)
		if barred == nil {
			planned = chosen
			f.preferHouseDelay(&planned)
			return nil
		}
		if done := s.isAttack() && f.count(attacks) > 0 || f.count(freeTaken)&f.freeBit(s.Name) != 0 || s.Verb == Delay; !done {
			combat.Overrule(c.Combatant, barred)
		}
		return combat.Refuse(c.Combatant, s.phrase, f.checkForm(c, &chosen))
	})
	return planned
}

// builtInAction clears c's conditions, and then uses a power, or closes in on its Opponent and
// attacks. A power comes before getting a weapon back. It writes the action in s, which is a Pass
// until then. If it fills in the weapon, then s is complete and within reach, and only the house
// could forbid it. foe is the Opponent, or nil to look it up.
func (f *Fight) builtInAction(c, foe *Combatant, s *step) {
	switch {
	case c.is(Prone) && f.may(c, Action{Verb: Stand}):
		s.Verb = Stand
		return
	case (c.is(Held) || c.is(Pinned)) && f.may(c, Action{Verb: Struggle}):
		s.Verb = Struggle
		return
	}
	if len(c.character.Uses) > 0 && c.Opponent() != nil {
		if use, ok := f.usualPower(c); ok {
			s.Action = use
			return
		}
	}
	inHand := c.inHand()
	if !inHand.exists() {
		if verb, weapon := c.rearming(); verb != Pass && (!f.watched || f.may(c, Action{Verb: verb, Weapon: weapon.Name})) {
			s.Verb, s.Weapon, s.weapon = verb, weapon.Name, weapon
			return
		}
	}
	if foe == nil {
		foe = Of(inlined.Internals(f.Fight).DrawFoe(c.Combatant))
	}
	switch far := f.HasField() && foe != nil && !c.reaches(foe, inHand); {
	case c.Bleeding() > 0 && f.may(c, Action{Verb: Bind}):
		s.Verb = Bind
	case foe == nil:
	case far && f.staysToCast(c, foe):
	case f.watched:
		s.Action = f.towardAllowedAttack(c, foe)
	case !inHand.Ranged && !c.inMeleeWith(foe):
		s.Verb, s.Target = Close, foe.Name()
	case far:
		s.Action = c.approach(foe, inHand)
	case f.attacksLeft(c) > 0:
		s.Verb, s.Target, s.target, s.weapon = Attack, foe.Name(), foe, inHand
	}
}

// usualPower returns the use of one of c's powers. Binding its own wounds comes first.
func (f *Fight) usualPower(c *Combatant) (Action, bool) {
	useOf := func(a rules.Action) Action { return Action{Verb: Use, Power: a.Power, Target: a.Target, Also: a.Also} }
	if c.Bleeding() > 0 && f.may(c, Action{Verb: Bind}) {
		return Action{Verb: Bind}, true
	}
	use, ok := inlined.Internals(f.Fight).ChoosePower(c.Combatant, func(use rules.Action) bool {
		return f.check(c, &step{Action: useOf(use)}) == nil
	})
	return useOf(use), ok
}

// may reports whether the house lets c take an action that the tactics have in mind.
func (f *Fight) may(c *Combatant, a Action) bool {
	return !f.watched || f.check(c, &step{Action: a}) == nil
}

// towardAllowedAttack returns the first attack that the house allows c, or the action that
// leads to it. It tries the weapon in hand on each foe, then c's others, then bare hands.
// If there is none, c still closes in on an opponent who is beyond its reach.
func (f *Fight) towardAllowedAttack(c, opponent *Combatant) Action {
	weapons := []arm{c.inHand()}
	for i := range c.character.Weapons {
		if other := c.arm(i); other != weapons[0] && other.exists() && other.whereabouts() == atHand {
			weapons = append(weapons, other)
		}
	}
	var refusal error
	for i, weapon := range append(weapons, c.arm(-1)) {
		toward := func(foe *rules.Combatant) (a Action, ok bool) {
			a = Attack.On(foe.Name())
			switch err := f.allow(c, &step{Action: a, weapon: weapon}); {
			case err != nil:
				refusal = cmp.Or(refusal, combat.Refuse(c.Combatant, a.phrase, err))
				return a, false
			case !c.reaches(Of(foe), weapon):
				if a = c.approach(Of(foe), weapon); a.Verb == Pass {
					return a, false
				}
			case i > 0 && weapon.exists():
				a = Action{Verb: Ready, Weapon: weapon.Name}
			case !weapon.Ranged && !c.inMeleeWith(Of(foe)):
				a.Verb = Close
			case f.attacksLeft(c) <= 0:
				return Action{}, true
			case i > 0:
				a.Weapon = rules.Unarmed
			}
			return a, f.may(c, a)
		}
		var a Action
		var last *rules.Combatant // whom a is for
		choose := func(inReach bool) *rules.Combatant {
			return inlined.Internals(f.Fight).ChooseFoe(c.Combatant, func(foe *rules.Combatant) (ok bool) {
				if !inReach || c.reaches(Of(foe), weapon) {
					a, ok = toward(foe)
					last = foe
				}
				return ok
			})
		}
		near := f.HasField() && c.reaches(opponent, weapon)
		foe := choose(near)
		if foe == nil && near {
			foe = choose(false)
		}
		if foe == nil {
			continue
		}
		if foe != last {
			a, _ = toward(foe)
		}
		return a
	}
	if move := c.approach(opponent, weapons[0]); !c.reaches(opponent, weapons[0]) && move.Verb == Move && f.may(c, move) {
		return move
	}
	if f.attacksLeft(c) > 0 && len(f.house.Tactics) == 0 {
		combat.Overrule(c.Combatant, refusal)
	}
	return Action{}
}

// rearming returns the action that gets one whose hand is empty the first of
// its weapons that it can still have, or else a Pass.
func (c *Combatant) rearming() (Verb, arm) {
	for i := range c.character.Weapons {
		weapon := c.arm(i)
		if !weapon.exists() {
			break
		}
		switch weapon.whereabouts() {
		case atHand:
			return Ready, weapon
		case onTheGround:
			return Fetch, weapon
		default:
		}
	}
	return Pass, arm{}
}

// The maneuvers that the tactics take, from the most wanted.
var (
	attackerFavorites = placesOf(bypassArmor, maximizeDamage, impale, aim, disarm, trip)
	defenderFavorites = placesOf(slipFree, regainFooting, blind, disarm, overextend)
)

// armorWorthBypassing is the least that the tactics spend a critical on.
const armorWorthBypassing = 3

// favorite returns the first of the tactics' maneuvers that is legal and not
// already in force, or nil.
func (f *Fight) favorite(o *Opening) *Maneuver {
	favorites := defenderFavorites
	if o.Attacking {
		favorites = attackerFavorites
	}
	for _, place := range favorites {
		switch m := &f.maneuvers[place]; {
		case m.Critical && !o.Critical, m.Hit && !o.Hit: // as maneuverRefusal would say, but sooner
		case m.Name == bypassArmor && o.Foe.Armor().Bonus < armorWorthBypassing:
		case o.timesTaken(m) > 0 || m.inForce != nil && m.inForce(o):
		case f.maneuverRefusal(m, o) == "":
			return m
		}
	}
	return nil
}

package majestic

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// A strike is one attack on one target, while it is being resolved.
type strike struct {
	attacker, defender *Combatant
	weapon             arm // the zero value for a power that needs none
	power              *rules.Power
	unseen             bool
	riposte            bool

	defense     string
	attackRoll  *rules.Roll
	defenseRoll *rules.Roll // nil if there is no defense
	margin      int         // the degree of success
	hit         bool
	banked      bool

	// What maneuvers have made of it.
	opening    Opening
	taken      []*Maneuver
	extra      []rules.Part // added to the damage
	bought     int          // degrees of success, for advantage
	maximized  int          // damage dice
	bypassed   bool
	impaled    bool
	riposteDue bool
}

// ranged reports whether the attack counts as a missile, as does any spell or
// item that does not ride on a blow.
func (s *strike) ranged() bool { return s.weapon.fixedArm == nil || s.weapon.Ranged }

func (s *strike) powerName() string {
	if s.power == nil {
		return ""
	}
	return s.power.Name
}

func (s *strike) weaponName() string {
	if s.weapon.fixedArm == nil {
		return ""
	}
	return s.weapon.Name
}

// causeName names the power or else the weapon.
func (s *strike) causeName() string {
	if s.power != nil {
		return s.power.Name
	}
	return s.weapon.Name
}

func (s *strike) skillName() string {
	if s.weapon.fixedArm == nil {
		return s.power.Skill
	}
	return s.weapon.skill.Name
}

func (s *strike) skill() rules.Part {
	if s.weapon.fixedArm == nil {
		return s.attacker.part(s.power.Skill)
	}
	return s.attacker.skillWith(s.weapon)
}

// label says on a roll of the attacker's what the attack is made with.
func (s *strike) label(r *rules.Roll) *rules.Roll {
	r.Skill, r.Weapon, r.Power, r.Ranged = s.skillName(), s.weaponName(), s.powerName(), s.ranged()
	return r
}

func (s *strike) newAttackRoll() *rules.Roll {
	c, skill := s.attacker, s.skill()
	r := s.label(c.newRoll(rules.Attack, s.defender, skill.Name, skill.Amount, c.dexterity()))
	c.hinder(r)
	return r
}

// start makes s a strike of c's step, with a power or nil. It keeps the room of its lists.
func (s *strike) start(c, defender *Combatant, step *step, power *rules.Power) *strike {
	taken, extra := s.taken[:0], s.extra[:0]
	*s = strike{}
	s.attacker, s.defender, s.weapon, s.power, s.unseen = c, defender, step.weapon, power, step.Unseen
	s.taken, s.extra = taken, extra
	return s
}

// attack resolves a strike: the opposed roll, maneuvers, damage, and a riposte.
func (f *Fight) attack(s *strike) {
	e := f.engine
	s.defender.endLapsedHolds()

	f.contest(s)
	switch f.earning {
	case ManeuversDegrees:
		f.earnByDegrees(s)
	case ManeuversBanked:
		f.earnByAdvantage(s)
	default:
	}
	if !s.banked {
		h := e.NewHit(s.attackRoll, s.causeName(), s.margin)
		h.Defense = s.defense
		e.AfterAttack(h, s.hit)
		if s.hit {
			f.land(s, h)
		}
	}
	s.attacker.endLapsedHolds()
	s.defender.endLapsedHolds()
	if s.riposteDue {
		f.riposte(s.defender, s.attacker)
	}
}

// contest makes the opposed roll. A tie goes to the defender.
func (f *Fight) contest(s *strike) {
	e := f.engine
	s.defense = f.chooseDefense(s)
	s.attackRoll = s.newAttackRoll()
	f.groupContest(s)
	e.Throw(s.attackRoll)
	against := f.defend(s)
	total := s.attackRoll.Total()
	s.margin = total - against
	fellShort := s.weapon.fixedArm == nil && s.power.Difficulty != 0 && total < s.power.Difficulty
	s.hit = s.margin > 0 && !fellShort
	if e.Listening() {
		event := rules.Attacked{
			Attacker: s.attacker.Name(), Target: s.defender.Name(), With: s.causeName(), Ranged: s.ranged(),
			Total: total, Defense: s.defense, DefenseTotal: against, Margin: s.margin, Hit: s.hit,
		}
		if s.margin > 0 && fellShort {
			event.Needed = new(s.power.Difficulty)
		}
		e.Emit(event)
	}
}

// land deals a hit's damage, and then all that waits on it.
func (f *Fight) land(s *strike, h *rules.Hit) {
	s.defender.end(Fleeing)
	if s.power == nil || !s.power.Harmless {
		f.damage(s, h)
	}
	if h.Landed() != "" && s.defender.Standing() {
		for _, m := range s.taken {
			if m.IfWounds {
				f.apply(m, &s.opening)
			}
		}
	}
	if s.power != nil {
		f.engine.TakeEffect(s.power, s.attacker.Combatant, s.defender.Combatant, s.margin)
	}
}

// riposte attacks with the weapon in hand, or unarmed if that is no use in melee.
func (f *Fight) riposte(c, foe *Combatant) {
	if !c.Standing() || !foe.Standing() || !c.inMeleeWith(foe) {
		f.lapse(c, "riposte", "the two are no longer in melee")
		return
	}
	s := step{Action: Attack.On(foe.Name()), target: foe, weapon: c.meleeWeapon()}
	lapses := func(reason error) bool {
		return combat.Lapses(c.Combatant, func(rules.Ladder) string { return "riposte" }, reason)
	}
	if lapses(c.checkDistance(&s, foe)) || lapses(f.allow(c, &s)) {
		return
	}
	c.begin(forNextTurn(Riposted))
	if f.tell(c, &s); !c.Standing() || !foe.Standing() || lapses(c.checkDistance(&s, foe)) {
		return
	}
	c.state().BeginAction()
	defer c.state().EndAction()
	answer := f.strikes[1].start(c, foe, &s, nil)
	answer.riposte = true
	f.attack(answer)
}

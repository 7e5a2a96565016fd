package fate

import (
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/rules"
)

// ranged reports whether an attack comes from a distance, as does any power
// that does not ride on a blow.
func (d *pendingAction) ranged() bool { return d.weapon == nil || d.weapon.Ranged }

// causeName names the power or else the weapon.
func (d *pendingAction) causeName() string {
	if d.power != nil {
		return d.power.Name
	}
	return d.weapon.Name
}

// minTotalToHit returns the lowest total with which an attack can hit.
func (d *pendingAction) minTotalToHit() int {
	if d.weapon == nil {
		return max(int(Average), d.power.Difficulty)
	}
	return int(Average)
}

// hits reports whether an attack lands. Gear plays no part: it shifts the
// result afterwards.
func (f *Fight) hits(attack *pendingAction, defense int) bool {
	total := attack.roll.Total()
	return total >= attack.minTotalToHit() && f.beats(total, defense)
}

func (f *Fight) beats(attack, defense int) bool {
	return attack > defense || attack == defense && f.ties == TiesHit
}

// throw makes an attack's roll, unless an exchange already has.
func (f *Fight) throw(attack *pendingAction) *rules.Roll {
	if attack.roll != nil {
		return attack.roll
	}
	c, target := attack.actor, attack.target.Combatant
	var r *rules.Roll
	if attack.weapon != nil {
		r = c.roundRoll(rules.Attack, &attack.weapon.ability, target, attack.first)
		r.Weapon = attack.weapon.Name
	} else {
		skill := c.ability(attack.power.Skill)
		r = c.roundRoll(rules.Attack, &skill, target, attack.first)
	}
	if attack.power != nil {
		r.Power = attack.power.Name
	}
	r.Ranged, attack.roll = attack.ranged(), r
	f.engine.Throw(r)
	return r
}

// A contest is an attack and the defense that it meets.
type contest struct {
	attack *pendingAction
	defense
}

// mutual reports whether the same two rolls decide the target's attack too, as in an exchange.
func (k *contest) mutual() bool {
	if k.counter == nil || k.counter.decided || k.attack.actor.intent.stance == sprinting {
		return false
	}
	_, unnoticed := k.attack.actor.unawareOf(k.counter.action)
	return !unnoticed
}

// wins reports whether one of the rolls of the contest under way gets its maker what it wants.
func (f *Fight) wins(r *rules.Roll) bool {
	switch k := &f.contest; {
	case r == k.attack.roll:
		return f.hits(k.attack, k.Total())
	case k.mutual():
		return f.hits(k.counter, k.attack.roll.Total())
	default:
		return !f.hits(k.attack, k.Total())
	}
}

// degree tells apart what one of the rolls of the contest under way does to the other party.
func (f *Fight) degree(r *rules.Roll) int {
	k := &f.contest
	blow, against := k.attack, k.Total()
	if r != blow.roll {
		if !k.mutual() {
			return 0
		}
		blow, against = k.counter, k.attack.roll.Total()
	}
	return f.host.Degree(r, f.hits(blow, against), r.Total()-against, blow.heldWeapon(), blow.power)
}

// rollsServeAgain reports whether an attack's roll in the contest under way may also count
// in a later one between the same two.
func (f *Fight) rollsServeAgain() bool {
	k := &f.contest
	for i := range f.pending {
		d := &f.pending[i]
		if !d.attack || d.decided || d.ranged() || d == k.attack || d == k.counter && k.mutual() {
			continue
		}
		if d.actor == k.attack.target && d.target == k.attack.actor || k.counter != nil && d.actor == k.attack.actor && d.target == k.attack.target {
			return !k.attack.ranged()
		}
	}
	return false
}

// playContest rolls an attack against its defense, and decides it.
func (f *Fight) playContest(attack *pendingAction) {
	e, d := f.engine, &f.contest.defense
	grouping := f.beginGroup(attack)
	f.throw(attack)
	if f.contest = (contest{attack, f.defend(attack)}); grouping && !f.staysGrouped() {
		combat.Internals(f.Fight).EndGroup()
	}
	if d.counter != nil {
		d.Roll = f.throw(d.counter)
	} else if d.Roll != nil {
		e.Throw(d.Roll)
	}
	f.decideContest()
}

// decideContest follows the dice of the contest under way.
func (f *Fight) decideContest() {
	e, attack, d := f.engine, f.contest.attack, &f.contest.defense
	mutual := f.contest.mutual()
	if e.Asks() && f.rollsServeAgain() {
		combat.Internals(f.Fight).CountMargin(attack.roll)
		if d.counter != nil {
			combat.Internals(f.Fight).CountMargin(d.Roll)
		}
	}
	combat.Internals(f.Fight).InvokeWith(attack.roll, d.Roll, f.wins, f.degree)
	if d.Roll != nil && d.Roll.Defense == ByAlertness && e.Listening() {
		e.Emit(rules.Tested{
			Who: attack.target.Name(), Kind: rules.Defense, Skill: alertness, Total: d.Roll.Total(),
			Difficulty: d.difficulty, Margin: d.Roll.Total() - d.difficulty, Success: d.holds(),
		})
	}
	f.decide(attack, d)
	if mutual {
		f.decide(d.counter, &defense{Roll: attack.roll})
	}
}

func (f *Fight) decide(attack *pendingAction, d *defense) {
	total, against := attack.roll.Total(), d.Total()
	attack.decided, attack.hit, attack.margin = true, f.hits(attack, against), total-against
	attack.metBy = d.By()
	if f.engine.Listening() {
		f.report(attack, d)
	}
}

func (f *Fight) report(attack *pendingAction, d *defense) {
	total, against := attack.roll.Total(), d.Total()
	event := rules.Attacked{
		Attacker: attack.actor.Name(), Target: attack.target.Name(), With: attack.causeName(), Ranged: attack.ranged(),
		Total: total, Defense: d.By(), DefenseTotal: against, Margin: attack.margin, Hit: attack.hit,
	}
	if !attack.hit && f.beats(total, against) {
		event.Needed = new(attack.minTotalToHit())
	}
	f.engine.Emit(event)
}

func (f *Fight) landAttack(attack *pendingAction) {
	if !attack.hit {
		f.engine.AfterAttack(f.newMiss(attack), false)
		return
	}
	attack.target.intent.wasHit = true
	f.host.Land(attack.roll, attack.causeName(), attack.metBy, attack.margin, attack.heldWeapon(), attack.power)
}

func (f *Fight) newMiss(attack *pendingAction) *rules.Hit {
	h := f.engine.NewHit(attack.roll, attack.causeName(), attack.margin)
	h.Defense = attack.metBy
	return h
}

func (d *pendingAction) heldWeapon() *Weapon {
	if d.weapon == nil {
		return nil
	}
	return &d.weapon.Weapon
}

// damageParts returns what a hit deals besides its margin, and whether armor counts.
func damageParts(target *Combatant, weapon *Weapon, power *rules.Power) (parts [3]rules.Part, armored bool) {
	if weapon != nil {
		parts[0] = rules.Part{Name: weapon.Name, Amount: weapon.Bonus}
	}
	if power != nil {
		parts[1] = rules.Part{Name: power.Name, Amount: power.Bonus}
	}
	if armored = weapon != nil || power == nil || power.Armor; armored && target != nil {
		parts[2] = rules.Part{Name: target.character.Armor.Name, Amount: -target.character.Armor.Bonus}
	}
	return parts, armored
}

// Land deals what a hit does: the margin, plus the weapon's bonus, less the armor's.
// cause names what it was dealt with and defense how it was met; weapon and power may each be nil.
// A power adds its own bonus, and armor counts against one that rides on no weapon only if it says so.
func (host) Land(attack *rules.Roll, cause, defense string, margin int, weapon *Weapon, power *rules.Power) {
	e := rules.EngineOf(attack.Actor.Fight())
	h, armored := newHit(attack, cause, defense, margin, weapon, power)
	e.AfterAttack(h, true)
	if power == nil || !power.Harmless {
		e.Deal(h, armored)
	}
	if power != nil {
		e.TakeEffect(power, h.Attacker, h.Target, h.Margin)
	}
}

// Degree returns a number that is the same for two attacks only if they do the same, so
// that a table can tell when invoking is moot. It changes nothing.
func (host) Degree(attack *rules.Roll, hit bool, margin int, weapon *Weapon, power *rules.Power) int {
	parts, _ := damageParts(Of(attack.Target), weapon, power)
	damage := margin
	for _, p := range parts {
		damage += p.Amount
	}
	return combat.Internals(attack.Actor.Fight()).Degree(attack.Target, power, hit, margin, damage)
}

func newHit(attack *rules.Roll, cause, defense string, margin int, weapon *Weapon, power *rules.Power) (h *rules.Hit, armored bool) {
	h = rules.EngineOf(attack.Actor.Fight()).NewHit(attack, cause, margin, rules.Part{Name: "margin", Amount: margin})
	h.Defense = defense
	parts, armored := damageParts(Of(h.Target), weapon, power)
	for i := range parts {
		h.Add(parts[i].Name, parts[i].Amount)
	}
	return h, armored
}

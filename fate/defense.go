package fate

import (
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// The ways to meet an attack, as the Defense of a roll or of an attack's event
// names them.
const (
	ByResolve   = "resolve"
	ByAlertness = "alertness"
	ByDodge     = "dodge"
	ByFull      = "full defense"
	ByExchange  = "exchange"
	ByDefault   = "default"
)

const (
	// defaultDefense takes no roll and no modifier.
	defaultDefense   = Mediocre
	fullDefenseBonus = 1
	shieldBonus      = 1
)

// A stance is how a combatant's actions have it meet any attack.
type stance uint8

const (
	busy stance = iota
	dodging
	sprinting
	fullyDefensive
)

// takeStance leaves a sprint to [Fight.move], since it may be a follow-up that is not earned.
func (c *Combatant) takeStance() {
	i := &c.intent
	if i.foe != nil {
		return
	}
	f := FightOf(c.Fight())
	onlyMoving, counted := true, f.withoutFree(i.actions)
	i.extra, i.startsEarly = len(counted)-1, len(counted) > 0 && f.comesFirst(c, &counted[0])
	for n := range counted {
		a := &counted[n]
		onlyMoving = onlyMoving && a.Verb == Move
		switch a.Verb {
		case Defend:
			i.stance = fullyDefensive
			i.guard, _ = c.arm(a.Weapon)
		case Avoid, Flee, Dodge:
			i.stance, i.fleeing = dodging, a.Verb == Flee
		default:
			continue
		}
		i.stanceIsFirst = n == 0
	}
	if onlyMoving {
		i.stance, i.stanceIsFirst = dodging, true
	}
}

// A defense is how a character meets one attack.
type defense struct {
	// Roll is nil for the default defense. Its Defense says which it is.
	Roll *rules.Roll
	// An unaware target's roll counts only if it reaches difficulty.
	difficulty int
	counter    *pendingAction // the target's own attack, in an exchange
}

// defend chooses the defense against an attack: the first row that fits. Its
// roll is yet to be thrown.
func (f *Fight) defend(attack *pendingAction) defense {
	t := attack.target
	if d, ok := t.resistOrNotice(attack.roll, attack.power, attack.action, false); ok {
		return d
	}
	if t.intent.stance == sprinting {
		return t.defenseRoll(attack.roll, ByDodge, &t.dodge, t.intent.stanceIsFirst)
	}
	if t.intent.stance == fullyDefensive {
		return t.defendFully(attack)
	}
	if counter := f.counter(attack); counter != nil {
		if !attack.ranged() && !counter.ranged() {
			return defense{counter: counter}
		}
		return t.defenseRoll(attack.roll, ByDodge, &t.dodge, counter.first)
	}
	if t.intent.stance == dodging || f.anyFirst && f.strikesApart(t, attack.actor) {
		return t.defenseRoll(attack.roll, ByDodge, &t.dodge, t.intent.stanceIsFirst)
	}
	return defense{}
}

// resistOrNotice starts the defense of the first two rows, if one fits: Resolve against
// an area or mental power, and Alertness for one who is unaware. power and action may be nil.
func (c *Combatant) resistOrNotice(attack *rules.Roll, power *rules.Power, action *Action, first bool) (d defense, ok bool) {
	if power != nil && (power.Delivery == rules.Area || power.Delivery == rules.Mental) {
		return c.defenseRoll(attack, ByResolve, &c.resolve, first), true
	}
	difficulty, ok := c.unawareOf(action)
	if ok {
		d = c.defenseRoll(attack, ByAlertness, &c.alertness, first)
		d.difficulty = difficulty
	}
	return d, ok
}

// Defend starts c's roll against an attack, as its next action. It is Resolve or Alertness
// where the rules call for those, and otherwise Dodge. If a weapon is given, it is that
// weapon's skill in place of Dodge, and the system names the roll's Defense.
func (host) Defend(c *Combatant, attack *rules.Roll, power *rules.Power, weapon *Weapon) defense {
	d, ok := c.resistOrNotice(attack, power, nil, true)
	switch {
	case ok:
	case weapon == nil:
		d = c.defenseRoll(attack, ByDodge, &c.dodge, true)
	default:
		skill := c.ability(weapon.skill())
		d = c.defenseRoll(attack, "", &skill, true)
		d.Roll.Weapon = weapon.Name
	}
	return d
}

// counter returns the target's own attack on the attacker with a weapon, or nil: one
// who casts from afar is busy. Of several it takes one in melee, and one that is not
// yet decided, if it can.
func (f *Fight) counter(attack *pendingAction) (found *pendingAction) {
	t := &attack.target.intent
	for i := t.from; i < t.to; i++ {
		d := &f.pending[i]
		if d.weapon == nil || d.target != attack.actor {
			continue
		}
		if found == nil || !attack.ranged() && !d.ranged() && (found.ranged() || found.decided) {
			found = d
		}
	}
	return found
}

func (c *Combatant) defenseRoll(attack *rules.Roll, by string, a *ability, first bool) defense {
	r := c.roundRoll(rules.Defense, a, attack.Actor, first)
	r.Defense, r.Ranged, r.Power = by, attack.Ranged, attack.Power
	return defense{Roll: r}
}

func (c *Combatant) defendFully(attack *pendingAction) (d defense) {
	if guard := c.intent.guard; attack.ranged() || guard.Ranged {
		d = c.defenseRoll(attack.roll, ByFull, &c.dodge, c.intent.stanceIsFirst)
	} else {
		d = c.defenseRoll(attack.roll, ByFull, &guard.ability, c.intent.stanceIsFirst)
		d.Roll.Weapon = guard.Name
	}
	c.addFullDefense(d.Roll)
	return d
}

func (c *Combatant) addFullDefense(r *rules.Roll) {
	r.Add(ByFull, fullDefenseBonus)
	if c.HasShield() {
		r.Add("shield", shieldBonus)
	}
}

// holds reports whether the defense's roll counts.
func (d *defense) holds() bool {
	return d.Roll != nil && (d.Roll.Defense != ByAlertness || d.Roll.Total() >= d.difficulty)
}

// By names the defense as it has come out, which is [ByDefault] if its roll does not count.
func (d *defense) By() string {
	switch {
	case !d.holds():
		return ByDefault
	case d.Roll.Kind == rules.Attack:
		return ByExchange
	}
	return d.Roll.Defense
}

// Total returns what the attack must beat.
func (d *defense) Total() int {
	if !d.holds() {
		return int(defaultDefense)
	}
	return d.Roll.Total()
}

// unaware names the effect whose amount is the difficulty of noticing an attack.
const unaware = "unaware"

// unawareOf reports whether c is unaware of an attack, which may be nil, and what its
// Alertness must then reach. If c is surprised and the attack unseen too, that is the
// harder of the two.
func (c *Combatant) unawareOf(attack *Action) (difficulty int, ok bool) {
	if c.HasEffect(unaware) {
		x, _ := c.Effect(unaware)
		difficulty, ok = x.Amount, true
	}
	if attack != nil && attack.Unseen && (!ok || int(attack.Difficulty) > difficulty) {
		return int(attack.Difficulty), true
	}
	return difficulty, ok
}

// IsCondition reports whether the rules would take x for a condition, by its name.
func IsCondition(x rules.Effect) bool {
	return names.Equal(x.Name, unaware) || names.Equal(x.Name, rules.Bleeding)
}

func unawareEffect(difficulty Rating) rules.Effect {
	return rules.Effect{Name: unaware, Amount: int(difficulty), On: rules.Only(), Until: rules.Rounds, Rounds: 1}
}

// Surprise makes c unaware through the next round: to defend, it must reach the
// difficulty with Alertness. This is the effect "unaware", which RemoveEffect
// ends early.
func (c *Combatant) Surprise(difficulty Rating) error { return c.AddEffect(unawareEffect(difficulty)) }

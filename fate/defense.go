package fate

import "github.com/frayrpg/fray/rules"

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
	onlyMoving := true
	for n := range i.actions {
		a := &i.actions[n]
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
		i.firstGuards = n == 0
	}
	if onlyMoving {
		i.stance, i.firstGuards = dodging, true
	}
}

// A defense is how a target meets one attack.
type defense struct {
	by      string
	roll    *rules.Roll // nil for the default
	counter *deed       // the target's own attack, in an exchange
	// An unaware target's roll counts only if it reaches difficulty.
	difficulty int
}

// defend chooses the defense against an attack: the first row that fits. Its
// roll is yet to be thrown.
func (f *Fight) defend(attack *deed) defense {
	t := attack.target
	if p := attack.power; p != nil && (p.Delivery == rules.Area || p.Delivery == rules.Mental) {
		return t.meet(attack, ByResolve, &t.resolve, false)
	}
	if difficulty, ok := attack.unnoticed(); ok {
		d := t.meet(attack, ByAlertness, &t.alertness, false)
		d.difficulty = difficulty
		return d
	}
	if t.intent.stance == sprinting {
		return t.meet(attack, ByDodge, &t.dodge, t.intent.firstGuards)
	}
	if t.intent.stance == fullyDefensive {
		return t.defendFully(attack)
	}
	if counter := f.counter(attack); counter != nil {
		if !attack.ranged() && !counter.ranged() {
			return defense{by: ByExchange, counter: counter}
		}
		return t.meet(attack, ByDodge, &t.dodge, counter.first)
	}
	if t.intent.stance == dodging {
		return t.meet(attack, ByDodge, &t.dodge, t.intent.firstGuards)
	}
	return defense{by: ByDefault}
}

// counter returns the target's own attack on the attacker with a weapon, or nil: one
// who casts from afar is busy. Of several it takes one in melee, and one that is not
// yet decided, if it can.
func (f *Fight) counter(attack *deed) (found *deed) {
	t := &attack.target.intent
	for i := t.from; i < t.to; i++ {
		d := &f.deeds[i]
		if d.weapon == nil || d.target != attack.actor {
			continue
		}
		if found == nil || !attack.ranged() && !d.ranged() && (found.ranged() || found.decided) {
			found = d
		}
	}
	return found
}

func (c *Combatant) meet(attack *deed, by string, a *ability, first bool) defense {
	r := c.roundRoll(rules.Defense, a, attack.actor.Combatant, first)
	r.Defense, r.Ranged = by, attack.ranged()
	if attack.power != nil {
		r.Power = attack.power.Name
	}
	return defense{by: by, roll: r}
}

func (c *Combatant) defendFully(attack *deed) (d defense) {
	if guard := c.intent.guard; attack.ranged() || guard.Ranged {
		d = c.meet(attack, ByFull, &c.dodge, c.intent.firstGuards)
	} else {
		d = c.meet(attack, ByFull, &guard.ability, c.intent.firstGuards)
		d.roll.Weapon = guard.Name
	}
	c.addFullDefense(d.roll)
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
	return d.roll != nil && (d.by != ByAlertness || d.roll.Total() >= d.difficulty)
}

func (d *defense) total() int {
	if !d.holds() {
		return int(defaultDefense)
	}
	return d.roll.Total()
}

// unaware names the effect whose amount is the difficulty of noticing an attack.
const unaware = "unaware"

// unnoticed reports whether the target is unaware of an attack, and what its
// Alertness must then reach. If it is both surprised and the attack unseen, that is
// the harder of the two.
func (d *deed) unnoticed() (difficulty int, ok bool) {
	if d.target.HasEffect(unaware) {
		x, _ := d.target.Effect(unaware)
		difficulty, ok = x.Amount, true
	}
	if a := d.action; a != nil && a.Unseen && (!ok || int(a.Difficulty) > difficulty) {
		return int(a.Difficulty), true
	}
	return difficulty, ok
}

func unawareEffect(difficulty Rating) rules.Effect {
	return rules.Effect{Name: unaware, Amount: int(difficulty), On: rules.Only(), Until: rules.Rounds, Rounds: 1}
}

// Surprise makes c unaware through the next round: to defend, it must reach the
// difficulty with Alertness. This is the effect "unaware", which RemoveEffect
// ends early.
func (c *Combatant) Surprise(difficulty Rating) error { return c.AddEffect(unawareEffect(difficulty)) }

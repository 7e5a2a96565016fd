package rules

import "errors"

// A Hit is an attack that has been decided, or other harm on its way to a
// track. Its fields are for hooks to read, and it is valid only until the hook
// returns.
type Hit struct {
	Attacker *Combatant // nil for bleeding, and for harm from the GM or a rule
	Target   *Combatant
	Attack   *Roll  // nil if there was no attack roll
	Margin   int    // the attack less the defense
	Cause    string // the weapon, the power, "bleeding" or what the GM said
	// Weapon is what the blow was struck with, even if a power rides on it:
	// a weapon's name or [Unarmed]. It is "" for all other harm, and for a unit's.
	Weapon string
	// Defense is the system's word for how the attack was met, such as "dodge" or
	// "exchange". It is "" if there was no attack.
	Defense string

	sum
	armored  bool // armor's extra slots can absorb it
	read     bool // the damage is final
	open     bool // the wound may still be changed
	wound    int  // the row that is named, or noRow
	landed   int  // the row that was marked, or noRow
	changer  string
	absorbed bool
}

const noRow = -1

// NewHit starts the hit or the miss that an attack's roll has come to. It is valid
// until the command ends. cause names the weapon or the power. The damage starts with
// these parts, which are listed even if they are 0, and [Hit.Add] adds more.
func (e Engine) NewHit(attack *Roll, cause string, margin int, damage ...Part) *Hit {
	h := e.newHit(attack.Actor, attack.Target, cause)
	h.Attack, h.Margin, h.Weapon, e.clock.sceneEnded = attack, margin, attack.Weapon, false
	for _, p := range damage {
		h.add(p.Name, p.Amount)
	}
	return h
}

func (e Engine) newHit(attacker, target *Combatant, cause string) *Hit {
	h := e.hits.take()
	parts := h.parts[:0]
	*h = Hit{}
	h.Attacker, h.Target, h.Cause = attacker, target, cause
	h.explain, h.parts, h.wound, h.landed = e.explaining, parts, noRow, noRow
	return h
}

// Add adds to the damage, under a name, unless the amount is 0. On a miss, or
// once the damage has been read against the track, it fails the command.
func (h *Hit) Add(name string, amount int) {
	switch {
	case amount == 0:
	case h.read:
		h.Target.fight.fail(errDamageClosed)
	default:
		h.addChecked(h.Target.fight, name, amount)
	}
}

var errDamageClosed = errors.New("damage can be added only in a hit or damage hook; a wounding hook can set or cancel the wound")

// Amount returns the damage: what the bands of the track are read with.
func (h *Hit) Amount() int { return h.total }

// Round returns the number of the round, from 1.
func (h *Hit) Round() int { return h.Target.fight.Round() }

// Wound returns the row that the damage names, before armor slots and roll-up,
// or "" if there is none or it is not yet known.
func (h *Hit) Wound() string { return h.Target.state.wounds.Track().Row(h.wound).Name }

// Landed returns the row where the wound ended up, or "" if none was marked.
func (h *Hit) Landed() string { return h.Target.state.wounds.Track().Row(h.landed).Name }

// Absorbed reports whether an armor slot took the wound.
func (h *Hit) Absorbed() bool { return h.absorbed }

var errWoundClosed = errors.New("a wound can be changed only just before it is marked, in a wounding hook")

// SetWound makes the hit name another row of the target's track.
func (h *Hit) SetWound(name string) error {
	row, err := h.Target.state.wounds.Track().Find(name)
	if err != nil {
		return err
	}
	return h.rename(row)
}

// Cancel makes the hit leave no wound.
func (h *Hit) Cancel() error { return h.rename(noRow) }

func (h *Hit) rename(row int) error {
	if !h.open {
		return errWoundClosed
	}
	if row != h.wound {
		h.wound, h.changer = row, h.Target.fight.hook.rule
	}
	return nil
}

// AfterAttack lets the house rules act on a hit or a miss.
func (e Engine) AfterAttack(h *Hit, hit bool) {
	if list := e.attackHooks(h, hit); len(list) > 0 {
		fire(e.Fight, list, h.Attacker, h)
	}
}

// attackHooks returns the hooks of a hit, or those of a miss, to which no damage can be added.
func (e Engine) attackHooks(h *Hit, hit bool) []plainHook[*Hit] {
	if h.read = !hit; hit {
		return e.hooks.hit
	}
	return e.hooks.miss
}

// Deal lets the house rules change h's damage, reports it, and marks it on the
// target's track. If armored is set, the armor's extra slots can take the wound. more
// is damage that was not known for [Engine.NewHit].
func (e Engine) Deal(h *Hit, armored bool, more ...Part) {
	h.armored = armored
	for _, p := range more {
		h.add(p.Name, p.Amount)
	}
	for _, hook := range e.hooks.damage {
		e.changeDamage(hook, h)
	}
	e.harm(h)
}

func (e Engine) changeDamage(hook valueHook[*Hit, int], h *Hit) {
	if outer, ok := e.enter(hook.rule, h.Attacker); ok {
		amount, err := hook.call(h)
		if err == nil && amount != h.total {
			if err = checkNumber("the damage", amount); err == nil {
				h.add(hook.rule, amount-h.total)
			}
		}
		e.leave(outer, err)
	}
}

func (e Engine) harm(h *Hit) {
	c := h.Target
	h.read = true
	t := c.state.wounds.Track()
	if row, ok := t.Band(h.total); ok || c.profile.grazes && h.Attacker != nil {
		h.wound = row
	}
	if e.Listening() {
		e.Emit(Damaged{
			Attacker: h.Attacker.Name(), Target: c.Name(), Cause: h.Cause,
			Parts: copyOf(h.parts), Amount: h.total, Wound: h.Wound(),
		})
	}
	if h.wound != noRow {
		e.wound(h)
	} else if c.profile.takeDamage != nil {
		c.profile.takeDamage(h)
	}
	if u := e.clock.cursor; u != nil && u.saw != nil {
		u.saw(h)
	}
}

package rules

import (
	"errors"
	"slices"
	"sort"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/track"
)

// Targets says how the built-in tactics choose among the foes that a combatant might attack.
//
// Of two combatants, the more wounded has more marks in the heaviest row in which they
// differ. For a unit, a marked stress slot counts as a wound of the first row, and a
// consequence as one of the third.
type Targets uint8

// The ways to choose a foe.
const (
	// TargetsSpread has the kth standing member of a side take standing foe k, modulo
	// their number, both counted in the encounter's order.
	TargetsSpread    Targets = iota
	TargetsWeakest           // the most wounded, and among equals as TargetsSpread
	TargetsStrongest         // the least wounded, likewise
	TargetsRandom            // by the fight's dice, once a round or turn
)

var targetChoices = names.Words[Targets]{Kind: "choice of targets", List: []string{"spread", "weakest", "strongest", "random"}}

// String returns "spread", "weakest", "strongest" or "random".
func (t Targets) String() string { return targetChoices.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Targets) MarshalText() ([]byte, error) { return targetChoices.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Targets) UnmarshalText(text []byte) error { return targetChoices.Unmarshal(t, text) }

// Opponent returns whom the built-in tactics would have c attack, by its [Targets], or nil
// if no foe stands. It rolls no dice: under [TargetsRandom] it is the foe that the tactics
// have drawn for the round or turn that they are playing, and otherwise as for [TargetsSpread].
// On a field they choose among the foes that c can attack now, or else among the nearest.
func (c *Combatant) Opponent() *Combatant {
	switch c.profile.targets {
	case TargetsWeakest, TargetsStrongest:
		return c.pickFoe(c.foesToChoose())
	case TargetsRandom:
		if foe := c.drawnFoe(); foe != nil {
			return foe
		}
	default:
	}
	if !c.fight.field {
		return c.spreadFoe()
	}
	foes := c.foesWithinOrNearest(c.Reach() + c.fight.freeStep)
	switch n := foes.count(); n {
	case 0:
		return nil
	case 1:
		return c.fight.combatants[foes.nth(0)]
	default:
		return c.fight.combatants[foes.nth(c.place()%n)]
	}
}

// foesToChoose returns the foes among whom the tactics choose for c.
func (c *Combatant) foesToChoose() (foes []*Combatant) {
	if !c.fight.field {
		return c.Foes()
	}
	for i := range c.foesWithinOrNearest(c.Reach() + c.fight.freeStep).all {
		foes = append(foes, c.fight.combatants[i])
	}
	return foes
}

// place returns how many of c's side stand before it.
func (c *Combatant) place() int {
	return rank(c.fight.roster.sides[c.state.side].standing, int32(c.index))
}

func (c *Combatant) spreadFoe() *Combatant {
	f := c.fight
	r := &f.roster
	friends := r.sides[c.state.side].standing
	foes := len(r.standing) - len(friends)
	if foes == 0 {
		return nil
	}
	k := 0
	if foes > 1 {
		k = c.place() % foes
	}
	if len(r.sides) == 2 {
		return f.combatants[r.sides[1-c.state.side].standing[k]]
	}
	// Friend j has rank-j foes before it. Skip the friends that precede foe k.
	skipped := sort.Search(len(friends), func(j int) bool { return rank(r.standing, friends[j])-j > k })
	return f.combatants[r.standing[k+skipped]]
}

// drawnFoe returns the one whom the dice have picked for c, if that is still a standing foe.
func (c *Combatant) drawnFoe() *Combatant {
	if n := c.state.drawn; n > 0 {
		if foe := c.fight.combatants[n-1]; foe.Standing() && foe.state.side != c.state.side {
			return foe
		}
	}
	return nil
}

// forgetDraws ends a command: no draw of a foe outlasts one.
func (f *Fight) forgetDraws() {
	for _, c := range f.drew {
		c.edit().drawn = 0
	}
	f.drew = f.drew[:0]
}

// marks returns how many wounds c has in each row, from the heaviest.
func (c *Combatant) marks() (marks [track.MaxRows]int32) {
	const first, third = track.MaxRows - 1, track.MaxRows - 3
	for row := range c.state.wounds.Track().Len() {
		marks[first-row] = int32(c.state.wounds.Marked(row))
	}
	if c.profile.consequences != nil {
		marks[first] += int32(len(c.state.stress.Marked()))
		marks[third] += int32(c.profile.consequences(c))
	}
	return marks
}

func mostWoundedFirst(a, b *Combatant) int {
	x, y := a.marks(), b.marks()
	return slices.Compare(y[:], x[:])
}

// pickFoe returns the one of some foes that c prefers, or nil if there are none. Under
// TargetsSpread, and for a hook that may not roll, that is the first.
func (c *Combatant) pickFoe(foes []*Combatant) *Combatant {
	f, targets := c.fight, c.profile.targets
	switch {
	case len(foes) == 0:
		return nil
	case targets == TargetsWeakest || targets == TargetsStrongest:
		f.chargeSteps(len(foes))
		best := slices.MinFunc(foes, mostWoundedFirst)
		if targets == TargetsStrongest {
			best = slices.MaxFunc(foes, mostWoundedFirst)
		}
		equals := slices.DeleteFunc(slices.Clone(foes), func(foe *Combatant) bool { return mostWoundedFirst(foe, best) != 0 })
		return equals[c.place()%len(equals)]
	case targets == TargetsRandom && len(foes) > 1 && f.mayDraw():
		i := 0
		Engine{f}.Hook("a random target", c, func() error { // so that real dice are asked of c's player
			i = f.roller.Die(len(foes)) - 1
			return nil
		})
		return foes[i]
	}
	return foes[0]
}

func (f *Fight) mayDraw() bool { return f.running && !f.previewing && !f.readOnly }

// DrawsFoe reports whether the dice will choose c's Opponent.
func (internals) DrawsFoe(c *Combatant) bool {
	return c.profile.targets == TargetsRandom && len(c.foesToChoose()) > 1
}

// DrawFoe returns c's Opponent. If c's targets are random and none is drawn, it draws one first.
func (e internals) DrawFoe(c *Combatant) *Combatant {
	if c.profile.targets == TargetsRandom && c.drawnFoe() == nil {
		c.keepDraw(c.pickFoe(c.foesToChoose()))
	}
	return c.Opponent()
}

func (c *Combatant) keepDraw(foe *Combatant) {
	if f := c.fight; foe != nil && c.profile.targets == TargetsRandom && f.mayDraw() {
		c.edit().drawn, f.drew = int32(foe.index)+1, append(f.drew, c)
	}
}

// foesByDistance returns c's foes from the nearest, and among equals in the encounter's order.
func (c *Combatant) foesByDistance() []*Combatant {
	foes := c.Foes()
	if c.fight.field {
		slices.SortStableFunc(foes, func(a, b *Combatant) int { return c.DistanceTo(a) - c.DistanceTo(b) })
	}
	return foes
}

// ChooseFoe returns the foe that c prefers of those that fit, or nil if none does. On a field it
// chooses among those that c can attack now, or else among the nearest.
func (e internals) ChooseFoe(c *Combatant, fits func(foe *Combatant) bool) *Combatant {
	opponent := e.DrawFoe(c)
	if opponent == nil || fits(opponent) {
		return opponent
	}
	var others []*Combatant
	for _, foe := range c.foesByDistance() {
		if len(others) > 0 && c.DistanceTo(foe) > max(c.DistanceTo(others[0]), c.Reach()+e.freeStep) {
			break
		}
		if foe != opponent && fits(foe) {
			if others = append(others, foe); c.profile.targets == TargetsSpread {
				break
			}
		}
	}
	foe := c.pickFoe(others)
	c.keepDraw(foe)
	return foe
}

// Uses returns the powers that the built-in tactics use for c, from the most wanted. The
// slice is the engine's own.
func (e internals) Uses(c *Combatant) []*Power { return c.profile.uses }

// ChoosePower returns the use of the first of c's Uses that it can pay for and that has a fit
// target, on as many as it reaches. legal says whether the system and the house allow a use.
func (e internals) ChoosePower(c *Combatant, legal func(Action) bool) (use Action, ok bool) {
	for _, p := range c.profile.uses {
		if slices.ContainsFunc(p.cost, func(cost Part) bool { return c.Resource(cost.Name) < cost.Amount }) {
			continue
		}
		fits := func(t *Combatant) bool { return legal(Action{Power: p.Name, Target: t.Name()}) }
		aim := e.foesFor
		if p.Delivery == Ally {
			aim = e.alliesFor
		}
		targets := aim(c, p, fits)
		if len(targets) == 0 {
			continue
		}
		use = Action{Power: p.Name, Target: targets[0].Name()}
		for _, t := range targets[1:] {
			use.Also = append(use.Also, t.Name())
		}
		for len(use.Also) > 0 && !legal(use) { // the house allows each, but not so many
			use.Also = use.Also[:len(use.Also)-1]
		}
		return use, true
	}
	return Action{}, false
}

// mostTargets returns how many one use of p can reach.
func (p *Power) mostTargets() int {
	if p.Delivery == Area && p.Targets == 0 {
		return MaxCombatants
	}
	return max(p.Targets, 1)
}

// foesFor returns those whom c would attack with p. It aims no burst that would catch an ally.
func (e internals) foesFor(c *Combatant, p *Power, fits func(*Combatant) bool) []*Combatant {
	bursts := p.Radius > 0 && e.field
	first := e.ChooseFoe(c, func(foe *Combatant) bool {
		return fits(foe) && (!bursts || !slices.ContainsFunc(foe.Near(p.Radius), c.isAlly))
	})
	if first == nil {
		return nil
	}
	targets, most := []*Combatant{first}, p.mostTargets()
	if most == 1 || bursts {
		return targets
	}
	others := slices.DeleteFunc(c.foesByDistance(), func(foe *Combatant) bool { return foe == first || !fits(foe) })
	if len(others) < most {
		return append(targets, others...)
	}
	for len(targets) < most {
		next := c.pickFoe(others)
		targets, others = append(targets, next), slices.DeleteFunc(others, func(foe *Combatant) bool { return foe == next })
	}
	return targets
}

// alliesFor returns those of c's side on whom it would use p: of those who need it, the most
// wounded, and among equals c before the rest.
func (e internals) alliesFor(c *Combatant, p *Power, fits func(*Combatant) bool) (targets []*Combatant) {
	side := []*Combatant{c}
	for _, ally := range e.combatants {
		if ally != c && ally.state.side == c.state.side && ally.Present() {
			side = append(side, ally)
		}
	}
	slices.SortStableFunc(side, mostWoundedFirst)
	for _, ally := range side {
		if len(targets) < p.mostTargets() && fits(ally) && e.helps(p, c, ally) {
			targets = append(targets, ally)
		}
	}
	return targets
}

// trialMargin is the margin with which helps tries a power that is rolled for.
const trialMargin = 4

// helps tries a power's effect on an ally in a preview, and reports whether it changes the
// ally or brings someone in. To renew an effect is no change. Only the effect can say whom a
// power is for, so one that has none is for anyone.
func (f *Fight) helps(p *Power, c, ally *Combatant) (changed bool) {
	if p.Effect == nil || f.tryingPower { // which an effect that asks what is declared comes to
		return p.Effect == nil
	}
	var before state
	before.copyFrom(&ally.state)
	use, present := &Use{Power: p, Actor: c, Target: ally}, len(f.combatants)
	if p.Skill != "" {
		use.Margin = trialMargin
	}
	f.tryingPower = true
	defer func() { f.tryingPower = false }()
	f.preview(func() {
		Engine{f}.Hook(p.Name, c, func() error {
			err := p.Effect(use)
			if errors.Is(err, ErrIllegal) || errors.Is(err, errNoTrack) { // there is no such wound to heal
				return nil
			}
			if slices.EqualFunc(before.effects, ally.state.effects, sameButForTime) {
				before.effects = ally.state.effects
			}
			changed = len(f.combatants) > present || !before.equal(&ally.state)
			return err
		})
	})
	return changed
}

func sameButForTime(a, b activeEffect) bool {
	a.Rounds = b.Rounds
	return a.Effect == b.Effect
}

package main

import (
	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Fudge's ladder.
const (
	terrible = iota - 3
	poor
	mediocre
	fair
	good
	great
	superb
)

// woundTrack is read with the damage. Only the worst penalty counts.
var woundTrack = track.Must(
	track.Row{Name: "Scratch", From: 1, Slots: 3},
	track.Row{Name: "Hurt", From: 3, Slots: 1, Penalty: -1},
	track.Row{Name: "Very hurt", From: 5, Slots: 1, Penalty: -2},
	track.Row{Name: "Incapacitated", From: 7, Slots: 1, Out: true},
	track.Row{Name: "Near death", From: 9, Slots: 1, Out: true},
).WorstOnly()

// A fighter is a Fudge character. It never changes in a fight, so clones share it.
type fighter struct {
	name, side, weapon string
	skill              int // with the weapon
	offense            int // the offensive damage factor: the weapon, Strength and Scale
	defense            int // the defensive one: armor, Damage Capacity and Scale
}

// CloneFor implements [rules.Role].
func (f *fighter) CloneFor(*rules.Combatant) rules.Role { return f }

func fighterOf(c *rules.Combatant) *fighter { return rules.StateOf(c).Role().(*fighter) }

// fudge plays Fudge's simultaneous combat rounds. All its state is in the engine.
type fudge struct{ rules.Engine }

// CloneFor implements [rules.System].
func (fudge) CloneFor(e rules.Engine) rules.System { return &fudge{e} }

// newFight returns a fight before its first round.
func newFight(roller *dice.Roller, house []rules.Rule, fighters ...fighter) (f *fudge, err error) {
	f = new(fudge)
	if f.Engine, err = rules.NewEngine(f, roller, rules.Setup{Name: "fudge", Rules: house}); err != nil {
		return nil, err
	}
	return f, f.Command(func() error {
		for _, each := range fighters {
			profile := rules.Profile{Name: each.name, Side: each.side, Weapons: []string{each.weapon}, Track: woundTrack}
			if _, err := f.Join(profile, func(*rules.Combatant) rules.Role { return &each }); err != nil {
				return err
			}
		}
		return nil
	})
}

// Step implements [rules.System]. Each who stands fights its opponent, and two who
// fight each other make one opposed roll between them.
func (f fudge) Step() error {
	return f.Command(func() error {
		if f.Over() {
			return rules.ErrOver
		}
		f.BeginRound()
		foes := map[*rules.Combatant]*rules.Combatant{} // as the round begins, whoever falls in it
		for _, c := range f.All() {
			if c.Standing() {
				foes[c] = c.Opponent()
			}
		}
		for _, c := range f.All() {
			foe := foes[c]
			if mutual := foes[foe] == c; foe != nil && (!mutual || c.Index() < foe.Index()) {
				f.oppose(c, foe, mutual)
			}
		}
		f.EndRound()
		return nil
	})
}

// oppose makes an opposed roll. A foe who is fighting someone else only defends.
func (f fudge) oppose(c, foe *rules.Combatant, mutual bool) {
	attack := f.roll(rules.Attack, c, foe)
	if !mutual {
		f.strike(attack, f.roll(rules.Defense, foe, c))
		return
	}
	answer := f.roll(rules.Attack, foe, c)
	f.strike(attack, answer)
	f.strike(answer, attack)
}

func (f fudge) roll(kind rules.Kind, c, foe *rules.Combatant) *rules.Roll {
	r := f.NewRoll(kind, c, foe, true, rules.Part{Name: "skill", Amount: fighterOf(c).skill})
	r.Weapon = c.WeaponName()
	f.Throw(r)
	return r
}

// strike decides one side of an opposed roll. It hits if it wins and is at least Poor,
// for the relative degree plus the one damage factor less the other.
func (f fudge) strike(attack, defense *rules.Roll) {
	degree := attack.Total() - defense.Total()
	hit := degree > 0 && attack.Total() >= poor
	f.Emit(rules.Attacked{
		Attacker: attack.Actor.Name(), Target: attack.Target.Name(), With: attack.Weapon,
		Total: attack.Total(), DefenseTotal: defense.Total(), Margin: degree, Hit: hit,
	})
	h := f.NewHit(attack, attack.Weapon, degree, rules.Part{Name: "relative degree", Amount: degree})
	h.Add("offense", fighterOf(h.Attacker).offense)
	h.Add("defense", -fighterOf(h.Target).defense)
	if f.AfterAttack(h, hit); hit {
		f.Deal(h, false)
	}
}

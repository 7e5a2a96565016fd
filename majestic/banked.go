package majestic

import (
	"fmt"

	"github.com/frayrpg/fray/rules"
)

// What maneuvers cost in advantage.
const (
	plainCost    = 1
	criticalCost = 3
)

// wantedOverThreshold is the least damage over the threshold, before the dice,
// for which the tactics strike: enough to hurt.
const wantedOverThreshold = 3

func advantageMark(foe *Combatant, n int) rules.Effect {
	x := counted(Advantage, n)
	x.Foe = foe.Name()
	return x
}

// AdvantageOver returns the advantage that c holds over foe under [ManeuversBanked], or
// less than 0 if foe holds it.
func (c *Combatant) AdvantageOver(foe *Combatant) int {
	if foe == nil {
		return 0
	}
	own, _ := c.state().MatchEffect(advantageMark(foe, 0))
	theirs, _ := foe.state().MatchEffect(advantageMark(c, 0))
	return own.Amount - theirs.Amount
}

// shiftAdvantage moves the pair's advantage c's way.
func (c *Combatant) shiftAdvantage(foe *Combatant, by int, why string) {
	e, before := c.engine(), c.AdvantageOver(foe)
	now := max(-rules.MaxNumber, min(before+by, rules.MaxNumber))
	if now == before {
		return
	}
	c.state().DropEffect(advantageMark(foe, 0))
	foe.state().DropEffect(advantageMark(c, 0))
	if now > 0 {
		c.state().SetEffect(advantageMark(foe, now))
	} else if now < 0 {
		foe.state().SetEffect(advantageMark(c, -now))
	}
	if e.Listening() {
		e.Emit(AdvantageShifted{Who: c.Name(), Foe: foe.Name(), By: now - before, Now: now, Why: why})
	}
}

func (f *Fight) earnByAdvantage(s *strike) {
	switch a, d := s.attacker, s.defender; {
	case s.hit && f.banks(s):
		s.banked = true
		a.shiftAdvantage(d, s.margin, "banked")
	case s.hit:
		f.spend(s.open(true))
	case s.margin <= 0 && s.defense != NoDefense:
		switch f.defenderMargin {
		case MarginSwing:
			d.shiftAdvantage(a, -s.margin, "defended")
		case MarginErode:
			d.shiftAdvantage(a, min(-s.margin, max(0, a.AdvantageOver(d))), "defended")
		default:
		}
		f.spend(s.open(false))
	}
}

// banks has an attacker who has won choose between banking and striking. The
// tactics bank until the strike would hurt, but let nobody flee.
func (f *Fight) banks(s *strike) bool {
	e := f.engine
	held := max(0, s.attacker.AdvantageOver(s.defender))
	bank := (s.power == nil || !s.power.Harmless) && !s.defender.is(Fleeing) &&
		e.Preview(s.damageRoll())+held < e.Preview(s.defender.thresholdRoll(s))+wantedOverThreshold
	if !e.Asks() {
		return bank
	}
	q := s.open(true).question(TopicBank, fmt.Sprintf("%s wins by %d, and holds %d advantage over %s. Bank or strike?",
		s.attacker.Name(), s.margin, held, s.defender.Name()))
	q.Choices = []rules.Choice{{ID: "strike", Text: "strike"}, {ID: "bank", Text: fmt.Sprintf("bank %d and deal nothing", s.margin)}}
	if q.Default = "strike"; bank {
		q.Default = "bank"
	}
	return q.Choices[e.Ask(q)].ID == "bank"
}

// The answers to [TopicManeuver] that are not maneuvers.
const (
	passAnswer      = "pass"
	oneDegreeAnswer = "degree"
	allInAnswer     = "all"
)

// spend lets the winner buy with the advantage that it holds. The tactics put
// it all into a strike's degree of success, and as defenders keep it.
func (f *Fight) spend(o *Opening) {
	for !f.engine.Failed() {
		held := o.Actor.AdvantageOver(o.Foe)
		if held <= 0 {
			return
		}
		answer := passAnswer
		if o.Attacking {
			answer = allInAnswer
		}
		if o.Critical = held >= criticalCost; f.engine.Asks() {
			answer = f.askPurchase(o, held, answer)
		}
		switch answer {
		case passAnswer:
			return
		case oneDegreeAnswer:
			o.buyDegrees(1)
		case allInAnswer:
			o.buyDegrees(held)
		default:
			m := f.maneuver(answer)
			f.takeManeuver(m, o, m.cost())
		}
	}
}

func (o *Opening) buyDegrees(n int) {
	o.strike.bought += n
	o.Actor.shiftAdvantage(o.Foe, -n, "struck")
}

func (m *Maneuver) cost() int {
	if m.Critical {
		return criticalCost
	}
	return plainCost
}

func (f *Fight) askPurchase(o *Opening, held int, fallback string) string {
	q := o.question(TopicManeuver, fmt.Sprintf("%s holds %d advantage over %s. Spend it?", o.Actor.Name(), held, o.Foe.Name()))
	q.Default, q.Choices = fallback, []rules.Choice{{ID: passAnswer, Text: "keep the rest"}}
	if o.Attacking {
		q.Choices = append(q.Choices, rules.Choice{ID: allInAnswer, Text: fmt.Sprintf("all of it, for %+d degree of success", held)})
		if held > 1 {
			q.Choices = append(q.Choices, rules.Choice{ID: oneDegreeAnswer, Text: "+1 degree of success (costs 1)"})
		}
	}
	f.offerManeuvers(&q, o)
	return q.Choices[f.engine.Ask(q)].ID
}

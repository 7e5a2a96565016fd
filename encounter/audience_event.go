package encounter

import (
	"reflect"
	"slices"
	"strings"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// event returns an event as a may know it, or nil. A kind that is not listed here is the GM's alone.
func (a *audience) event(event rules.Event) rules.Event {
	switch event.(type) {
	case rules.RoundStarted, rules.TurnStarted, rules.SceneEnded, rules.StatusChanged, rules.Note, rules.Healed,
		rules.Treated, rules.WoundsSet, rules.PlaceChanged, fate.Moved, fate.Rested,
		majestic.Earned, majestic.Maneuvered, majestic.Resisted, majestic.AdvantageShifted, majestic.Resumed,
		mass.MoraleTested, mass.Clashed, mass.Stressed, mass.StressCleared, Retracted:
	case Acknowledged, Answered, Undone, Redone:
		event = a.tableEvent(event)
	case rules.Rolled, rules.Invoked, rules.Tested, rules.Attacked, rules.Damaged, rules.Wounded, rules.DiceRolled, majestic.Ordered:
		event = a.rollEvent(event)
	case fate.Declared, majestic.Acted, mass.Acted, rules.PowerUsed, rules.HouseActionTaken, rules.Lapsed, rules.Chose:
		event = a.actionEvent(event)
	default:
		event = a.stateEvent(event)
	}
	if event == nil {
		return nil
	}
	return reworded(a, event)
}

// unlessSecret returns an event, or nil if it is about a combatant who is hidden from a.
func (a *audience) unlessSecret(who string, event rules.Event) rules.Event {
	return either(a.keepsSecrets(who), nil, event)
}

func (a *audience) tableEvent(event rules.Event) rules.Event {
	switch e := event.(type) {
	case Acknowledged:
		switch {
		case strings.HasPrefix(e.Text, warningPrefix):
		case slices.Contains([]string{"advance", "cancel", "assign", "set_dice", "withdraw"}, e.Command),
			e.Command == "always" && a.plays(e.Who), e.Command == "declare" && a.hearsOrders(e.Who):
			return e
		case e.Command == "declare":
			e.Text = e.Who + " has declared"
			return e
		}
	case Answered:
		return either[rules.Event](a.plays(e.Who), e, nil)
	case Undone:
		return Undone{Command: e.Command, Text: e.Command}
	case Redone:
		return Redone{Command: e.Command, Text: e.Command}
	}
	return nil
}

// roll leaves of a hidden combatant's roll only the total, since the dice would tell the rest.
func (a *audience) roll(r rules.Result) rules.Result {
	if a.keepsSecrets(r.Who) {
		return rules.Result{
			Who: r.Who, Kind: r.Kind, Target: r.Target, Weapon: r.Weapon, Ranged: r.Ranged, Defense: r.Defense,
			Total: r.Total, Withheld: true,
		}
	}
	if r.Kind == rules.Defense || r.Kind == rules.Threshold {
		r.Power = a.power(r.Target, r.Power)
	}
	return r
}

// power returns the name of a cause, unless it is a power of a combatant who is hidden from a.
func (a *audience) power(owner, cause string) string {
	return either(a.keepsSecrets(owner) && slices.Contains(a.cast[owner].powers, cause), somePower, cause)
}

func (a *audience) rollEvent(event rules.Event) rules.Event {
	switch e := event.(type) {
	case rules.Rolled:
		return rules.Rolled{Result: a.roll(e.Result)}
	case rules.Invoked:
		if e.Roll = a.roll(e.Roll); e.Roll.Withheld {
			return rules.Invoked{Who: e.Who, Roll: e.Roll}
		}
		return e
	case rules.Tested:
		e.Skill = either(a.keepsSecrets(e.Who), "", e.Skill)
		return e
	case rules.Attacked:
		if e.With = a.power(e.Attacker, e.With); e.With == somePower {
			e.Needed = nil // the power's difficulty
		}
		return e
	case rules.Damaged:
		if e.Cause = a.power(e.Attacker, e.Cause); a.keepsSecrets(e.Attacker) || a.keepsSecrets(e.Target) {
			e.Parts = nil
		}
		return e
	case rules.Wounded:
		e.Cause, e.ChangedBy = a.power(e.Attacker, e.Cause), either(a.keepsSecrets(e.Who) && e.ChangedBy != "", "a rule", e.ChangedBy)
		return e
	case rules.DiceRolled:
		return a.unlessSecret(e.Who, e)
	case majestic.Ordered:
		if slices.ContainsFunc(e.Order, func(p rules.Part) bool { return a.keepsSecrets(p.Name) }) {
			return majestic.Ordered{Order: mapped(e.Order, func(p rules.Part) rules.Part { return rules.Part{Name: p.Name} }), Withheld: true}
		}
		return e
	}
	return nil
}

func (a *audience) actionEvent(event rules.Event) rules.Event {
	switch e := event.(type) {
	case fate.Declared:
		if a.keepsSecrets(e.Who) {
			e.Actions = mapped(e.Actions, outwardAction)
		}
		return e
	case majestic.Acted:
		e.Action = either(a.keepsSecrets(e.Who), outwardAction(e.Action), e.Action)
		return e
	case mass.Acted:
		e.Action = either(a.keepsSecrets(e.Who), outwardAction(e.Action), e.Action)
		return e
	case rules.PowerUsed:
		return either(a.keepsSecrets(e.Who), rules.PowerUsed{Who: e.Who, Power: somePower, Delivery: e.Delivery}, e)
	case rules.HouseActionTaken:
		return either(a.keepsSecrets(e.Who), rules.HouseActionTaken{Who: e.Who, Action: e.Action, Target: e.Target}, e)
	case rules.Lapsed:
		return a.unlessSecret(e.Who, e)
	case rules.Chose:
		return either(a.plays(e.Who), event, nil)
	}
	return nil
}

// outwardAction returns what an onlooker sees of any system's action.
func outwardAction[A any](action A) (seen A) {
	from, to := reflect.ValueOf(action), reflect.ValueOf(&seen).Elem()
	for _, name := range strings.Fields("Verb Name Target Also Weapon Difficulty Unseen To Toward AwayFrom") {
		if field := to.FieldByName(name); field.IsValid() {
			field.Set(from.FieldByName(name))
		}
	}
	return seen
}

func (a *audience) stateEvent(event rules.Event) rules.Event {
	switch e := event.(type) {
	case rules.Started:
		e.Combatants = mapped(e.Combatants, a.summary)
		return e
	case rules.Ended:
		e.Combatants = mapped(e.Combatants, a.summary)
		return e
	case rules.Joined:
		return rules.Joined{Combatant: a.summary(e.Combatant)}
	case rules.EffectChanged:
		return either(a.isCondition(e.Effect), event, a.unlessSecret(e.Who, e))
	case rules.Changed:
		outward := slices.Contains([]string{"weapon", "side", "situation"}, e.What) || e.What == "aspect" && !e.Removed
		return either(outward, event, a.unlessSecret(e.Who, e))
	case rules.Compelled:
		return a.unlessSecret(e.Who, e)
	case mass.ConsequenceTaken:
		return either(a.keepsSecrets(e.Who), mass.ConsequenceTaken{Who: e.Who, Trait: e.Trait, Cause: e.Cause, Held: e.Held, Withheld: true}, e)
	case mass.ConsequenceRemoved:
		return either(a.keepsSecrets(e.Who), mass.ConsequenceRemoved{Who: e.Who, Trait: e.Trait, Held: e.Held, Withheld: true}, e)
	}
	return nil
}

package bridge

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/prose"
	"github.com/frayrpg/fray/rules"
)

// A system is an [encounter.System], with keys for JSON.
type system struct {
	Verbs      []rules.Verb        `json:"verbs"`
	Commands   []string            `json:"commands"`
	Skills     []string            `json:"skills,omitempty"`
	Conditions []string            `json:"conditions,omitempty"`
	Answers    map[string][]string `json:"answers"`
	// Ladder is left out if a difficulty is a bare number.
	Ladder rules.Ladder `json:"rungs,omitzero"`
}

func systemOf(t *encounter.Table) system {
	s := t.System()
	if !s.RatedDifficulty {
		s.Ladder = rules.Ladder{}
	}
	return system{s.Verbs, s.Commands, s.Skills, s.Conditions, s.Answers, s.Ladder}
}

// A card has the words for what the view holds of one combatant.
type card struct {
	Effects  []string `json:"effects,omitempty"` // in the view's order
	Declared string   `json:"declared,omitempty"`
	// Plan is what the tactics mean it to do.
	Plan string `json:"plan,omitempty"`
	// Healing is how far rest has brought a wound, once there has been some.
	Healing string `json:"healing,omitempty"`
}

func cardsOf(t *encounter.Table, view encounter.View) []card {
	rungs, plans := t.System().Ladder, t.Plans()
	phrase := func(actions []encounter.Action) string {
		var phrases []string
		for _, a := range actions {
			phrases = append(phrases, a.Phrase(rungs))
		}
		return strings.Join(phrases, ", ")
	}
	cards := make([]card, len(view.Combatants))
	for i, c := range view.Combatants {
		cards[i] = card{Declared: phrase(c.Declared), Plan: phrase(plans[c.Name])}
		if c.Healing != nil && c.Healing.Rested > 0 {
			cards[i].Healing = c.Healing.String()
		}
		for _, x := range c.Effects {
			cards[i].Effects = append(cards[i].Effects, prose.Effect(view.System, x))
		}
	}
	return cards
}

// orders are what one combatant may do now.
type orders struct {
	Who   string  `json:"who"`
	Legal []offer `json:"legal,omitempty"`
}

type offer struct {
	Action encounter.Action `json:"action"`
	Text   string           `json:"text"`
	// Free means that it goes with another action.
	Free bool `json:"free,omitempty"`
	// Several means that its power may have further targets.
	Several bool `json:"several,omitempty"`
}

func (s *Session) orders(r struct{ Who string }) (*orders, error) {
	if s.table == nil {
		return nil, errNoFight
	}
	legal, err := s.table.Legal(r.Who)
	if err != nil {
		return nil, err
	}
	var several []string
	if slices.ContainsFunc(legal, func(a encounter.Action) bool { return a.Power != "" }) {
		if several, err = s.powersForSeveral(r.Who); err != nil {
			return nil, err
		}
	}
	o, offered := &orders{Who: r.Who}, s.table.System()
	for _, action := range legal {
		free := slices.ContainsFunc(offered.Verbs, func(v rules.Verb) bool { return v.Free && v.Word == action.Verb })
		o.Legal = append(o.Legal, offer{action, action.Phrase(offered.Ladder), free, slices.Contains(several, action.Power)})
	}
	return o, nil
}

// powersForSeveral returns those of who's powers that are worth asking further targets for.
// How many they may have is for the table to say.
func (s *Session) powersForSeveral(who string) ([]string, error) {
	fight, err := s.table.Branch(0, nil)
	if err != nil {
		return nil, err
	}
	c, err := fight.Combatant(who)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(c.Powers(), func(name string) bool {
		p, err := c.Power(name)
		return err != nil || p.Targets == 1 || p.Targets == 0 && p.Delivery != rules.Area || p.Radius > 0 && fight.HasField()
	}), nil
}

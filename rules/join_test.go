package rules_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// admit reads someone from JSON into a fight of its own, and returns it with a
// function that writes it out for its next.
func admit(system, data string) (c *rules.Combatant, next func() any, err error) {
	switch system {
	case fate.System:
		var who fate.Character
		f, _ := fate.NewFight(dice.Real(), fate.Options{})
		return admitted(data, &who, f.Join, func(c *fate.Combatant) (*rules.Combatant, any) { return c.Combatant, c.Character() })
	case majestic.System:
		var who majestic.Character
		f, _ := majestic.NewFight(dice.Real(), majestic.Options{})
		return admitted(data, &who, f.Join, func(c *majestic.Combatant) (*rules.Combatant, any) { return c.Combatant, c.Character() })
	}
	f, _ := mass.NewFight(dice.Real(), mass.Options{}, nil)
	return admitted(data, &mass.Unit{Figures: 10}, f.Join, func(c *mass.Combatant) (*rules.Combatant, any) { return c.Combatant, c.Unit() })
}

func admitted[D, C any](data string, who *D, join func(D) (C, error), out func(C) (*rules.Combatant, any)) (*rules.Combatant, func() any, error) {
	decoder := json.NewDecoder(strings.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(who); err != nil {
		return nil, nil, err
	}
	joined, err := join(*who)
	if err != nil {
		return nil, nil, err
	}
	c, _ := out(joined)
	return c, func() any { _, next := out(joined); return next }, nil
}

func TestLastingEffectsAspectsAndFatePointsGoToTheNextFightAndVarsDoNot(t *testing.T) {
	curse := rules.Effect{Name: "Cursed", Amount: -1, Until: rules.UntilRemoved}
	for _, system := range systems {
		c, next, err := admit(system, `{"name": "Ann", "aspects": ["Proud"], "fate_points": 3, "vars": {"ward": 1},
			"effects": [{"name": "Blessed", "amount": 1, "rounds": 2}]}`)
		must(t, err)
		same(t, system+" at first", c.Effects(), []rules.Effect{{Name: "Blessed", Amount: 1, Until: rules.Rounds, Rounds: 2}})
		must(t, errors.Join(c.AddEffect(curse), c.Compel("Proud", true), c.PlaceAspect("Wet", nil), c.Vars().Set("ward", rules.Number(0))))

		c, _, err = admit(system, jsonOf(t, next()))
		must(t, err)
		same(t, system, []any{c.Effects(), c.Aspects(), c.FatePoints(), c.Vars().Get("ward")},
			[]any{[]rules.Effect{curse}, []rules.Aspect{{Name: "Proud"}}, 4, rules.Number(1)})
	}
}

func TestDamageToGearIsCarriedOnceAndNotAsAnEffect(t *testing.T) {
	c, next, err := admit(majestic.System, `{"name": "Ann", "weapons": [{"name": "axe", "damage": 2}], "armor": {"bonus": 3}}`)
	must(t, err)
	must(t, errors.Join(majestic.Of(c).Impose(majestic.Sundered, nil), majestic.Of(c).Impose(majestic.Dented, nil)))
	same(t, "Ann", jsonOf(t, next()), `{"name":"Ann","weapons":[{"name":"axe","damage":2,"dents":1}],"armor":{"name":"armor","bonus":2}}`)
}

func TestTheStandardTrackComesBackAsNil(t *testing.T) {
	for system, standard := range map[string]*track.Track{fate.System: fate.Track(), majestic.System: majestic.Track()} {
		_, next, err := admit(system, `{"name": "Ann", "track": `+jsonOf(t, standard)+`}`)
		must(t, err)
		same(t, system, jsonOf(t, next()), `{"name":"Ann"}`)
	}
}

func TestAStrictDecoderRefusesAMisspelledKeyAtAnyDepth(t *testing.T) {
	for _, system := range systems {
		for _, data := range []string{`{"title": "Ann"}`, `{"effects": [{"title": "Cursed"}]}`} {
			_, _, err := admit(system, data)
			refused(t, err, `"title"`)
		}
	}
	_, _, err := admit(fate.System, `{"track": {"rows": [{"name": "Cut", "slots": 1, "penalti": -1}]}}`)
	refused(t, err, `"penalti"`)
}

func TestAProgramMayEmbedACharacterInItsOwnJSON(t *testing.T) {
	var hero struct {
		fate.Character
		XP int
	}
	must(t, json.Unmarshal([]byte(`{"name": "Ann", "xp": 7}`), &hero))
	same(t, "the hero", []any{hero.Name, hero.XP}, []any{"Ann", 7})
}

func TestABadEffectKeepsItsBearerFromJoining(t *testing.T) {
	for _, system := range systems {
		_, _, err := admit(system, `{"name": "Ann", "effects": [{"name": "Blessed", "rounds": -1}]}`)
		refused(t, err, `Ann: the effect "Blessed" must last 1 to`)
	}
}

func TestANameGivenTwiceIsFoundInAListOfAnyLength(t *testing.T) {
	for _, n := range []int{0, 14, 15, rules.MaxEntries - 2} {
		c := fate.Character{Name: "Ann", Tags: []string{"Old Hand"}, Skills: fate.Skills{"Old Hand": 0}}
		for i := range n {
			c.Tags = append(c.Tags, fmt.Sprint("tag ", i))
			c.Skills[fmt.Sprint("skill ", i)] = 0
		}
		join := func() error { _, err := fate.NewFight(dice.Real(), fate.Options{}, c); return err }
		must(t, join())
		c.Tags = append(c.Tags, "old_hand")
		refused(t, join(), `the tag "old_hand" is given twice`)
		c.Skills["old_hand"] = 0
		refused(t, join(), `the skill "old_hand" is given twice, once as "Old Hand"`)
	}
}

func TestOneWhoJoinsAlreadyOutIsDownWithoutFalling(t *testing.T) {
	var log []string
	spy := rules.Rule{Name: "Spy", Fall: logged[*rules.Combatant](&log, "fall")}
	f, err := fate.NewFight(thenBlanks(), fate.Options{House: fate.House{Rules: []rules.Rule{spy}}}, fate.Character{Name: "Ann"}, fate.Character{Name: "Bob"})
	must(t, err)
	must(t, f.Step())
	cy, err := f.Join(fate.Character{Name: "Cy", Wounds: track.Record{Marked: map[string]int{fate.TakenOut: 1}}})
	must(t, err)
	same(t, "status and hooks", []any{cy.Status(), len(log)}, []any{rules.Down, 0})
	must(t, cy.HealWorst())
	same(t, "status once healed", cy.Status(), rules.Standing)
}

package encounter_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/internal/seeded"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// All that is secret has a marker, which is ZZ and what it marks. Pat plays Asha, and
// Sam plays Borin, on the other side. Shade is the GM's, and hidden.
var (
	marker  = regexp.MustCompile(`(?i)ZZ[a-z]+`)
	markers = strings.Fields(`ZZskill ZZmodifier ZZeffect ZZaspect ZZvar ZZvalue ZZresource ZZpower ZZboon ZZspare ZZmeta
		ZZerror ZZscene ZZplan ZZquestion ZZchoice ZZjoined`)
	// Sam may know what Borin declares and is asked.
	samKnows = []string{"ZZplan", "ZZquestion", "ZZchoice"}
)

const markedRules = `
rules.modifier("ZZmodifier", function(roll) return roll.actor.name == "Shade" and 1 or 0 end)
rules.on("round_start", "Plot", function(fight)
  for _, c in ipairs(fight.combatants) do
    if c.name == "Borin" and c.standing then c:ask("ZZquestion?", { "ZZchoice", "no" }) end
  end
end)
rules.on("round_end", "Jinx", function(fight) if fight.vars.jinx then error("ZZerror") end end)
rules.situation("mired", 2)
rules.power{ name = "ZZpower", cost = { ZZresource = 1 }, delivery = "aimed", skill = "ZZskill", bonus = 1,
  effects = { { name = "ZZpower", amount = -1, rounds = 2 } } }
rules.power{ name = "ZZboon", cost = { ZZresource = 1 }, delivery = "ally", skill = "ZZskill", difficulty = 1,
  effect = function(use) use.target:add_effect{ name = "ZZboon", amount = dice.roll("1d2").total, rounds = 2 } end }
`

const shade = `{name: Shade, side: blue, hidden: true, skills: {ZZskill: 2}, powers: [ZZpower, ZZboon], uses: [ZZpower],
  resources: {ZZresource: 3}, vars: {ZZvar: ZZvalue}, meta: {note: ZZmeta}, `

var lurker = encounter.Join{Entry: []byte(`{"name": "Lurker", "side": "red", "hidden": true, "skills": {"ZZjoined": 1}}`)}

var markedFights = map[string]string{
	"fate": `
combatants:
- {name: Asha, side: red, skills: {Melee: Good}, weapon: sword, armor: chain mail, aspects: [Proud], fate_points: 3}
- {name: Borin, side: blue, skills: {Melee: Fair}, weapon: knife}
- ` + shade + `aspects: [ZZaspect], fate_points: 3, weapons: [{name: claw, skill: ZZskill, bonus: 1}, {name: ZZspare, skill: Melee, bonus: 0}]}`,
	"majestic": `
combatants:
- {name: Asha, side: red, skills: {Sword: 2}, weapon: sword, armor: plate, shield: buckler}
- {name: Borin, side: blue, skills: {Axe: 1}, weapon: great axe}
- ` + shade + `weapons: [{name: claw, skill: ZZskill, damage: 1}, {name: ZZspare, skill: Axe, damage: 0}]}`,
	"mass": `
units:
- {name: Borin, side: blue, figures: 10, combat: Fair, morale: Good, stress: 2}
- {name: Horde, side: blue, figures: 10, combat: Fair, morale: Fair, stress: 0, hidden: true, aspects: [ZZaspect], fate_points: 2}
- {name: Pikes, side: red, figures: 30, combat: Good, morale: Good}
combatants:
- {name: Asha, side: red, skills: {Melee: Great}, weapon: sword, armor: chain mail, aspects: [Proud], fate_points: 3}
- ` + shade + `aspects: [ZZaspect], weapons: [{name: claw, skill: ZZskill, bonus: 1}, {name: ZZspare, skill: Melee, bonus: 0}]}`,
}

// A spy plays at a table, and reads all that each audience gets.
type spy struct {
	t      *rapid.T
	loader encounter.Loader
	// The twin is given by Do whatever the table takes by Send.
	table, twin *encounter.Table
	gmSaw       map[string]bool
}

var spiedOn = []string{"Pat", "Sam", encounter.Everyone}

func (s *spy) read(player, text string) {
	for _, found := range marker.FindAllString(text, -1) {
		switch {
		case player == "":
			s.gmSaw[found] = true
		case player != "Sam" || !slices.Contains(samKnows, found):
			at := strings.Index(text, found)
			s.t.Fatalf("%q is told %s in: %s", player, found, text[max(0, at-300):min(len(text), at+100)])
		}
	}
}

// draw returns a command, and who sends it.
func (s *spy) draw() (player string, c encounter.Command) {
	d := commandDrawer{s.t, s.table, s.table.View()}
	switch d.word("play,play,play,play,play,play,hand,arrange,secret,secret,slip,back") {
	case "hand":
		c = d.hand()
	case "arrange":
		c = d.arrange()
	case "slip":
		return d.word("Pat,Sam"), drawOne[encounter.Command](d, "slip", d.slip(), d.hand(), d.action("Shade"), orderOf("Asha", encounter.Action{Verb: "use", Power: "power"}))
	case "back":
		return "", drawOne[encounter.Command](d, "back", encounter.Undo{}, encounter.Redo{}, encounter.Cancel{})
	case "secret":
		return "", drawOne[encounter.Command](d, "secret",
			orderOf("Shade", encounter.Action{Verb: "use", Power: "ZZboon", Target: "Borin", Meta: []byte(`"ZZmeta"`)}),
			encounter.SetEffect{Who: "Shade", Name: "ZZeffect", Amount: 1, Rounds: 2},
			encounter.Modify{Who: "Shade", Name: "ZZmodifier", Amount: 1},
			encounter.SetVar{Name: "jinx", Value: rules.Text("ZZscene")}, encounter.SetVar{Name: "jinx"},
			encounter.Compel{Who: "Shade", Aspect: "ZZaspect", Accept: true}, encounter.SetAspect{Who: "Shade", Name: "ZZaspect", Remove: true},
			encounter.Test{Who: "Shade", Skill: "ZZskill"}, encounter.SetResource{Who: "Shade", Name: "ZZresource", Amount: 2},
			lurker, batch(encounter.Step{}, encounter.Cancel{}),
		)
	default:
		c = d.play()
	}
	switch c := c.(type) {
	case encounter.Answer:
		return d.view.Question.Player, c
	case encounter.Advance, encounter.Resolve:
		return d.word("Pat,Sam,"), c
	case encounter.Assign: // which would hand over the secrets
		return "", encounter.Step{}
	}
	if strings.Contains(machineJSON(s.t, c), "ZZspare") { // which would be seen in hand
		return "", encounter.Step{}
	}
	return "", c
}

func (s *spy) send(player string, c encounter.Command) {
	s.t.Logf("%q sends %T%+[2]v", player, c)
	replies, err := s.table.Send(context.Background(), encounter.Request{Command: c, As: player})
	if err != nil {
		s.read(player, err.Error())
		s.read("", fmt.Sprint(errors.Unwrap(err)))
		return
	}
	gm := replies.For("")
	for _, player := range spiedOn {
		reply := replies.For(player)
		s.read(player, machineJSON(s.t, reply))
		s.checkNumbers(reply.Events)
		// A retraction counts the fight's events in the replies that end at a question.
		if got, want := len(ofTheFight(reply)), len(ofTheFight(gm)); got != want && (gm.Question != nil || repliedOf[encounter.Retracted](gm) != nil) {
			s.t.Fatalf("%q gets %d events, and the GM %d", player, got, want)
		}
	}
	s.read("", machineJSON(s.t, gm))
	machineSame(s.t, "the GM's reply", machineJSON(s.t, gm), machineJSON(s.t, must(s.twin.Do(c))))
}

func ofTheFight(reply encounter.Reply) []rules.Event {
	return slices.DeleteFunc(slices.Clone(reply.Events), func(e rules.Event) bool {
		return e.EventType() == "acknowledge" || e.EventType() == "answer"
	})
}

// checkNumbers looks for those of Shade's secrets that can have no marker.
func (s *spy) checkNumbers(events []rules.Event) {
	for _, event := range events {
		told := false
		switch e := event.(type) {
		case rules.Rolled:
			told = e.Who == "Shade" && (e.Parts != nil || e.Faces != nil || e.Natural != 0 || e.Discarded != nil)
		case rules.Invoked:
			told = e.Who == "Shade" && (e.FatePoints != 0 || e.Roll.Parts != nil)
		case rules.Damaged:
			told = (e.Attacker == "Shade" || e.Target == "Shade") && e.Parts != nil
		case rules.Changed:
			told = e.Who == "Shade" && e.What == "fate points"
		case majestic.Ordered:
			told = slices.ContainsFunc(e.Order, func(p rules.Part) bool { return p.Name == "Shade" && p.Amount != 0 })
		}
		if told {
			s.t.Fatalf("a player is told %#v", event)
		}
	}
}

// plot has Borin declare what Pat may not know. It is taken back before it is played, and so seen.
func (s *spy) plot() {
	before := s.table.View()
	if before.Turns || slices.ContainsFunc(before.Combatants, func(c encounter.CombatantView) bool {
		return c.Name == "Asha" && c.Side != "red" || c.Name == "Borin" && c.Side != "blue"
	}) {
		return
	}
	s.send("Sam", orderOf("Borin", encounter.Action{Verb: "attack", Meta: []byte(`"ZZplan"`)}))
	if s.table.View().Revision > before.Revision {
		s.look()
		s.send("", encounter.Undo{})
		s.send("", encounter.Withdraw{Who: "Borin"}) // so that it cannot be redone
	}
}

func (s *spy) look() {
	s.read("", machineJSON(s.t, s.table.ViewFor("")))
	for _, player := range spiedOn {
		view := s.table.ViewFor(player)
		s.read(player, machineJSON(s.t, view))
		machineSame(s.t, "the question", machineJSON(s.t, s.table.QuestionFor(player)), machineJSON(s.t, view.Question))
		if view.Question != nil {
			for _, r := range view.Question.Rolls {
				s.checkNumbers([]rules.Event{rules.Rolled{Result: r}})
			}
		}
		for _, c := range view.Combatants {
			if c.Hidden && (c.FatePoints != 0 || c.Ratings != nil) {
				s.t.Fatalf("%q is shown %+v", player, c)
			}
			legal, err := s.table.LegalFor(player, c.Name)
			s.read(player, fmt.Sprint(legal, err))
		}
	}
}

func TestNoMarkerInASecretReachesAPlayer(t *testing.T) {
	if checks := flag.Lookup("rapid.checks"); checks.Value.String() == checks.DefValue {
		_ = checks.Value.Set("5") // each is a whole fight
		t.Cleanup(func() { _ = checks.Value.Set(checks.DefValue) })
	}
	gmSaw := map[string]bool{}
	for system, cast := range markedFights {
		t.Run(system, func(t *testing.T) {
			seeded.Check(t, func(t *rapid.T) {
				s, d := &spy{t: t, gmSaw: gmSaw}, commandDrawer{t: t}
				if d.flip() {
					s.loader = under(machineHouse()...)
				}
				s.loader.Language = encounter.Using(lua.Load)
				first := s.loader
				first.Rules = []encounter.Script{{Name: "marked.lua", Source: markedRules}}
				options := "tactics: bold"
				if system == "majestic" {
					options = d.word("initiative: each-round,maneuvers: banked")
				}
				enc := must(first.Parse("e.yaml", fmt.Appendf(nil, "system: %s\noptions: {max_rounds: 20, %s}%s", system, options, cast)))
				o := encounter.TableOptions{
					Seed: dice.Seed(d.number(0, 1000)), Dice: encounter.DiceMode(d.number(0, 2)), History: 5,
					Players: map[string]string{"Asha": "Pat", "Borin": "Sam"}, Rights: encounter.PlayerRights{Resolve: true},
				}
				s.table, s.twin = must(enc.NewTable(o)), must(enc.NewTable(o))
				if d.number(0, 3) == 3 {
					s.send("", lurker)
				}
				for range 50 {
					s.send(s.draw())
					switch d.number(0, 15) {
					case 7:
						s.table = must(s.loader.Open(machineSave(t, s.table)))
					case 8:
						s.plot()
					}
					s.look()
				}
			})
		})
	}
	if unseen := slices.DeleteFunc(slices.Clone(markers), func(m string) bool { return gmSaw[m] }); len(unseen) > 0 && !t.Failed() {
		t.Errorf("not even the GM saw %q", unseen)
	}
}

func TestADeclarationIsShownOnlyToItsSideUntilTheRound(t *testing.T) {
	s := annAndBob(t, encounter.PlayerRights{})
	s.do(encounter.Join{Entry: []byte(`{"name": "Cole", "side": "red"}`)}, encounter.Assign{Who: "Cole", Player: "Cy"})
	replies := must(s.send("Ann", orderOf("Asha", encounter.Action{Verb: "test", Skill: "ZZplan"})))
	round := must(s.reopened().send("", encounter.Step{}))
	for player, knows := range map[string]bool{"": true, "Ann": true, "Cy": true, "Bob": false, encounter.Everyone: false} {
		for _, text := range []string{tableJSON(replies.For(player)), tableJSON(s.ViewFor(player))} {
			if strings.Contains(text, "ZZplan") != knows {
				t.Errorf("%s is told %s", cmp.Or(player, "the GM"), text)
			}
		}
		wantTold(t, round.For(player), "ZZplan")
	}
}

func TestAHiddenFoeShowsWhatCanBeSeenAndAllToItsOwnPlayer(t *testing.T) {
	s := sit(t, `{system: fate, combatants: [{name: Asha, side: red},
  {name: Orc, side: blue, hidden: true, skills: {Melee: Good}, weapon: sword, armor: leather, aspects: [Sly]}]}`,
		encounter.TableOptions{Players: map[string]string{"Asha": "Ann", "Orc": "Bob"}})
	s.do(encounter.Wound{Who: "Orc", Wound: "Hurt"}, encounter.SetAspect{Who: "Orc", Name: "Dazzled", By: "Asha"})
	all, seen := s.look("Orc"), s.ViewFor("Ann").Combatants[1]
	same(t, tableJSON(s.ViewFor("Bob").Combatants[1]), tableJSON(all))
	same(t, fmt.Sprintf("%s %s %s %s %d", seen.Name, seen.Side, seen.Weapon, seen.Armor, seen.Penalty), "Orc blue sword leather -1")
	same(t, seen.Track, all.Track)
	same(t, seen.Aspects, []rules.Aspect{{Name: "Dazzled", Placed: true, By: "red", Free: true}})

	replies := must(s.send("", encounter.Test{Who: "Orc", Skill: "Melee"}))
	roll := repliedOf[rules.Rolled](replies.For(""))[0].Result
	same(t, tableJSON(repliedOf[rules.Rolled](replies.For("Bob"))[0].Result), tableJSON(roll))
	same(t, tableJSON(repliedOf[rules.Rolled](replies.For("Ann"))[0].Result),
		tableJSON(rules.Result{Who: "Orc", Kind: roll.Kind, Total: roll.Total, Withheld: true}))
}

func TestAnAttackDoesNotTellAHiddenPowersDifficulty(t *testing.T) {
	s := sit(t, `{system: fate, combatants: [{name: Asha}, {name: Orc, hidden: true, skills: {Sorcery: 10}, powers: [Spark]}]}`,
		annPlays(encounter.DiceRolled, "Asha"), `rules.power{name = "Spark", skill = "Sorcery", delivery = "aimed", difficulty = 20}`)
	replies := must(s.send("", batch(orderOf("Asha"), orderOf("Orc", encounter.Action{Verb: "use", Power: "Spark"}), encounter.Resolve{})))
	same(t, repliedOf[rules.Attacked](replies.For(""))[0].Needed, new(20))
	same(t, repliedOf[rules.Attacked](replies.For("Ann"))[0].Needed, nil)
}

func TestAHiddenPowerStaysSecretAfterItsRuleIsSwitchedOff(t *testing.T) {
	s := sit(t, `{system: fate, combatants: [{name: Asha}, {name: Orc, hidden: true, powers: [Hex]}]}`,
		annPlays(encounter.DiceRolled, "Asha"), `rules.power{name = "Hex", skill = "Sorcery", delivery = "aimed"}`)
	s.do(encounter.SetEffect{Who: "Asha", Name: "Hex", Amount: -1}, encounter.SwitchRule{Name: "Hex"})
	same(t, s.ViewFor("Ann").Combatants[0].Effects[0].Name, "a power")
}

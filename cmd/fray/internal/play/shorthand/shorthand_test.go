package shorthand

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

const (
	fateSystem     = "fate"
	majesticSystem = "majestic"
	massSystem     = "mass"
)

const house = `
rules.modifier("Venom", function() end)
rules.power{ name = "Cinder Storm", delivery = "area", skill = "Sorcery" }`

var files = map[string]string{
	fateSystem: `
system: fate
combatants:
  - {name: Jin, side: us, skills: {Martial Arts: Great, Sorcery: Good}, weapons: [martial arts, knife], aspects: [Temple trained],
     fate_points: 2, powers: [Cinder Storm], resources: {essence: 3}, situations: [low ground], vars: {ward: true}}
  - {name: Dan, side: us}
  - {name: Daniel, side: us}
  - {name: Éowyn the Fair, side: us}
  - {name: "Bob, Jr.", side: us}
  - {name: Rest, side: us}
  - {name: "Evil\e[2J", side: watch}
  - {name: Guard, count: 12, side: watch}`,
	majesticSystem: `
system: majestic
combatants:
  - {name: Odo, side: us, initiative: 3, skills: {Sword: 1}, weapons: [sword, dagger], powers: [Cinder Storm]}
  - {name: Orc, count: 2, side: orcs, weapon: spear}`,
	massSystem: `
system: mass
units:
  - {name: Bridge Pikes, side: town, figures: 30, combat: Fair, morale: Good}
  - {name: Wolf Riders, side: raiders, figures: 12, combat: Fair, morale: Fair}
combatants:
  - {name: Captain Ysolde, side: town, skills: {Melee: Superb}, weapon: sword}`,
}

// tableOf returns a fight in which a person plays the first combatant, after some lines.
func tableOf(t testing.TB, system string, lines ...string) *encounter.Table {
	t.Helper()
	loader := encounter.Loader{Language: encounter.Using(lua.Load), Rules: []encounter.Script{{Name: "house.lua", Source: house}}}
	enc, err := loader.Parse("test.yaml", []byte(files[system]))
	if err != nil {
		t.Fatal(err)
	}
	first := map[string]string{fateSystem: "Jin", majesticSystem: "Odo", massSystem: "Bridge Pikes"}[system]
	table, err := enc.NewTable(encounter.TableOptions{Players: map[string]string{first: Person}})
	if err != nil {
		t.Fatal(err)
	}
	obey(t, table, lines)
	return table
}

func obey(t testing.TB, table *encounter.Table, lines []string) {
	t.Helper()
	for _, line := range lines {
		order, err := Parse(table, line)
		if err == nil {
			_, err = table.Do(order.Command)
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

// A scenario is a table, and what each line means there: the JSON of a command,
// without its quotes, or after "! " part of an error.
type scenario struct {
	system string
	after  []string
	lines  map[string]string
}

var scenarios = []scenario{
	{fateSystem, nil, map[string]string{
		"jin attack guard 1":                    "{type:declare,who:Jin,actions:[{verb:attack,target:Guard 1}]}",
		"  JIN\tAtt G12 with kn 5 ft":           "{type:declare,who:Jin,actions:[{verb:attack,target:Guard 12,weapon:knife,feet:5}]}",
		"attack guard_2, and dodge":             "{type:declare,who:Jin,actions:[{verb:attack,target:Guard 2},{verb:dodge}]}",
		"dan flee":                              "{type:declare,who:Dan,actions:[{verb:flee}]}",
		"dani first aid eowyn":                  "{type:declare,who:Daniel,actions:[{verb:first aid,target:Éowyn the Fair}]}",
		"Bob, Jr. attack evil":                  `{type:declare,who:Bob, Jr.,actions:[{verb:attack,target:Evil\u001b[2J}]}`,
		`"rest" sprint 40 vs 2`:                 "{type:declare,who:Rest,actions:[{verb:sprint,difficulty:Good,feet:40}]}",
		"use cinder on g1, g2 and g3 and dodge": "{type:declare,who:Jin,actions:[{verb:use,target:Guard 1,also:[Guard 2,Guard 3],power:Cinder Storm},{verb:dodge}]}",
		"jin test climb good on g1 for Hot and bothered, then move": "{type:declare,who:Jin,actions:[{verb:test,target:Guard 1,skill:climb," +
			"difficulty:Good,aspect:Hot and bothered,chain:[{verb:move}]}]}",
		"withdraw ji":                 "{type:withdraw,who:Jin}",
		"step":                        "{type:step}",
		"adv":                         "{type:advance}",
		"undo":                        "{type:undo}",
		"redo":                        "{type:redo}",
		"cancel":                      "{type:cancel}",
		"wound jin hurt":              "{type:wound,who:Jin,wound:Hurt}",
		"wound guard 1 0 from a fall": "{type:wound,who:Guard 1,amount:0,cause:a fall}",
		"heal jin taken":              "{type:heal,who:Jin,wound:Taken out}",
		"wound guard 1 2":             "{type:wound,who:Guard 1,amount:2}",
		"wound dan i":                 "{type:wound,who:Dan,wound:Injured}",
		"treat jin":                   "{type:treat,who:Jin}",
		"mod jin +2 flanking":         "{type:modify,who:Jin,name:flanking,amount:2}",
		"mod jin −1 sun in eyes on attack, defense with knife vs g1": "{type:modify,who:Jin,name:sun in eyes,amount:-1,on:[attack,defense],weapon:knife,foe:Guard 1}",
		"effect jin 1 fit for war for 3 rounds":                      "{type:set_effect,who:Jin,name:fit for war,amount:1,until:rounds,rounds:3}",
		"test jin martial vs great":                                  "{type:test,who:Jin,skill:Martial Arts,difficulty:3}",
		"compel jin temple refuse":                                   "{type:compel,who:Jin,aspect:Temple trained,accept:false}",
		"situation dan low":                                          "{type:set_situation,who:Dan,name:low ground}",
		"aspect scene Blinded by smoke by jin":                       "{type:set_aspect,name:Blinded by smoke,by:Jin}",
		"surprise dan fair":                                          "{type:surprise,who:Dan,difficulty:Fair}",
		"points jin -1":                                              "{type:set_fate_points,who:Jin,amount:1}",
		"resource jin ess 1":                                         "{type:set_resource,who:Jin,name:essence,amount:1}",
		"var scene tide 1.5":                                         "{type:set_var,name:tide,value:1.5}",
		"clear jin ward":                                             "{type:set_var,who:Jin,name:ward,value:null}",
		"clear jin low":                                              "{type:set_situation,who:Jin,name:low ground,remove:true}",
		"join name: Al, side: us":                                    "{type:join,entry:{name: Al, side: us}}",
		"leave dan esc":                                              "{type:leave,who:Dan,how:escaped}",
		"side dan wat":                                               "{type:set_side,who:Dan,side:watch}",
		"wield jin knife":                                            "{type:wield,who:Jin,weapon:knife}",
		"end scene":                                                  "{type:end_scene}",
		"rest 2":                                                     "{type:rest,periods:2}",
		"off venom":                                                  "{type:switch_rule,name:Venom,on:false}",
		"assign dan Sam":                                             "{type:assign,who:Dan,player:Sam}",
		"assign jin to tactics":                                      "{type:assign,who:Jin}",
		"always jin invoke boost temple":                             "{type:always,who:Jin,topic:invoke,choice:boost:Temple trained}",
		"always jin invoke ask":                                      "{type:always,who:Jin,topic:invoke}",
		"dice real":                                                  "{type:set_dice,dice:real}",

		"jni attack guard 1":            `! did you mean "Jin"`,
		"jin atack guard 1":             `! did you mean "attack"`,
		"jin attack gward 3":            `! did you mean "Guard 3"`,
		"jin attack guard":              "! could be Guard 1, Guard 2",
		"attack guard 1 wifh knife":     `! did you mean "with"`,
		"da flee":                       "! could be Dan or Daniel",
		"mod gua -2":                    "! could be Guard 1",
		"wound jin":                     "! which wound? Scratched, Clipped",
		"wound jin 1000000000000000":    "! out of range",
		"test jin sorcry":               `! did you mean "Sorcery"`,
		"side dan wacth":                `! did you mean "watch"`,
		"aspect jin Brave by Dna":       `! did you mean "Dan"`,
		"attack g1 unseen vs good 5 ft": "{type:declare,who:Jin,actions:[{verb:attack,target:Guard 1,difficulty:Good,feet:5,unseen:true}]}",
		"join unit {name: Pikes}":       "{type:join,entry:{name: Pikes},unit:true}",
		"undo twice":                    `! unexpected "twice"`,
		"go":                            "! no action yet from Jin",
		"+ - 0 +":                       "! no question is waiting",
		"2":                             "! no question is waiting",
	}},
	{fateSystem, []string{"join {name: Map, side: us}"}, map[string]string{
		"map flee":    "{type:declare,who:Map,actions:[{verb:flee}]}",
		"/map":        "! the fight has no field",
		"move 20":     "{type:declare,who:Jin,actions:[{verb:move,feet:20}]}",
		"attack to 3": "{type:declare,who:Jin,actions:[{verb:attack,target:Guard 3}]}",
		"place jin 5": "{type:place,who:Jin,at:[5,0]}", // for the table to refuse
	}},
	{fateSystem, []string{"join {name: Thug, count: 3, side: mob}", "join {name: Mob Boss, side: mob}", "leave thug 2", "wound dan injured", "aspect scene Thick fog"}, map[string]string{
		"thugs flee":             "{type:batch,commands:[{type:declare,who:Thug 1,actions:[{verb:flee}]},{type:declare,who:Thug 3,actions:[{verb:flee}]}]}",
		"t1, dan attack jin":     "{type:batch,commands:[{type:declare,who:Thug 1,actions:[{verb:attack,target:Jin}]},{type:declare,who:Dan,actions:[{verb:attack,target:Jin}]}]}",
		"wound t1 and t2 hurt":   "{type:batch,commands:[{type:wound,who:Thug 1,wound:Hurt},{type:wound,who:Thug 2,wound:Hurt}]}",
		"points jin, dan +1":     "{type:batch,commands:[{type:set_fate_points,who:Jin,amount:3},{type:set_fate_points,who:Dan,amount:1}]}",
		"mod thug -2":            "{type:batch,commands:[{type:modify,who:Thug 1,name:GM,amount:-2},{type:modify,who:Thug 3,name:GM,amount:-2}]}",
		"leave mob":              "{type:leave,who:Mob Boss}",
		"leave all mob":          "{type:batch,commands:[{type:leave,who:Thug 1},{type:leave,who:Thug 3},{type:leave,who:Mob Boss}]}",
		"treat us":               "{type:treat,who:Dan}",
		"aspect dan and so on":   "{type:set_aspect,who:Dan,name:and so on}",
		"treat watch":            `! nobody of "watch" is bleeding`,
		"mod thug 4 +2":          "! could be Thug 1",
		"thugs":                  "! say what they do",
		"wound wacth hurt":       `! did you mean "watch"`,
		"compel dan fog accept":  "{type:compel,who:Dan,aspect:Thick fog,accept:true}",
		"note Dan owes 3, or so": "{type:note,text:Dan owes 3, or so}",

		"rest":                               "{type:rest}",
		"rest brief":                         "{type:rest}",
		"rest a night's sleep":               "{type:rest,periods:1}",
		"rest jin 3 days in bed":             "{type:rest,who:[Jin],periods:9}",
		"rest jin, dan for an idle day":      "{type:rest,who:[Jin,Dan],periods:2}",
		"rest thugs 2 idle days and a night": "{type:rest,who:[Thug 1,Thug 3],periods:5}",
		"rest guard 2 9 periods":             "{type:rest,who:[Guard 2],periods:9}",
		"rest guard 2 nights":                "! how many nights?",
		"rest jin 3 days":                    `! "3 days in bed"`,
		"rest jin a week":                    "! a length of rest",

		"test jin martial vs dan":       "{type:test,who:Jin,skill:Martial Arts,against:Dan}",
		"test jin climb vs g2 sorcery":  "{type:test,who:Jin,skill:climb,against:Guard 2,against_skill:Sorcery}",
		"test jin climb vs 2":           "{type:test,who:Jin,skill:climb,difficulty:2}",
		"test jin climb vs fair":        "{type:test,who:Jin,skill:climb,difficulty:1}",
		"set jin martial superb":        "{type:amend,who:Jin,key:skills.Martial Arts,value:Superb}",
		"set jin armor use 2":           "{type:amend,who:Jin,key:skills.armor use,value:Good}",
		"set jin armor chain mail":      "{type:amend,who:Jin,key:armor,value:chain mail}",
		"set jin weapon sword":          "{type:amend,who:Jin,key:weapon,value:sword}",
		"set jin weapons.knife.bonus 2": "{type:amend,who:Jin,key:weapons.knife.bonus,value:2}",
		"set jin sorcry good":           `! did you mean "Sorcery"`,
		"set jin hidden":                "! expected a value",
	}},
	{fateSystem, []string{"join {name: Note, side: us}", "join {name: Seth, side: us}", "join {name: Rook, side: us}"}, map[string]string{
		"note flee":           "{type:declare,who:Note,actions:[{verb:flee}]}",
		"note flea":           `! did you mean "flee"`,
		"/note flee":          "{type:note,text:flee}",
		"ro flee":             "{type:declare,who:Rook,actions:[{verb:flee}]}",
		"set flee":            "{type:declare,who:Seth,actions:[{verb:flee}]}",
		"set jin hidden true": "{type:amend,who:Jin,key:hidden,value:true}",
	}},
	{fateSystem, []string{"avoid"}, map[string]string{"go": "{type:resolve}", "": "{type:resolve}", "attack": "! say who"}},
	{fateSystem, []string{"dice real", "attack g1", "go"}, map[string]string{
		"+ - 0 +": "{type:answer,question:1,choice:+ - 0 +}",
		"−2":      "{type:answer,question:1,choice:−2}",
		"1":       "{type:answer,question:1,choice:1}",
		"":        "{type:answer,question:1}",
		"undo":    "{type:undo}",
		"flee":    "! answer the question first",
	}},
	{majesticSystem, []string{"go"}, map[string]string{
		"ready dag, attack 2 unseen": "{type:act,who:Odo,actions:[{verb:ready,weapon:dagger},{verb:attack,target:Orc 2,unseen:true}]}",
		"strike o1":                  "{type:act,who:Odo,actions:[{verb:attack,target:Orc 1},{verb:pass}]}",
		"ready dag, strike o1":       "{type:act,who:Odo,actions:[{verb:ready,weapon:dagger},{verb:attack,target:Orc 1}]}",
		"odo str":                    "{type:act,who:Odo,actions:[{verb:struggle}]}",
		"all pass":                   "{type:act,who:Odo,actions:[{verb:pass}]}",
		"orcs pass":                  "! it is not the turn of Orc 1 or Orc 2",
		"set odo shield 2":           "{type:amend,who:Odo,key:skills.shield,value:2}",
		"set odo shield buckler":     "{type:amend,who:Odo,key:shield,value:buckler}",
		"init odo -1":                "{type:set_initiative,who:Odo,value:-1}",
		"delay":                      "{type:act,who:Odo,actions:[{verb:delay}]}",
		"delay until after o2":       "{type:act,who:Odo,actions:[{verb:delay,target:Orc 2}]}",
		"set odo sword 3":            "{type:amend,who:Odo,key:skills.Sword,value:3}",
		"close with orc 1":           "{type:act,who:Odo,actions:[{verb:close,target:Orc 1}]}",
		"test odo sword good":        "{type:test,who:Odo,skill:Sword,difficulty:1}",
		"test odo sword average":     `! unknown difficulty "average"`,
		"condition odo held by o1":   "{type:set_condition,who:Odo,name:held,by:Orc 1}",
		"go":                         "! it is Odo's turn",
	}},
	{majesticSystem, []string{"go", "pass"}, map[string]string{"go": "{type:advance}"}},
	{majesticSystem, []string{"go", "pass", "go"}, map[string]string{
		"2":     "{type:answer,question:1,choice:dodge}",
		"D":     "{type:answer,question:1,choice:dodge}",
		"":      "{type:answer,question:1}",
		"3":     "! from 1 to 2",
		"+-0+":  "! from 1 to 2",
		"dodeg": `! did you mean "dodge"`,
		"block": "! Odo cannot choose block",
	}},
	{massSystem, nil, map[string]string{
		"pikes attack wolf":                               "{type:declare,who:Bridge Pikes,actions:[{verb:attack,target:Wolf Riders}]}",
		"ysolde man good with mel for Rallying cry":       "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:Melee,difficulty:Good,aspect:Rallying cry}]}",
		"ysolde man fair for Rallied with melee":          "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:Melee,difficulty:Fair,aspect:Rallied}]}",
		`ysolde man for "Armed with spears" against good`: "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,difficulty:Good,aspect:Armed with spears}]}",
		`ysolde man for "Rallied" with leadership`:        "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:leadership,aspect:Rallied}]}",
		`ysolde man for Rallied with "Leadership"`:        "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:Leadership,aspect:Rallied}]}",
		"ysolde man for Rallied with melee vs good":       "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:Melee,difficulty:Good,aspect:Rallied}]}",
		"ysolde man with melee for Filled with fury":      "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,skill:Melee,aspect:Filled with fury}]}",
		"ysolde man for Armed with a pike":                "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,aspect:Armed with a pike}]}",
		"ysolde man for Holding against great odds":       "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,aspect:Holding against great odds}]}",
		"ysolde man for Two against 1":                    "{type:declare,who:Captain Ysolde,actions:[{verb:maneuver,aspect:Two against 1}]}",
		"pikes man for Stand with morale":                 "{type:declare,who:Bridge Pikes,actions:[{verb:maneuver,aspect:Stand with morale}]}",
		"ysolde man fair for Rallied with leadership":     `! for "Rallied" with leadership, or for "Rallied with leadership"`,
		"ysolde man for Rallied with mele":                "! Use quotes",
		"ysolde man for Busy with melee drill":            "! Use quotes",
		"consequence wolf mor":                            "{type:set_consequence,who:Wolf Riders,trait:morale}",
		"clear wolf morale":                               "{type:set_consequence,who:Wolf Riders,trait:morale,remove:true}",
		"clear wolf stress":                               "{type:clear_stress,who:Wolf Riders}",
		"join unit {name: Bows}":                          "{type:join,entry:{name: Bows},unit:true}",
	}},
}

func unquoted(t *testing.T, c encounter.Command) string {
	t.Helper()
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), `"`, "")
}

func TestALineMeansOneCommandOrSaysWhatWasLikelyMeant(t *testing.T) {
	for _, s := range scenarios {
		s.check(t, tableOf(t, s.system, s.after...))
	}
}

func (s scenario) check(t *testing.T, table *encounter.Table) {
	t.Helper()
	for line, want := range s.lines {
		order, err := Parse(table, line)
		if part, wrong := strings.CutPrefix(want, "! "); wrong {
			if err == nil || !strings.Contains(err.Error(), part) || !cmp.Equal(order, Order{}) {
				t.Errorf("%q: got %+v, %v; want an error with %q", line, order, err, part)
			}
		} else if got := unquoted(t, order.Command); err != nil || got != want {
			t.Errorf("%q:\n got %s, %v\nwant %s", line, got, err, want)
		}
	}
}

func TestEveryKindOfCommandCanBeTyped(t *testing.T) {
	// Rules are loaded by way of a request, and an order is typed as a declaration or an act.
	typed := []string{encounter.LoadRules{}.CommandType(), encounter.Order{}.CommandType()}
	for _, s := range scenarios {
		table := tableOf(t, s.system, s.after...)
		for line := range s.lines {
			if order, _ := Parse(table, line); order.Command != nil {
				typed = append(typed, order.Command.CommandType())
			}
		}
	}
	for _, c := range encounter.Commands() {
		if !slices.Contains(typed, c.CommandType()) {
			t.Errorf("no line gives %s", c.CommandType())
		}
	}
}

func TestEveryLegalActionCanBeTyped(t *testing.T) {
	for system, after := range map[string][]string{fateSystem: {"wound dan injured"}, majesticSystem: {"go"}, massSystem: nil} {
		table := tableOf(t, system, after...)
		actor := Actor(table.View())
		legal, err := table.Legal(actor)
		if err != nil || len(legal) == 0 {
			t.Fatal(legal, err)
		}
		for _, action := range legal {
			var want encounter.Command = encounter.Declare{Who: actor, Actions: []encounter.Action{action}}
			if system == majesticSystem {
				want = encounter.Act{Who: actor, Actions: []encounter.Action{action}}
			}
			with := only(action.Weapon != "" && action.Verb != "ready", "with")
			for _, line := range []string{strings.Join([]string{action.Verb, action.Power, action.Target, with, action.Weapon}, " "), action.String()} {
				order, err := Parse(table, line)
				if diff := cmp.Diff(want, order.Command); diff != "" {
					t.Errorf("%q: %v\n%s", line, err, diff)
				}
			}
		}
	}
}

func TestRequestsNameWhatTheyAreAbout(t *testing.T) {
	table := tableOf(t, fateSystem)
	for line, want := range map[string]Order{
		"# a comment": {}, "": {Request: Legal, Of: "Jin"}, "g 3": {Request: Legal, Of: "Guard 3"}, "stat": {Request: Status},
		"sheet eo": {Request: Sheet, Of: "Éowyn the Fair"}, "? wou": {Request: Help, Of: "wound"}, "q": {Request: Quit},
		"reload house": {Request: Reload, Of: "house.lua"}, "load my rules.lua": {Request: Load, Of: "my rules.lua"},
		"log": {Request: Log}, "roll 2d6 + 1": {Request: Roll, Of: "2d6 + 1"}, "/lo a.lua": {Request: Load, Of: "a.lua"},
		"next a.yaml only jin side the town":          {Request: Next, Of: "a.yaml", Only: []string{"Jin"}, Side: "the town"},
		"next a.yaml side town only jin":              {Request: Next, Of: "a.yaml", Only: []string{"Jin"}, Side: "town"},
		"next the keep.yaml only jin, dan":            {Request: Next, Of: "the keep.yaml", Only: []string{"Jin", "Dan"}},
		`join C:\orcs.yaml only Orc Chief and wolves`: {Request: Join, Of: `C:\orcs.yaml`, Only: []string{"Orc Chief", "wolves"}},
	} {
		if got, err := Parse(table, line); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q: got %+v, %v; want %+v", line, got, err, want)
		}
	}
}

func TestAVerbThatOnlyTheTableOfVerbsKnowsIsReadAndExplained(t *testing.T) {
	table := tableOf(t, fateSystem)
	system := table.System()
	system.Verbs = append(system.Verbs, rules.Verb{Word: "trip", Fields: []string{"target", "difficulty"}})
	for line, want := range map[string]string{
		"trip g1":         "{verb:trip,target:Guard 1}",
		"trip g1 vs good": "{verb:trip,target:Guard 1,difficulty:Good}",
		"trip vs 2":       "{verb:trip,difficulty:Good}",
	} {
		p := newParser(table, line)
		p.system = system
		if got := unquoted(t, p.order().Command); p.err != nil || got != "{type:declare,who:Jin,actions:["+want+"]}" {
			t.Errorf("%q: got %s, %v", line, got, p.err)
		}
	}
	if got := HelpOn(system, "trip")[0]; got != "[WHO] trip [WHO] [vs DIFFICULTY]" {
		t.Errorf("the help is %q", got)
	}
}

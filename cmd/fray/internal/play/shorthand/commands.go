package shorthand

import (
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/rules"
)

// A command is a word that may begin a line.
type command struct {
	name, arguments string
	about           string // sentences, then after a line feed any examples
	read            func(*parser) Order
	needs           encounter.Command // that a system must have a use for, or nil
}

func (c command) usage() string { return joined(c.name, c.arguments) }

func (c command) serves(s encounter.System) bool {
	return c.needs == nil || slices.Contains(s.Commands, c.needs.CommandType())
}

func joined(first, rest string) string { return strings.TrimSpace(first + " " + rest) }

// A group is commands that help lists together.
type group struct {
	title    string
	commands []command
}

func commands() (all []command) {
	for _, g := range groups() {
		all = append(all, g.commands...)
	}
	return all
}

func commandNames() []string { return each(commands(), func(c command) string { return c.name }) }

func commandNamed(name string) (command, bool) {
	for _, c := range commands() {
		if c.name == name {
			return c, true
		}
	}
	return command{}, false
}

func gives(c encounter.Command) func(*parser) Order {
	return func(*parser) Order { return Order{Command: c} }
}

func asks(r Request) func(*parser) Order { return func(*parser) Order { return Order{Request: r} } }

// groups returns every command.
func groups() []group {
	const narrowing = "[on KIND] [with SKILL|WEAPON] [vs WHO]"
	return []group{
		{"Play", []command{
			{"go", "", "Resolves the round. In Majestic, plays the tactics' turns up to a person's. Enter does the same when nobody is waited for.",
				func(p *parser) Order { return Order{Command: p.playOn()} }, nil},
			{"step", "", "Plays one round, or one Majestic turn. The tactics choose for anyone who has not. The first in Majestic only finds the order.",
				gives(encounter.Step{}), nil},
			{"advance", "", "Plays on until a person is needed or the fight is over.", gives(encounter.Advance{}), nil},
			{"withdraw", "WHO", "Takes back a declaration. To amend one, just declare again.",
				forEach(fighting, func(_ *parser, who string) Order { return Order{Command: encounter.Withdraw{Who: who}} }), encounter.Withdraw{}},
			{"undo", "", "Takes back the last command, and its dice with it.", gives(encounter.Undo{}), nil},
			{"redo", "", "Puts back what undo took.", gives(encounter.Redo{}), nil},
			{"cancel", "", "Drops the command that is waiting for an answer.", gives(encounter.Cancel{}), nil},
			{"next", "FILE [only WHO] [side SIDE]", "Takes the party to another encounter, with its wounds and all else that lasts. " +
				"The party is the sides on which people play, unless others are named. " +
				"It keeps its side, unless it is given one to join. This fight's save stays.\nnext battle.yaml side town\nnext battle.yaml only jin, dan", readNext, nil},
		}},
		{"Look", []command{
			{"status", "", "Shows the tracks, aspects, vars and declarations, what the tactics mean to do, who plays whom, and any field.", asks(Status), nil},
			{"map", "", "Shows where everyone is on the field. X grows to the right, and Y downward.", readMap, encounter.Place{}},
			{"sheet", "[WHO]", "Shows a combatant, or everyone, with each roll worked out.", readSheet, nil},
			{"legal", "[WHO]", "Lists what a combatant may do now. Its name alone does the same.", readLegal, nil},
			{"odds", "", "Gives each side's chance if the tactics play on from here: exact if that is quick, or else an estimate. No die of the table's is used.", asks(Odds), nil},
			{"hint", "[WHO]", "Ranks a combatant's actions, or the answers to the question, by its side's chance to win.\nhint jin", readHint, nil},
			{"log", "", "Tells again what has happened. Of an earlier sitting it lists the commands that can be undone.", asks(Log), nil},
			{"note", "TEXT", "Puts a line in the story.\nnote Dan owes Jin a favor", readNote, nil},
			{"help", "[COMMAND]", `Explains a command or an action. "help actions" lists the actions.`, readHelp, nil},
		}},
		{"Harm", []command{
			{"wound", "WHO WOUND|AMOUNT [from CAUSE]", "Marks a wound, or a unit's stress. Armor plays no part.\nwound jin hurt\nwound jin 3 from a fall", forEach(fighting, readWound), nil},
			{"heal", "WHO WOUND", "Clears one slot of a wound track.\nheal jin hurt", forEach(anyone, readHeal), nil},
			{"treat", "WHO", "Stops one wound from bleeding, with no roll.",
				forEach(bleeding, func(_ *parser, who string) Order { return Order{Command: encounter.Treat{Who: who}} }), nil},
			{"consequence", "UNIT [force|combat|morale]", "Has a unit take a consequence: its owner's choice, unless one is named.",
				forEach(fighting, readConsequence), encounter.SetConsequence{}},
			{"end scene", "", "Ends what lasts for a scene. Wounds stay marked.", gives(encounter.EndScene{}), nil},
			{"rest", "[WHO] [HOW LONG]", "Lets everyone recover, or those named, before or after the fight. A night is 1 period, an idle day 2 and a day in bed 3. " +
				"With no length it is brief.\nrest night\nrest jin 3 days in bed\nrest jin, dan 2 idle days and a night\nrest jin 9 periods",
				readRest, encounter.Rest{}},
		}},
		{"Rolls", []command{
			{"mod", "WHO AMOUNT [NAME] " + narrowing,
				"Modifies the next roll, or the next such roll. Modifiers add up, but one replaces another of its name.\nmod jin +2 flanking\nmod jin -1 sun in the eyes on attack", forEach(fighting, readMod), nil},
			{"effect", "WHO [AMOUNT] [NAME] " + narrowing + " [for N rounds|this round|next action|good]",
				"Modifies rolls for a time: the scene, unless another is given. With no amount it is a plain mark.\neffect jin +1 blessed on attack, defense for 3 rounds", forEach(fighting, readEffect), nil},
			{"test", "WHO SKILL [DIFFICULTY | vs WHO [SKILL]]", "Rolls a skill now, outside the order of play, against a difficulty or another's roll.\n" +
				"test jin athletics 2\ntest jin athletics vs dan alertness", forEach(fighting, readTest), nil},
			{"roll", "DICE", "Rolls any dice. The fight's own are not used, and nothing in it changes.\nroll 2d6+1\nroll 4dF+Good", readRoll, nil},
			{"compel", "WHO ASPECT accept|refuse", "Compels one of its aspects, or of the scene's, which earns or costs a fate point.\ncompel jin temple accept", forEach(anyone, readCompel), encounter.Compel{}},
		}},
		{"Marks", []command{
			{"situation", "WHO SITUATION", "Puts a combatant in a situation.\nsituation jin low ground", forEach(fighting, readSituation), nil},
			{"aspect", "[lasting] WHO|scene ASPECT [by WHO]", "Places an aspect for the scene or, if it is lasting, until it is cleared. " +
				"The side of whoever placed it gets a free invocation.\naspect scene Thick smoke by jin\naspect lasting jin Broken arm",
				readAspect, encounter.SetAspect{}},
			{"condition", "WHO CONDITION [by WHO]", "Imposes a condition, with no roll to resist.\ncondition odo held by ogre", forEach(fighting, readCondition), encounter.SetCondition{}},
			{"initiative", "WHO NUMBER", "Sets initiative, in place of the trait or the roll. The higher goes first.\ninitiative odo 4",
				forEach(fighting, readInitiative), encounter.SetInitiative{}},
			{"surprise", "WHO [DIFFICULTY]", "Catches a character off guard for a round. In Fate its Alertness must reach the difficulty.", forEach(fighting, readSurprise), nil},
			{"points", "WHO AMOUNT", "Sets fate points, or with a sign changes them.\npoints jin +1", forEach(anyone, readPoints), encounter.SetFatePoints{}},
			{"resource", "WHO NAME AMOUNT", "Sets a resource, or with a sign changes it.\nresource jin essence 3", forEach(anyone, readResource), nil},
			{"set", "WHO SKILL|KEY VALUE", "Changes a skill, or what an encounter file gives under a key, such as weapon, armor or hidden.\n" +
				"set jin sorcery great\nset jin weapon sword\nset dan hidden true", forEach(anyone, readSet), nil},
			{"var", "WHO|scene NAME VALUE", "Sets what house rules remember: a number, true, false or text.\nvar jin ward_spent false", forEachOrScene(readVar), nil},
			{"clear", "WHO|scene THING", "Removes a modifier, effect, condition, situation, aspect or var, or a unit's stress or one consequence.\n" +
				"clear jin low ground\nclear pikes morale", forEachOrScene(readClear), nil},
		}},
		{"Cast", []command{
			{"join", "[unit] {name: NAME, side: SIDE, ...} | FILE [only WHO]", "Adds a combatant, or a battle's unit, written as in an encounter file; or those of a file or a save.\n" +
				"join {name: Dan, side: watch, weapon: sword}\njoin orcs.yaml only Ogre, Orc", readJoin, nil},
			{"leave", "WHO [escaped|surrendered]", "Takes a combatant out of the fight.", forEach(leaving, readLeave), nil},
			{"side", "WHO SIDE", "Moves a combatant to another side, which may be new.", forEach(anyone, readSide), nil},
			{"place", "WHO X[,Y]", "Puts a combatant on a point of the field, in feet, at no cost in actions.\nplace jin 30,40", forEach(fighting, readPlace), encounter.Place{}},
			{"wield", "WHO WEAPON", "Puts a weapon in hand, at no cost in actions.", forEach(fighting, readWield), nil},
		}},
		{"Rules", []command{
			{"rules", "", "Lists the house rules.", asks(Rules), nil},
			{"off", "RULE|SCRIPT", "Switches a house rule off, or a whole script. Vars are kept.\noff venom", switches(false), nil},
			{"on", "RULE|SCRIPT", "Switches a house rule or a script on again.", switches(true), nil},
			{"load", "FILE", "Adds a Lua script of house rules.", func(p *parser) Order { return Order{Request: Load, Of: p.file(true)} }, nil},
			{"reload", "[SCRIPT]", "Reads a script again from its file, or all that have changed. Vars are kept.", readReload, nil},
		}},
		{"Table", []command{
			{"assign", "WHO [PERSON|tactics]", "Hands combatants to a person, or to the tactics." +
				"\nassign jin\nassign jin, dan Sam\nassign watch tactics", forEach(seats, readAssign), nil},
			{"always", "WHO TOPIC CHOICE|default|ask", `Gives a standing answer. On "invoke", "matters" asks only when invoking could change the result. ` +
				`"default" leaves the topic to the tactics, and "ask" has it asked again.` +
				"\nalways odo defense block\nalways all invoke pass", readAlways, nil},
			{"dice", "rolled|real|players", "Says which dice are typed in: none, all, or those of people's combatants.", readDice, nil},
			{"save", "[FILE]", "The fight is saved after every command. This saves it to another file from now on.",
				func(p *parser) Order { return Order{Request: Save, Of: p.file(false)} }, nil},
			{"quit", "", "Ends the program, as Ctrl-D does. The fight can be resumed.", asks(Quit), nil},
		}},
	}
}

const actionsTopic = "actions"

// HelpOn returns the lines that explain a command or an action of a system, or
// with "" all of them. A tab in a line marks where its continuation begins.
func HelpOn(system encounter.System, topic string) (lines []string) {
	system = withStrike(system)
	switch topic {
	case "":
		return overview(system)
	case actionsTopic:
		lines = []string{howToAct(system)}
		for _, v := range system.Verbs {
			lines = append(lines, "  "+v.Word+" \t"+joined(argumentsOf(system, v), only(v.Free, "(free)")))
		}
		if hasField(system) {
			lines = append(lines, howToMove)
		}
		return lines
	}
	if c, ok := commandNamed(topic); ok {
		lines = append(lines, c.usage())
		for i, line := range strings.Split(c.about, "\n") {
			lines = append(lines, "  "+only(i > 0, "> ")+"\t"+line)
		}
	}
	if v, ok := verbNamed(system, topic); ok {
		lines = append(lines, "[WHO] "+joined(v.Word, argumentsOf(system, v)), "  \tAn action"+only(v.Free, " that goes free with others")+". "+howToAct(system))
		if hasField(system) && v.Takes(wayField) {
			lines = append(lines, "  \t"+howToMove)
		}
	}
	return lines
}

func overview(system encounter.System) []string {
	lines := []string{"Act    \t[WHO] " + strings.Join(verbWords(system), ", ")}
	for _, g := range groups() {
		served := each(g.commands, func(c command) string { return only(c.serves(system), c.name) })
		lines = append(lines, g.title+strings.Repeat(" ", 7-len(g.title))+"\t"+strings.Join(served, ", "))
	}
	return append(lines, "",
		`"help wound" explains a command, and "help actions" the actions. Any word may be cut short, and Tab completes it. `+
			`WHO may be a list, a side, a count's name or "all". Answer a question by number or by word; Enter takes its default.`)
}

func howToAct(system encounter.System) string {
	const named = "It is for whoever the prompt names, unless a name comes first. "
	switch {
	case system.Turns:
		return `It is for the one whose turn it is. Give a turn's two at once with a comma, as in "ready dagger, attack orc 1". "strike" attacks and ends the turn.`
	case !hasChains(system):
		free := slices.ContainsFunc(system.Verbs, func(v rules.Verb) bool { return v.Free })
		return named + "Each declares one, " + only(free, "with any free ones after a comma, ") + `and "go" resolves the round.`
	}
	return named + `A comma joins extra actions, and "then" chains one that a good roll earns. "go" resolves the round.`
}

package encounter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/internal/names"
)

// maxDescription is the most characters that are said of one command.
const maxDescription = 300

// describe says in a line what c is about to do, for Undo, Redo and a command
// that makes no event.
func (t *Table) describe(c Command) string {
	text := t.describePlay(c)
	if text == "" {
		text = describeSeating(c)
	}
	if text == "" {
		text = describeGMCommand(c)
	}
	if short := fmt.Sprintf("%.*s", maxDescription, text); short != text {
		text = short + "..."
	}
	return strings.ToValidUTF8(text, "?")
}

func (t *Table) describePlay(command Command) string {
	switch c := command.(type) {
	case Declare:
		return c.Who + " declares: " + cmp.Or(describeActions(c.Actions), t.system().idleVerb())
	case Withdraw:
		return c.Who + " withdraws the declaration"
	case Act:
		return c.Who + " acts: " + describeActions(c.Actions)
	case Resolve, Step:
		return t.comingUp()
	case Advance:
		return "play from " + t.comingUp()
	case Answer:
		if t.waiting != nil {
			q := &t.waiting.Question
			choice, _ := q.read(c.Choice) // if it is bad, so is the command
			return cmp.Or(q.Who, "the GM") + "'s answer: " + q.wording(choice)
		}
	case Cancel:
		return "The waiting command is canceled"
	}
	return ""
}

// comingUp names the round or the turn that is next to be played.
func (t *Table) comingUp() string {
	f := t.built.Fight
	if s := t.system(); s.byTurns() && s.due(f) != nil {
		return fmt.Sprintf("%s's turn in round %d", s.due(f)[0].Name(), f.Round())
	}
	return fmt.Sprintf("round %d", f.Round()+1)
}

func describeActions(actions []Action) string {
	return strings.Join(mapped(actions, Action.String), " and ")
}

func describeSeating(command Command) string {
	switch c := command.(type) {
	case Assign:
		return c.Who + " is played by " + cmp.Or(c.Player, "the tactics")
	case Always:
		switch {
		case c.Choice == "":
			return c.Who + " has no standing answer on " + c.Topic
		case !names.Equal(c.Choice, DefaultChoice):
			return fmt.Sprintf("%s always answers %s on %s", c.Who, c.Choice, c.Topic)
		case names.Equal(c.Topic, TopicDice):
			return "Fray rolls for " + c.Who
		}
		return fmt.Sprintf("%s leaves %s to the tactics", c.Who, c.Topic)
	case SetDice:
		return map[DiceMode]string{
			DiceRolled: "Fray rolls all the dice", DiceReal: "Every roll is made with real dice",
			DicePlayers: "The players roll real dice, and Fray rolls the rest",
		}[c.Dice]
	case LoadRules:
		return "The rules of " + c.Name + " are loaded"
	case SwitchRule:
		return c.Name + " is switched " + either(c.On, "on", "off")
	}
	return ""
}

func describeGMCommand(command Command) string {
	has := func(who string, remove bool, what, name string) string {
		return fmt.Sprintf("%s %s the %s %s", cmp.Or(who, "The scene"), either(remove, "is without", "has"), what, name)
	}
	switch c := command.(type) {
	case Join:
		return "A newcomer joins"
	case Leave:
		return c.Who + " leaves the fight"
	case SetSide:
		return c.Who + " goes over to " + c.Side
	case Wield:
		return c.Who + " wields " + c.Weapon
	case Modify:
		return fmt.Sprintf("%s has %s %+d on a coming roll", c.Who, c.Name, c.Amount)
	case Test:
		return c.Who + " tests " + c.Skill
	case Wound:
		return c.Who + " is wounded by " + cmp.Or(c.Cause, "the GM")
	case Heal:
		return c.Who + " is healed of one " + c.Wound + " wound"
	case Treat:
		return c.Who + " is treated"
	case ClearStress:
		return c.Who + " is clear of stress"
	case SetConsequence:
		return c.Who + either(c.Remove, " is rid of", " takes") + " a consequence"
	case SetEffect:
		return has(c.Who, c.Remove, "effect", c.Name)
	case SetSituation:
		return has(c.Who, c.Remove, "situation", c.Name)
	case SetCondition:
		return has(c.Who, c.Remove, "condition", c.Name)
	case SetAspect:
		return has(c.Who, c.Remove, "aspect", c.Name)
	case Surprise:
		return c.Who + " is surprised"
	case Compel:
		return c.Who + either(c.Accept, " accepts", " refuses") + " a compel of " + c.Aspect
	case SetFatePoints:
		return fmt.Sprintf("%s's fate points are set to %d", c.Who, c.Amount)
	case SetResource:
		return fmt.Sprintf("%s's %s is set to %d", c.Who, c.Name, c.Amount)
	case SetVar:
		return fmt.Sprintf("%s's var %s is %s", cmp.Or(c.Who, "The fight"), c.Name, either(c.Value.IsSet(), "set to "+c.Value.String(), "removed"))
	case EndScene:
		return "The scene ends"
	case Rest:
		return "Everyone rests"
	}
	return command.CommandType()
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// someNames lists names for a sentence, and counts those beyond the first few.
func someNames(all []string) string {
	const most = 8
	if len(all) > most {
		all = append(slices.Clone(all[:most-1]), fmt.Sprintf("%d others", len(all)-most+1))
	}
	if len(all) < 2 {
		return strings.Join(all, "")
	}
	return strings.Join(all[:len(all)-1], ", ") + " and " + all[len(all)-1]
}

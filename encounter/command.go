package encounter

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// A Command is something that a player or the GM asks of a table. Each kind is
// a struct of this package, and [Commands] lists them.
//
// [encoding/json] writes a command as an object with its CommandType under
// "type", and [UnmarshalCommand] reads that back:
//
//	{"type": "declare", "who": "Asha", "actions": [{"verb": "attack", "target": "Borin"}]}
//
// A field is required unless its tag says omitempty. Who is always a
// combatant's exact name, though an accent may be part of its letter or follow it.
type Command interface {
	CommandType() string
	// describe says in a line what the command is about to do at a table.
	describe(t *Table) string
}

// Commands returns a zero value of each kind of command.
func Commands() []Command {
	return []Command{
		Declare{}, Withdraw{}, Resolve{}, Act{}, Order{}, Step{}, Advance{}, Batch{},
		Answer{}, Cancel{}, Always{}, Assign{}, SetDice{}, Undo{}, Redo{},
		LoadRules{}, SwitchRule{},
		Join{}, Amend{}, Leave{}, SetSide{}, Place{}, SetInitiative{}, Wield{}, Modify{}, SetEffect{}, Test{},
		Wound{}, Heal{}, Treat{}, ClearStress{}, SetConsequence{},
		SetSituation{}, SetCondition{}, Surprise{}, SetAspect{}, Compel{}, SetFatePoints{},
		SetResource{}, SetVar{}, EndScene{}, Rest{}, Note{},
	}
}

// CommandTag is the field that writes "type" in the JSON of the command C. It
// holds nothing, so leave it out of a literal. It keeps == from compiling, so
// that a command can gain any field: tell commands apart with a type switch.
type CommandTag[C Command] struct{ _ [0]func() }

// MarshalText returns C's CommandType.
func (CommandTag[C]) MarshalText() ([]byte, error) {
	var c C
	return []byte(c.CommandType()), nil
}

// UnmarshalText checks that text is C's CommandType.
func (*CommandTag[C]) UnmarshalText(text []byte) error {
	var c C
	if string(text) != c.CommandType() {
		return fmt.Errorf("a %.40q command cannot be read as %q", text, c.CommandType())
	}
	return nil
}

// A fightCommand concerns the fight alone, and not the table around it. apply
// is one command of the engine, and so all or nothing.
type fightCommand interface {
	Command
	apply(f *rules.Fight) error
}

// withCombatant does something to the one whom a command names.
func withCombatant(f *rules.Fight, name string, do func(*rules.Combatant) error) error {
	who, err := f.Combatant(name)
	if err != nil {
		return err
	}
	return do(who)
}

// optionalCombatant returns nil for "".
func optionalCombatant(f *rules.Fight, name string) (*rules.Combatant, error) {
	if name == "" {
		return nil, nil
	}
	return f.Combatant(name)
}

// combatantOrScene returns for "" the holder of the fight's own aspects and vars.
func combatantOrScene(f *rules.Fight, name string) (*rules.Combatant, error) {
	if name == "" {
		return rules.EngineOf(f).Scene(), nil
	}
	return f.Combatant(name)
}

// nameIn returns a combatant's name as a fight has it.
func nameIn(f *rules.Fight, name string) string {
	if c, err := plan.FindRespelled(f.Combatant, name); err == nil {
		return c.Name()
	}
	return name
}

// respell returns c with its names as the table has them. It changes c's lists.
func (t *Table) respell(c Command) Command {
	var shown map[string]bool // made only if it is needed, as it costs a View
	known := func(name string) bool {
		if _, err := t.built.Fight.Combatant(name); err == nil {
			return true
		}
		if shown == nil {
			shown = map[string]bool{}
			eachText(reflect.ValueOf(t.View()), func(text reflect.Value) { shown[names.Fold(text.String())] = true })
		}
		return shown[names.Fold(name)]
	}
	copied := reflect.New(reflect.TypeOf(c)).Elem()
	copied.Set(reflect.ValueOf(c))
	eachText(copied, func(text reflect.Value) { text.SetString(plan.Respelled(text.String(), known)) })
	c, _ = reflect.TypeAssert[Command](copied)
	return c
}

// eachText visits the exported strings in a value, and the keys of its maps.
func eachText(v reflect.Value, visit func(reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		visit(v)
	case reflect.Pointer:
		eachText(v.Elem(), visit)
	case reflect.Map:
		for key := range v.Seq() {
			eachText(key, visit)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			eachText(v.Index(i), visit)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanInterface() {
				eachText(field, visit)
			}
		}
	default:
	}
}

// maxDescription is the most characters that are said of one command.
const maxDescription = 300

// describe says in a line what c is about to do, for Undo, Redo and a command
// that makes no event.
func (t *Table) describe(c Command) string {
	text := c.describe(t)
	if short := fmt.Sprintf("%.*s", maxDescription, text); short != text {
		text = short + "..."
	}
	return strings.ToValidUTF8(text, "?")
}

// comingUp names the round or the turn that is next to be played.
func (t *Table) comingUp() string {
	f := t.built.Fight
	if s := t.system(); s.byTurns() && s.due(f) != nil {
		return fmt.Sprintf("%s's turn in round %d", s.due(f)[0].Name(), f.Round())
	}
	return fmt.Sprintf("round %d", f.Round()+1)
}

func (t *Table) describeActions(actions []Action) string {
	ladder := t.built.Fight.Ladder()
	return strings.Join(mapped(actions, func(a Action) string { return a.Phrase(ladder) }), " and ")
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

// describeMark says that a combatant or the scene has something, or no longer has it.
func describeMark(who string, remove bool, what, name string) string {
	return fmt.Sprintf("%s %s the %s %s", cmp.Or(who, "The scene"), either(remove, "is without", "has"), what, name)
}

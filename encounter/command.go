package encounter

import (
	"fmt"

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
	sealed()
}

// Commands returns a zero value of each kind of command.
func Commands() []Command {
	return []Command{
		Declare{}, Withdraw{}, Resolve{}, Act{}, Step{}, Advance{},
		Answer{}, Cancel{}, Always{}, Assign{}, SetDice{}, Undo{}, Redo{},
		LoadRules{}, SwitchRule{},
		Join{}, Leave{}, SetSide{}, Wield{}, Modify{}, SetEffect{}, Test{},
		Wound{}, Heal{}, Treat{}, ClearStress{}, SetConsequence{},
		SetSituation{}, SetCondition{}, Surprise{}, SetAspect{}, Compel{}, SetFatePoints{},
		SetResource{}, SetVar{}, EndScene{}, Rest{},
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

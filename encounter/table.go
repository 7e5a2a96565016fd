package encounter

import "github.com/frayrpg/fray/dice"

// TableOptions say how a table starts. The zero value has the tactics play
// everyone, with the dice of seed 0.
type TableOptions struct {
	Seed dice.Seed
	Dice DiceMode
	// Players gives the person who plays each combatant, by the combatant's
	// name. The tactics play the rest.
	Players map[string]string
	// History is how many commands can be undone. 0 is [DefaultHistory].
	History int
}

// DefaultHistory is how many commands a table can undo, unless it is told otherwise.
const DefaultHistory = 200

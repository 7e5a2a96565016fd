package lua

import (
	"errors"
	"fmt"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/rules"
)

// addLadder serves rules.ladder(name) and rules.ladder{from = n, word, ...}.
func (in *instance) addLadder(e *Entry, args []glua.LValue) (err error) {
	const usage = `rules.ladder("core"), or rules.ladder{from = -2, "Awful", "Weak", "Plain", "Strong"}`
	if in.registry.readWords {
		return errors.New("the script has read words by another ladder already; put this line first")
	}
	var given glua.LValue
	if err := in.readArgs(usage, args, &given); err != nil {
		return err
	}
	var l rules.Ladder
	if table, ok := given.(*glua.LTable); ok {
		words := in.bridge.Copy(table)
		words.RawSetString("from", glua.LNil)
		if table.RawGetString("from") == glua.LNil {
			return fmt.Errorf("it needs the number of its first word; write it as %s", usage)
		}
		err = in.readArgs(usage, []glua.LValue{table.RawGetString("from"), words}, &l.From, &l.Words)
	} else if err = in.readArgs(usage, args, &e.Name); err == nil {
		l, err = rules.NamedLadder(e.Name)
	}
	if err != nil {
		return err
	}
	in.registry.house.ladder = l
	in.registry.house.add(e, "Rules", []rules.Rule{l.Rule()})
	return l.Check()
}

// ladder returns the one by which the script's words are read.
func (in *instance) ladder() rules.Ladder {
	in.registry.readWords = true
	return in.registry.house.ladder
}

// laterLadder returns the one that counts of two houses' ladders, either of which may be missing.
func laterLadder(earlier, later rules.Ladder) rules.Ladder {
	if later.Words == nil {
		return earlier
	}
	return later
}

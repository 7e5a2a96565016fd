package lua

import (
	"fmt"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
)

// A power is the table that rules.power takes.
type power struct {
	rules.Power
	Difficulty fate.Rating // so that it may be a word of the ladder
	// Effects are added to each target that is reached, before Effect runs.
	Effects []rules.Effect
}

func (m *machine) addPower(e *Entry, args []glua.LValue) error {
	table, err := m.readTable(e, args)
	if err != nil {
		return err
	}
	var given power
	if err := m.bridge.Decode(table, &given); err != nil {
		return err
	}
	p, err := given.checked()
	if err != nil {
		return err
	}
	house := &m.registry.house
	addIn(e, fate.System, &house.fate.Powers, p)
	addIn(e, majestic.System, &house.majestic.Powers, p)
	addIn(e, mass.System, &house.mass.Powers, p)
	return nil
}

func (given power) checked() (rules.Power, error) {
	p := given.Power
	p.Difficulty = int(given.Difficulty)
	for _, x := range given.Effects {
		if err := x.Check(); err != nil {
			return p, fmt.Errorf("the power %.40q: %w", p.Name, err)
		}
	}
	if len(given.Effects) > 0 {
		p.Effect = given.takeEffect
	}
	return p, p.Check()
}

func (given power) takeEffect(u *rules.Use) error {
	for _, x := range given.Effects {
		if err := u.Target.AddEffect(x); err != nil {
			return err
		}
	}
	if given.Effect == nil {
		return nil
	}
	return given.Effect(u)
}

package lua

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/lua/internal/lint"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

const diceUsage = `rules.dice("1d6-1d6"), or with a chart of every total, rules.dice("3d6", {[3] = -4, [4] = -4, [5] = -3, ...})`

// addDice serves rules.dice(notation, chart).
func (in *instance) addDice(e *Entry, args []glua.LValue) (err error) {
	house := &in.registry.house
	if slices.ContainsFunc(house.entries, func(old Entry) bool { return old.Kind == e.Kind }) {
		return errors.New("the script has chosen its dice already")
	}
	var notation *dice.Expr
	var chart map[int]int
	if len(args) == 2 {
		if chart, err = in.readChart(args[1]); err != nil {
			return err
		}
		args = args[:1]
	}
	if err := in.readArgs(diceUsage, args, &notation); err != nil {
		return err
	}
	rule := rules.Dice(notation)
	if chart != nil {
		if rule, err = rules.ChartedDice(notation, chart); err != nil {
			return fmt.Errorf("%w; write it as %s", err, diceUsage)
		}
	}
	e.Name = notation.String()
	house.add(e, "Rules", []rules.Rule{rule})
	if mean := meanOf(notation, chart); math.Abs(mean) > 2.001 {
		message := fmt.Sprintf("these dice average %+.1f, but difficulties and criticals need dice that average about 0; write %s", mean, diceUsage)
		house.warnings = append(house.warnings, lint.Warning{Fault: sandbox.Error{File: e.File, Line: e.Line, Message: message}, Always: true})
	}
	return nil
}

func (in *instance) readChart(given glua.LValue) (chart map[int]int, err error) {
	table, ok := given.(*glua.LTable)
	if !ok {
		return nil, fmt.Errorf("a chart is a table; write it as %s", diceUsage)
	}
	chart = map[int]int{}
	in.bridge.Copy(table).ForEach(func(key, value glua.LValue) {
		var total, result int
		if cmp.Or(in.bridge.Decode(key, &total), in.bridge.Decode(value, &result)) != nil {
			err = fmt.Errorf("a chart's totals and results are whole numbers; write it as %s", diceUsage)
		}
		chart[total] = result
	})
	return chart, err
}

// meanOf returns the average result of dice, or 0 if they are too many to work out.
func meanOf(notation *dice.Expr, chart map[int]int) (mean float64) {
	all, err := odds.Of(notation, odds.Options{})
	if err != nil {
		return 0
	}
	for _, outcome := range all.Outcomes {
		p, _ := outcome.P.Float64()
		if result, ok := chart[outcome.Value]; ok {
			mean += p * float64(result)
		} else {
			mean += p * float64(outcome.Value)
		}
	}
	return mean
}

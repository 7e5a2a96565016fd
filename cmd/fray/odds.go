package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/dice/odds"
	"github.com/frayrpg/fray/encounter"
)

// mostMemory is the highest --max-memory: a TiB.
const mostMemory = 1 << 20

type oddsCommand struct {
	Of        []string `arg:"" name:"dice-or-file" help:"Dice notation, or an encounter in YAML or JSON."`
	Depth     *int     `placeholder:"N" help:"Follow each exploding die this many times (10)."`
	Attack    string   `placeholder:"NAME" and:"attack" help:"Give the odds of one attack by this combatant."`
	On        string   `placeholder:"NAME" and:"attack" help:"The target of --attack."`
	MaxMemory *int     `placeholder:"MIB" help:"Give up when a fight's states take more than this (512)."`
	rulesFlag
	changeFlags
	workersFlag
	formatFlags
}

func (oddsCommand) Help() string {
	return `Nothing is sampled. A fight with too many states is refused; "fray sim" estimates it.

Examples:

  fray odds 4dF+Good
  fray odds 'd6!' --depth 3 --svg d6.svg
  fray example duel
  fray odds duel.yaml
  fray odds duel.yaml --attack Ilse --on 'Sir Aldous'`
}

func (c oddsCommand) Run(out *console) error {
	err := cmp.Or(c.check(out), within("--depth", c.Depth, odds.MaxDepth), within("--max-memory", c.MaxMemory, mostMemory), c.checkWorkers())
	if err != nil {
		return err
	}
	text := strings.Join(c.Of, " ")
	v := variant{encounterArgument{text, c.rulesFlag}, c.changeFlags}
	var result figures
	done := func() {}
	if isTerminal(out.stderr) {
		done = sayIfSlow(out.stderr, "Still working out the exact odds. Ctrl-C gives up.")
	}
	if expr, notDice := dice.Parse(text); notDice == nil {
		result, err = c.ofDice(expr, v)
	} else if _, missing := os.Stat(text); missing == nil || isEncounter(text) || isScript(text) || c.Attack != "" {
		result, err = c.ofEncounter(out, v)
	} else {
		err = notDice
	}
	done()
	if err != nil {
		return err
	}
	return c.show(out, result)
}

func (c oddsCommand) ofDice(expr *dice.Expr, v variant) (figures, error) {
	if c.Attack+c.On != "" || v.changes() != nil || c.MaxMemory != nil {
		return figures{}, usageError("--attack, --rules, --set, --without and --max-memory are for an encounter, not for dice")
	}
	d, err := odds.Of(expr, odds.Options{Depth: given(c.Depth)})
	if err != nil {
		return figures{}, err
	}
	return diceFigures(expr, d), nil
}

func (c oddsCommand) ofEncounter(out *console, v variant) (figures, error) {
	if c.Depth != nil {
		return figures{}, usageError("--depth is for dice, not for an encounter")
	}
	var prints muffler
	defer prints.mention(out)
	fight, err := v.open(out, prints.host(), 0)
	if err != nil {
		return figures{}, err
	}
	options := encounter.OddsOptions{MaxMemory: int64(given(c.MaxMemory)) << 20, Workers: given(c.Workers)}
	if c.Attack+c.On != "" {
		o, err := encounter.AttackOdds(context.Background(), fight, c.Attack, c.On)
		if err != nil {
			return figures{}, err
		}
		return attackFigures(fmt.Sprintf("%s attacks %s in %s", c.Attack, c.On, v.title()), o), nil
	}
	o, err := encounter.FightOdds(context.Background(), fight, options)
	if errors.Is(err, odds.ErrTooMany) {
		err = fmt.Errorf("%w; try: %s", err, v.command("sim"))
	}
	if err != nil {
		return figures{}, err
	}
	return fightFigures(v.title(), fight.Sides(), o), nil
}

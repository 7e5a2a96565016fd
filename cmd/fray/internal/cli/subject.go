package cli

import (
	"context"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter"
	"github.com/frayrpg/fray/lua"
	"github.com/frayrpg/fray/rules"
)

// A Subject is a fight to ask about: an encounter's before it begins, or a save's table.
type Subject interface {
	Fight() *rules.Fight
	Question() *encounter.Question
	Odds(context.Context, encounter.OddsOptions) (*encounter.Odds, error)
	Simulate(context.Context, encounter.SimOptions) (*encounter.Report, error)
	Hint(ctx context.Context, who string, o encounter.HintOptions) (*encounter.Hint, error)
	Branch(dice.Seed, func(rules.Event)) (*rules.Fight, error)
}

// Subject opens the encounter or the save.
func (v Variant) Subject(out *Console, host lua.Host) (Subject, error) {
	if !IsSave(v.File) {
		fight, err := v.Open(out, host, 0)
		return newFight{fight}, err
	}
	if v.Set != nil {
		return nil, UsageError("a save has its own options and combatants; leave out --set")
	}
	return v.Resume(out, host, func(l encounter.Loader) (*encounter.Table, error) { return l.OpenFile(v.File) })
}

// Resume has open read a save under v's rules, and shows its warnings.
func (v Variant) Resume(out *Console, host lua.Host, open func(encounter.Loader) (*encounter.Table, error)) (*encounter.Table, error) {
	scripts, problems := ReadScripts(v.Rules)
	if problems != nil {
		return nil, problems
	}
	linter := NewScriptLinter(out, host)
	table, err := open(linter.Loader(scripts, v.Without))
	if err == nil {
		out.Warn(table.Warnings())
		linter.SetSystem(table.Fight().System())
	}
	return table, err
}

// A newFight is the [Subject] of an encounter.
type newFight struct{ fight *rules.Fight }

func (n newFight) Fight() *rules.Fight         { return n.fight }
func (newFight) Question() *encounter.Question { return nil }

func (n newFight) Odds(ctx context.Context, o encounter.OddsOptions) (*encounter.Odds, error) {
	return encounter.FightOdds(ctx, n.fight, o)
}

func (n newFight) Simulate(ctx context.Context, o encounter.SimOptions) (*encounter.Report, error) {
	return encounter.Simulate(ctx, n.fight, o)
}

func (n newFight) Hint(ctx context.Context, who string, o encounter.HintOptions) (*encounter.Hint, error) {
	return encounter.FightHint(ctx, n.fight, who, o)
}

func (n newFight) Branch(seed dice.Seed, listener func(rules.Event)) (*rules.Fight, error) {
	f := n.fight.Clone()
	f.Listen(listener)
	return f, f.SetRoller(dice.Seeded(seed))
}

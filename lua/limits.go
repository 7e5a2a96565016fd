package lua

import (
	"cmp"
	"fmt"

	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/lua/internal/sandbox"
	"github.com/frayrpg/fray/rules"
)

// ErrLimit matches the error of a script that went beyond its [Limits].
var ErrLimit error = sandbox.ErrLimit

// ErrScenarioSteps matches the error of a scenario that ran out of its own steps,
// as [ErrLimit] does too.
var ErrScenarioSteps error = limitError("the scenario ran out of steps")

// Limits bound what a script can spend. A zero field is the default.
type Limits struct {
	// Steps and Memory bound one run: the loading of a script, a hook with all
	// the hooks that it sets off, or a whole scenario. A step is about one Lua
	// instruction, and what Go does for a script counts by its size. Memory is
	// an estimate of the bytes held at one time.
	//
	// All the hooks of one command may together take ten times Steps, and a
	// hundredth of Steps more for each combatant. A scenario pays for the hooks
	// of its fights, and each of its first 5,000 fights gives it back up to a
	// two-hundredth of Steps.
	//
	// House rules have 1,000,000 steps and 16 MiB by default, and a scenario
	// 10,000,000 and 24 MiB.
	Steps, Memory int64
	CallDepth     int // 200 by default
	SourceBytes   int // 256 KiB by default
}

func ruleLimits() Limits {
	return Limits{Steps: 1_000_000, Memory: 16 << 20, CallDepth: 200, SourceBytes: 256 << 10}
}

func scenarioLimits() Limits {
	return Limits(sandbox.Scenario()).or(ruleLimits())
}

func (l Limits) or(d Limits) Limits {
	return Limits{
		Steps: cmp.Or(l.Steps, d.Steps), Memory: cmp.Or(l.Memory, d.Memory),
		CallDepth: cmp.Or(l.CallDepth, d.CallDepth), SourceBytes: cmp.Or(l.SourceBytes, d.SourceBytes),
	}
}

func (l Limits) check() error {
	if min(l.Steps, l.Memory, int64(l.CallDepth), int64(l.SourceBytes)) < 0 {
		return fmt.Errorf("a limit cannot be below 0: %+v", l)
	}
	return nil
}

// checkCommand reports whether the hooks of a fight's running command have
// spent too much.
func (l *Limits) checkCommand(e rules.Engine) error {
	used := combat.Internals(e.Fight).Meter().Steps
	if used/10 < l.Steps {
		return nil
	}
	if most := 10*l.Steps + l.Steps/100*int64(len(e.All())); used > most {
		return overLimit("the hooks of one command ran past their limit of %d steps in all", most)
	}
	return nil
}

// A limitError matches [ErrLimit].
type limitError string

func (e limitError) Error() string { return string(e) }
func (e limitError) Unwrap() error { return ErrLimit }

func overLimit(format string, args ...any) error { return limitError(fmt.Sprintf(format, args...)) }

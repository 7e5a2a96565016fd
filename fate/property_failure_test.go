package fate_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"github.com/frayrpg/fray/rules"
)

func TestInAnyFightAnIllegalActionChangesNothing(t *testing.T) {
	genCheck(t, 1, []string{"accepted", "refused", "refused after a legal one"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		run := s.start(t)
		refused := func(o genOrder) bool {
			before, heard := run.state(), len(run.events)
			err := run.Declare(o.who, o.actions...)
			if !errors.Is(err, rules.ErrIllegal) {
				genOK(t, err)
				return false
			}
			genSame(t, "the fight after "+err.Error(), run.state(), before)
			genSame(t, "events", len(run.events), heard)
			return true
		}
		legal := s.start(t) // is given only what run accepts
		for !run.Over() {
			for _, o := range run.next().orders {
				if refused(o) {
					met["refused"]++
					continue
				}
				met["accepted"]++
				genOK(t, legal.Declare(o.who, o.actions...))
				if o.actions = genPick(t, "forbidden", genForbidden...); !refused(o) {
					t.Fatalf("%s may %v", o.who, o.actions)
				}
				met["refused after a legal one"]++
			}
			genOK(t, errors.Join(run.resolve(), legal.resolve()))
		}
		genSame(t, "events", run.events, legal.events)
	})
}

// A genSaboteur is a house rule that, once armed, upsets the whole fight in one
// of its hooks and then fails.
type genSaboteur struct {
	t      *rapid.T
	hook   string
	fuse   int // calls of that hook to go; 0 is unarmed
	panics bool
}

var (
	genHooks       = []string{"round start", "modify", "rolled", "hit", "miss", "wounding", "wounded", "fall", "round end", "fight end"}
	errGenSabotage = errors.New("sabotage")
)

func (s *genSaboteur) strike(hook string, f *rules.Fight) error {
	if hook != s.hook || s.fuse == 0 {
		return nil
	}
	if s.fuse--; s.fuse > 0 {
		return nil
	}
	genMeddle(s.t, f)
	if s.panics {
		panic(errGenSabotage)
	}
	return errGenSabotage
}

func (s *genSaboteur) rule() rules.Rule {
	onFight := func(hook string) func(*rules.Fight) error {
		return func(f *rules.Fight) error { return s.strike(hook, f) }
	}
	onHit := func(hook string) func(*rules.Hit) error {
		return func(h *rules.Hit) error { return s.strike(hook, h.Target.Fight()) }
	}
	return rules.Rule{
		Name: "Saboteur", RoundStart: onFight("round start"), RoundEnd: onFight("round end"), FightEnd: onFight("fight end"),
		Hit: onHit("hit"), Miss: onHit("miss"), Wounding: onHit("wounding"), Wounded: onHit("wounded"),
		Modify: func(r *rules.Roll) (int, error) { return 0, s.strike("modify", r.Actor.Fight()) },
		Rolled: func(r *rules.Roll) error { return s.strike("rolled", r.Actor.Fight()) },
		Fall:   func(c *rules.Combatant) error { return s.strike("fall", c.Fight()) },
	}
}

// survive resolves a round, and turns the saboteur's panic into its error.
func (s *genSaboteur) survive(run *genRun) (err error) {
	defer func() {
		if p := recover(); p != nil {
			if err, _ = p.(error); !errors.Is(err, errGenSabotage) {
				panic(p)
			}
		}
	}()
	return run.resolve()
}

func TestInAnyFightAFailingHookChangesNothing(t *testing.T) {
	genCheck(t, 2, append([]string{"panic"}, genHooks...), func(t *rapid.T, met genCases) {
		s, saboteur := genDraw(t), &genSaboteur{t: t}
		s.options.House.Rules = append(s.options.House.Rules, saboteur.rule())
		want, run := s.start(t).finish(), s.start(t)
		for !run.Over() {
			run.declare()
			before, heard := run.state(), len(run.events)
			saboteur.hook, saboteur.fuse = genPick(t, "hook", genHooks...), genPick(t, "fuse", 1, 1, 2, 4)
			saboteur.panics = rapid.Bool().Draw(t, "panics")
			err := saboteur.survive(run)
			if saboteur.fuse > 0 {
				genOK(t, err)
				continue
			}
			if !errors.Is(err, errGenSabotage) {
				t.Fatalf("the hook %q failed, and the round gave %v", saboteur.hook, err)
			}
			met[saboteur.hook]++
			met.note("panic", saboteur.panics)
			genSame(t, "the fight", run.state(), before)
			genSame(t, "events", len(run.events), heard)
			genOK(t, run.resolve())
		}
		genSame(t, "events", run.events, want.events)
	})
}

func TestInAnyFightStoppingAtEachQuestionChangesNothing(t *testing.T) {
	genCheck(t, 1, []string{"stopped", "stopped again"}, func(t *rapid.T, met genCases) {
		s := genDraw(t)
		s.asks = true
		want, run := s.start(t).finish(), s.start(t)
		for !run.Over() {
			run.declare()
			before := run.state()
			for answers := []string(nil); ; {
				run.SetDecider(rules.Answers(answers...))
				err := run.resolve()
				pending, stopped := errors.AsType[*rules.Pending](err)
				if !stopped {
					genOK(t, err)
					break
				}
				met["stopped"]++
				met.note("stopped again", len(answers) > 0)
				genSame(t, "the fight", run.state(), before)
				answers = append(answers, genAnswer(&pending.Question, before.Round+1))
			}
		}
		genSame(t, "events", run.events, want.events)
	})
}

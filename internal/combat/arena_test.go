package combat_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// The tests of this package play one house in every system. A battle is played twice: by
// characters, and by units.
const (
	inFate     = "fate"
	inBattle   = "battle"
	byUnits    = "units"
	inMajestic = "majestic"
)

var (
	everywhere   = []string{inFate, inBattle, byUnits, inMajestic}
	inRounds     = []string{inFate, inBattle, byUnits}
	byCharacters = []string{inFate, inBattle, inMajestic}
)

// A person has a sword and a bow that add nothing, 2 Grit, and 0 in their skill.
// As a unit it has Force 1, and rolls Combat and Force at its Might.
type person struct {
	name, side string
	might      int
	aspects    []string
}

var (
	ann = person{name: "Ann", side: "red"}
	bob = person{name: "Bob", side: "blue"}
	cat = person{name: "Cat", side: "blue"}
	dan = person{name: "Dan", side: "red"}
)

// A tactic returns nil to keep the plan.
type tactic func(c *rules.Combatant) *rules.Action

type house struct {
	rules     []rules.Rule
	powers    []rules.Power // every character has them all
	tactics   []tactic
	maxRounds int
	track     *track.Track
	// initiative is for Majestic. nil is static, and so the encounter's order.
	initiative *majestic.InitiativeRule
}

func houseOf(all ...rules.Rule) house { return house{rules: all} }

type tester interface {
	Helper()
	Fatalf(format string, args ...any)
}

func ok(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func failsWith(t tester, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func each(t *testing.T, systems []string, test func(t *testing.T, system string)) {
	t.Helper()
	for _, system := range systems {
		t.Run(system, func(t *testing.T) { test(t, system) })
	}
}

// An arena is a fight of any system. Its dice are real, and blank unless they are loaded.
type arena struct {
	*rules.Fight
	t      tester
	system string
	events []rules.Event
	loaded map[string][]int // totals to come, by roller and kind, as in "Ann test"
}

func (a *arena) Fudge(n int) (dice.Fudge, error) {
	roll, _, _ := a.Rolling()
	key, total := roll.Who+" "+roll.Kind.String(), 0
	if totals := a.loaded[key]; len(totals) > 0 {
		total, a.loaded[key] = totals[0], totals[1:]
	}
	return dice.FudgeTotal(n, total)
}

func (a *arena) Die(int) (int, error) { return 0, errors.New("the arena has only Fudge dice") }

func (a *arena) load(key string, totals ...int) { a.loaded[key] = totals }

func newArena(t tester, system string, h house, people ...person) *arena {
	t.Helper()
	f, err := h.newFight(system)
	ok(t, err)
	for _, p := range people {
		ok(t, h.join(f, system, p))
	}
	a := watch(t, system, f)
	ok(t, f.SetRoller(dice.FromHand(a)))
	return a
}

func watch(t tester, system string, f *rules.Fight) *arena {
	a := &arena{Fight: f, t: t, system: system, loaded: map[string][]int{}}
	f.Listen(func(event rules.Event) { a.events = append(a.events, event) })
	return a
}

func (h house) newFight(system string) (*rules.Fight, error) {
	var (
		forFate     = fate.House{Rules: h.rules, Powers: h.powers}
		forMass     = mass.House{Rules: h.rules, Powers: h.powers}
		forMajestic = majestic.House{Rules: h.rules, Powers: h.powers}
	)
	for i, choose := range h.tactics {
		name := fmt.Sprint("Tactic ", i+1)
		forFate.Tactics = append(forFate.Tactics, fate.Tactic{Name: name, Choose: func(c *fate.Combatant, plan []fate.Action) ([]fate.Action, error) {
			if a := choose(c.Combatant); a != nil {
				return own[fate.Action](c.Fight(), *a), nil
			}
			return plan, nil
		}})
		forMass.Tactics = append(forMass.Tactics, mass.Tactic{Name: name, Choose: func(c *rules.Combatant, plan mass.Action) (mass.Action, error) {
			return chosen(c, choose, plan), nil
		}})
		forMajestic.Tactics = append(forMajestic.Tactics, majestic.Tactic{Name: name, Choose: func(c *majestic.Combatant, plan majestic.Action) (majestic.Action, error) {
			return chosen(c.Combatant, choose, plan), nil
		}})
	}
	switch system {
	case inFate:
		f, err := fate.NewFight(dice.Seeded(1), fate.Options{House: forFate, MaxRounds: h.maxRounds})
		return cmp.Or(f, new(fate.Fight)).Fight, err
	case inMajestic:
		order := *cmp.Or(h.initiative, new(majestic.InitiativeStatic))
		f, err := majestic.NewFight(dice.Seeded(1), majestic.Options{House: forMajestic, MaxRounds: h.maxRounds, Initiative: order})
		return cmp.Or(f, new(majestic.Fight)).Fight, err
	}
	f, err := mass.NewFight(dice.Seeded(1), mass.Options{House: forMass, MaxRounds: h.maxRounds}, nil)
	return cmp.Or(f, new(mass.Fight)).Fight, err
}

func chosen[A any](c *rules.Combatant, choose tactic, plan A) A {
	if a := choose(c); a != nil {
		return own[A](c.Fight(), *a)[0]
	}
	return plan
}

func (h house) join(f *rules.Fight, system string, p person) (err error) {
	var powers []string
	for _, power := range h.powers {
		powers = append(powers, power.Name)
	}
	grit := map[string]int{"Grit": 2}
	character := fate.Character{
		Name: p.name, Side: p.side, Skills: fate.Skills{"Might": fate.Rating(p.might), "Melee": 0}, Powers: powers, Resources: grit, Track: h.track,
		Weapons: []fate.Weapon{{Name: "sword"}, {Name: "bow", Ranged: true}}, Aspects: p.aspects, FatePoints: 2 * len(p.aspects),
	}
	switch system {
	case inFate:
		_, err = fate.FightOf(f).Join(character)
	case inBattle:
		_, err = mass.FightOf(f).JoinCharacter(character)
	case byUnits:
		_, err = mass.FightOf(f).Join(mass.Unit{
			Name: p.name, Side: p.side, Figures: 10, Combat: fate.Rating(p.might - 1), Resources: grit, Aspects: p.aspects,
		})
	default:
		_, err = majestic.FightOf(f).Join(majestic.Character{
			Name: p.name, Side: p.side, Skills: majestic.Skills{"Might": p.might}, Powers: powers, Resources: grit, Track: h.track,
			Weapons: []majestic.Weapon{{Name: "sword"}, {Name: "bow", Ranged: true}}, Aspects: p.aspects,
		})
	}
	return err
}

// do is the action with this verb, and any target.
func do(verb string, target ...string) rules.Action {
	return rules.Action{Verb: verb, Target: strings.Join(target, "")}
}

func use(power, target string, also ...string) rules.Action {
	return rules.Action{Verb: "use", Power: power, Target: target, Also: also}
}

// named is an action as a system's JSON has it.
type named struct {
	rules.Action
	Name string  `json:"name,omitempty"`
	Free []named `json:"free,omitempty"`
}

func recast[To, From any](from From) (to To) {
	err := json.Unmarshal(must(json.Marshal(from)), &to)
	return must(to, err)
}

// own returns actions as a system's own type.
func own[A any](f *rules.Fight, actions ...rules.Action) []A {
	var all []named
	for _, a := range actions {
		one := named{Action: a}
		if combat.HouseAction(f, a.Verb) != nil {
			one.Verb, one.Name = combat.Custom, a.Verb
		}
		all = append(all, one)
	}
	return recast[[]A](all)
}

// shared is the reverse of own.
func shared[A any](actions ...A) (all []rules.Action) {
	for _, a := range recast[[]named](actions) {
		for _, one := range append(a.Free, a) {
			one.Verb = cmp.Or(one.Name, one.Verb)
			all = append(all, one.Action)
		}
	}
	return all
}

// brief gives each action as its verb and its target.
func brief(actions ...rules.Action) (words []string) {
	for _, a := range actions {
		words = append(words, strings.TrimSpace(a.Verb+" "+a.Target))
	}
	return words
}

// give declares actions, or in Majestic takes them. In a battle all but the last are free.
func (a *arena) give(name string, actions ...rules.Action) error {
	switch a.system {
	case inFate:
		return fate.FightOf(a.Fight).Declare(name, own[fate.Action](a.Fight, actions...)...)
	case inMajestic:
		return majestic.FightOf(a.Fight).Act(name, own[majestic.Action](a.Fight, actions...)...)
	}
	all := own[mass.Action](a.Fight, actions...)
	main := all[len(all)-1]
	main.Free = all[:len(all)-1]
	return mass.FightOf(a.Fight).Declare(name, main)
}

type orders map[string][]rules.Action

// try plays a round in which those without orders do nothing.
func (a *arena) try(given orders) error {
	if f := majestic.FightOf(a.Fight); f != nil {
		err := f.Start()
		for round := f.Round(); err == nil && !f.Over() && f.Round() == round; {
			c := f.Current()
			if actions := given[c.Name()]; actions != nil {
				err = a.give(c.Name(), actions...)
			}
			if err == nil && f.Current() == c && f.Round() == round {
				err = f.EndTurn()
			}
		}
		return err
	}
	for name, actions := range given {
		if err := a.give(name, actions...); err != nil {
			return err
		}
	}
	if f := fate.FightOf(a.Fight); f != nil {
		return f.Resolve()
	}
	return mass.FightOf(a.Fight).Resolve()
}

func (a *arena) play(given orders) {
	a.t.Helper()
	ok(a.t, a.try(given))
}

// playByTactics plays one round.
func (a *arena) playByTactics() {
	a.t.Helper()
	round := max(a.Round(), 1)
	ok(a.t, a.Step())
	for a.system == inMajestic && !a.Over() && a.Round() == round {
		ok(a.t, a.Step())
	}
}

func (a *arena) legal(name string) []rules.Action {
	switch a.system {
	case inFate:
		return shared(must(fate.FightOf(a.Fight).Legal(name))...)
	case inMajestic:
		ok(a.t, majestic.FightOf(a.Fight).Start())
		return shared(must(majestic.FightOf(a.Fight).Legal(name))...)
	}
	return shared(must(mass.FightOf(a.Fight).Legal(name))...)
}

// legalWith returns, in brief, the legal actions that have one of these verbs.
func (a *arena) legalWith(name string, verbs ...string) []string {
	return brief(slices.DeleteFunc(a.legal(name), func(one rules.Action) bool { return !slices.Contains(verbs, one.Verb) })...)
}

// declared returns nil in Majestic, where nobody declares.
func declared(c *rules.Combatant) []rules.Action {
	if f := fate.FightOf(c.Fight()); f != nil {
		return shared(must(f.Declared(c.Name()))...)
	}
	if f := mass.FightOf(c.Fight()); f != nil {
		if a := must(f.Declared(c.Name())); a != nil {
			return shared(*a)
		}
	}
	return nil
}

// idle is the verb of one who does nothing.
func idle(system string) string {
	return cmp.Or(map[string]string{inFate: "avoid", inMajestic: "pass"}[system], "hold")
}

func (a *arena) who(name string) *rules.Combatant { return must(a.Combatant(name)) }

// state is all that a save holds of the fight.
func (a *arena) state() string { return string(must(json.Marshal(combat.Internals(a.Fight).State()))) }

func eventsOf[E rules.Event](a *arena) (found []E) {
	for _, event := range a.events {
		if e, is := event.(E); is {
			found = append(found, e)
		}
	}
	return found
}

// rolls returns one combatant's rolls of a kind.
func (a *arena) rolls(who string, kind rules.Kind) (found []rules.Result) {
	for _, r := range eventsOf[rules.Rolled](a) {
		if r.Who == who && r.Kind == kind {
			found = append(found, r.Result)
		}
	}
	return found
}

func (a *arena) totals(who string, kind rules.Kind) (totals []int) {
	for _, r := range a.rolls(who, kind) {
		totals = append(totals, r.Total)
	}
	return totals
}

// attacks gives the target and the weapon of each of one combatant's attacks.
func (a *arena) attacks(who string) (made []string) {
	for _, r := range a.rolls(who, rules.Attack) {
		made = append(made, strings.TrimSpace(r.Target+" "+r.Weapon))
	}
	return made
}

// with is an entry of attacks. A unit has no weapon.
func (a *arena) with(target, weapon string) string {
	if a.system == byUnits {
		return target
	}
	return target + " " + weapon
}

func (a *arena) notes() (texts []string) {
	for _, note := range eventsOf[rules.Note](a) {
		texts = append(texts, note.Text)
	}
	return texts
}

func (a *arena) lapses() (texts []string) {
	for _, lapse := range eventsOf[rules.Lapsed](a) {
		texts = append(texts, lapse.Who+": "+lapse.Reason)
	}
	return texts
}

func say(c *rules.Combatant, words ...any) error {
	return c.Fight().Say(strings.TrimSpace(fmt.Sprintln(words...)))
}

// tell is an effect that notes what it is given.
func tell(u *rules.Use) error {
	return say(u.Actor, u.Actor.Name(), u.Power.Name, u.Target.Name(), u.Margin)
}

// witness notes each action that is taken, but for doing nothing.
var witness = rules.Rule{Name: "Witness", Action: func(c *rules.Combatant, a rules.Action) error {
	if a.Verb == "avoid" || a.Verb == "hold" {
		return nil
	}
	return say(c, c.Name(), brief(a)[0])
}}

func only(name string, a rules.Action) tactic {
	return func(c *rules.Combatant) *rules.Action {
		if c.Name() != name {
			return nil
		}
		return &a
	}
}

package fate_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
)

type orders = []fate.Action

// wantRefusals checks that each of Ann's declarations is illegal, says why, and
// leaves what she declared before. Ben is taken out.
func wantRefusals(t *testing.T, options fate.Options, refusals map[string]orders) {
	t.Helper()
	for message, actions := range refusals {
		tb := seatWith(t, options, ann(caster, wielding(fate.Sword, fate.Arrow)), amy(), bob(), ben(fallen))
		tb.declare("Ann", just(fate.Move))
		err := tb.Declare("Ann", actions...)
		wantError(t, err, "Ann cannot "+message)
		wantSame(t, errors.Is(err, rules.ErrIllegal), true)
		wantSame(t, declaredBy(tb.who("Ann")), orders{just(fate.Move)})
	}
}

func TestSomeActionsTakeTheWholeRound(t *testing.T) {
	const alone = ": it takes the whole round, and cannot go with another action"
	attack := just(fate.Attack)
	wantRefusals(t, spellBy(rules.Ally), map[string]orders{
		"avoid" + alone:     {attack, just(fate.Avoid)},
		"flee" + alone:      {attack, just(fate.Flee)},
		"surrender" + alone: {attack, just(fate.Surrender)},
	})
}

func TestAnIllegalActionSaysWhoWhatAndWhy(t *testing.T) {
	wantRefusals(t, spellBy(rules.Ally), map[string]orders{
		"attack Ann: an attack needs another as its target":  {fate.Attack.On("Ann")},
		"attack Ben: Ben is out of the fight":                {fate.Attack.On("Ben")},
		`attack Bobb: unknown combatant "Bobb"`:              {fate.Attack.On("Bobb")},
		`attack: unknown weapon "swrod"`:                     {{Verb: fate.Attack, Weapon: "swrod"}},
		"give first aid to Amy: Amy is not bleeding":         {fate.FirstAid.On("Amy")},
		"test a skill against Average: a test needs a skill": {just(fate.Test)},
		"dodge: one Dodge covers the round":                  {just(fate.Dodge), just(fate.Dodge)},
		"take 101 actions: the limit is 100":                 slices.Repeat(orders{testLore}, 101),
		"sprint: the difficulty is " + hugeText + ", beyond": {{Verb: fate.Sprint, Difficulty: huge}},
	})
}

func TestAnActionRefusesWhatItHasNoUseFor(t *testing.T) {
	const no = "move: this action takes no "
	wantRefusals(t, spellBy(rules.Ally), map[string]orders{
		no + "target":         {fate.Move.On("Bob")},
		no + "further target": {{Verb: fate.Move, Also: []string{"Bob"}}},
		no + "weapon":         {{Verb: fate.Move, Weapon: "sword"}},
		no + "power":          {{Verb: fate.Move, Power: "Spell"}},
		no + "skill":          {{Verb: fate.Move, Skill: "Run"}},
		no + "aspect":         {{Verb: fate.Move, Aspect: "Far"}},
		no + "difficulty":     {{Verb: fate.Move, Difficulty: fate.Good}},
	})
}

func TestADistanceBeyondTheActionsReachIsIllegal(t *testing.T) {
	wantRefusals(t, spellBy(rules.Ally), map[string]orders{
		"attack: a combat action includes a move of up to 5 ft, not 6": {{Verb: fate.Attack, Feet: 6}},
		"move: a move covers up to 30 ft, not 31":                      {{Verb: fate.Move, Feet: 31}},
		"move: a move covers up to 30 ft, not -1":                      {{Verb: fate.Move, Feet: -1}},
		"sprint: a sprint covers up to 60 ft, not 61":                  {{Verb: fate.Sprint, Feet: 61}},
		"do something else: this action takes no distance":             {{Verb: fate.Other, Feet: 5}},
	})
}

func TestAChainHoldsOnlyNonCombatActionsEachAfterARoll(t *testing.T) {
	const lore = "test Lore against Average: "
	wantRefusals(t, spellBy(rules.Aimed), map[string]orders{
		"move: an action follows at no penalty only after a non-combat test": {just(fate.Attack).Then(just(fate.Move))},
		lore + "an action follows at no penalty only after":                  {testLore.Then(just(fate.Move)).Then(testLore)},
		"give first aid: Ann is not bleeding":                                {testLore.Then(just(fate.FirstAid))},
		"attack: only a non-combat action":                                   {testLore.Then(just(fate.Attack))},
		"dodge: only a non-combat action":                                    {testLore.Then(just(fate.Dodge))},
		"flee: only a non-combat action":                                     {testLore.Then(just(fate.Flee))},
		"use Spell on Bob: only a non-combat action":                         {testLore.Then(castOn("Bob"))},
		lore + "list the whole chain under its first action":                 {testLore.Then(testLore.Then(testLore))},
		lore + "a chain holds at most 100 actions":                           {{Verb: fate.Test, Skill: "Lore", Chain: slices.Repeat(orders{testLore}, 101)}},
	})
}

func TestAPowerNeedsItsCostAndFitTargets(t *testing.T) {
	wantRefusals(t, spellBy(rules.Ally), map[string]orders{
		`use Spel: unknown power "Spel"`:                                      {{Verb: fate.Use, Power: "Spel"}},
		"use Spell: Bob is not an ally":                                       {castOn("Bob")},
		"use Spell: it costs 2 Essence, and 1 is left":                        {castOn("Amy").Then(castOn("Ann"))},
		"use Spell: 2 targets are named, and it reaches at most 1":            {castOn("Amy", "Ann")},
		"use Spell: only a power that rides on a melee attack takes a weapon": {{Verb: fate.Use, Power: "Spell", Weapon: "sword"}},
	})
	wantRefusals(t, spellBy(rules.Area), map[string]orders{
		"use Spell: it costs 2 Essence, and 1 is left":  {castOn("Bob"), castOn("Bob")},
		"use Spell: Bob is named twice":                 {castOn("Bob", "Bob")},
		"use Spell: Ben is out of the fight":            {castOn("Bob", "Ben")},
		"use Spell: it is an attack, and needs another": {castOn("Ann")},
		`use Spell on Zed: unknown combatant "Zed"`:     {castOn("Zed")},
	})
	wantRefusals(t, spellBy(rules.Riding), map[string]orders{
		"use Spell: it rides on a melee attack, and arrow is ranged": {{Verb: fate.Use, Power: "Spell", Weapon: "arrow"}},
	})
}

func TestNobodyActsWhenOutOfTheFightOrAttacksWithNoFoe(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(caster), bob(fallen))
	wantError(t, tb.Declare("Bob"), "Bob cannot act: out of the fight (down)")
	wantError(t, tb.Declare("Ann", just(fate.Attack)), "Ann cannot attack: no foe stands")
	wantError(t, tb.Declare("Ann", castOn("")), "Ann cannot use Spell: no foe stands")
}

func TestAVerbThatDoesNotExistIsIllegal(t *testing.T) {
	wantSame(t, errors.Is(seat(t, ann()).Declare("Ann", just(99)), rules.ErrIllegal), true)
}

func TestLegalListsEachSingleActionOnce(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(wielding(fate.Sword, fate.Knife), caster), amy(bleeding), bob(), ben(fallen))
	legal := func(name string) (listed []string) {
		actions, err := tb.Legal(name)
		noError(t, err)
		for _, a := range actions {
			listed = append(listed, a.String())
		}
		return listed
	}
	wantSame(t, legal("Ann"), []string{
		"give first aid to Amy", "attack Bob", "attack Bob with knife", "attack Bob with unarmed", castOn("Bob").String(),
		"defend fully", "defend fully with knife", "defend fully with unarmed",
		"avoid", "dodge", "move", "sprint", "do something else", "flee", "surrender",
	})
	wantSame(t, legal("Ben"), nil)
	_, err := tb.Legal("Anne")
	wantError(t, err, `did you mean "Ann"`)
	tb.declare("Bob", just(fate.Surrender))
	tb.resolve()
	wantSame(t, legal("Ann"), []string{"give first aid to Amy", "move", "sprint", "do something else"})
}

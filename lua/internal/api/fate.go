package api

import (
	"strings"
	"sync"

	glua "github.com/yuin/gopher-lua"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/lua/internal/bridge"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

type fateSystem struct{}

func (fateSystem) name() string                               { return fate.System }
func (fateSystem) events() []rules.Event                      { return fate.Events() }
func (fateSystem) skills() []string                           { return fateSkills() }
func (fateSystem) refuseTrait(*rules.Combatant, string) error { return nil }

var fateSkills = sync.OnceValue(fate.SkillNames)

func (fateSystem) weapons(c *rules.Combatant) (uses []skillUse) {
	if own := fate.Of(c); own != nil {
		for _, w := range own.Character().Weapons {
			uses = append(uses, skillUse{w.Name, w.Skill})
		}
	}
	return uses
}

func (f fateSystem) expose(s *bridge.Schema, fight, combatant *bridge.Class) {
	addView(fight, "Fate fight", fate.FightOf,
		&bridge.Member{Go: "Declared", Advice: useActionHook, Shape: func(b *bridge.Bridge, list *glua.LTable) { b.OnlyAList(list, errDeclaredList) }})
	addView(combatant, "Fate character", fate.Of,
		copied("Weapon", useWield), copied("Armor", useGear), &bridge.Member{Go: "HasShield", Advice: useGear},
		&bridge.Member{Go: "Rating", Func: rating((*fate.Combatant).Rating)},
		&bridge.Member{Go: "Test", Func: test((*fate.Combatant).Test)})
	s.Modules = append(s.Modules, fateModule())
	s.Data = append(s.Data,
		actionData[fate.Action](fate.Verbs()), withSkill(func(w *fate.Weapon) string { return w.Skill }), plain[fate.Armor](),
		options(func(o *fate.Options) *fate.House { return &o.House }, func(h fate.House) any { return h }),
		character[fate.House](f, func(c *fate.Character) (map[string]fate.Rating, *[]fate.Weapon, **track.Track) {
			return c.Skills, &c.Weapons, &c.Track
		}, &bridge.Member{Go: "Rest", Changes: true},
			&bridge.Member{Name: "rating", Params: "skill", Doc: "Returns the character's rating in a skill.",
				Func: func(c *fate.Character, skill string) (fate.Rating, error) {
					return c.Skills.Rating(skill), checkTried(skill, c.Skills, fateSkills())
				}}),
	)
	s.Forms = append(s.Forms,
		gear("fate.Weapon", fate.House.Weapon),
		gear("fate.Armor", fate.House.Armor),
		verbAlone[fate.Action]("fate"),
		formFrom(glua.LTString, "integer|string", func(b *bridge.Bridge, v glua.LValue) (fate.Rating, error) { return parseRating(b, v.String()) }),
	)
}

func fateModule() *bridge.Module {
	m := &bridge.Module{Name: "fate", Funcs: members{
		{Go: "NewFight", Func: newFate, NotInHooks: true},
		{Go: "Strike", Func: strikeFate, NotInHooks: true},
		{Go: "Try", Func: tryFate, NotInHooks: true},
		{Go: "Track", Func: fate.Track},
		{Go: "Weapons", Func: fate.Weapons},
		{Go: "Armors", Func: fate.Armors},
		{Go: "ArmorOfBonus", Func: fate.ArmorOfBonus},
		{Go: "Situations", Func: fate.Situations},
		{Go: "SkillNames", Func: fate.SkillNames},
		{Go: "ParseRating", Func: parseRating},
		{Name: "word", Func: ratingWord, Params: "rating", Doc: "Returns the ladder's word for a rating."},
		maker[fate.Character]("character", characterDoc),
		maker[fate.Action]("action", actionDoc),
		maker[fate.Weapon]("weapon", gearDoc),
		maker[fate.Armor]("armor", gearDoc),
	}, Numbers: []bridge.Number{
		{Name: "brief_rest", Value: fate.BriefRest},
		{Name: "nights_sleep", Value: fate.NightsSleep},
		{Name: "idle_day", Value: fate.IdleDay},
		{Name: "day_in_bed", Value: fate.DayInBed},
	}}
	for r := fate.Abysmal; r <= fate.Legendary; r++ {
		m.Numbers = append(m.Numbers, bridge.Number{Name: strings.ToLower(r.String()), Value: int(r)})
	}
	return m
}

func parseRating(b *bridge.Bridge, text string) (fate.Rating, error) {
	n, err := ladderIn(b).Parse(text)
	return fate.Rating(n), err
}

func ratingWord(b *bridge.Bridge, r fate.Rating) string { return ladderIn(b).Word(int(r)) }

func strikeFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, attacker, target fate.Character, response ...fate.Action) (fate.Blow, error) {
	defer meterHooks(b, &o.House.Rules)()
	return fate.Strike(r, o, attacker, target, response...)
}

func tryFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, c fate.Character, skill string, difficulty fate.Rating) (rules.TestResult, error) {
	if err := checkTried(skill, c.Skills, fateSkills()); err != nil {
		return rules.TestResult{}, err
	}
	defer meterHooks(b, &o.House.Rules)()
	return fate.Try(r, o, c, skill, difficulty)
}

func newFate(b *bridge.Bridge, r *dice.Roller, o fate.Options, all ...fate.Character) (*fate.Fight, error) {
	f, err := fate.NewFight(r, o, all...)
	if err != nil {
		return nil, err
	}
	return f, checkSkillsUsed(b, f.Fight)
}

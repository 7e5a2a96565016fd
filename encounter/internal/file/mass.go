package file

import (
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// Mass is the format of a battle.
var Mass = Format{readMassOptions, func(h plan.Houses) []list {
	return []list{{units, readUnit}, {fateCharacters, newFateReader(h.Mass.Fate()).hero}}
}, ladder.Fate2, fateCharacters}

func readMassOptions(n *yamldoc.Node) plan.Options {
	f := n.Fields("morale", "break_after", "tactics", "flanking", "max_rounds", "ladder")
	o := plan.Options{
		Morale: new(mass.MoraleRule), BreakAfter: new(0), Tactics: new(rules.Tactics),
		Flanking: readFlanking(f), MaxRounds: readMaxRounds(f),
	}
	f.Get("morale").Word(o.Morale)
	f.Get("tactics").Word(o.Tactics)
	if limit := f.Get("break_after"); names.Index([]string{"off", "false"}, limit.String()) < 0 {
		*o.BreakAfter = amount(limit)
	}
	return o
}

func readUnit(e entry, t common) plan.Combatant {
	sound := e.place().Watch()
	u := mass.Unit{
		Side: t.side, Aspects: t.aspects, FatePoints: t.fatePoints, Situations: t.situations, Effects: t.effects,
		Resources: t.resources, Tags: t.tags, Vars: t.vars, Meta: t.meta, Targets: t.targets, At: t.at, Speed: t.speed, Hidden: t.hidden,
		Figures: positive(e.need("figures", "a unit")), Size: positive(e.get("size")),
		Combat: fate.Rating(e.rating("combat")), Morale: fate.Rating(e.rating("morale")),
		Reach: positive(e.get("reach")), Range: positive(e.get("range")),
		Stress: optional(e.get("stress"), stressSlots), Consequences: readConsequences(e.get("consequences")),
	}
	if u.Figures == 0 { // reported already, if only as a slip in the key
		return plan.Combatant{}
	}
	if given := e.get("fate_points"); given != nil && sound() && u.FatePoints < u.Refresh() {
		given.Warnf("a battle begins with two fate points for each aspect, so %s will have %d", t.name, u.Refresh())
	}
	if sound() && len(u.Aspects) == 0 {
		e.place().Warnf("%s has no aspect, and so no refresh of fate points; the rules give a unit one or more", t.name)
	}
	if sound() && int(u.Morale)-u.Consequences.Morale <= int(fate.Abysmal) {
		e.place().Warnf("%s is broken before the battle begins: its Morale is %s or worse", t.name, e.ratings("morale").Word(int(fate.Abysmal)))
	}
	return plan.Combatant{Unit: &u}
}

// hero reads a Fate character, and refuses what only a Fate fight has a use for.
func (s *fateReader) hero(e entry, t common) plan.Combatant {
	if given := e.get("shield"); flag(given) && !e.giving("shield").carried {
		given.Errorf(`a shield helps only in full defense, and a battle has none; leave it out, or put "shield: false" beside "from"`)
	}
	return s.character(e, t)
}

func stressSlots(n *yamldoc.Node) int {
	count, _ := n.Int(0, track.MaxStress)
	return count
}

func readConsequences(n *yamldoc.Node) mass.Consequences {
	if n != nil && !n.IsMapping() {
		n.Expected("consequences by rating, such as {force: 1, morale: 1}")
		return mass.Consequences{}
	}
	f := n.Fields("force", "combat", "morale")
	return mass.Consequences{Force: amount(f.Get("force")), Combat: amount(f.Get("combat")), Morale: amount(f.Get("morale"))}
}

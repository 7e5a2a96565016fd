package encounter

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/frayrpg/fray/dice"
	"github.com/frayrpg/fray/encounter/internal/file"
	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// Group returns the names of those whom a word stands for, in any case: a side, a count's name
// such as "Orc" for "Orc 1" and "Orc 2", or one combatant's name. They are in the fight's
// order, and may be down or gone. One who was removed goes by its own name only.
func (t *Table) Group(word string) (group []string) {
	if t.built == nil {
		return nil
	}
	for _, c := range t.engine().All() {
		if plan.StandsFor(word, c.Name(), c.Side()) && (c.Status() != rules.Removed || plan.SideKey(word) == plan.SideKey(c.Name())) {
			group = append(group, c.Name())
		}
	}
	return group
}

// Next ends the scene, and returns a table for the next encounter with a party in it, as
// [Encounter.With] would put it there. t is not changed.
//
// Each word of who is one that [Table.Group] takes. With none, the party is the sides on which
// people play. Its players and standing answers go along, as do the table's own standing answers,
// rights and limit of history. The dice go on from where they are, with the same seed. Units stay
// behind, with a warning, unless next is a battle.
//
// The house rules are next's. A power that they lack lies dormant, with a warning. The new
// table's warnings include those of next that still hold with the party in it.
//
// The party keeps its side. If that makes it the foe of two sides or more, there is a
// warning: see [Table.NextOnSide].
func (t *Table) Next(next *Encounter, who ...string) (*Table, error) {
	return t.NextOnSide(next, "", who...)
}

// NextOnSide is [Table.Next] with the whole party on one side, whatever side next gives a
// namesake. The side is one of next's or of the party's, in any case; "" is as [Table.Next].
func (t *Table) NextOnSide(next *Encounter, side string, who ...string) (*Table, error) {
	if next == nil || next.opening == nil {
		return nil, errZeroEncounter
	}
	going, err := t.going(who)
	if err != nil {
		return nil, err
	}
	party, position, err := t.afterScene(going)
	if err != nil {
		return nil, err
	}
	var left []string
	if !systemOf(next.opening).Format().HasUnits() && len(party.Fate) > 0 {
		for _, unit := range party.Units {
			left = append(left, unit.Name)
		}
		party.Units = nil
	}
	hosts := next.opening.Sides()
	if side != "" {
		if next, err = next.openingTo(party, side); err != nil {
			return nil, err
		}
	}
	if next, err = next.With(party); err != nil {
		return nil, err
	}
	n, err := next.NewTable(TableOptions{Dice: t.mode, History: t.history.limit, Rights: t.rights})
	if err != nil {
		return nil, err
	}
	n.built.warnings = next.Warnings()
	n.position, n.answers = position, n.usable(t.answers)
	for _, c := range party.combatants() {
		s := t.seatOf(c.Name())
		s.Always = n.usable(s.Always)
		n.swapSeats([]seat{s})
	}
	if left != nil {
		n.built.warn("the party", "only a battle has units, so it goes on without "+someNames(left))
	}
	if side == "" {
		n.warnOfThirdSides(hosts)
	}
	n.Replace(t)
	return n, nil
}

// openingTo puts a party on a side, and returns an e that leaves it there.
func (e *Encounter) openingTo(p Party, side string) (*Encounter, error) {
	known := mapped(slices.Concat(e.combatants, p.combatants()), plan.Combatant.Side)
	i := slices.IndexFunc(known, func(s string) bool { return plan.SideKey(s) == plan.SideKey(side) })
	if i < 0 {
		slices.Sort(known)
		return nil, names.Unknown("side", side, slices.Compact(known))
	}
	for _, c := range p.combatants() {
		*c.Fields().Side = known[i]
	}
	open := *e
	open.combatants = slices.Clone(e.combatants)
	for i := range open.combatants {
		open.combatants[i].SideGiven = false
	}
	return &open, nil
}

// warnOfThirdSides tells of each side that has come to a fight between others, the hosts.
func (t *Table) warnOfThirdSides(hosts []string) {
	sides := t.built.Fight.Sides()
	hosts = slices.DeleteFunc(slices.Clone(hosts), func(s string) bool { return !slices.Contains(sides, s) })
	for _, side := range sides {
		if len(hosts) > 1 && !slices.Contains(hosts, side) {
			t.built.warn("the party", fmt.Sprintf("%q is a side of its own, and so the foe of %s; to make it an ally, change its side", side, someNames(hosts)))
		}
	}
}

// usable returns those of another table's standing answers that t has a use for.
func (t *Table) usable(answers map[string]string) map[string]string {
	answers = maps.Clone(answers)
	maps.DeleteFunc(answers, func(topic, _ string) bool { return t.isOtherSystems(topic) })
	return answers
}

// PartyYAML returns the party that [Table.Next] would take, as a file that "from" reads.
func (t *Table) PartyYAML(who ...string) ([]byte, error) { return t.partyFile(who, false) }

// PartyJSON is [Table.PartyYAML] in JSON.
func (t *Table) PartyJSON(who ...string) ([]byte, error) { return t.partyFile(who, true) }

func (t *Table) partyFile(who []string, asJSON bool) ([]byte, error) {
	going, err := t.going(who)
	if err != nil {
		return nil, err
	}
	return t.writeParty(going, asJSON)
}

func (t *Table) writeParty(going func(*rules.Combatant) bool, asJSON bool) ([]byte, error) {
	party, _, err := t.afterScene(going)
	if err != nil {
		return nil, err
	}
	return file.WriteParty(t.system(), t.built.Houses, party.combatants(), asJSON)
}

// going returns the test of who is in the party, if the table is ready for it to go.
func (t *Table) going(words []string) (func(*rules.Combatant) bool, error) {
	switch {
	case t.built == nil:
		return nil, errZeroTable
	case t.busy:
		return nil, rules.ErrInCommand
	case t.waiting != nil:
		return nil, fmt.Errorf("%w for %s: answer it or cancel, before the party goes on", ErrWaiting, t.waiting.Question.addressee())
	}
	var known []string
	named, played := map[string]bool{}, map[string]bool{}
	for _, c := range t.engine().All() {
		if c.Status() != rules.Removed {
			known = append(known, plan.Words(c.Name(), c.Side())...)
			if len(words) == 0 && t.seats[c.Name()].Player != "" {
				played[c.Side()] = true
			}
		}
	}
	slices.Sort(known)
	known = slices.Compact(known)
	for _, word := range words {
		group := t.Group(word)
		if group == nil {
			return nil, names.Unknown("side or name", word, known)
		}
		for _, name := range group {
			named[name] = true
		}
	}
	if len(named)+len(played) == 0 {
		return nil, errors.New("people play no side, so say who is in the party; the sides are " + someNames(t.built.Fight.Sides()))
	}
	return func(c *rules.Combatant) bool {
		return named[c.Name()] || played[c.Side()] && c.Status() != rules.Removed
	}, nil
}

// afterScene returns some combatants as they are once the scene has ended, and where the dice are then.
func (t *Table) afterScene(going func(*rules.Combatant) bool) (p Party, at dice.Position, err error) {
	roller := dice.At(t.position)
	f := t.built.Fight.CloneWith(roller)
	if err := combat.Internals(f).EndSceneOnce(); err != nil {
		return p, at, fmt.Errorf("the scene cannot end: %w", err)
	}
	for i, c := range f.Combatants()[:len(t.plan.Combatants)] {
		if going(c) {
			t.system().addToParty(&p, c, t.plan.Combatants[i].Fields())
		}
	}
	at, _ = roller.Position()
	return p, at, nil
}

// openForFrom reads a save that "from" names. It is opened under its own scripts.
func (l Loader) openForFrom(data []byte) (saved file.Saved, err error) {
	t, err := l.forTable().Open(data)
	if err != nil {
		return saved, err
	}
	for _, c := range t.engine().All() {
		if c.Status() == rules.Removed {
			saved.Removed = append(saved.Removed, c.Name())
		}
	}
	if t.waiting != nil {
		saved.Warning = "a question waits in that fight, so they come as they were before the command that asked it"
	}
	saved.Party, err = t.writeParty(func(*rules.Combatant) bool { return true }, true)
	return saved, err
}

// LoadJoin returns c with the files of fsys that its entry names written out, since a [Join]
// itself reads no file. The entry is as in an encounter, such as
//
//	{"from": "orcs.yaml", "only": "Orc", "at": 60}
//
// The table is not changed. A faulty entry or file is [Problems]; so are the warnings.
func (t *Table) LoadJoin(fsys fs.FS, c Join) (_ Join, warnings Problems, err error) {
	if fsys == nil {
		return t.loadJoin(file.NoFolder{}, c)
	}
	return t.loadJoin(file.FS{FS: fsys}, c)
}

// LoadJoinFile is [Table.LoadJoin] for any file of the operating system. It is not for a stranger's entry.
func (t *Table) LoadJoinFile(c Join) (_ Join, warnings Problems, err error) {
	return t.loadJoin(file.Disk{}, c)
}

func (t *Table) loadJoin(in file.Folder, c Join) (_ Join, warnings Problems, err error) {
	if t.built == nil {
		return Join{}, nil, errZeroTable
	}
	r := file.NewReader(in, fileSystems)
	r.OpenSave = t.loader.openForFrom
	if err := t.builtOn(t.built.Fight).readNewcomers(r, c); err != nil {
		return Join{}, nil, err
	}
	c.Entry, err = file.WriteParty(t.system(), t.built.Houses, r.Combatants, true)
	return c, problemsOf(r.Report), err
}

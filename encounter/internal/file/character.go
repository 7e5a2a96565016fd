package file

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// A house is the powers and tracks that the characters of a file may name.
type house struct {
	powerNames []string
	standard   *track.Track
	findTrack  func(name string) (*track.Track, error)
}

// powers reads a list of them. Those that come from another fight need not be known here.
func (h house) powers(e entry, key string) []string {
	if e.giving(key).carried {
		return readList(e.get(key), (*yamldoc.Node).Name)
	}
	return readChoices(e.get(key), "power", h.powerNames)
}

// health reads a character's track, and the wounds that are marked on it.
func (h house) health(e entry) (*track.Track, track.Record) {
	t := readTrack(e.get("track"), h.standard, h.findTrack)
	return t, readWounds(e.get("wounds"), t)
}

// skillRules is what a system says about skills, whose names are open.
type skillRules struct {
	known   []string   // in the rules' spelling
	watched []string   // those of known for which a near miss is worth a warning
	uses    []skillUse // the character's weapons, the one in hand first
}

// armed returns s for one character.
func (s skillRules) armed(uses []skillUse) skillRules {
	s.uses = uses
	return s
}

// A skillUse is a weapon, and the skill that it is rolled with.
type skillUse struct{ weapon, skill string }

// name reads a skill's name, in the rules' spelling if they have one.
func (s skillRules) name(n *yamldoc.Node) string {
	name, _ := n.Name()
	if i := names.Index(s.known, yamldoc.Fold(name)); i >= 0 {
		return s.known[i]
	}
	return plan.Respelled(name, func(form string) bool {
		return slices.ContainsFunc(s.uses, func(use skillUse) bool { return names.Equal(use.skill, form) })
	})
}

func readSkills[R any](n *yamldoc.Node, s skillRules, read func(*yamldoc.Node) R) map[string]R {
	skills := map[string]R{}
	for _, e := range n.Entries() {
		skills[s.name(e.Key)] = read(e.Value)
	}
	return skills
}

// review warns of skills that a fight will call for and not find. Only a near
// miss or the weapon in hand is worth a word. unlisted is the rating of a skill that is lacking.
func (s skillRules) review(n *yamldoc.Node, who, unlisted string) {
	called := slices.Clone(s.watched)
	rolledFor := map[string]string{}
	for _, use := range slices.Backward(s.uses) {
		called = append(called, use.skill)
		rolledFor[names.Fold(use.skill)] = "the " + use.weapon
	}
	entries := n.Entries()
	var given []string
	for _, e := range entries {
		given = append(given, s.name(e.Key))
	}
	lacking := slices.DeleteFunc(slices.Clone(called), func(skill string) bool { return names.Index(given, skill) >= 0 })

	explained := map[string]bool{}
	for i, name := range given {
		if likely, ok := names.Nearest(name, lacking); ok && names.Index(called, name) < 0 {
			what := cmp.Or(rolledFor[names.Fold(likely)], likely)
			entries[i].Key.Warnf("did you mean %q, not %q? As it is, %s would be rolled at %s", likely, name, what, unlisted)
			explained[names.Fold(likely)] = true
		}
	}
	if len(s.uses) == 0 || len(given) == 0 {
		return
	}
	if held := s.uses[0]; names.Index(lacking, held.skill) >= 0 && !explained[names.Fold(held.skill)] {
		n.Warnf("%s has no %s, so the %s would be rolled at %s; add the skill, or name another in weapon: {name: %[3]s, skill: ...}",
			who, held.skill, held.weapon, unlisted)
	}
}

// The name and the skill of a weapon that is given as a number.
const (
	plainWeapon      = "weapon"
	plainWeaponSkill = "Melee"
)

// readWeapons reads "weapon" or "weapons", either of which may be one or a list.
func readWeapons[W any](e entry, read func(*yamldoc.Node) W, use func(W) skillUse) (all []W, uses []skillUse) {
	giver := e.giving("weapon", "weapons")
	list := giver.Get("weapons")
	if one := giver.Get("weapon"); list == nil {
		list = one
	} else if one != nil {
		one.Errorf(`give "weapon" or "weapons", not both; the first of "weapons" is in hand`)
	}
	readList(list, func(n *yamldoc.Node) (string, bool) {
		sound := n.Watch()
		weapon := read(n)
		all, uses = append(all, weapon), append(uses, use(weapon))
		return use(weapon).weapon, sound()
	})
	return all, uses
}

// isBonus reports whether gear is given as a number, which "10-foot pole" is not.
func isBonus(n *yamldoc.Node) bool {
	return n.IsNumber() && !strings.ContainsFunc(n.String(), unicode.IsLetter)
}

// namedGear reads the name of something in a catalog. If an unknown name is no
// slip for another, the message shows how to spell gear out.
func namedGear[G any](n *yamldoc.Node, find func(string) (G, error), example string) (gear G) {
	name, ok := n.Name()
	if !ok {
		return gear
	}
	gear, err := plan.FindRespelled(find, name)
	if err != nil && !strings.HasSuffix(err.Error(), "?") {
		n.Errorf("%v; or spell it out, as in %s", err, example)
	} else {
		n.Check(err)
	}
	return gear
}

// namedWeapon is namedGear that takes "none" for bare hands.
func namedWeapon[W any](n *yamldoc.Node, find func(string) (W, error), example string) W {
	return namedGear(n, func(name string) (W, error) {
		if names.Equal(name, "none") {
			name = rules.Unarmed
		}
		return find(name)
	}, example)
}

// baseWeapon returns the catalog's weapon that a spelled-out one starts from,
// and the name given. One that the catalog lacks is zero, and needs the key.
// A program's weapon is whole, and starts from nothing.
func baseWeapon[W any](f yamldoc.Fields, find func(string) (W, error), key string) (w W, name string) {
	given := f.Need("name", "a weapon")
	name, named := given.Name()
	if given.IsData() {
		return w, name
	}
	w, err := plan.FindRespelled(find, name)
	if err != nil && named {
		f.Need(key, "a weapon that is not in the catalog"+likelyGear(err))
	}
	return w, name
}

// likelyGear returns the suggestion in a failed lookup, as an aside, or "".
func likelyGear(err error) string {
	if _, hint, ok := strings.Cut(err.Error(), "; did you mean "); ok {
		return " (did you mean " + hint + ")"
	}
	return ""
}

// readByName is given the weapons that were read from e, in order.
func readByName(e entry, weapons []skillUse, shieldIsGear bool) plan.GearByName {
	isName := func(n *yamldoc.Node) bool { return n != nil && !n.IsMapping() && !isBonus(n) }
	by := plan.GearByName{Armor: isName(e.get("armor")), Shield: shieldIsGear && isName(e.get("shield"))}
	giver := e.giving("weapon", "weapons")
	given := giver.Get("weapons")
	if given == nil {
		given = giver.Get("weapon")
	}
	for i, weapon := range weapons {
		if isName(given.Items()[i]) {
			by.Weapons = append(by.Weapons, weapon.weapon)
		}
	}
	return by
}

// readTrack reads a track: a name for find, a list of rows, or the
// slots in which it differs from usual. It returns nil if n is at fault.
func readTrack(n *yamldoc.Node, usual *track.Track, find func(string) (*track.Track, error)) *track.Track {
	switch {
	case n == nil:
		return usual
	case n.IsList():
		return readRows(n)
	case n.Has("rows"):
		f := n.Fields("rows", "worst_only")
		t := readRows(f.Need("rows", "a track"))
		if flag(f.Get("worst_only")) && t != nil {
			return t.WorstOnly()
		}
		return t
	case n.IsMapping():
		return resize(n, usual)
	}
	name, ok := n.Text()
	if !ok {
		return nil
	}
	if t, err := find(yamldoc.Fold(name)); err == nil { // in British spelling, perhaps
		return t
	}
	t, err := find(name)
	n.Check(err)
	return t
}

func readRows(list *yamldoc.Node) *track.Track {
	if list == nil {
		return nil
	}
	sound := list.Watch()
	var rows []track.Row
	for _, item := range list.Items() {
		f := item.Fields("name", "from", "slots", "rank", "penalty", "lasts", "bleeds", "out")
		row := track.Row{
			From: number(f.Need("from", "a row")), Slots: slots(f.Need("slots", "a row")),
			Rank: amount(f.Get("rank")), Penalty: penalty(f.Get("penalty")),
			Bleeds: flag(f.Get("bleeds")), Out: flag(f.Get("out")),
		}
		row.Name, _ = f.Need("name", "a row").Name()
		f.Get("lasts").Word(&row.Lasts)
		rows = append(rows, row)
	}
	if !sound() {
		return nil
	}
	t, err := track.New(rows...)
	if list.Check(err) && !slices.ContainsFunc(rows, func(r track.Row) bool { return r.Out }) {
		list.Warnf(`no row has "out: true", so no wound ends this combatant's fight`)
	}
	return t
}

// resize returns usual with the slots that n gives by row.
func resize(n *yamldoc.Node, usual *track.Track) *track.Track {
	rows := usual.Rows()
	for _, e := range n.Entries() {
		count := slots(e.Value)
		if i, err := usual.Find(e.Key.String()); e.Key.Check(err) {
			rows[i].Slots = count
		}
	}
	t, err := track.New(rows...)
	if n.Check(err) && usual.Equal(usual.WorstOnly()) {
		return t.WorstOnly()
	}
	return t
}

func slots(n *yamldoc.Node) int {
	count, _ := n.Int(0, track.MaxSlots)
	return count
}

// readWounds reads the marked slots by row, or a whole [track.Record]. A nil
// track is one that was at fault.
func readWounds(n *yamldoc.Node, t *track.Track) (r track.Record) {
	if n == nil || t == nil {
		return r
	}
	sound := n.Watch()
	columns := []string{"marked", "faded", "treated", "absorbed", "progress"}
	if slices.ContainsFunc(columns, n.Has) {
		f := n.Fields(columns...)
		r = track.Record{
			Marked: slotsByRow(f.Get("marked"), t), Faded: slotsByRow(f.Get("faded"), t),
			Treated: slotsByRow(f.Get("treated"), t), Absorbed: slotsByRow(f.Get("absorbed"), t),
			Progress: amount(f.Get("progress")),
		}
	} else {
		r.Marked = slotsByRow(n, t)
	}
	if sound() {
		_, err := t.Open(r)
		n.Check(err)
	}
	return r
}

// slotsByRow reads counts of slots under the names of t's rows.
func slotsByRow(n *yamldoc.Node, t *track.Track) map[string]int {
	if n == nil || t == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Expected("slots by row, such as {Hurt: 1}")
		return nil
	}
	counts := map[string]int{}
	for _, e := range n.Entries() {
		count := slots(e.Value)
		if i, err := t.Find(e.Key.String()); e.Key.Check(err) {
			counts[t.Row(i).Name] = count
		}
	}
	return counts
}

package file

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
)

// Limits beside those that package encounter states.
const (
	// maxValues bounds what the combatants hold, with every count, alias and
	// `from` written out.
	maxValues = yamldoc.MaxExpansion
	// maxFromDepth is how long a chain of files `from` may lead through.
	maxFromDepth = 16
)

// A kind is a sort of combatant, and says which keys describe one.
type kind struct {
	system  string // whose rules it follows
	listKey string // under which an encounter lists them
	noun    string
	title   string // tells it from the other kinds
	example string // of a name
	keys    []string
}

var (
	fateCharacters = &kind{
		system: "fate", listKey: "combatants", noun: "a combatant", title: "a Fate character", example: "Jin",
		keys: characterKeys("unaware", "alertness_difficulty"),
	}
	majesticCharacters = &kind{
		system: "majestic", listKey: "combatants", noun: "a combatant", title: "a Majestic character", example: "Jin",
		keys: characterKeys(append([]string{"surprised"}, majesticTraits...)...),
	}
	units = &kind{
		system: "mass", listKey: "units", noun: "a unit", title: "a unit", example: "Pikes",
		keys: commonKeys("figures", "size", "combat", "morale", "stress", "consequences", "reach", "range"),
	}
)

func commonKeys(more ...string) []string {
	return append([]string{
		"name", "side", "count", "from", "only", "aspects", "fate_points", "situations", "effects", "resources", "tags", "vars", "meta", "targets", "hidden",
		"at", "speed",
	}, more...)
}

func characterKeys(more ...string) []string {
	return append(commonKeys("skills", "weapon", "weapons", "armor", "shield", "track", "wounds", "powers", "uses"), more...)
}

// stray explains a key that is no slip but has no use in k, or returns "".
func (k *kind) stray(key string) string {
	folded := yamldoc.Fold(key)
	if k == units && folded == "force" {
		return `a unit's Force is worked out for it: give "figures", of which each 10 make 1`
	}
	if k != units && (folded == "reach" || folded == "range") {
		return fmt.Sprintf("a character's %s is that of its weapon: write weapon: {name: ..., %[1]s: ...}", folded)
	}
	var owners []string
	for _, other := range []*kind{fateCharacters, majesticCharacters, units} {
		if slices.ContainsFunc(other.keys, func(known string) bool { return names.Equal(known, folded) }) {
			owners = append(owners, other.title)
		}
	}
	if owners == nil {
		return ""
	}
	return fmt.Sprintf("%s has no %q; that key is for %s", k.title, key, strings.Join(owners, " or "))
}

// A layer is one item of a list of combatants.
type layer struct {
	node *yamldoc.Node
	yamldoc.Fields
	ratings *ratings // of its file
	carried bool     // its file is a party's
	only    *choice  // nil takes everyone
}

// An entry describes one combatant, or a count of them. Its last layer is the
// description itself. Those before it are the items whose `from` led there, the
// outermost first, and their keys take precedence.
type entry []layer

// giving returns the layer that decides some keys, which go together.
func (e entry) giving(keys ...string) layer {
	for _, l := range e {
		if slices.ContainsFunc(keys, func(key string) bool { return l.Typed(key) != nil }) {
			return l
		}
	}
	return e[len(e)-1]
}

func (e entry) get(key string) *yamldoc.Node { return e.giving(key).Get(key) }

// need is get for a key that is required of owner.
func (e entry) need(key, owner string) *yamldoc.Node { return e.giving(key).Need(key, owner) }

func (e entry) place() yamldoc.Place { return e[len(e)-1].node.Place }

func (r *Reader) readCombatants(items *yamldoc.Node, outer entry) {
	for _, item := range items.Items() {
		if r.stopped {
			return
		}
		if !item.IsMapping() {
			item.Expected(fmt.Sprintf(`%s, such as "name: %s"`, r.list.noun, r.list.example))
			continue
		}
		fields := item.FieldsExplaining(r.list.stray, r.list.keys...)
		from, only := fields.Typed("from"), readChoice(fields.Typed("only"))
		e := append(slices.Clip(outer), layer{item, fields, r.ratings, r.carried, only})
		switch {
		case from == nil && only != nil:
			fields.Typed("only").Errorf(`"only" picks from a file, and needs a "from"`)
		case from == nil:
			r.readEntry(e)
		case r.OpenSave == nil:
			from.Errorf(`"from" is for encounter files; give the entry itself`)
		default:
			sound := from.Watch()
			if r.include(from, e); only != nil && sound() {
				only.review(r.list.listKey)
			}
		}
	}
}

func (r *Reader) readEntry(e entry) {
	watch, listed := e.place().Watch(), e[0].node.Place
	described := e
	if written, ok := e.giving("name").Typed("name").Name(); ok && len(r.chosen(e, countOf(e))) > 0 {
		e, _ = r.withSettings(e, written, false)
	}
	nameNode := e.need("name", r.list.noun)
	name, named := nameNode.Name()
	count := countOf(e)
	numbers := r.chosen(described, count)
	if len(numbers) == 0 || !r.admit(e, len(numbers)) {
		return
	}
	read := r.readCombatant(e, name)
	if !named {
		return
	}
	sound, last := watch() && read.Kinds() > 0, r.lastNumber(name, e.get("count") != nil)
	for i, number := range numbers {
		each, c := name, read
		if last > 0 {
			number = last + i + 1
		}
		if count > 1 || last > 0 {
			each = fmt.Sprintf("%s %d", name, number)
			if own, differs := r.withSettings(e, each, true); differs {
				c = r.readCombatant(own, name)
				sound = sound && watch()
			}
		}
		if r.joining != nil && r.joining.Taken[plan.Composed(each)] {
			nameNode.Errorf(`the name %q is taken by someone in the fight; for one more, add "count: 1"`, each)
			return
		}
		c = c.Called(each)
		sound = sound && r.fitsField(mention{each, listed}, *c.Fields().At)
		if !r.roster.enter(each, nameNode.Place) || sound && !r.add(e, c) {
			return
		}
	}
}

func countOf(e entry) int {
	if count, ok := e.get("count").Int(1, rules.MaxCombatants); ok {
		return count
	}
	return 1
}

// add has one of an entry join the fight, and reports whether it could.
func (r *Reader) add(e entry, c plan.Combatant) bool {
	awake, dormant := r.Setup.Awake(c)
	for _, warning := range dormant {
		e[0].node.Warnf("%s", warning)
	}
	if !e.place().Check(r.Setup.Add(awake)) {
		return false
	}
	r.Combatants = append(r.Combatants, c)
	return true
}

// readCombatant reads one of those whom an entry of some name describes.
func (r *Reader) readCombatant(e entry, name string) plan.Combatant {
	t := readCommon(e, r.Setup.Fight)
	side := e.giving("side").Typed("side")
	t.name, t.side = name, r.sideOf(side, name)
	c := r.list.read(e, t)
	c.SideGiven = side != nil
	return c
}

// include reads the combatants of the file that from names.
func (r *Reader) include(from *yamldoc.Node, outer entry) {
	if r.follows++; r.follows > rules.MaxCombatants {
		r.stop(from.Place, `the limit is %d uses of "from"`, rules.MaxCombatants)
		return
	}
	var root *yamldoc.Node
	r.files.follow(from, func(name string) (err error) {
		if root, err = r.files.read(name); errors.Is(err, ErrSave) {
			root, err = r.readSave(name, from)
		}
		return err
	})
	switch {
	case root == nil:
	case slices.Contains(r.trail, root.File()):
		from.Errorf("%q leads back to itself", from.String())
	case len(r.trail) > maxFromDepth:
		r.stop(from.Place, `"from" leads through too many files; the limit is %d`, maxFromDepth)
	default:
		outerRatings, outerCarried := r.ratings, r.carried
		r.carried = isParty(root)
		r.trail, r.ratings = append(r.trail, root.File()), &ratings{Ladder: outerRatings.Ladder, usual: &r.usual}
		r.readCombatants(r.combatantsIn(root), outer)
		r.trail, r.ratings, r.carried = r.trail[:len(r.trail)-1], outerRatings, outerCarried
	}
}

// combatantsIn returns those of an included file that belong in the list being
// read. The file holds one of them, a list, or an encounter of its own, whose ladder
// the reader then goes by.
func (r *Reader) combatantsIn(root *yamldoc.Node) *yamldoc.Node {
	if !slices.ContainsFunc([]string{"system", "combatants", "units"}, root.Has) {
		return root
	}
	top, _ := Top(root)
	key, system := r.list.listKey, r.Setup.Fight.System()
	s := r.systemNamed(top.Get("system"))
	if s != nil && isParty(root) && s.Format().characters == r.list.kind { // whose units stay behind
		return top.Need(key, "this party")
	}
	if s != nil && s.Name() != system && s.Name() != r.list.system {
		top.Get("system").Errorf("these combatants are for %s, but the encounter needs %s for %s", s.Name(), key, system)
		return nil
	}
	r.refuseUnits(top)
	options := top.Get("options")
	if _, named, at := namedLadder(options); at != nil {
		r.ratings = &ratings{Ladder: named}
		if len(options.Entries()) > 1 {
			options.Warnf(`of these options only the ladder applies: "from" takes only the %s`, key)
		}
	} else if options != nil {
		options.Warnf(`these options do not apply: "from" takes only the %s`, key)
	}
	if scripts := top.Get("rules"); len(scripts.Items()) > 0 {
		scripts.Warnf(`"from" takes only the %s; these rules apply only if the encounter lists them too`, key)
	}
	if scene := top.Get("scene"); scene != nil {
		scene.Warnf(`this scene does not apply: "from" takes only the %s`, key)
	}
	return top.Need(key, "this file")
}

// admit charges count copies of an entry against the limits.
func (r *Reader) admit(e entry, count int) bool {
	r.roster.size += count
	for _, layer := range e {
		r.values += min(layer.node.Size(), maxValues/count+1) * count
	}
	switch {
	case r.roster.size > rules.MaxCombatants:
		r.stop(e.place(), "this makes %d combatants; the limit is %d", r.roster.size, rules.MaxCombatants)
	case r.values > maxValues:
		r.stop(e.place(), "with every count written out, the combatants hold too much; the limit is %d values", maxValues)
	}
	return !r.stopped
}

func (r *Reader) stop(at yamldoc.Place, format string, args ...any) {
	at.Errorf(format, args...)
	r.stopped = true
}

// A roster keeps the names and sides that have been read.
type roster struct {
	size   int
	places map[string]yamldoc.Place // by name
	sides  []*side
	byFold map[string]*side
}

type side struct {
	name    string
	first   *yamldoc.Node // nil if it is named after a combatant
	entries int
}

// enter records a name, unless it is taken.
func (r *roster) enter(name string, at yamldoc.Place) bool {
	if first, taken := r.places[plan.Composed(name)]; taken {
		if first == at {
			at.Errorf(`%q is brought in twice; give each a "name" of its own, or use "count"`, name)
		} else {
			at.Errorf("the name %q is taken; the first is on %s", name, first.SeenFrom(at))
		}
		return false
	}
	if r.places == nil {
		r.places = map[string]yamldoc.Place{}
	}
	r.places[plan.Composed(name)] = at
	return true
}

// side returns an entry's side as it was first spelled. An entry that gives
// none is a side of its own, with all its count.
func (r *roster) side(given *yamldoc.Node, entryName string) string {
	name, ok := given.Name()
	if !ok {
		name = entryName
	}
	key := plan.SideKey(name)
	s := r.byFold[key]
	if s == nil {
		if r.byFold == nil {
			r.byFold = map[string]*side{}
		}
		s = &side{name: name, first: given}
		r.byFold[key], r.sides = s, append(r.sides, s)
	} else if !ok && s.first != nil {
		s.first.Warnf("%s has no side, and joins this one because of its name", entryName)
	}
	s.entries++
	return s.name
}

// review looks over a complete roster.
func (r *roster) review(at yamldoc.Place, fight *rules.Fight) {
	if r.size == 0 {
		at.Errorf("an encounter needs at least one combatant")
		return
	}
	if !HasTwoSides(fight) {
		at.Warnf(NobodyToFight)
	}
	r.reviewSides()
}

// NobodyToFight is the warning of a fight that lacks two sides.
const NobodyToFight = "there is nobody to fight: a fight needs someone standing on each of two sides"

// HasTwoSides reports whether someone stands on each of two sides.
func HasTwoSides(fight *rules.Fight) bool {
	standing := map[string]bool{}
	for _, c := range fight.Combatants() {
		if c.Standing() {
			standing[c.Side()] = true
		}
	}
	return len(standing) >= 2
}

// reviewSides warns of a third side that looks like a slip for another.
func (r *roster) reviewSides() {
	const mostSides = 100 // beyond which it is a free-for-all
	if len(r.sides) < 3 || len(r.sides) > mostSides {
		return
	}
	for i, s := range r.sides {
		var others []string
		for j, other := range r.sides {
			if (j < i || other.entries > 1) && !inSeries(s.name, other.name) {
				others = append(others, other.name)
			}
		}
		if likely, ok := names.Nearest(s.name, others); ok && s.first != nil && s.entries == 1 {
			s.first.Warnf("%q is a side of its own; did you mean %q?", s.name, likely)
		}
	}
}

// inSeries reports whether two names differ in their last letter at most, as
// "team A" and "team B" do.
func inSeries(a, b string) bool {
	x, y := []rune(a), []rune(b)
	return len(x) == len(y) && len(x) > 0 && string(x[:len(x)-1]) == string(y[:len(y)-1])
}

// sideOf returns an entry's side, as the fight that it joins spells it.
func (r *Reader) sideOf(given *yamldoc.Node, entryName string) string {
	side := r.roster.side(given, entryName)
	if r.joining == nil {
		return side
	}
	spelled := side
	for _, known := range r.joining.Fight.Sides() {
		if known == side {
			return side
		}
		if plan.SideKey(known) == plan.SideKey(side) {
			spelled = known
		}
	}
	return spelled
}

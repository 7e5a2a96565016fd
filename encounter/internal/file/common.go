package file

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
	"github.com/frayrpg/fray/rules"
)

// common holds the keys of an entry that several kinds have, read and checked.
type common struct {
	name, side string
	aspects    []string
	fatePoints int
	situations []string
	effects    []rules.Effect
	resources  map[string]int
	tags       []string
	vars       map[string]rules.Value
	meta       json.RawMessage
	targets    rules.Targets
	hidden     bool
	at         *rules.Point
	speed      *int
}

func readCommon(e entry, fight *rules.Fight) common {
	var targets rules.Targets
	e.get("targets").Word(&targets)
	return common{
		targets:    targets,
		hidden:     flag(e.get("hidden")),
		aspects:    readAspects(e.get("aspects")),
		fatePoints: amount(e.get("fate_points")),
		situations: readChoices(e.get("situations"), "situation", plan.SituationNames(fight)),
		effects:    readEffects(e.get("effects")),
		resources:  readTable(e.get("resources"), amount),
		tags:       readList(e.get("tags"), (*yamldoc.Node).Name),
		vars:       readVars(e.get("vars")),
		meta:       e.get("meta").JSON(),
		at:         readPlace(e.get("at")),
		speed:      optional(e.get("speed"), amount),
	}
}

// readAspects is readList for phrases, which may hold commas.
func readAspects(list *yamldoc.Node) []string {
	if meant, ok := unbracketed(list); ok {
		list.Warnf("this is one aspect; for several, write %s, and for one, put it in quotes", meant)
	}
	return readDistinct(list, (*yamldoc.Node).Name)
}

// unbracketed returns the list that n looks like, if it is bare text with a comma.
func unbracketed(n *yamldoc.Node) (meant string, ok bool) {
	if n.IsQuoted() || !strings.Contains(n.String(), ",") {
		return "", false
	}
	return fmt.Sprintf("[%.200s]", strings.Trim(n.String(), ", ")), true
}

// isOneName reports an item of a list that looks like several names.
func isOneName(item *yamldoc.Node) bool {
	meant, several := unbracketed(item)
	if several {
		item.Errorf("a list needs brackets: write %s, or put a name that has a comma in quotes", meant)
	}
	return !several
}

// readList reads a list of names, of which no two may be alike.
func readList(list *yamldoc.Node, read func(*yamldoc.Node) (string, bool)) []string {
	return readDistinct(list, func(item *yamldoc.Node) (string, bool) {
		if !isOneName(item) {
			return "", false
		}
		return read(item)
	})
}

func readDistinct(list *yamldoc.Node, read func(*yamldoc.Node) (string, bool)) (all []string) {
	seen := map[string]bool{}
	for _, item := range withinEntries(list) {
		name, ok := read(item)
		if !ok {
			continue
		}
		if seen[names.Fold(name)] {
			item.Errorf("%q is given twice", name)
		}
		seen[names.Fold(name)] = true
		all = append(all, name)
	}
	return all
}

// readChoices reads a list of known names, and returns their proper spellings.
func readChoices(list *yamldoc.Node, what string, known []string) []string {
	return readList(list, func(n *yamldoc.Node) (string, bool) {
		form := plan.Respelled(n.String(), func(form string) bool { return names.Index(known, form) >= 0 })
		if form != n.String() {
			return known[names.Index(known, form)], true
		}
		i, ok := n.Choice(what, known)
		if !ok {
			return "", false
		}
		return known[i], true
	})
}

// readTable reads a mapping whose keys the writer chooses.
func readTable[T any](n *yamldoc.Node, read func(*yamldoc.Node) T) map[string]T {
	if n == nil {
		return nil
	}
	table := map[string]T{}
	for _, e := range n.Entries() {
		value := read(e.Value)
		if name, ok := e.Key.Name(); ok {
			table[name] = value
		}
	}
	return table
}

func readVars(n *yamldoc.Node) map[string]rules.Value {
	if n == nil {
		return nil
	}
	vars := map[string]rules.Value{}
	for _, e := range n.ExactEntries() {
		value := readValue(e.Value)
		if name, ok := e.Key.Name(); ok && value.IsSet() {
			vars[name] = value
		}
	}
	return vars
}

func readValue(n *yamldoc.Node) (value rules.Value) {
	word := strings.ToLower(strings.TrimLeft(n.String(), "+-"))
	switch {
	case n.IsList() || n.IsMapping():
		n.Expected("a number, a text, true or false")
	case len(n.String()) > rules.MaxText:
		n.Errorf("this text is %d bytes long; the limit is %d", len(n.String()), rules.MaxText)
	case !n.IsQuoted() && slices.Contains([]string{".nan", ".inf"}, word), value.UnmarshalJSON(n.JSON()) != nil:
		n.Expected("a finite number")
	}
	return value
}

// withinEntries returns a list's items, or none if there are too many.
func withinEntries(list *yamldoc.Node) []*yamldoc.Node {
	items := list.Items()
	if len(items) > rules.MaxEntries {
		list.Errorf("this lists %d; the limit is %d", len(items), rules.MaxEntries)
		return nil
	}
	return items
}

// readEffects reads a list of effects, each in the form of a [rules.Effect]'s JSON.
func readEffects(list *yamldoc.Node) (all []rules.Effect) {
	seen := map[rules.Effect]bool{}
	for _, item := range withinEntries(list) {
		x, ok := readEffect(item)
		if !ok {
			continue
		}
		reach := rules.Effect{Name: names.Fold(x.Name), On: x.On, Skill: names.Fold(x.Skill), Weapon: names.Fold(x.Weapon), Foe: x.Foe}
		if seen[reach] {
			item.Errorf("the effect %q is given twice for the same rolls", x.Name)
		}
		seen[reach], all = true, append(all, x)
	}
	return all
}

func readEffect(n *yamldoc.Node) (x rules.Effect, ok bool) {
	if !n.IsMapping() {
		n.Expected("an effect, such as {name: cursed, amount: -1, until: removed}")
		return x, false
	}
	sound := n.Watch()
	f := n.Fields("name", "amount", "on", "skill", "weapon", "foe", "until", "rounds")
	x.Name, _ = f.Need("name", "an effect").Name()
	x.Amount, x.Rounds = number(f.Get("amount")), amount(f.Get("rounds"))
	x.Skill, _ = f.Get("skill").Name()
	x.Weapon, _ = f.Get("weapon").Name()
	x.Foe, _ = f.Get("foe").Name()
	override(&x.On, f.Get("on"), readKinds)
	f.Get("until").Word(&x.Until)
	return x, sound() && n.Check(x.Check())
}

func readKinds(list *yamldoc.Node) rules.Kinds {
	var kinds []rules.Kind
	readList(list, func(n *yamldoc.Node) (string, bool) {
		var k rules.Kind
		ok := n.Word(&k)
		kinds = append(kinds, k)
		return k.String(), ok
	})
	return rules.Only(kinds...)
}

// number reads a whole number that may be below 0.
func number(n *yamldoc.Node) int {
	value, _ := n.Int(-rules.MaxNumber, rules.MaxNumber)
	return value
}

// amount reads a whole number from 0 up.
func amount(n *yamldoc.Node) int {
	value, _ := n.Int(0, rules.MaxNumber)
	return value
}

// positive reads a whole number from 1 up. It is 0 if n was not given.
func positive(n *yamldoc.Node) int {
	value, _ := n.Int(1, rules.MaxNumber)
	return value
}

func flag(n *yamldoc.Node) bool {
	value, _ := n.Bool()
	return value
}

// penalty reads a number that is added to rolls, and is seldom above 0.
func penalty(n *yamldoc.Node) int {
	value := number(n)
	if value > 0 {
		n.Warnf("a penalty is added to rolls, so this one helps; did you mean -%d?", value)
	}
	return value
}

// override sets a field if n was given.
func override[T any](field *T, n *yamldoc.Node, read func(*yamldoc.Node) T) {
	if n != nil {
		*field = read(n)
	}
}

// optional returns nil if n was not given, so that 0 is a value like any other.
func optional[T any](n *yamldoc.Node, read func(*yamldoc.Node) T) *T {
	if n == nil {
		return nil
	}
	return new(read(n))
}

func readMaxRounds(f yamldoc.Fields) int {
	return cmp.Or(positive(f.Get("max_rounds")), rules.DefaultMaxRounds)
}

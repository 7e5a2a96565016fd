package file

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frayrpg/fray/encounter/internal/plan"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/yamldoc"
)

// A writer turns combatants back into entries, which read the same by any ladder.
type writer struct {
	report *yamldoc.Report
	// stock holds the gear of the catalog and the house, by its key in an entry.
	stock map[string][]*yamldoc.Node
}

func newWriter(system System, h plan.Houses, report *yamldoc.Report) *writer {
	w := &writer{report, map[string][]*yamldoc.Node{}}
	for _, gear := range []plan.Gear{plan.CatalogGear, system.Catalog(h).Gear} {
		lists := dataOf(report, "gear", gear)
		for list, key := range map[string]string{
			"FateWeapons": "weapons", "FateArmors": "armor", "MajesticWeapons": "weapons", "MajesticArmors": "armor", "Shields": "shield",
		} {
			if strings.HasPrefix(list, "Fate") == (system.Format().characters == fateCharacters) && lists.At(list).IsList() {
				w.stock[key] = append(w.stock[key], lists.At(list).Items()...)
			}
		}
	}
	return w
}

// dataOf returns a value's JSON, which problems call by a name.
func dataOf[T any](report *yamldoc.Report, name string, value T) *yamldoc.Node {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	report.File(name).Check(encoder.Encode(value))
	return report.Data(name, data.Bytes())
}

func (w *writer) entry(c plan.Combatant) *yamldoc.Node {
	all := dataOf(w.report, c.Name(), c).ExactEntries() // of which the first is its kind
	if len(all) == 0 {
		return nil
	}
	n := all[0].Value
	if weapons := n.At("weapons"); weapons != nil {
		for i, weapon := range weapons.Items() {
			weapons = weapons.WithItem(i, w.gear("weapons", weapon, slices.Contains(c.ByName.Weapons, weapon.At("name").String())))
		}
		n = n.With("weapons", weapons)
	}
	if armor := n.At("armor"); armor != nil {
		if c.Fate != nil && !armor.Has("slots") { // or a bonus would bring the slots that go with it
			armor = armor.With("slots", w.report.Data(c.Name(), []byte("{}")))
		}
		n = n.With("armor", w.gear("armor", withNumbers(armor, "needs"), c.ByName.Armor))
	}
	if shield := n.At("shield"); shield.IsMapping() {
		n = n.With("shield", w.gear("shield", shield, c.ByName.Shield))
	}
	if skills := n.At("skills"); skills != nil {
		for _, e := range skills.ExactEntries() {
			skills = withNumbers(skills, e.Key.String())
		}
		n = n.With("skills", skills)
	}
	return withNumbers(n, "alertness_difficulty", "combat", "morale")
}

// withNumbers returns n with the ratings under some keys as numbers.
func withNumbers(n *yamldoc.Node, keys ...string) *yamldoc.Node {
	for _, key := range keys {
		if rating, ok := n.At(key).Rating(ladder.Fate2); ok {
			n = n.With(key, n.Scalar(strconv.Itoa(rating)))
		}
	}
	return n
}

// gear returns a piece of gear by its name if it goes by that. Otherwise it gives the zeros
// too that would be filled in from the stock's gear of that name.
func (w *writer) gear(key string, n *yamldoc.Node, byName bool) *yamldoc.Node {
	if key != "weapons" && !n.Has("bonus") {
		n = n.With("bonus", n.Scalar("0"))
	}
	for _, stock := range w.stock[key] {
		if !names.Equal(stock.At("name").String(), n.At("name").String()) {
			continue
		}
		if byName {
			return n.At("name")
		}
		for _, e := range stock.ExactEntries() {
			switch part := e.Key.String(); {
			case n.Has(part) || slices.Contains([]string{"skill", "reach", "range", "hinders"}, part): // which have no zero in a file
			case e.Value.String() == "true":
				n = n.With(part, n.Scalar("false"))
			default:
				n = n.With(part, n.Scalar("0"))
			}
		}
	}
	return n
}

// WriteParty returns a party file, in YAML or JSON, of some who are under the house rules of a system.
func WriteParty(of System, h plan.Houses, party []plan.Combatant, asJSON bool) ([]byte, error) {
	w := newWriter(of, h, new(yamldoc.Report))
	at, system := w.report.File("party"), of.Format().characters.system
	lists := map[string][]*yamldoc.Node{}
	for _, c := range party {
		key := fateCharacters.listKey
		if c.Unit != nil {
			key, system = units.listKey, units.system
		}
		lists[key] = append(lists[key], w.entry(c))
	}
	if w.report.Errors() > 0 {
		first := w.report.Problems()[0]
		return nil, errors.New(names.Printable(first.File + " cannot be written to a file: " + first.Message))
	}
	root := (*yamldoc.Node)(nil).With("format", at.Scalar(partyMarker)).With("system", at.Scalar(system))
	text := fmt.Appendf(nil, "format: %s\nsystem: %s\n", partyMarker, system)
	for _, key := range []string{units.listKey, fateCharacters.listKey} {
		if lists[key] != nil {
			root, text = root.With(key, at.List(lists[key])), appendList(text, key, lists[key])
		}
	}
	if asJSON {
		return root.JSON(), nil
	}
	return text, nil
}

// appendList writes entries with a line for each key, and for each of several weapons or effects.
func appendList(text []byte, key string, entries []*yamldoc.Node) []byte {
	text = fmt.Appendf(text, "%s:\n", key)
	for _, entry := range entries {
		indent := "  - "
		for _, e := range entry.ExactEntries() {
			text, indent = fmt.Appendf(text, "%s%s:", indent, e.Key.String()), "    "
			if items := e.Value.Items(); len(items) > 1 && items[0].IsMapping() {
				for _, item := range items {
					text = fmt.Appendf(text, "\n      - %s", flow(item))
				}
			} else {
				text = fmt.Appendf(text, " %s", flow(e.Value))
			}
			text = append(text, '\n')
		}
	}
	return text
}

var (
	plainWords = regexp.MustCompile(`^\pL[\pL\d_'-]*( [\pL\d][\pL\d_'-]*)*$`)
	yamlWords  = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off|y|n)$`)
)

// flow writes a value on one line, with quotes only around text that needs them.
func flow(n *yamldoc.Node) string {
	var parts []string
	switch text := n.String(); {
	case n.IsList():
		for _, item := range n.Items() {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case n.IsMapping():
		for _, e := range n.ExactEntries() {
			parts = append(parts, flow(e.Key)+": "+flow(e.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case !n.IsQuoted():
		return string(n.JSON())
	case plainWords.MatchString(text) && !yamlWords.MatchString(text):
		return text
	default:
		return strconv.Quote(text)
	}
}

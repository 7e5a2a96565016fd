package encounter

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/rules"
)

// A layer is one item of a list of combatants.
type layer struct {
	node *document.Node
	document.Fields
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

func (e entry) get(key string) *document.Node { return e.giving(key).Get(key) }

// need is get for a key that is required of owner.
func (e entry) need(key, owner string) *document.Node { return e.giving(key).Need(key, owner) }

func (e entry) place() document.Place { return e[len(e)-1].node.Place }

func (r *reading) readCombatants(items *document.Node, outer entry) {
	for _, item := range items.Items() {
		if r.stopped {
			return
		}
		if !item.IsMapping() {
			item.Expected(fmt.Sprintf(`%s, such as "name: %s"`, r.list.noun, r.list.example))
			continue
		}
		e := append(slices.Clip(outer), layer{item, item.FieldsExplaining(r.list.stray, r.list.keys...)})
		if from := e[len(outer)].Typed("from"); from != nil && r.joining != nil {
			from.Errorf(`"from" is for encounter files; give the entry itself`)
		} else if from != nil {
			r.include(from, e)
		} else {
			r.readEntry(e)
		}
	}
}

func (r *reading) readEntry(e entry) {
	watch := e.place().Watch()
	nameNode := e.need("name", r.list.noun)
	name, named := nameNode.Name()
	count, ok := e.get("count").Int(1, rules.MaxCombatants)
	if !ok {
		count = 1
	}
	if !r.admit(e, count) {
		return
	}
	t := readTraits(e, r.fight)
	side := e.giving("side").Typed("side")
	t.name, t.side = name, r.sideOf(side, name)
	read := r.list.read(e, t)
	read.sideGiven = side != nil
	sound := watch() && read.kinds() > 0
	for i := 1; named && i <= count; i++ {
		each := name
		if count > 1 {
			each = fmt.Sprintf("%s %d", name, i)
		}
		if r.joining != nil && r.joining.taken[composed(each)] {
			nameNode.Errorf("the name %q is taken by someone in the fight", each)
			return
		}
		if !r.roster.enter(each, nameNode.Place) || sound && !e.place().Check(r.cast(read.called(each))) {
			return
		}
	}
}

// cast puts m in the fight, and keeps it for the plan.
func (r *reading) cast(m member) error {
	err := m.enlist(r.fight)
	if err == nil {
		r.members = append(r.members, m)
	}
	return err
}

// include reads the combatants of the file that from names.
func (r *reading) include(from *document.Node, outer entry) {
	if r.follows++; r.follows > rules.MaxCombatants {
		r.stop(from.Place, `the limit is %d uses of "from"`, rules.MaxCombatants)
		return
	}
	var root *document.Node
	r.files.follow(from, func(name string) (err error) {
		root, err = r.files.read(name)
		return err
	})
	switch {
	case root == nil:
	case slices.Contains(r.trail, root.File()):
		from.Errorf("%q leads back to itself", from.String())
	case len(r.trail) > maxFromDepth:
		r.stop(from.Place, `"from" leads through too many files; the limit is %d`, maxFromDepth)
	default:
		r.trail = append(r.trail, root.File())
		r.readCombatants(r.combatantsIn(root), outer)
		r.trail = r.trail[:len(r.trail)-1]
	}
}

// combatantsIn returns those of an included file that belong in the list being
// read. The file holds one of them, a list, or an encounter of its own.
func (r *reading) combatantsIn(root *document.Node) *document.Node {
	if !slices.ContainsFunc([]string{"system", "combatants", "units"}, root.Has) {
		return root
	}
	top := root.Fields("system", "options", "rules", "combatants", "units")
	key, system := r.list.listKey, r.fight.System()
	if i, ok := systemNamed(top.Get("system")); ok && fileSystems[i].name != system && fileSystems[i].name != r.list.system {
		top.Get("system").Errorf("these combatants are for %s, but the encounter needs %s for %s", fileSystems[i].name, key, system)
		return nil
	}
	r.refuseUnits(top)
	if options := top.Get("options"); options != nil {
		options.Warnf(`these options do not apply: "from" takes only the %s`, key)
	}
	if scripts := top.Get("rules"); len(scripts.Items()) > 0 {
		scripts.Warnf(`"from" takes only the %s; these rules apply only if the encounter lists them too`, key)
	}
	return top.Need(key, "this file")
}

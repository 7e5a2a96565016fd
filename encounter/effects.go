package encounter

import (
	"github.com/frayrpg/fray/internal/document"
	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/rules"
)

// readEffects reads a list of effects, each in the form of a [rules.Effect]'s JSON.
func readEffects(list *document.Node) (all []rules.Effect) {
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

func readEffect(n *document.Node) (x rules.Effect, ok bool) {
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

func readKinds(list *document.Node) rules.Kinds {
	var kinds []rules.Kind
	readList(list, func(n *document.Node) (string, bool) {
		var k rules.Kind
		ok := n.Word(&k)
		kinds = append(kinds, k)
		return k.String(), ok
	})
	return rules.Only(kinds...)
}

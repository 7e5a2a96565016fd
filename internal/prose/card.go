package prose

import (
	"cmp"
	"strings"

	"github.com/frayrpg/fray/rules"
)

// Effect describes an effect in a system for a combatant's card, and a condition with
// what it does, as in "prone: -2 to attack and defend, and cannot move".
func Effect(system string, x rules.Effect) string {
	w, isCondition := systemNamed(system, rules.Ladder{}).words(x)
	if !isCondition {
		return string(effect(x))
	}
	for _, subject := range []text{w.brief, plain(x.Name)} {
		if _, meaning, ok := strings.Cut(string(w.begins), string(subject)+": "); ok && subject != "" {
			return string(subject) + ": " + meaning
		}
	}
	return string(cmp.Or(w.brief, plain(x.Name)))
}

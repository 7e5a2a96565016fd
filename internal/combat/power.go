package combat

import (
	"fmt"
	"slices"

	"github.com/frayrpg/fray/rules"
)

// CheckTargetCount reports why c cannot use p on this many targets, or nil.
func CheckTargetCount(c *rules.Combatant, p *rules.Power, targets int) error {
	if targets > 1 && Bursts(c, p) {
		return Illegal(c, "use "+p.Name, fmt.Sprintf("it takes one target, and falls on all within %d ft of that one", p.Radius))
	}
	if most := max(p.Targets, 1); targets > most && (p.Delivery != rules.Area || p.Targets > 0) {
		return Illegal(c, "use "+p.Name, fmt.Sprintf("%d targets are named, and it reaches at most %d", targets, most))
	}
	return nil
}

// CheckAim reports why c could never use p on those named, however the fight
// goes, or nil. A first target of "" is the default one.
func CheckAim(c *rules.Combatant, p *rules.Power, first string, also []string) error {
	if err := CheckTargetCount(c, p, 1+len(also)); err != nil {
		return err
	}
	if first == "" && p.Delivery == rules.Ally {
		first = c.Name()
	}
	var targets []*rules.Combatant
	for i, name := range append([]string{first}, also...) {
		if i == 0 && name == "" {
			continue
		}
		t, err := c.Fight().Combatant(name)
		if err != nil {
			return err
		}
		if reason := misaimed(c, p, t, targets); reason != "" {
			return Illegal(c, "use "+p.Name, reason)
		}
		targets = append(targets, t)
	}
	return nil
}

// misaimed says why t can never follow the earlier targets of c's power, or returns "".
func misaimed(c *rules.Combatant, p *rules.Power, t *rules.Combatant, earlier []*rules.Combatant) string {
	switch {
	case slices.Contains(earlier, t):
		return t.Name() + " is named twice"
	case p.Delivery != rules.Ally && t == c:
		return "it is an attack, and needs another as its target"
	}
	return ""
}

// CheckTargets reports why c cannot use p on these targets, or nil.
func CheckTargets(c *rules.Combatant, p *rules.Power, targets []*rules.Combatant) error {
	refuse := func(reason string) error { return Illegal(c, "use "+p.Name, reason) }
	if err := CheckTargetCount(c, p, len(targets)); err != nil {
		return err
	}
	if len(targets) == 0 {
		return refuse("it needs a target")
	}
	for i, t := range targets {
		switch reason := misaimed(c, p, t, targets[:i]); {
		case reason != "":
			return refuse(reason)
		case p.Delivery == rules.Ally && t.Side() != c.Side():
			return refuse(t.Name() + " is not an ally")
		case !t.Present() || p.Delivery != rules.Ally && !t.Standing():
			return refuse(t.Name() + " is out of the fight")
		}
	}
	return nil
}

// FewTargets is how many targets of a power the systems keep room for on the stack.
const FewTargets = 16

// AppendTargets appends those whom a use of a power names.
func AppendTargets(targets []*rules.Combatant, f *rules.Fight, first string, also []string) ([]*rules.Combatant, error) {
	target, err := f.Combatant(first)
	for i := 0; i < len(also) && err == nil; i++ {
		targets = append(targets, target)
		target, err = f.Combatant(also[i])
	}
	if err != nil {
		return nil, err
	}
	return append(targets, target), nil
}

package prose

import (
	"cmp"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/internal/combat"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

func majesticSystem() system {
	return system{
		name: majestic.System, event: (*Narrator).majesticEvent, defenses: map[string]text{majestic.NoDefense: "no defense"},
		purpose: majesticPurpose, purposeWidth: len("rolls initiative"),
		takes: overThreshold, sheet: majesticSheet, alreadyTold: readies,
		condition: majesticCondition, conditionChanged: (*Narrator).conditionChanged, endsWithFight: majestic.Advantage,
	}
}

func (n *Narrator) majesticEvent(event rules.Event) {
	switch e := event.(type) {
	case majestic.Ordered:
		n.line("  Order of turns: " + list(e.Order, func(p rules.Part) text { return plain(p.Name) + when(!e.Withheld, say(" %+d", p.Amount)) }))
		for _, tie := range e.Ties {
			by := text("Dexterity")
			if tie.By == majestic.TieByEncounter {
				by = "The encounter's order"
			}
			n.line("  " + by + " breaks the tie: " + list(tie.Who, plain))
		}
	case majestic.Resumed:
		n.turnStarted(rules.TurnStarted{Who: e.Who})
	case majestic.Acted:
		n.majesticActed(e.Who, e.Action)
	case majestic.Earned:
		n.earned(e)
	case majestic.Maneuvered:
		n.maneuvered(e)
	case majestic.Resisted:
		n.resisted(e)
	case majestic.AdvantageShifted:
		n.advantageShifted(e)
	}
}

// majesticActed tells an action, unless what comes of it says as much.
func (n *Narrator) majesticActed(who string, a majestic.Action) {
	if a.Unseen {
		n.about(who, "strikes unseen")
	}
	switch a.Verb {
	case majestic.Attack, majestic.Flee, majestic.Surrender:
	case majestic.Use:
		n.noteTargets(a.Target, a.Also)
	case majestic.Pass:
		n.about(who, "passes")
	case majestic.Delay:
		n.about(who, "delays until "+cmp.Or(when(a.Target != "", say("after %s", a.Target)), "the round's end"))
	case majestic.Ready:
		n.about(who, readying(a.Weapon))
	case majestic.Move:
		if a.To == nil && a.Toward == "" && a.AwayFrom == "" { // or else the change of place tells it
			n.about(who, "moves")
		}
	case majestic.Close:
		n.about(who, say("closes with %s", a.Target))
	case majestic.Stand:
		n.about(who, "stands up")
	case majestic.Struggle:
		n.about(who, "struggles")
	case majestic.Fetch:
		n.about(who, say("goes for the %s", a.Weapon))
	case majestic.Bind:
		n.about(who, "binds a wound"+when(a.Target != who, say(" of %s's", a.Target)))
	default:
		n.about(who, "does something else")
	}
}

func readying(weapon string) text {
	if weapon == rules.Unarmed {
		return "readies bare hands"
	}
	return say("readies %s", weapon)
}

// readies reports whether a change of weapon comes of the action just told.
func readies(previous rules.Event, e rules.Changed) bool {
	acted, ok := previous.(majestic.Acted)
	return ok && acted.Action.Verb == majestic.Ready && acted.Who == e.Who && e.What == "weapon"
}

func majesticPurpose(r rules.Result) text {
	switch {
	case r.Kind == rules.Maneuver:
		return join(" ", "opposes", plain(r.Target))
	case r.Defense == majestic.ByParry:
		return "parries"
	case r.Defense == majestic.ByBlock:
		return "blocks"
	case r.Defense == majestic.ByDodge:
		return "dodges"
	}
	return ""
}

// overThreshold tells damage as the two totals that were just rolled.
func overThreshold(e rules.Damaged) text {
	if len(e.Parts) < 2 || e.Parts[0].Name != "damage" || e.Parts[1].Name != "threshold" {
		return ""
	}
	rolls := say("damage %+d against threshold %+d", e.Parts[0].Amount, -e.Parts[1].Amount)
	amount := e.Amount
	if e.Wound == "" {
		amount = max(amount, 0)
	}
	return say("takes %d from %s%s", amount, cmp.Or(e.Attacker, e.Cause), bracket(rolls, signed(e.Parts[2:])))
}

// earned puts the earner's level first: it is always the better.
func (n *Narrator) earned(e majestic.Earned) {
	own, other := min(e.Attack, e.Defense), max(e.Attack, e.Defense)
	n.about(e.Who, say("earns %s (%s against %s)", count(e.Maneuvers, "maneuver"), own.String(), other.String()))
}

func (n *Narrator) maneuvered(e majestic.Maneuvered) {
	if e.Cost == 0 {
		n.about(e.Who, "chooses "+n.paint(ansi.Yellow, plain(e.Maneuver)))
	} else {
		n.hold(n.purchase(e)) // to share a line with the advantage that is left
	}
}

func (n *Narrator) purchase(e majestic.Maneuvered) text {
	return n.sentence(e.Who, say("spends %d advantage on %s", e.Cost, n.paint(ansi.Yellow, plain(e.Maneuver))))
}

func (n *Narrator) advantageShifted(e majestic.AdvantageShifted) {
	now := ": " + balance(e)
	switch bought, ok := n.previous.(majestic.Maneuvered); {
	case ok && bought.Cost > 0 && bought.Who == e.Who:
		n.replace(n.purchase(bought) + now)
	case e.Why == "banked":
		n.about(e.Who, say("banks %d advantage and deals nothing", e.By)+now)
	case e.Why == "defended":
		n.about(e.Who, say("gains %d advantage by defending", e.By)+now)
	case e.Why == "struck":
		n.about(e.Who, say("spends %d advantage on the blow", -e.By)+now)
	default:
		n.about(e.Who, say("spends %d advantage on %s", -e.By, e.Why)+now)
	}
}

// balance tells who holds a pair's advantage.
func balance(e majestic.AdvantageShifted) text {
	switch {
	case e.Now > 0:
		return say("now %d over %s", e.Now, e.Foe)
	case e.Now < 0:
		return say("%s still holds %d", e.Foe, -e.Now)
	}
	return say("now even with %s", e.Foe)
}

func (n *Narrator) resisted(e majestic.Resisted) {
	succeeds, fails, what := text("resists"), text("fails to resist"), plain(e.What)
	if bond := map[string]text{majestic.Held: "hold", majestic.Pinned: "pin"}[e.What]; bond != "" {
		succeeds, fails, what = "breaks", "fails to break", say("%s's %s", e.Foe, bond)
	}
	verdict := n.paint(ansi.Yellow, fails)
	if e.Success {
		verdict = n.paint(ansi.Green, succeeds)
	}
	n.about(e.Who, say("%s %s: %+d against %+d%s", verdict, what, e.Total, e.Against, when(e.Total == e.Against, ", a tie")))
}

// majesticCondition puts a condition in words. An effect that a house rule gave
// the same name, and that adds to rolls, is left to be told as the modifier it is.
func majesticCondition(x rules.Effect) (w wording, ok bool) {
	if x.Name == majestic.Overextended && x.Until == rules.NextRoll {
		w = state("overextended", say("%+d on the next attack or defense", x.Amount))
		w.brief += say(" %+d", x.Amount)
		return w, true
	}
	if x.On != rules.Only() {
		return wording{}, false
	}
	if w = bodyCondition(x); w.begins == "" {
		w = gearCondition(x)
	}
	return w, w.begins != ""
}

// state words a condition that one simply is in, given what it means.
func state(name, meaning text) wording {
	return wording{name, "is " + name + ": " + meaning, "is no longer " + name}
}

func bodyCondition(x rules.Effect) wording {
	switch x.Name {
	case majestic.Surprised:
		return state("surprised", "no defense this round")
	case majestic.Prone:
		return state("prone", "-2 to attack and defend, and cannot move")
	case majestic.Rising:
		return state("rising", "-1 to attack this turn")
	case majestic.Held:
		return state("held"+byWhom(x), "-1 to attack, -2 to dodge, and cannot move")
	case majestic.Stunned, majestic.Blinded:
		return state(plain(x.Name), "no attack next turn")
	case majestic.Riposted:
		return wording{"no attack after a riposte", "ripostes, in place of next turn's attack", "may attack again"}
	case majestic.Away:
		gap := count(x.Amount, "action") + " out of melee"
		return wording{gap, "is " + gap, "is back in melee"}
	case majestic.Fleeing:
		return state("fleeing", "escapes next turn unless hit")
	case majestic.Bleeding: // a summary counts it among the wounds that bleed
		return wording{"", "is bleeding: a scratch each round until bound", "stops bleeding"}
	case majestic.Advantage:
		lead := say("%d advantage over %s", x.Amount, x.Foe)
		return wording{lead, "holds " + lead, "loses " + lead}
	}
	return wording{}
}

// dentsToBreak is how many times a weapon is damaged before it breaks.
const dentsToBreak = 3

func gearCondition(x rules.Effect) wording {
	weapon := plain(x.Weapon)
	has := func(brief, meaning, afterwards text) wording {
		return wording{brief, "has the " + brief + when(meaning != "", ": "+meaning), "has the " + afterwards}
	}
	switch x.Name {
	case majestic.Pinned:
		return has(weapon+" pinned"+byWhom(x), "useless until freed", weapon+" free again")
	case majestic.Sundered:
		return has(say("armor sundered by %d", x.Amount), "", "armor mended")
	case majestic.Dropped:
		toFetch := count(x.Amount, "action") + " to fetch"
		w := wording{weapon + " on the ground" + bracket(toFetch), "loses the " + weapon + ": on the ground, " + toFetch, "has the " + weapon + " back"}
		if x.Amount == 1 {
			w.begins = "needs 1 more action to fetch the " + weapon
		}
		return w
	case majestic.Taken:
		return wording{weapon + " taken by a foe", "loses the " + weapon + " to a foe", "has the " + weapon + " back"}
	case majestic.Dented:
		if x.Amount >= dentsToBreak {
			return has(weapon+" broken", "", weapon+" mended")
		}
		return has(weapon+" dented"+bracket(say("damage %+d", -x.Amount)), "", weapon+" mended")
	}
	return wording{}
}

func byWhom(x rules.Effect) text { return when(x.Foe != "", say(" by %s", x.Foe)) }

func (n *Narrator) conditionChanged(e rules.EffectChanged, w wording) {
	if e.Effect.Name == majestic.Bleeding {
		known := n.toldEffects[e.Who]
		if known.bleeding = max(known.bleeding, 1); e.Ended {
			known.bleeding--
		}
		n.toldEffects[e.Who] = known
	}
	switch {
	case !e.Ended:
		n.about(e.Who, w.begins)
	case !goesWithoutSaying(e, n.previous):
		n.about(e.Who, w.ends)
	}
}

// goesWithoutSaying reports whether the reader already knows that a condition ends here.
func goesWithoutSaying(e rules.EffectChanged, previous rules.Event) bool {
	switch p := previous.(type) {
	case majestic.Acted:
		if p.Action.Verb == majestic.Stand && e.Effect.Name == majestic.Prone {
			return p.Who == e.Who
		}
	case majestic.Resisted:
		if p.Success && p.What == e.Effect.Name {
			return p.Who == e.Who
		}
	}
	return e.Effect.Name == majestic.Rising || e.Effect.Until == rules.NextRoll && inAttack(previous)
}

// inAttack reports whether the roll of an attack or a defense comes after an
// event, and so will show the condition that it uses up.
func inAttack(event rules.Event) bool {
	switch e := event.(type) {
	case majestic.Acted:
		return e.Action.Verb == majestic.Attack
	case rules.PowerUsed:
		return e.Delivery != rules.Ally
	case rules.EffectChanged:
		return e.Effect.Name == majestic.Riposted && !e.Ended
	case rules.Rolled:
		return e.Kind == rules.Attack
	}
	return false
}

func majesticSheet(_ system, c *rules.Combatant) ([]entry, error) {
	sheet, err := majestic.Of(c).Sheet()
	if err != nil {
		return nil, err
	}
	t := sheet.Traits
	entries := []entry{
		{"Traits", say("Strength %+d, Dexterity %+d, Constitution %+d, Intelligence %+d", t.Strength, t.Dexterity, t.Constitution, t.Intelligence)},
		{"", say("Fortitude %+d, Initiative %+d, Scale %+d", t.Fortitude, t.Initiative, t.Scale)},
		{"Skills", signed(c.Skills())},
	}
	reaches := map[string]rules.Reach{rules.Unarmed: {Melee: rules.DefaultReach}}
	for _, w := range majestic.Of(c).Character().Weapons {
		reaches[w.Name] = combat.WeaponReach(w.Name, w.Ranged, w.Reach, w.Range)
	}
	attacks, damage, defenses := block{label: "Attacks"}, block{label: "Damage"}, block{label: "Defenses"}
	for _, l := range sheet.Attacks {
		notes := join(", ", cmp.Or(distances(c, reaches[l.Name]), when(l.Ranged, "ranged")), when(l.Name == sheet.Weapon, "in hand"))
		attacks.rows = append(attacks.rows, []text{plain(l.Name), say("OCV %+d", l.Total), join("; ", signed(l.Parts), notes)})
		if l.Damage != nil {
			damage.rows = append(damage.rows, []text{plain(l.Name), say("    %+d", l.Damage.Total), signed(l.Damage.Parts)})
		}
	}
	for _, l := range sheet.Defenses {
		defenses.rows = append(defenses.rows, []text{plain(l.Name), say("DCV %+d", l.Total), signed(l.Parts)})
	}
	threshold := block{"Threshold", [][]text{{"", say("    %+d", sheet.Threshold.Total), signed(sheet.Threshold.Parts)}}}
	armor := join(", ",
		when(sheet.Armor != "", say("%s (threshold %+d)", sheet.Armor, sheet.ArmorBonus)),
		when(sheet.HasShield, say("%s (defenses %+d)", sheet.Shield.Name, sheet.Shield.Bonus)),
	)
	return append(append(entries, columns(attacks, damage, defenses, threshold)...), entry{"Armor", armor}), nil
}

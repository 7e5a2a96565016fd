// Package prose has the words for events and sheets. Package narrate
// offers its Narrator; tables and commands also use [Live] and [Sheet].
package prose

import (
	"fmt"
	"io"
	"slices"

	"github.com/frayrpg/fray/internal/ansi"
	"github.com/frayrpg/fray/rules"
)

// A Narrator writes out the events of one fight, in order. It learns the
// system and the names from [rules.Started] or [Narrator.Resume]; until then,
// totals are bare numbers. It is for one goroutine.
type Narrator struct {
	page
	system system
	// The widths of the column of names, and of what a roll is for.
	nameWidth, purposeWidth int
	toldEffects             map[string]woundEffects // as last told, by name
	units                   map[string]bool         // whether each unit stands, by name
	targets                 text                    // of the power that is about to be used
	previous                rules.Event
}

// New returns a narrator that writes to w.
func New(w io.Writer, style Style) *Narrator {
	return &Narrator{page: page{w: w, Style: style}, toldEffects: map[string]woundEffects{}, units: map[string]bool{}}
}

// Resume tells n the system and the cast of a fight that is under way, as
// [rules.Fight.System] and [rules.Fight.Summaries] give them, in place of any
// that it knew. It writes nothing.
func (n *Narrator) Resume(system string, cast []rules.Summary) {
	n.system, n.previous = systemNamed(system, n.system.ladder), nil
	n.nameWidth, n.purposeWidth = 0, n.system.purposeWidth
	clear(n.toldEffects)
	clear(n.units)
	for _, c := range cast {
		n.meet(c)
	}
}

// SetLadder has ratings told in the words of l, as [rules.Fight.Ladder] gives it.
func (n *Narrator) SetLadder(l rules.Ladder) { n.system.ladder = l }

// Flush writes the line that is held, if any. It returns the first error from the writer, after
// which nothing is written.
func (n *Narrator) Flush() error {
	n.release()
	return n.err
}

// Event narrates one event; one of an unknown kind, only if it is a [fmt.Stringer]. All that
// a command reported has been written, in whole lines, by its last event.
func (n *Narrator) Event(event rules.Event) {
	switch e := event.(type) {
	case rules.Started:
		n.started(e)
	case rules.RoundStarted:
		n.heading(say("Round %d", e.Round))
	case rules.TurnStarted:
		n.turnStarted(e)
	case rules.Ended:
		n.ended(e)
	case rules.SceneEnded:
		clear(n.toldEffects)
		n.heading("The scene ends")
	case rules.Joined:
		n.joined(e.Combatant)
	case rules.StatusChanged:
		n.statusChanged(e)
	case rules.Note:
		n.aside(when(e.Rule != "", say("%s: ", e.Rule)) + plain(e.Text))
	case rules.Rolled:
		n.rolled(e.Result)
	case rules.Invoked:
		n.invoked(e)
	case rules.Tested:
		n.tested(e)
	case rules.Attacked:
		n.attacked(e)
	case rules.PowerUsed:
		n.powerUsed(e)
	case rules.HouseActionTaken:
		n.about(e.Who, say("takes the action \"%s\"", e.Action)+onAndFor(when(e.Target != e.Who, plain(e.Target)), e.Cost, e.Left))
	case rules.DiceRolled:
		n.diceRolled(e)
	case rules.Chose:
		n.about(e.Who, say("chooses %s%s", n.paint(ansi.Yellow, plain(e.Choice)), bracket(join(": ", plain(e.Rule), plain(e.Prompt)))))
	case rules.Lapsed:
		n.about(e.Who, say("does not %s: %s", e.Action, e.Reason))
	case rules.Damaged:
		n.damaged(e)
	case rules.Wounded:
		n.wounded(e)
	case rules.Healed:
		delete(n.toldEffects, e.Who)
		n.about(e.Who, say("is healed of one %s wound", e.Wound))
	case rules.Treated:
		n.treated(e)
	case rules.WoundsSet:
		delete(n.toldEffects, e.Who)
		n.about(e.Who, join("; ", "now has "+n.trackInLine(e.Track), healing(e.Healing)))
	case rules.EffectChanged:
		n.effectChanged(e)
	case rules.Changed:
		n.changed(e)
	case rules.PlaceChanged:
		n.placeChanged(e)
	case rules.Compelled:
		n.compelled(e)
	case fmt.Stringer:
		n.aside(plain(e.String()))
	default:
		for _, s := range systems() { // all of them, since one may borrow another's events
			s.event(n, event)
		}
	}
	n.previous = event
}

// sentence returns a line whose subject stands in the column of names.
func (n *Narrator) sentence(who string, predicate text) text {
	return "  " + plain(who).pad(n.nameWidth) + " " + predicate
}

func (n *Narrator) about(who string, predicate text) { n.line(n.sentence(who, predicate)) }

// aside writes a line with no subject.
func (n *Narrator) aside(remark text) {
	n.write("> ", "  "+n.paint(ansi.Cyan, when(!n.Markdown, "* ")+remark))
}

func (n *Narrator) turnStarted(e rules.TurnStarted) {
	if turn := say("%s's turn", e.Who); n.Markdown {
		n.heading(turn)
	} else {
		n.line("- " + n.paint(ansi.Bold, turn))
	}
}

// roster lists combatants with no columns.
func (n *Narrator) roster(all []rules.Summary, describe func(rules.Summary) text) {
	for _, c := range slices.Concat(bySide(all)...) {
		n.line("  " + join(": ", n.paint(ansi.Bold, plain(c.Name))+bracket(when(c.Side != c.Name, plain(c.Side))), describe(c)))
	}
}

func (n *Narrator) started(e rules.Started) {
	n.Resume(e.System, e.Combatants)
	n.heading("The fight begins")
	if n.Markdown {
		n.roster(e.Combatants, n.introduce)
		return
	}
	var rows [][]text
	for _, side := range bySide(e.Combatants) {
		for i, c := range side {
			rows = append(rows, []text{when(i == 0, plain(c.Side)), plain(c.Name), n.introduce(c)})
		}
	}
	n.table(rows)
}

// bySide groups combatants, with the sides in order of first appearance.
func bySide(all []rules.Summary) (sides [][]rules.Summary) {
	place := map[string]int{}
	for _, c := range all {
		if _, seen := place[c.Side]; !seen {
			place[c.Side] = len(sides)
			sides = append(sides, nil)
		}
		sides[place[c.Side]] = append(sides[place[c.Side]], c)
	}
	return sides
}

// maxNameWidth keeps one long name from pushing every line to the right.
const maxNameWidth = 24

// meet widens the columns for a combatant, and notes the wounds that it comes with.
func (n *Narrator) meet(c rules.Summary) {
	n.toldEffects[c.Name] = woundEffects{c.Penalty, c.Bleeding}
	if len(c.Track) == 0 && (len(c.Ratings) > 0 || c.Hidden) {
		n.units[c.Name] = c.Status == rules.Standing
	}
	if w := plain(c.Name).width(); w <= maxNameWidth {
		n.nameWidth = max(n.nameWidth, w)
		n.purposeWidth = max(n.purposeWidth, len("attacks ")+n.nameWidth)
	}
}

// introduce tells what a combatant brings to the fight.
func (n *Narrator) introduce(c rules.Summary) text {
	return join("; ",
		join(", ", plain(c.Weapon), plain(c.Armor)), place(c), signed(c.Situations), list(c.Aspects, aspect),
		list(c.Effects, n.system.effect), n.markedRows(c), n.status(c),
	)
}

func (n *Narrator) joined(c rules.Summary) {
	n.meet(c)
	n.about(c.Name, join(": ", say("joins %s", c.Side), n.introduce(c)))
}

func (n *Narrator) statusChanged(e rules.StatusChanged) {
	if _, isUnit := n.units[e.Who]; isUnit {
		n.units[e.Who] = e.Status == rules.Standing
	}
	switch e.Status {
	case rules.Standing:
		n.about(e.Who, n.paint(ansi.Green, "stands again"))
	case rules.Escaped:
		n.about(e.Who, n.paint(ansi.Yellow, "escapes"))
	case rules.Surrendered:
		n.about(e.Who, n.paint(ansi.Yellow, "surrenders"))
	default:
		n.about(e.Who, n.paint(ansi.Bold, n.paint(ansi.Red, say("is %s", e.Status.String()))))
	}
}

func (n *Narrator) ended(e rules.Ended) {
	after := count(e.Rounds, "round")
	switch {
	case e.Winner != nil:
		n.heading(say("Victory for %s after %s", *e.Winner, after))
	case e.Why != "":
		n.heading(say("A draw after %s: %s", after, e.Why))
	default:
		n.heading(say("A draw after %s: %s", after, e.Reason.String()))
	}
	if n.Markdown {
		n.roster(e.Combatants, n.aftermath)
	} else {
		n.tracks(e.Combatants)
	}
}

// A system is what one set of rules adds to the shared narration. The zero
// value adds nothing.
type system struct {
	name    string       // as [rules.Fight.System] gives it
	worded  bool         // totals have words
	ladder  rules.Ladder // that gives those words
	counted string       // a rating that is a plain count, and so has no word
	// defenses has words for the defenses whose names do not read well alone.
	defenses map[string]text
	// event narrates an event if it is of one of the system's own kinds.
	event func(*Narrator, rules.Event)
	// attacked narrates the outcome of an attack, in the system's own way.
	attacked func(*Narrator, rules.Attacked)
	// purpose says what a roll is for, or returns "" to use the shared words.
	purpose      func(rules.Result) text
	purposeWidth int // of the longest purpose that names nobody
	// takes tells the damage of an attack, or returns "" to use the shared words.
	takes func(rules.Damaged) text
	// condition puts an effect in words, if it is one of the system's own.
	condition func(rules.Effect) (wording, bool)
	// conditionChanged narrates the start or end of such a condition.
	conditionChanged func(*Narrator, rules.EffectChanged, wording)
	endsWithFight    string // a condition that the closing summary leaves out, if any
	// alreadyTold reports whether the event before a change has told of it.
	alreadyTold func(previous rules.Event, e rules.Changed) bool
	// sheet returns the entries that open a combatant's sheet.
	sheet func(system, *rules.Combatant) ([]entry, error)
}

func systems() []system { return []system{fateSystem(), majesticSystem(), massSystem()} }

func systemNamed(name string, l rules.Ladder) system {
	for _, s := range systems() {
		if s.name == name {
			s.ladder = l
			return s
		}
	}
	return system{ladder: l}
}

// rating writes a total as "Good (+2)", or where totals have no words as "+2".
func (s system) rating(total int) text {
	if s.worded || s.name == "" && len(s.ladder.Words) > 0 { // a user's system has words if its house does
		return say("%s (%+d)", s.ladder.Word(total), total)
	}
	return say("%+d", total)
}

// trait is [system.rating], but for the one rating that is a plain count.
func (s system) trait(p rules.Part) text {
	if s.counted != "" && p.Name == s.counted {
		return say("%d", p.Amount)
	}
	return s.rating(p.Amount)
}

func (s system) ratings(parts []rules.Part) text {
	return list(parts, func(p rules.Part) text { return say("%s %s", p.Name, s.trait(p)) })
}

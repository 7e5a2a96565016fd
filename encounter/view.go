package encounter

import (
	"slices"

	"github.com/frayrpg/fray/rules"
)

// A View is a table at one moment, for display. It holds neither the seed nor
// the roller's place, so it tells nothing of the dice to come.
//
// While a question waits, the round, the turn and the combatants are as the
// events so far have left them, wounds and all. The command is not yet done,
// and [Cancel] takes those back.
type View struct {
	System string `json:"system"`
	// Revision rises with every change, an undo too. See [Request].
	Revision int `json:"revision"`
	// Round is the one under way or last played, or 0 before the fight begins.
	Round   int            `json:"round"`
	Over    bool           `json:"over"`
	Outcome *rules.Outcome `json:"outcome,omitempty"` // nil until it is over

	// Turns means that combatants [Act] in turn. Otherwise they [Declare].
	Turns bool `json:"turns,omitempty"`
	// Current has the turn in a Majestic fight, with ActionsLeft. Order lists
	// those who stand, in the order of their turns.
	Current     string   `json:"current,omitempty"`
	ActionsLeft int      `json:"actions_left,omitempty"`
	Order       []string `json:"order,omitempty"`
	// Undeclared are those who stand and have yet to declare, in Fate and mass combat.
	Undeclared []string `json:"undeclared,omitempty"`
	// Waiting are people's combatants who must declare or act now. Both are empty
	// while a question waits.
	Waiting []string `json:"waiting,omitempty"`

	Combatants []CombatantView `json:"combatants"`
	// Aspects and Vars are the scene's.
	Aspects []rules.Aspect         `json:"aspects,omitempty"`
	Vars    map[string]rules.Value `json:"vars,omitempty"`
	// Situations are all that a combatant can be put in.
	Situations []rules.Part `json:"situations,omitempty"`
	// Topics are those of the questions that this system or a house rule can ask.
	Topics []string     `json:"topics"`
	Rules  []RuleStatus `json:"rules,omitempty"`

	Dice     DiceMode  `json:"dice"`
	Question *Question `json:"question,omitempty"`
	CanUndo  bool      `json:"can_undo"`
	CanRedo  bool      `json:"can_redo"`
}

// A CombatantView is one combatant or unit in a [View].
type CombatantView struct {
	rules.Summary
	// Unit means that it is a unit in a battle, and not a character.
	Unit bool `json:"unit,omitempty"`
	// Player is the person who plays it, or "" for the tactics.
	Player string `json:"player,omitempty"`
	// Declared is what it will do in the next round, if it has said.
	Declared []Action `json:"declared,omitempty"`
	// Always holds its standing answers, by topic.
	Always  map[string]string `json:"always,omitempty"`
	Weapons []string          `json:"weapons,omitempty"`
	Powers  []string          `json:"powers,omitempty"`
	Skills  []rules.Part      `json:"skills,omitempty"`
}

// View returns the table as it stands. The view shares nothing with it, and
// costs in line with the number of combatants.
func (t *Table) View() View {
	if t.built == nil {
		return View{}
	}
	f := t.built.Fight
	v := View{
		System: f.System(), Revision: t.revision, Turns: t.system().byTurns(), Over: f.Over(), Situations: f.Situations(), Topics: t.topics(), Rules: slices.Clone(t.built.statuses),
		Dice: t.mode, Question: t.Question(), CanUndo: len(t.history.past) > 0, CanRedo: len(t.history.future) > 0,
	}
	if outcome, over := f.Outcome(); over {
		v.Outcome = &outcome
	}
	if t.waiting == nil {
		v.Waiting = t.awaited()
		if s := t.system(); !s.byTurns() {
			v.Undeclared = mapped(s.due(f), (*rules.Combatant).Name)
		}
	}
	if !t.preview(&v) {
		t.show(&v, f)
	}
	return v
}

// preview shows in v how the waiting command has left the fight so far, by
// running it on a copy. It fails if the command no longer comes to its question.
func (t *Table) preview(v *View) (seen bool) {
	w := t.waiting
	if w == nil || w.Command.isJoin() || t.busy {
		return false
	}
	t.busy = true
	defer func() { t.busy = false }()
	f := t.built.Fight.Clone()
	r := t.newRun(f, w)
	r.preview = func() {
		if seen = r.passed == w.Passed; seen {
			t.show(v, f)
		}
	}
	_, _ = r.play(func() error { return perform(f, w.Command.Command) }) // the next answer will meet any failure
	return seen
}

// show fills in the parts of v that a command changes as it goes.
func (t *Table) show(v *View, f *rules.Fight) {
	v.Round, v.Aspects, v.Vars = f.Round(), f.Aspects(), f.Vars().All()
	system := t.system()
	system.showTurns(v, f)
	all := f.Combatants()
	v.Combatants = make([]CombatantView, len(all))
	for i, c := range all {
		s := t.seats[c.Name()]
		v.Combatants[i] = CombatantView{
			Summary: c.Summary(), Unit: isUnit(c), Player: s.Player, Declared: system.declared(t.built.Fight, c.Name()),
			Weapons: system.weapons(c), Powers: c.Powers(), Skills: c.Skills(), Always: t.standingAnswers(s),
		}
	}
}

package encounter

import (
	"slices"

	"github.com/frayrpg/fray/rules"
)

// Everyone is the audience of a public channel. It is no player's name, and so is told what
// one who plays nobody is told.
const Everyone = " "

// Replies are what came of a command, for each audience. They share nothing with their table
// that it changes, so they may be read later, and by any goroutine.
type Replies struct {
	gm      Reply
	secrets *secrets
	// retell narrates some of the command's events as the table stood when they began.
	retell func(events []rules.Event) string
}

// For returns the reply for a player, for [Everyone], or with "" for the GM.
func (r *Replies) For(player string) Reply {
	if player == "" || r.secrets == nil {
		return r.gm
	}
	a := r.secrets.audience(player)
	reply := Reply{Events: []rules.Event{}, Question: a.question(r.gm.Question), Revision: r.gm.Revision}
	counted := reply.Question != nil || slices.ContainsFunc(r.gm.Events, isA[Retracted])
	for _, event := range r.gm.Events {
		if told := a.event(event); told != nil {
			reply.Events = append(reply.Events, told)
		} else if counted && !isA[Acknowledged](event) && !isA[Answered](event) {
			reply.Events = append(reply.Events, Withheld{})
		}
	}
	reply.Text = r.retell(reply.Events)
	return reply
}

func isA[E rules.Event](event rules.Event) bool {
	_, is := event.(E)
	return is
}

// Withheld stands for an event of the fight that a player may not know of, so that a [Retracted]
// counts right. A reply that neither ends at a question nor retracts leaves such events out.
type Withheld struct {
	Type rules.Tag[Withheld] `json:"type"`
}

// EventType returns "withheld".
func (Withheld) EventType() string { return "withheld" }

// ViewFor is [Table.View] for a player, for [Everyone], or with "" for the GM. A player is not shown
// the secrets of others' hidden combatants, other sides' declarations, others' questions and
// standing answers, the fight's vars or the list of rules.
func (t *Table) ViewFor(player string) View {
	v := t.View()
	if player == "" || t.built == nil {
		return v
	}
	a := t.secrets().audience(player)
	question := a.question(v.Question)
	v.Vars, v.Rules, v.Question = nil, nil, nil
	v.CanUndo, v.CanRedo = v.CanUndo && Undo{}.barred(t, player) == "", false
	for i, c := range v.Combatants {
		v.Combatants[i] = a.combatant(c)
	}
	v = reworded(a, v)
	v.Question = question
	return v
}

// QuestionFor is [Table.Question] for a player, for [Everyone], or with "" for the GM. Of
// another's question, a player is told only its ID and whom it waits for.
func (t *Table) QuestionFor(player string) *Question {
	if player == "" || t.waiting == nil {
		return t.Question()
	}
	return t.secrets().audience(player).question(t.Question())
}

// LegalFor is [Table.Legal] for a player, or with "" for the GM. For another's combatant
// the error is [ErrForbidden].
func (t *Table) LegalFor(player, who string) ([]Action, error) {
	if player != "" && t.built != nil {
		if err := forbidden(t.notPlayedBy(player, nameIn(t.built.Fight, who))); err != nil {
			return nil, err
		}
	}
	actions, err := t.Legal(who)
	return actions, t.errorFor(player, err)
}

// secrets holds what decides, at one moment, who may know what.
type secrets struct {
	cast         map[string]castMember
	isCondition  func(rules.Effect) bool
	sides        map[playerSide]bool // on which players have combatants
	secretPowers bool                // a hidden combatant has a power
}

type playerSide struct{ player, side string }

type castMember struct {
	player, side string
	hidden       bool
	powers       []string
	// gear holds the names of its skills and weapons, if a hidden combatant has a power.
	gear []string
}

// secrets notes the cast as it is, with those who join in a command that waits.
func (t *Table) secrets() *secrets {
	if t.known != nil {
		return t.known
	}
	s := &secrets{cast: map[string]castMember{}, sides: map[playerSide]bool{}, isCondition: t.system().isCondition}
	all := t.engine().All()
	if t.waiting != nil {
		all = append(slices.Clip(all), t.waiting.newcomers...)
	}
	for i, c := range all {
		powers := c.Powers()
		if i < len(t.plan.Combatants) { // the effects of a power outlast its rule
			powers = slices.Concat(powers, *t.plan.Combatants[i].Fields().Powers)
		}
		s.cast[c.Name()] = castMember{player: t.seats[c.Name()].Player, side: c.Side(), hidden: c.Hidden(), powers: powers}
		s.sides[playerSide{t.seats[c.Name()].Player, c.Side()}] = true
		s.secretPowers = s.secretPowers || c.Hidden() && len(powers) > 0
	}
	if s.secretPowers {
		for _, c := range t.engine().All() {
			member := s.cast[c.Name()]
			member.gear = append(mapped(c.Skills(), func(p rules.Part) string { return p.Name }), t.system().weapons(c)...)
			s.cast[c.Name()] = member
		}
	}
	t.known = s
	return s
}

// forgetSecrets drops what is known of the cast, unless the command that m takes back has left that as it was.
func (t *Table) forgetSecrets(m historyStep) {
	same := t.known != nil && m.Rules == nil && m.Roster == nil && m.Seats == nil
	for _, w := range [...]*waiting{m.waiting, t.waiting} {
		same = same && (w == nil || len(w.newcomers) == 0)
	}
	for i := 0; same && i < len(m.State.Combatants); i++ {
		c, err := t.built.Fight.Combatant(m.State.Combatants[i].Name)
		same = err == nil && c.Side() == t.known.cast[c.Name()].side
	}
	if !same {
		t.known = nil
	}
}

// An audience is one player, and what is kept from that player.
type audience struct {
	*secrets
	player string
	words  []rewording
}

func (s *secrets) audience(player string) *audience {
	a := &audience{secrets: s, player: player}
	if s.secretPowers {
		a.words = a.rewordings()
	}
	return a
}

// keepsSecrets reports whether a combatant is hidden from a, as is one who is no longer in the cast.
func (a *audience) keepsSecrets(who string) bool {
	c, known := a.cast[who]
	return !known && who != "" || c.hidden && c.player != a.player
}

func (a *audience) plays(who string) bool { return a.cast[who].player == a.player }

// hearsOrders reports whether a may know before the round what a combatant has declared.
func (a *audience) hearsOrders(who string) bool {
	return a.sides[playerSide{a.player, a.cast[who].side}] && !a.keepsSecrets(who)
}

func (a *audience) combatant(c CombatantView) CombatantView {
	if a.keepsSecrets(c.Name) {
		return CombatantView{Summary: a.summary(c.Summary), Unit: c.Unit, Player: c.Player}
	}
	if !a.hearsOrders(c.Name) {
		c.Declared = nil
	}
	if !a.plays(c.Name) {
		c.Always = nil
	}
	return c
}

// summary lists what is shown of a hidden combatant, so that a new field is secret until it is added.
func (a *audience) summary(c rules.Summary) rules.Summary {
	if !a.keepsSecrets(c.Name) {
		return c
	}
	return rules.Summary{
		Name: c.Name, Side: c.Side, Status: c.Status, Hidden: true, At: c.At, Weapon: c.Weapon, Armor: c.Armor,
		Track: c.Track, Stress: c.Stress, Penalty: c.Penalty, NextActionPenalty: c.NextActionPenalty, Bleeding: c.Bleeding,
		Situations: c.Situations, Healing: c.Healing,
		Aspects: those(c.Aspects, func(x rules.Aspect) bool { return x.Placed }),
		Effects: those(c.Effects, a.isCondition),
	}
}

func (a *audience) question(q *Question) *Question {
	if q == nil {
		return nil
	}
	if q.Player != a.player {
		return &Question{ID: q.ID, Topic: TopicOthers, Who: q.Who, Player: q.Player, Prompt: "The table waits for the answer."}
	}
	shown := *q.clone()
	shown.Rolls = mapped(shown.Rolls, a.roll)
	return new(reworded(a, shown))
}

// those returns the items that are wanted, or nil.
func those[T any](items []T, wanted func(T) bool) (found []T) {
	for _, item := range items {
		if wanted(item) {
			found = append(found, item)
		}
	}
	return found
}

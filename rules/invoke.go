package rules

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/frayrpg/fray/internal/names"
	"github.com/frayrpg/fray/internal/private"
)

// TopicInvoke is the topic of the question that follows a roll in Fate and mass
// combat. The IDs of its choices are "pass", "point" for a fate point alone, and
// "boost:" or "reroll:" with an aspect's name.
const TopicInvoke = "invoke"

const (
	aspectBonus = 2
	pointBonus  = 1 // for a fate point without an aspect
	pointName   = "fate point"
)

// An invocation is one way to change a roll. The zero value is to pass.
type invocation struct {
	bearer *Combatant // of the aspect; nil for a bare fate point
	aspect int
	free   bool
	bonus  int
	reroll bool
}

// Invoke lets the makers of two thrown rolls invoke aspects and spend fate
// points, in turn, until both pass. b is nil for a test. wins reports whether a
// roll, as it now stands, wins or succeeds. A roll goes through this once.
func (e Engine) Invoke(a, b *Roll, wins func(*Roll) bool) { e.invoke(a, b, stakes{wins: wins}) }

// InvokeWith is [Engine.Invoke] for rolls on which more hangs than who wins. degree returns
// a number for what a roll brings about as both now stand, such as the row of a wound.
func (e internals) InvokeWith(a, b *Roll, wins func(*Roll) bool, degree func(*Roll) int) {
	e.invoke(a, b, stakes{wins, degree})
}

func (e Engine) invoke(a, b *Roll, at stakes) {
	if !e.invocations || e.tactics == TacticsPlain && !e.Asks() {
		return
	}
	r, other := a, b
	for passes := 0; passes < 2; r, other = other, r {
		passes++
		if r == nil || r.settled || e.Failed() {
			continue
		}
		if choice := e.chooseInvocation(r, other, at); choice.bearer != nil || choice.bonus != 0 {
			e.applyInvocation(r, choice)
			passes = 0
		}
	}
	a.settled = true
	if b != nil {
		b.settled = true
	}
}

// eachAspect yields the +2 invocation of each aspect that r's actor can use
// and pay for, until yield returns false.
func (f *Fight) eachAspect(r *Roll, yield func(invocation) bool) {
	c, side := r.Actor, r.Actor.Side()
	for n, bearer := range [...]*Combatant{c, r.Target, f.scene} {
		if bearer == nil || n == 1 && bearer == c {
			continue
		}
		for i, a := range bearer.state.aspects {
			ours := a.Placed && (a.By == "" || a.By == side)
			usable := ours || bearer == f.scene || bearer == c && !a.Placed
			free := a.Free && ours
			if usable && (free || c.FatePoints() > 0) && findPart(r.invoked, a.Name) < 0 &&
				!yield(invocation{bearer: bearer, aspect: i, free: free, bonus: aspectBonus}) {
				return
			}
		}
	}
}

func (f *Fight) anyFreeAspect(r *Roll) bool {
	for _, bearer := range [...]*Combatant{r.Actor, r.Target, f.scene} {
		if bearer != nil && slices.ContainsFunc(bearer.state.aspects, func(a Aspect) bool { return a.Free }) {
			return true
		}
	}
	return false
}

// boldChoice returns what the tactics would invoke for r.
func (e Engine) boldChoice(r *Roll, wins func(*Roll) bool) invocation {
	if e.tactics != TacticsBold || r.Actor.state.fatePoints == 0 && !e.anyFreeAspect(r) || wins(r) {
		return invocation{}
	}
	r.total += aspectBonus
	turns := wins(r)
	if r.total -= aspectBonus; !turns {
		return invocation{}
	}
	return e.firstAspect(r)
}

func (e Engine) chooseInvocation(r, other *Roll, at stakes) invocation {
	choice := e.boldChoice(r, at.wins)
	if !e.Asks() {
		return choice
	}
	return e.askInvocation(r, other, at, choice)
}

// firstAspect returns the first +2 that r's actor can take, if any. Of an
// aspect that is there twice, it is the free one.
func (f *Fight) firstAspect(r *Roll) (first invocation) {
	f.eachAspect(r, func(v invocation) bool {
		if first.bearer == nil || v.free && v.sameAspect(first) {
			first = v
		}
		return !first.free
	})
	return first
}

func (e Engine) askInvocation(r, other *Roll, at stakes, fallback invocation) invocation {
	offers := e.offers(r)
	if len(offers) == 1 {
		return invocation{}
	}
	q := Question{
		Topic: TopicInvoke, Actor: r.Actor, Other: r.Target, Rolls: []Result{r.Result()},
		Prompt: fmt.Sprintf("%s has %+d on %s", r.Actor.Name(), r.Total(), r.Skill),
		Moot:   at.moot(r, other, e.mostToGain(r, offers)),
	}
	if other != nil {
		q.Rolls = append(q.Rolls, other.Result())
		q.Prompt = fmt.Sprintf("%s has %+d against %s's %+d", r.Actor.Name(), r.Total(), other.Actor.Name(), other.Total())
	}
	if total, ok := needed(r, at.wins); ok {
		q.Prompt += fmt.Sprintf(", and needs %+d", total)
	}
	q.Prompt += ". Invoke?"
	for _, offer := range offers {
		q.Choices = append(q.Choices, offer.choice())
	}
	if i := slices.IndexFunc(offers, fallback.sameAspect); i >= 0 {
		q.Default = q.Choices[i].ID
	} else {
		q.Default = invocation{}.choice().ID
	}
	id := q.Choices[e.Ask(q)].ID
	// The rule that decided may have changed what there is to choose from.
	for _, offer := range e.offers(r) {
		if offer.choice().ID == id {
			return offer
		}
	}
	return invocation{}
}

// needed returns the lowest total with which r would win. ok is false if its total
// makes no difference, as against an attack that cannot hit.
func needed(r *Roll, wins func(*Roll) bool) (total int, ok bool) {
	const reach = 1 << 29 // either way from the present total
	now := r.total
	i := sort.Search(2*reach, func(i int) bool {
		r.total = now + i - reach
		return wins(r)
	})
	r.total = now
	return r.Total() + i - reach, i > 0 && i < 2*reach
}

// offers lists all that r's actor may do, beginning with passing. An aspect
// that is there twice is offered once, free if either is.
func (f *Fight) offers(r *Roll) []invocation {
	offers := []invocation{{}}
	f.eachAspect(r, func(boost invocation) bool {
		reroll := boost
		reroll.bonus, reroll.reroll = 0, true
		i := slices.IndexFunc(offers, func(o invocation) bool { return o.sameAspect(boost) })
		if i < 0 {
			offers = append(offers, boost, reroll)
		} else if boost.free && !offers[i].free {
			offers[i], offers[i+1] = boost, reroll
		}
		return true
	})
	if r.Actor.FatePoints() > 0 && !slices.Contains(r.invoked, Part{Amount: pointBonus}) {
		offers = append(offers, invocation{bonus: pointBonus})
	}
	return offers
}

func (v invocation) name() string {
	if v.bearer == nil {
		return ""
	}
	return v.bearer.state.aspects[v.aspect].Name
}

func (v invocation) sameAspect(w invocation) bool {
	return v.bearer != nil && w.bearer != nil && names.Equal(v.name(), w.name())
}

func (v invocation) choice() Choice {
	cost := "a fate point"
	if v.free {
		cost = "free"
	}
	switch {
	case v.reroll:
		return Choice{ID: "reroll:" + v.name(), Text: fmt.Sprintf("reroll with %s (%s)", v.name(), cost)}
	case v.bearer != nil:
		return Choice{ID: "boost:" + v.name(), Text: fmt.Sprintf("%+d from %s (%s)", v.bonus, v.name(), cost)}
	case v.bonus != 0:
		return Choice{ID: "point", Text: fmt.Sprintf("%+d for a fate point", v.bonus)}
	default:
		return Choice{ID: "pass", Text: "pass"}
	}
}

func (e Engine) applyInvocation(r *Roll, v invocation) {
	used := Part{v.name(), v.bonus}
	if v.free {
		v.bearer.edit().aspects[v.aspect].Free = false
	} else {
		r.Actor.edit().fatePoints--
	}
	r.invoked = append(r.invoked, used)
	e.count(private.Invocation, cmp.Or(used.Name, pointName))
	if v.reroll {
		// What house rules added for the old dice goes with them.
		r.discard(used.Name)
		r.total, r.parts = r.early, r.parts[:r.earlyParts]
		for _, p := range r.invoked {
			r.addInvoked(p)
		}
		e.rollDice(r)
		e.afterDice(r)
	} else {
		r.addInvoked(used)
	}
	if e.Listening() {
		e.Emit(Invoked{
			Who: r.Actor.Name(), Aspect: used.Name, Bonus: v.bonus, Reroll: v.reroll, Free: v.free,
			FatePoints: r.Actor.FatePoints(), Roll: r.known(),
		})
	}
}

func (r *Roll) addInvoked(p Part) {
	if p.Name == "" {
		p.Name = pointName
	}
	if p.Amount != 0 {
		r.add(p.Name, p.Amount)
	}
}

// Tactics says how freely those whom nobody plays spend fate points.
type Tactics uint8

// The built-in tactics.
const (
	// TacticsPlain never invokes.
	TacticsPlain Tactics = iota
	// TacticsBold takes +2 from the first aspect that it can pay for and has not
	// used on this roll, whenever that turns the roll into a win or a success.
	TacticsBold
)

var tactics = names.Words[Tactics]{Kind: "tactics", List: []string{"plain", "bold"}}

// String returns "plain" or "bold".
func (t Tactics) String() string { return tactics.String(t) }

// MarshalText implements [encoding.TextMarshaler].
func (t Tactics) MarshalText() ([]byte, error) { return tactics.Marshal(t) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *Tactics) UnmarshalText(text []byte) error { return tactics.Unmarshal(t, text) }

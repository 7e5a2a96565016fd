package majestic_test

import (
	"encoding/json"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// A genLedger follows a fight by its events alone, and holds them to the rules.
type genLedger struct {
	t       *rapid.T
	options majestic.Options
	reached map[string]int

	events       int
	out          map[string]bool
	used         map[[2]string]bool // who has had a turn, parried or blocked in this round
	advantage    map[[2]string]int
	ended        bool // the fight has, and no turn has begun since
	turn         string
	actions      int
	attacks      int
	last         rules.Attacked
	inRiposte    bool // the last attack was one
	riposteOwed  string
	maneuverCost int
}

func (l *genLedger) require(ok bool, rule string, event rules.Event) {
	if !ok {
		l.t.Fatalf("%s: %+v", rule, event)
	}
}

func (l *genLedger) once(who, what string, event rules.Event) {
	l.require(!l.used[[2]string{who, what}], "one "+what+" a round", event)
	l.used[[2]string{who, what}] = true
}

func (l *genLedger) hear(event rules.Event) {
	l.events++
	l.readBack(event)
	switch e := event.(type) {
	case rules.Ended:
		l.ended = true
	case rules.RoundStarted:
		clear(l.used)
	case rules.StatusChanged:
		l.out[e.Who] = e.Status != rules.Standing
		l.reached[e.Status.String()]++
	case rules.TurnStarted:
		l.require(!l.out[e.Who], "nobody who is out has a turn", e)
		l.once(e.Who, "turn", e)
		l.ended = false
		l.turn, l.actions, l.attacks = e.Who, 0, 0
	case majestic.Resumed:
		l.require(!l.out[e.Who] && l.used[[2]string{e.Who, "delay"}], "only one who stands and has delayed resumes", e)
		l.once(e.Who, "resumption", e)
		l.turn, l.actions, l.attacks = e.Who, 0, 0
	case majestic.Acted:
		l.acted(e)
	case rules.Attacked:
		l.attacked(e)
	case majestic.Maneuvered:
		l.maneuvered(e)
	case majestic.AdvantageShifted:
		l.shifted(e)
	}
}

func (l *genLedger) readBack(event rules.Event) {
	data, err := json.Marshal(event)
	if err != nil {
		l.t.Fatal(err)
	}
	back, err := rules.UnmarshalEvent(data, majestic.Events())
	if err != nil || !cmp.Equal(event, back, cmpopts.EquateEmpty()) {
		l.t.Fatalf("%s reads back as %+v, with error %v", data, back, err)
	}
	l.reached["event "+event.EventType()]++
}

func (l *genLedger) acted(e majestic.Acted) {
	l.reached["verb "+e.Action.Verb.String()]++
	if e.Action.Verb == majestic.Delay {
		l.require(l.actions == 0, "a delay comes before any action", e)
		l.once(e.Who, "delay", e)
	}
	if l.ended {
		l.riposteOwed = ""
		l.require(!l.out[e.Who], "only one who stands acts after the fight", e)
		return
	}
	l.actions++
	if e.Action.Verb == majestic.Attack || e.Action.Verb == majestic.Use && e.Action.Power != "mend" {
		l.attacks++
	}
	l.riposteOwed = ""
	l.require(e.Who == l.turn && !l.out[e.Who], "only one who stands and has the turn acts", e)
	l.require(l.actions <= 2 && l.attacks <= 1, "two actions, one of them an attack", e)
}

func (l *genLedger) attacked(e rules.Attacked) {
	l.require(!l.out[e.Attacker] && !l.out[e.Target], "nobody who is out attacks or is attacked", e)
	l.require(e.Hit == (e.Total > e.DefenseTotal), "the totals alone decide a hit", e)
	l.require(!e.Ranged || e.Defense != majestic.ByParry, "a missile is never parried", e)
	if e.Defense == majestic.ByParry || e.Defense == majestic.ByBlock {
		l.once(e.Target, e.Defense, e)
	}
	if l.inRiposte = e.Attacker != l.turn; l.inRiposte {
		l.require(e.Attacker == l.riposteOwed && !e.Ranged, "an attack out of turn is a riposte", e)
		l.reached["riposte made"]++
	}
	if e.Ranged {
		l.reached["missile met by "+e.Defense]++
	}
	l.reached[e.Defense]++
	l.last, l.riposteOwed = e, ""
}

func (l *genLedger) maneuvered(e majestic.Maneuvered) {
	l.reached[e.Maneuver]++
	l.require(l.options.Maneuvers != majestic.ManeuversNone, "no maneuvers", e)
	l.require(e.Who == l.last.Attacker || l.last.Defense != majestic.NoDefense, "no defense earns no maneuver", e)
	l.require((e.Cost > 0) == (l.options.Maneuvers == majestic.ManeuversBanked), "only banked maneuvers have a cost", e)
	l.maneuverCost = e.Cost
	if e.Maneuver == "riposte" {
		l.require(!l.inRiposte, "a riposte earns no riposte", e)
		l.riposteOwed = e.Who
	}
}

// shifted checks that advantage comes only from margins, and goes only on what
// it buys.
func (l *genLedger) shifted(e majestic.AdvantageShifted) {
	before := l.advantage[[2]string{e.Who, e.Foe}]
	l.require(l.options.Maneuvers == majestic.ManeuversBanked && e.Now == before+e.By, "advantage is conserved", e)
	switch e.Why {
	case "banked":
		l.require(e.Who == l.last.Attacker && e.By == l.last.Margin, "the margin is banked", e)
	case "defended":
		want := map[majestic.DefenderMargin]int{majestic.MarginSwing: -l.last.Margin, majestic.MarginErode: min(-l.last.Margin, max(0, -before))}
		l.require(e.Who == l.last.Target && e.By == want[l.options.DefenderMargin], "the defender's margin", e)
		l.reached[l.options.DefenderMargin.String()]++
	default:
		l.require(e.By < 0 && e.Now >= 0 && (e.Why == "struck" || e.By == -l.maneuverCost), "only what is held is spent", e)
	}
	l.reached["advantage "+e.Why]++
	l.advantage[[2]string{e.Who, e.Foe}], l.advantage[[2]string{e.Foe, e.Who}] = e.Now, -e.Now
}

package prose

import (
	"strings"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestWhatTheGMChangesIsTold(t *testing.T) {
	at := sit(t, fate.Options{}, "", ana(), bo())
	must(t, at.Resolve())
	at.out.Reset()
	a := at.Combatants()[0]
	must(t,
		a.PlaceAspect("Winded", nil), a.Compel("Winded", true), a.Compel("Winded", false), a.RemoveAspect("Winded"),
		at.PlaceAspect("Dark", nil), a.AddSituation("pit"), a.RemoveSituation("pit"), a.SetFatePoints(1),
		a.SetResource("Essence", 4), a.Wield(rules.Unarmed), a.Wield("sword"), a.SetSide("green"),
		a.AddEffect(rules.Effect{Name: "Fury", Amount: 1, On: rules.Only(rules.Attack), Weapon: "sword", Foe: "Bo", Rounds: 2}),
		a.AddEffect(rules.Effect{Name: "Lame", Amount: -2, Skill: "Run", Until: rules.UntilRemoved}),
		a.AddEffect(rules.Effect{Name: "Marked"}), a.RemoveEffect("Fury"), a.Surprise(fate.Good), at.Say("Night falls."),
	)
	_, err := at.Join(fate.Character{Name: "Cy", Side: "red", Armor: fate.ChainMail, Wounds: track.Record{Marked: map[string]int{fate.Hurt: 1}}})
	must(t, err, a.Leave(rules.Surrendered))
	reads(t, at.out.String(), `
  Ana gains the aspect "Winded"
  Ana accepts a compel of "Winded", and now has 1 fate point
  Ana refuses a compel of "Winded", and now has 0 fate points
  Ana loses the aspect "Winded"
  * The scene gains the aspect "Dark"
  Ana is in the situation pit: +2 to attackers
  Ana is out of the situation pit
  Ana now has 1 fate point
  Ana now has 4 Essence
  Ana is now unarmed
  Ana now wields sword
  Ana goes over to green
  Ana gains the effect Fury +1 on attack rolls with sword against Bo for 2 rounds
  Ana gains the effect Lame -2 using Run until removed
  Ana gains the effect Marked for the scene
  Ana loses the effect Fury
  Ana gains the effect unaware (2) for 1 round
  * Night falls.
  Cy  joins red: chain mail; Hurt [X..]; -1 to rolls
  Ana surrenders
`)
}

func TestHarmHealingAndRestAreToldWithEachNewPenalty(t *testing.T) {
	at := sit(t, fate.Options{}, "", ana(), bo())
	a := at.Combatants()[0]
	must(t,
		a.Harm(5, "a fall"), a.Treat(), a.Heal(fate.Injured), a.Wound(fate.Hurt, ""), a.Harm(-1, "a pin"),
		a.Wound(fate.TakenOut, "poison"), a.Wound(fate.TakenOut, "poison"), a.Heal(fate.TakenOut),
		at.Rest(fate.IdleDay), a.Wound(fate.Hurt, ""),
	)
	reads(t, at.out.String(), `
  Ana takes 5 from a fall: Injured 1/2; now -1 to rolls, bleeding
  Ana stops bleeding
  Ana is healed of one Injured wound
  Ana is wounded by the GM: Hurt 1/3; now -1 to rolls
  Ana takes -1 from a pin: no wound
  Ana is wounded by poison: Taken out
  Ana is down
  Ana is wounded by poison: Taken out, already marked
  Ana is healed of one Taken out wound
  Ana stands again

The scene ends

A rest of 2 periods
  Ana now has Scratched [....], Clipped [X..], Hurt [...], Injured [..], Taken out [.]; 0 of 1 period toward healing Clipped
  Ana is wounded by the GM: Hurt 1/3; now -1 to rolls
`)
}

func TestADrawSaysWhy(t *testing.T) {
	at := sit(t, fate.Options{MaxRounds: 1}, "", ana(), bo())
	must(t, at.Resolve())
	if want := "A draw after 1 round: nobody has won by round 1"; !strings.Contains(at.round(), want) {
		t.Errorf("no %q in\n%s", want, at.round())
	}
	reads(t, narration(Style{}, rules.Ended{Rounds: 3, Reason: rules.NobodyStands}), "A draw after 3 rounds: nobody stands\n")
}

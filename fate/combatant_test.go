package fate_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func throughJSON[T any](t *testing.T, value T) (read T) {
	t.Helper()
	data, err := json.Marshal(value)
	noError(t, err)
	noError(t, json.Unmarshal(data, &read))
	return read
}

func TestACharacterGoesToItsNextFightAsJSON(t *testing.T) {
	tb := seatWith(t, spellBy(rules.Aimed), ann(), bob(wearing(fate.LightPlate), caster, fated(1, "Proud")))
	tb.cut(2)
	tb.cut(2)
	noError(t, tb.who("Bob").Compel("Proud", true))
	noError(t, tb.who("Bob").Spend("Essence", 1))

	next := seatWith(t, spellBy(rules.Aimed), ann(), throughJSON(t, tb.who("Bob").Character()))
	c := next.who("Bob")
	wantSame(t, []int{c.Penalty(), c.FatePoints(), c.Resource("Essence")}, []int{-1, 2, 2})
	next.cut(2) // the same scene, so the armor's Hurt slot is spent
	next.wantSlots("Bob", slots{0, 0, 2})
}

func TestProgressInHealingGoesWithACharacter(t *testing.T) {
	c := ann(bleeding)
	noError(t, c.Rest(3))
	c = throughJSON(t, seat(t, c).who("Ann").Character())
	noError(t, c.Rest(1))
	wantSame(t, slotsOf(c.Wounds), slots{0, 0, 1})
}

func TestSituationsSurpriseAndPlacedAspectsStayBehind(t *testing.T) {
	c := seat(t, ann(situated("pit"), surprised(fate.Good), fated(0, "Proud"))).who("Ann")
	noError(t, c.PlaceAspect("Muddy", nil))
	wantSame(t, c.Character(), ann(fated(0, "Proud")))
}

func TestAnOwnAspectThatWasRemovedIsNotBroughtBackByAPlacedOne(t *testing.T) {
	c := seat(t, ann(fated(0, "Proud"))).who("Ann")
	noError(t, c.RemoveAspect("Proud"))
	noError(t, c.PlaceAspect("Proud", nil))
	wantSame(t, c.Character().Aspects, nil)
}

func TestRatingsOfZeroAndBeyondTheLadderSurviveJSON(t *testing.T) {
	c := ann(skilled("Melee", 9), skilled("Dodge", -5), skilled("Run", 0), wearing(fate.Brigandine), shielded)
	c.Track, c.Meta = fate.Track(), json.RawMessage(`{"id":7}`)
	wantSame(t, throughJSON(t, c), c)
}

func TestAFightKeepsItsOwnCopyOfACharacter(t *testing.T) {
	c := ann()
	tb := seat(t, c)
	c.Skills["Melee"], c.Weapons[0] = fate.Epic, fate.Knife
	tb.who("Ann").Character().Skills["Dodge"] = fate.Epic
	wantSame(t, tb.who("Ann").Character(), ann())
}

func TestACharacterWithAHugeNumberIsRefused(t *testing.T) {
	for _, change := range []trait{
		skilled("Melee", huge), skilled("Melee", -huge), surprised(huge), fated(huge),
		wielding(fate.Weapon{Name: "sun", Bonus: huge}), wounded(slots{huge}),
		wearing(fate.Armor{Bonus: huge}), wearing(fate.Armor{Penalty: -huge}), wearing(fate.Armor{Bonus: 1, Needs: huge}),
		wearing(fate.Armor{Slots: map[string]int{fate.Hurt: huge}}),
	} {
		_, err := seat(t).Join(ann(change))
		wantError(t, err, "Ann", hugeText)
	}
}

func TestAMisspelledSituationOrArmorSlotIsRefusedWithTheLikelyWord(t *testing.T) {
	for likely, change := range map[string]trait{
		"surrounded": situated("surrunded"), "Clipped": wearing(fate.Armor{Slots: map[string]int{"Cliped": 1}}),
	} {
		_, err := seat(t).Join(ann(change))
		wantError(t, err, "Ann", likely)
	}
}

func TestStoredWoundsInAnotherShapeAreRefusedNotLost(t *testing.T) {
	for _, stored := range []string{`{"wounds": {"Hurt": 2}}`, `{"wounds": {"markd": {"Hurt": 2}}}`} {
		if err := json.Unmarshal([]byte(stored), new(fate.Character)); err == nil || !strings.Contains(err.Error(), `"marked"`) {
			t.Errorf("%s gave %v", stored, err)
		}
	}
}

func TestANullSkillIsNotListed(t *testing.T) {
	var c fate.Character
	if err := json.Unmarshal([]byte(`{"skills": {"Melee": null, "Dodge": 0}}`), &c); err != nil {
		t.Fatal(err)
	}
	wantSame(t, c.Skills, fate.Skills{"Dodge": fate.Average})
}

func TestATrackWithoutRowsAndProgressBeyondAnyRankAreRefused(t *testing.T) {
	for want, c := range map[string]fate.Character{
		"has no rows":    {Name: "Ann", Track: &track.Track{}},
		"0 to 6 periods": {Name: "Ann", Wounds: track.Record{Marked: map[string]int{fate.Hurt: 1}, Progress: 7}},
	} {
		if _, err := fate.NewFight(realDice(), fate.Options{}, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

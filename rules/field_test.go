package rules_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/frayrpg/fray/rules"
)

func point(x, y int) rules.Point { return rules.Point{X: x, Y: y} }

func standingAt(name, side string, x, y int) rules.Profile {
	return rules.Profile{Name: name, Side: side, At: new(point(x, y))}
}

func onField(t *testing.T, profiles ...rules.Profile) *brawl {
	t.Helper()
	return newBrawl(t, thenBlanks(), rules.Setup{}, profiles...)
}

func TestADistanceIsTheLargerOfTheTwoDifferences(t *testing.T) {
	for to, want := range map[rules.Point]int{point(1, 2): 0, point(31, 42): 40, point(-39, 32): 40, point(-4, -3): 5} {
		same(t, "to "+to.String(), point(1, 2).Distance(to), want)
	}
}

func TestAPlaceIsOneOrTwoWholeNumbersOfFeet(t *testing.T) {
	for text, want := range map[string]rules.Point{"-30": point(-30, 0), "[30, 40]": point(30, 40), "[1000000, -1000000]": point(1e6, -1e6)} {
		var got rules.Point
		must(t, json.Unmarshal([]byte(text), &got))
		same(t, text, got, want)
	}
	for text, want := range map[string]string{"2.5": "whole", "[1]": "whole", "[1, 2, 3]": "whole", "[1, null]": "whole", "1e18": "whole", "[0, 1000001]": "1000001"} {
		refused(t, json.Unmarshal([]byte(text), new(rules.Point)), want)
	}
}

func TestEitherEveryoneHasAPlaceOrNobodyDoes(t *testing.T) {
	field, none := onField(t, standingAt("Ann", "", 0, 0)), onField(t)
	same(t, "having a field", []bool{field.HasField(), none.HasField()}, []bool{true, false})
	refused(t, field.join(rules.Profile{Name: "Cy"}), "it has no place, and Ann has one")
	refused(t, none.join(standingAt("Cy", "", 0, 0)), "it has a place, and Ann has none")
	refused(t, field.join(standingAt("Cy", "", 1e6+1, 0)), "1000001")
	refused(t, field.join(rules.Profile{Name: "Cy", At: new(point(0, 0)), Speed: new(-1)}), "its speed")
	same(t, "the speed and the reach", []int{field.ann().Speed(), field.ann().Reach()}, []int{30, 5})
}

func TestWithoutAFieldAPushDoesNothingAndPlacingIsAnError(t *testing.T) {
	b := onField(t)
	must(t, b.ann().MoveAwayFrom(b.bob(), 10))
	must(t, b.ann().MoveToward(b.bob(), 10))
	refused(t, b.ann().Place(point(1, 1)), "no field")
	same(t, "the distance and the events", []int{b.ann().DistanceTo(b.bob()), len(b.events)}, []int{0, 0})
}

func TestAPushGoesStraightAndEndsBesideTheOtherOrAtTheEdge(t *testing.T) {
	b := onField(t, standingAt("Ann", "", 0, 0), standingAt("Bob", "", 20, 10))
	must(t, b.ann().MoveAwayFrom(b.bob(), 20))
	same(t, "away", b.ann().At(), point(-20, -10))
	must(t, b.ann().MoveToward(b.bob(), 500))
	same(t, "toward", b.ann().At(), point(15, 8))
	must(t, b.ann().Place(point(999_990, 10)))
	must(t, b.ann().MoveAwayFrom(b.bob(), 30))
	same(t, "at the edge", b.ann().At(), point(1e6, 10))
	refused(t, b.ann().MoveToward(b.bob(), -1), "a distance")
	refused(t, b.ann().MoveToward(b.ann(), 1), "another")
}

func TestAwayFromOneOnTheSamePointIsAwayFromAFoeOrTowardAFriendOrAlongX(t *testing.T) {
	friend, foe := standingAt("Amy", "red", 0, 50), standingAt("Ben", "blue", 50, 0)
	for want, others := range map[rules.Point][]rules.Profile{point(-10, 0): {friend, foe}, point(0, 10): {friend}, point(10, 0): nil} {
		b := onField(t, append([]rules.Profile{standingAt("Ann", "red", 0, 0), standingAt("Bob", "blue", 0, 0)}, others...)...)
		must(t, b.ann().MoveAwayFrom(b.bob(), 10))
		same(t, "her place", b.ann().At(), want)
	}
}

func TestNearHasAllWhoStandThatCloseAndTheNearestFoeIsTheFirstOnATie(t *testing.T) {
	b := onField(t, standingAt("Ann", "red", 0, 0), standingAt("Bob", "blue", 11, 0), standingAt("Amy", "red", 1, 0),
		standingAt("Cy", "green", 10, 10), standingAt("Ben", "blue", -10, 0), standingAt("Bert", "blue", 2, 0))
	must(t, b.All()[5].Wound("Out", ""))
	same(t, "near", namesOf(b.ann().Near(10)), []string{"Amy", "Cy", "Ben"})
	same(t, "the nearest foe", b.ann().NearestFoe().Name(), "Cy")
}

func TestOneWhomAHookBringsInAppearsWithTheHooksCombatant(t *testing.T) {
	var b *brawl
	b = newBrawl(t, thenBlanks(), house(rules.Rule{Name: "Summons", TurnStart: func(*rules.Combatant) error {
		_, err := b.Join(rules.Profile{Name: "Imp", Side: "Bob", Track: bruises}, nil)
		return err
	}}), standingAt("Ann", "", 3, 4), standingAt("Bob", "", 50, 0))
	b.steps(1)
	same(t, "its place", b.All()[2].At(), point(3, 4))
}

var flankSituations = map[string]int{"flanked": 1, "surrounded": 2}

func TestTwoFoesInMeleeReachFlankAndThreeSurround(t *testing.T) {
	armed := func(x int, r rules.Reach) rules.Profile {
		p := standingAt("", "blue", x, 0)
		p.Reaches = []rules.Reach{r}
		return p
	}
	near, far, friend, down := standingAt("", "blue", 5, 5), standingAt("", "blue", 6, 0), standingAt("", "red", 5, 0), standingAt("", "blue", 5, 0)
	down.Status = rules.Down
	flanked, surrounded := part("flanked", 1), part("surrounded", 2)
	for name, test := range map[string]struct {
		others []rules.Profile
		set    []string
		want   []rules.Part
	}{
		"one":                   {[]rules.Profile{near, far, friend, down}, nil, nil},
		"two":                   {[]rules.Profile{near, near, far}, nil, []rules.Part{flanked}},
		"three":                 {[]rules.Profile{near, near, near}, nil, []rules.Part{surrounded}},
		"a long reach":          {[]rules.Profile{near, armed(10, rules.Reach{Melee: 10}), armed(11, rules.Reach{Melee: 10})}, nil, []rules.Part{flanked}},
		"an archer":             {[]rules.Profile{near, armed(0, rules.Reach{Range: 300})}, nil, nil},
		"the GM's too":          {[]rules.Profile{near, near}, []string{"flanked"}, []rules.Part{flanked}},
		"the GM's is the less":  {[]rules.Profile{near, near, near}, []string{"flanked"}, []rules.Part{surrounded}},
		"the GM's is the worse": {[]rules.Profile{near, near}, []string{"surrounded"}, []rules.Part{surrounded}},
	} {
		cast := append([]rules.Profile{standingAt("", "red", 0, 0)}, test.others...)
		for i := range cast {
			cast[i].Name = fmt.Sprint("n", i)
		}
		cast[0].Situations = test.set
		b := newBrawl(t, thenBlanks(), rules.Setup{Situations: flankSituations}, cast...)
		same(t, name, fmt.Sprint(b.ann().Situations()), fmt.Sprint(test.want))
	}
}

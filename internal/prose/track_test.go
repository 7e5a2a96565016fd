package prose

import (
	"testing"

	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

func TestColumnsAlignWithWideAndCombiningCharacters(t *testing.T) {
	cast := []rules.Summary{
		{Name: "武蔵", Side: "a", Weapon: "刀", Track: []rules.RowSummary{{Name: "傷", Slots: 1}, {Name: "Out", Slots: 1}}},
		{Name: "Zoe\u0308", Side: "b", Weapon: "axe", Track: []rules.RowSummary{{Name: "傷", Slots: 2, Marked: 1}, {Name: "Out", Slots: 1}}},
	}
	reads(t, narration(Style{},
		rules.Started{Combatants: cast}, rules.Treated{Who: "武蔵"}, rules.Treated{Who: "Zoe\u0308"},
		rules.Ended{Winner: new("a"), Rounds: 1, Combatants: cast},
	), "The fight begins\n"+
		"  a  武蔵  刀\n"+
		"  b  Zoe\u0308   axe; 傷 [X.]\n"+
		"  武蔵 stops bleeding\n"+
		"  Zoe\u0308  stops bleeding\n"+
		"\nVictory for a after 1 round\n"+
		"           傷    Out\n"+
		"  a  武蔵  [.]   [.]\n"+
		"  b  Zoe\u0308   [X.]  [.]\n")
}

func TestEachKindOfTrackHasATableOfItsOwn(t *testing.T) {
	stress, err := track.NewStress(3)
	must(t, err)
	stress.Mark(2)
	reads(t, narration(Style{}, rules.Ended{Winner: new("a"), Rounds: 2, Combatants: []rules.Summary{
		{Name: "Rat", Side: "a", Track: []rules.RowSummary{{Name: "Dead", Slots: 1}}},
		{Name: "Wyrm", Side: "b", Status: rules.Escaped, Track: []rules.RowSummary{{Name: "Scales", Slots: 200, Marked: 12}}},
		{Name: "Pikes", Side: "b", Status: rules.Broken, Stress: stress, Ratings: []rules.Part{{Name: "Morale", Amount: -4}}},
	}}), `
Victory for a after 2 rounds
          Dead
  a  Rat  [.]

           Scales
  b  Wyrm  [12/200]  escaped

  b  Pikes  Morale -4; stress [1 X 3]; broken
`)
}

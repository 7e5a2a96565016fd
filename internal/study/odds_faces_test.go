package study_test

import (
	"testing"

	"github.com/frayrpg/fray/encounter"
)

func TestExactOddsHoldHoweverARuleComesByFaces(t *testing.T) {
	t.Parallel()
	for _, faces := range []string{
		`roll.result.faces`, `roll.fight.roller:fudge().faces`, `roll.fight.roller:fudge_n(2).faces`,
		`(function() roll:reroll() return roll.result.discarded[1].faces end)()`,
	} {
		house := oddsScript(`rules.on("rolled", function(roll)
			if roll.actor.name == "Borin" and (` + faces + `)[1] == 1 then roll.actor:leave("surrendered") end
		end)`)
		got := must(encounter.FightOdds(t.Context(), hopelessDuel(1, house), encounter.OddsOptions{}))
		oddsNear(t, got.Win, map[string]float64{"red": 1.0 / 3, "blue": 0})
	}
}

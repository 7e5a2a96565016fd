package encounter

import (
	"errors"
	"fmt"

	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/rules"
)

// SetInitiative gives a combatant in a Majestic fight exactly this initiative, in place of
// its trait or its roll. Nobody gains or loses a turn of the round under way. See
// [majestic.Fight.SetInitiative].
type SetInitiative struct {
	Type  CommandTag[SetInitiative] `json:"type"`
	Who   string                    `json:"who"`
	Value int                       `json:"value"` // the total, by which the higher goes first
}

// CommandType returns "set_initiative".
func (SetInitiative) CommandType() string { return "set_initiative" }
func (c SetInitiative) describe(*Table) string {
	return fmt.Sprintf("%s's initiative is set to %+d", c.Who, c.Value)
}

func (c SetInitiative) apply(f *rules.Fight) error { return systemOf(f).setInitiative(f, c) }

func (majesticSystem) setInitiative(f *rules.Fight, c SetInitiative) error {
	return majestic.FightOf(f).SetInitiative(c.Who, c.Value)
}

func (fateSystem) setInitiative(*rules.Fight, SetInitiative) error {
	return errors.New("only a Majestic fight has initiative; here everyone acts at once")
}

package majestic

import "github.com/frayrpg/fray/track"

// The wounds of the standard track.
const (
	Scratch       = "Scratch"
	Hurt          = "Hurt"
	VeryHurt      = "Very hurt"
	Incapacitated = "Incapacitated"
	Dead          = "Dead"
)

var standardTrack = track.Must(
	track.Row{Name: Scratch, From: 1, Slots: 3},
	track.Row{Name: Hurt, From: 3, Slots: 2, Penalty: -1},
	track.Row{Name: VeryHurt, From: 5, Slots: 1, Penalty: -2},
	track.Row{Name: Incapacitated, From: 7, Slots: 1, Out: true},
	track.Row{Name: Dead, From: 9, Slots: 1, Out: true},
)

// Track returns the standard wound track, which is read with the damage over
// the threshold. Wounds heal by the GM's word alone: see [rules.Combatant.Heal].
func Track() *track.Track { return standardTrack }

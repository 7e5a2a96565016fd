package fate

import "github.com/frayrpg/fray/track"

// The wounds of the standard track.
const (
	Scratched = "Scratched"
	Clipped   = "Clipped"
	Hurt      = "Hurt"
	Injured   = "Injured"
	TakenOut  = "Taken out"
)

var standardTrack = track.Must(
	track.Row{Name: Scratched, From: 0, Slots: 4},
	track.Row{Name: Clipped, From: 1, Slots: 3, Rank: 1, Penalty: -1, Lasts: track.NextAction},
	track.Row{Name: Hurt, From: 2, Slots: 3, Rank: 2, Penalty: -1, Lasts: track.Scene},
	track.Row{Name: Injured, From: 5, Slots: 2, Rank: 4, Penalty: -1, Bleeds: true},
	track.Row{Name: TakenOut, From: 7, Slots: 1, Rank: 7, Out: true},
)

// Track returns the standard wound track. Its Rows are a start for another.
func Track() *track.Track { return standardTrack }

package rules

import "github.com/frayrpg/fray/internal/door"

// Door and DoorState are Fray's own, and outside its promise of compatibility.
// They let its other packages in; no other module has the key.
type (
	Door[_ door.Key]      = engine
	DoorState[_ door.Key] = savedFight
)

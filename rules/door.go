package rules

import "github.com/frayrpg/fray/internal/door"

// Door is Fray's own, and outside its promise of compatibility. It lets its other
// packages in; no other module has the key.
type Door[_ door.Key] = engine

// DoorState is Fray's own, as [Door] is.
type DoorState[_ door.Key] = savedFight

package fate

import "github.com/frayrpg/fray/internal/door"

// Door is Fray's own, and outside its promise of compatibility. It lets package mass
// in; no other module has the key.
type Door[_ door.Key] = host

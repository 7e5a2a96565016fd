package fate

import "github.com/frayrpg/fray/internal/private"

// Internal is Fray's own, and outside its promise of compatibility. It lets package mass
// seat characters; no other module has the key.
type Internal[_ private.Key] = host

// InternalDefense is Fray's own, as [Internal] is.
type InternalDefense[_ private.Key] = defense

// Package door holds the key to what Fray's public packages export only for one
// another.
//
// Such a package has a file door.go, whose names are generic aliases of
// unexported types. [Key] is the one type argument that they take, and no other
// module can import it, so no other module can name those types. An alias costs
// nothing at run time.
package door

// Key opens a door, as in dice.Door[door.Key].
type Key struct{ _ [0]lock }

// lock keeps any type that is written elsewhere from being a Key.
type lock struct{}

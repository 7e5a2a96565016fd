// Package private holds what package rules shares with Fray's own saves, exact odds
// and scripts, and with no other module.
package private

// Key is the type argument of rules.Internal and fate.Internal. No other module can
// import it, so no other module can name those types.
type Key struct{ _ [0]lock }

// lock keeps any type that is written elsewhere from being a Key.
type lock struct{}

package rules

import (
	"github.com/frayrpg/fray/internal/names"
)

// Delivery says how a power reaches its targets.
type Delivery uint8

// The deliveries. All but Ally are attacks.
const (
	Ally   Delivery = iota // the user or one on its side
	Riding                 // on a melee attack
	Aimed                  // a ranged attack
	Area
	Mental
)

var deliveries = names.Words[Delivery]{Kind: "delivery", List: []string{"ally", "riding", "aimed", "area", "mental"}}

// String returns the delivery in lower case.
func (d Delivery) String() string { return deliveries.String(d) }

// MarshalText implements [encoding.TextMarshaler].
func (d Delivery) MarshalText() ([]byte, error) { return deliveries.Marshal(d) }

// UnmarshalText implements [encoding.TextUnmarshaler]. It also reads "self" as
// [Ally] and "melee" as [Riding].
func (d *Delivery) UnmarshalText(text []byte) error {
	if i := names.Index([]string{Ally: "self", Riding: "melee"}, string(text)); i >= 0 {
		*d = Delivery(i)
		return nil
	}
	return deliveries.Unmarshal(d, text)
}

package prose

import "github.com/frayrpg/fray/rules"

func (n *Narrator) placeChanged(e rules.PlaceChanged) {
	to := e.To.String()
	var what text
	switch {
	case e.Set:
		what = say("is placed at %s", to)
	case e.Feet == 0:
		what = say("stays at %s", to)
	case e.Toward != "":
		what = say("moves %d ft toward %s, to %s", e.Feet, e.Toward, to)
	case e.AwayFrom != "":
		what = say("moves %d ft away from %s, to %s", e.Feet, e.AwayFrom, to)
	default:
		what = say("moves %d ft to %s", e.Feet, to)
	}
	apart := say("%d ft from %s", e.Distance, e.Other)
	if e.Feet > 0 && (e.Toward != "" || e.AwayFrom != "") {
		apart = say("%d ft apart", e.Distance)
	}
	n.about(e.Who, join(": ", what, when(e.Other != "", apart))+bracket(plain(e.Rule)))
}

// place tells where a combatant stands, if it is on a field.
func place(c rules.Summary) text {
	if c.At == nil {
		return ""
	}
	return say("at %s", c.At.String())
}

package majestic

// The topics of this system's questions, as a [rules.Question] names them.
const (
	// TopicDefense asks a defender for [ByParry], [ByBlock] or [ByDodge].
	TopicDefense = "defense"
	// TopicManeuver asks for the name of a maneuver, or "pass". Under
	// [ManeuversBanked] an attacker may also spend advantage on its degree of
	// success: "degree" spends 1, and "all" the rest.
	TopicManeuver = "maneuver"
	// TopicBank asks an attacker who has won, under [ManeuversBanked], for
	// "strike" or "bank".
	TopicBank = "bank"
)

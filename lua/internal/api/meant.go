package api

// What people call a member when they guess, and what it is called.
var (
	meantOfRoll = map[string]string{
		"attacker": "actor", "roller": "actor", "who": "actor", "combatant": "actor", "character": "actor",
		"defender": "target", "foe": "target", "opponent": "target", "other": "target",
		"type": "kind", "dice": "faces", "weapon_name": "weapon",
	}
	meantOfHit = map[string]string{
		"actor": "attacker", "source": "attacker", "defender": "target", "victim": "target", "foe": "target",
		"damage": "amount", "total": "amount", "roll": "attack", "weapon_name": "weapon", "power": "cause",
		"natural": "attack.natural", "ranged": "attack.ranged", "skill": "attack.skill",
	}
	meantOfUse = map[string]string{
		"attacker": "actor", "user": "actor", "caster": "actor", "defender": "target", "targets": "target", "foe": "target",
	}
	meantOfOpening = map[string]string{"attacker": "actor", "target": "foe", "opponent": "foe", "other": "foe"}

	meantOfCombatant = map[string]string{
		"enemies": "foes", "opponents": "foes", "friends": "allies", "target": "opponent", "team": "side",
		"alive": "standing", "down": "status", "round": "fight.round", "damage": "harm", "hurt": "has_wound",
		"wounded": "worst_wound", "marked": "wounds:marked", "worst": "worst_wound",
	}
	meantOfFight = map[string]string{"everyone": "combatants", "log": "say", "print": "say", "note": "say"}
)

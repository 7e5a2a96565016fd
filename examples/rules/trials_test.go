package rules_test

// A trial is a fight with real dice, and what it prints with a recipe and
// without. Its script uses the functions of testdata/table.lua. Where the
// recipe defines a name, the fight without it has the nearest standard thing.
type trial struct{ script, with, without string }

func trials() map[string]trial {
	return map[string]trial{
		// Dodge is Fair: first one on one, and then against two.
		"back-to-the-wall.lua": {`
			round(fate_fight(rolls(), asha(), orc()))
			round(fate_fight(rolls(), asha(), asha { name = "Cato" }, orc()))
			print(seen("attack", "defense_total"))`, "1,2", "1,1"},

		// The first -3 is rerolled as +1, and the second stands. Without luck, the orc rolls that +1.
		"lucky.lua": {`
			round(round(fate_fight(rolls(-3, 1, 0, -3), asha { tags = "lucky" }, orc())))
			print(seen("attack", "total"))`, "4,0", "0,3"},

		"perfect-blow.lua": {`
			for natural = 3, 4 do round(fate_fight(rolls(natural), asha(), orc())) end
			print(seen("damage", "amount"))`, "7,10", "7,8"},

		"never-helpless.lua": {`
			for _, natural in ipairs { -4, -1 } do round(fate_fight(rolls(0, natural), asha(), orc())) end
			print(seen("attack", "defense_total"))`, "-1,0", "-3,0"},

		// Unwarded, the orc is Hurt and dodges worse, so the second blow is a 5.
		"ward.lua": {`
			local fight = fate_fight(rolls(), asha(), orc { tags = "warded" })
			for _ = 1, 2 do print(round(fight):combatant("Orc").penalty) end`, "0 -1", "-1 -2"},

		"venom.lua": {`
			local fight = round(fate_fight(rolls(), asha { tags = "venomous" }, orc()))
			round(round(fight, "avoid"), "avoid")
			print(seen("wound", "landed"))`, "Hurt,Clipped,Clipped", "Hurt"},

		// A flail against a sword; then a skilled wearer's scale coat against none; then the Majestic flail.
		"gear.lua": {`
			round(fate_fight(rolls(), asha { weapon = new("war flail", "sword") }, orc()))
			round(fate_fight(rolls(), asha(), orc { armor = new "scale coat", skills = { Dodge = 1, ["Armor Use"] = 1 } }))
			watched(majestic.new_fight(rolls(), { maneuvers = "none" },
				{ name = "Asha", skills = { Club = 1 }, weapon = new("war flail", "mace") }, { name = "Orc" })):step()
			print(seen("damage", "amount"))`, "5,2,4", "4,4,3"},

		"mired.lua": {`
			round(fate_fight(rolls(), asha(), orc { situations = new { "mired" } }))
			print(seen("attack", "total"))`, "5", "3"},

		// A blow of 4; then two of 2, the second helped by the first one's -1.
		"minion.lua": {`
			print(round(fate_fight(rolls(), asha(), orc { track = new "minion" })).over)
			local fight = fate_fight(rolls(0, 0, -1), asha { weapon = "unarmed", skills = { Brawling = 3 } }, orc { track = new "minion" })
			print(round(fight).over, round(fight).over)`, "true false true", "false false false"},

		// Asha's 5 leaves the orc Injured, and she lets it go.
		"cut-and-run.lua": {`
			local fight = round(fate_fight(rolls(1), asha(), orc { tags = "hireling" }))
			fight:declare("Asha", "avoid")
			fight:step()
			print(fight:combatant("Orc").status)`, "escaped", "standing"},

		// First aid stops one of two bleeding wounds.
		"staunch.lua": {`
			local fight = fate_fight(rolls(), asha { powers = new "Staunch" }, asha { name = "Cato" }, orc())
			local cato = fight:combatant("Cato")
			for _ = 1, 2 do cato:wound("Injured", "a fall") end
			round(fight, { verb = new("use", "first aid"), power = new "Staunch", target = "Cato" })
			print(cato.bleeding, fight:combatant("Asha"):resource("essence"))`, "0 4", "1 5"},

		// Margin 2 + 1, or 2 + 2 less leather. The orc is Hurt either way, and chilled in rounds 2 and 3.
		"frost-dart.lua": {`
			local fight = fate_fight(rolls(0, 0, -4, 0, -4, 0, -4), asha { powers = new "Frost Dart" },
				orc { armor = "leather", skills = { Dodge = 1, ["Armor Use"] = 1 } })
			round(round(round(round(fight, cast "Frost Dart"))))
			print(seen("damage", "amount"), seen("attack", "defense_total"))`, "3 1,-1,-1,0", "3 1,0,0,0"},

		// Margin 3 against Resolve, + 2, less the imp's leather.
		"cinder-storm.lua": {`
			round(fate_fight(rolls(), asha { powers = new "Cinder Storm" }, orc(), orc { name = "Imp", armor = "leather" }),
				cast("Cinder Storm", { "Imp" }))
			print(seen("damage", "target"), seen("damage", "amount"))`, "Orc,Imp 5,4", "Orc 4"},

		// A margin of 3 frightens the orc, whose Brawling is Mediocre, and one of 4 ends the fight.
		"dread.lua": {`
			local function glare(natural)
				return round(fate_fight(rolls(natural), asha { powers = new "Dread" }, orc()), new(cast "Dread", "avoid"))
			end
			print(glare(1):combatant("Orc").status)
			local fight = glare(0)
			events = {}
			fight:declare("Orc", { verb = "attack", target = "Asha" })
			fight:resolve()
			print(seen("attack", "total"), fight:combatant("Orc").wounds:marked("Hurt"))`, "surrendered -3 0", "standing -1 0"},

		// Three ordinary attacks are each at -4, and all miss.
		"whirlwind.lua": {`
			local fight = fate_fight(rolls(), asha { powers = new "Whirlwind" }, orc(), orc { name = "Imp" }, orc { name = "Hob" })
			fight:declare("Asha", unpack(new({ cast("Whirlwind", { "Imp", "Hob" }) },
				{ attack, { verb = "attack", target = "Imp" }, { verb = "attack", target = "Hob" } })))
			fight:resolve()
			print(seen("attack", "total"), seen("damage", "amount"))`, "3,3,3 4,4,4", "-1,-1,-1 none"},

		// The orc's sword deals 3 + DoS 1, against a threshold of 2 or of 0.
		"stoneskin.lua": {`
			local fight = watched(majestic.new_fight(rolls(), { maneuvers = "none" },
				{ name = "Asha", skills = { Thaumaturgy = 1 }, powers = new "Stoneskin", resources = { mana = 3 } },
				{ name = "Orc", skills = { Sword = 1 }, weapon = "sword" }))
			fight:start()
			fight:act("Asha", new({ verb = "use", power = "Stoneskin" }, "other"), "pass")
			fight:step()
			print(seen("wound", "landed"), fight:combatant("Asha"):resource("mana"))`, "Scratch 1", "Hurt 3"},

		// A win by 2 earns a maneuver, and Asha's Dexterity wins the resist. The orc is Very hurt for its next dodge.
		"hamstring.lua": {`
			local fight = watched(majestic.new_fight(rolls(), nil,
				{ name = "Asha", dexterity = 2, weapon = "sword" }, { name = "Orc" }))
			fight:set_decider(function(question)
				for _, choice in ipairs(question.choices) do
					if choice.id == "hamstring" then return choice.id end
				end
				if question.topic == "maneuver" then return "pass" end
			end)
			fight:start()
			fight:act("Asha", attack, "pass")
			fight:act("Orc", "pass")
			fight:act("Asha", attack)
			print(seen("attack", "defense_total"))`, "0,-4", "0,-2"},

		// Both units roll -2 on Average Morale. Only the levy has a Good leader, and acts.
		"leader.lua": {`
			local fight = watched(mass.new_fight(rolls(-2, -2), nil,
				{ { name = "Levy", side = "heroes", figures = 10 }, { name = "Horde", figures = 10 } },
				asha { skills = { leadership = "Good" } }))
			fight:declare("Levy", { verb = "attack", target = "Horde" })
			fight:resolve()
			print(seen("morale", "total"), seen("clash", "attacker"))`, "0,-2 Levy", "-2,-2 none"},
	}
}

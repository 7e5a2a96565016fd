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

		// Asha presses, and the orc braces in the first round only.
		"stances.lua": {`
			local fight = fate_fight(rolls(-4, 0, -4), asha(), orc())
			fight:declare("Asha", unpack(new({ attack, "press" }, { attack })))
			fight:declare("Orc", new("brace", "avoid"))
			fight:resolve()
			round(fight)
			print(seen("attack", "total"), seen("attack", "defense_total"))`, "0,-1 2,1", "-1,-1 1,1"},

		// The tactics send all three against the orc, whose Dodge is Fair. They all miss.
		"ganged-up.lua": {`
			local fight = fate_fight(rolls(-4, 0, -4, 0, -4), asha { skills = {} }, asha { name = "Cato", skills = {} }, asha { name = "Dara", skills = {} }, orc())
			fight:declare("Orc", "avoid")
			fight:step()
			print(seen("attack", "defense_total"))`, "-1,-1,-1", "1,1,1"},

		// A move and an attack are two actions, at -2. The bonus is gone in the next round.
		"charge.lua": {`
			local fight = fate_fight(rolls(), asha(), orc())
			fight:declare("Asha", "move", attack)
			fight:resolve()
			round(fight)
			print(seen("attack", "total"))`, "3,3", "1,3"},

		// With her one arrow gone, the tactics have Asha draw her sword.
		"arrows.lua": {`
			local bow = { name = "bow", skill = "Archery", ranged = true }
			local fight = fate_fight(rolls(), asha { tags = "archer", weapon = bow, weapons = "sword", resources = { arrows = 1 } }, orc())
			for _ = 1, 2 do fight:declare("Orc", "avoid") fight:step() end
			print(seen("attack", "with"), fight:combatant("Asha"):resource("arrows"))`, "bow,sword 0", "bow,bow 1"},

		// The imp comes later in the order than Asha, and guards for one round.
		"guard.lua": {`
			local fight = fate_fight(rolls(), asha(), orc(), orc { name = "Imp" })
			fight:declare("Imp", new({ verb = "guard", target = "Orc" }, "avoid"))
			print(round(fight):combatant("Imp").worst_wound == "Hurt", fight:combatant("Orc").penalty)
			print(round(fight):combatant("Orc").penalty)`, "true 0 -1", "false -1 -2"},

		// Good Might ties with Good, and then beats it.
		"shove.lua": {`
			local might = { Might = "Good" }
			local fight = fate_fight(rolls(0, 0, 1), asha { skills = might }, orc { skills = might })
			for _ = 1, 2 do print(round(fight, new("shove", "avoid")):combatant("Orc"):has_aspect("Off balance")) end`,
			"false true", "false false"},

		// The wolf's Good Brawling first attacks in the second round.
		"summon.lua": {`
			local fight = round(fate_fight(rolls(), asha { tags = "druid" }, orc()), new("summon", "avoid"))
			fight:declare("Asha", "avoid") fight:declare("Orc", "avoid") fight:step()
			print(seen("attack", "attacker"), seen("attack", "total"), fight:combatant("Asha"):resource("essence"))`, "Wolf 1 2 3", "none none 5"},

		// Two blows of 4. By default the first takes mild and box 2. The scene ends, which clears
		// the box alone, and the player soaks the second with severe. Without the rule they are 4 and 5.
		"stress.lua": {`
			local fight = round(fate_fight(rolls(), asha(), orc { tags = "core" }))
			local c = fight:combatant("Orc")
			print(c.vars["stress box 2"], c.penalty)
			fight:end_scene()
			fight:set_decider(function(question) if question.topic == "choice" then return "severe" end end)
			round(fight)
			print(c.vars["stress box 2"], c:has_aspect("mild consequence"), c:has_aspect("severe consequence"))`,
			"true 0 nil true true", "nil -1 nil false false"},

		// Hits by 1, 2 and 4 with a sword, and each time the dice show 6, 1 and 3.
		"min-mid-max.lua": {`
			for _, natural in ipairs { -1, 0, 2 } do round(fate_fight(rolls(natural, 0, 6, 1, 3), asha(), orc())) end
			print(seen("damage", "amount"))`, "3,5,8", "3,4,6"},

		// Asha's Fair Archery, as the orc takes cover, stays, and leaves. Her -4s always miss.
		"cover.lua": {`
			local bow = { name = "bow", skill = "Archery", ranged = true }
			local fight = fate_fight(dice.seeded(1), asha { weapon = bow, skills = { Archery = "Fair" } }, orc())
			for _, action in ipairs { new("take cover", "other"), "avoid", "move", "avoid" } do
				fight:set_roller(rolls(-4))
				fight:declare("Orc", action)
				round(fight, action == "move" and "avoid" or attack)
			end
			print(seen("attack", "total"))`, "-5,-5,-3", "-3,-3,-3"},

		// Great Melee on each of two foes; then a Majestic turn.
		"two-attacks.lua": {`
			local fight = fate_fight(rolls(), asha { tags = "two attacks" }, orc(), orc { name = "Imp" })
			fight:declare("Orc", "avoid") fight:declare("Imp", "avoid") fight:step()
			print(seen("attack", "target"), seen("attack", "total"))
			events = {}
			watched(majestic.new_fight(rolls(-4, 0, -4), { maneuvers = "none" },
				{ name = "Asha", weapon = "sword", dexterity = 1, tags = "two attacks" }, { name = "Orc" })):step()
			print(seen("attack", "attacker"))`, "Orc,Imp 3,3 Asha,Asha", "Orc 3 Asha"},

		// A sword hits by 2 and by 3, and then a bow by 3. Harm from no attack moves nobody.
		"knockback.lua": {`
			local bow = { name = "bow", skill = "Melee", ranged = true }
			for _, blow in ipairs { { 0, "sword" }, { 1, "sword" }, { 1, bow } } do
				local c = round(fate_fight(rolls(blow[1]), asha { at = 0, weapon = blow[2] }, orc { at = { 5, 5 } })):combatant("Orc")
				c:harm(1)
				print(c.at)
			end`, "5,5 15,15 5,5", "5,5 5,5 5,5"},

		"long-range.lua": {`
			local bow = { name = "bow", skill = "Melee", ranged = true }
			for _, feet in ipairs { 59, 60, 120 } do round(fate_fight(rolls(), asha { at = 0, weapon = bow }, orc { at = feet })) end
			print(seen("attack", "total"))`, "3,2,1", "3,3,3"},

		// Asha's friend is 10 ft from the orc, the imp 11, and she herself 5.
		"fireball.lua": {`
			round(fate_fight(rolls(), asha { at = 0, powers = new "Fireball" }, asha { name = "Cato", at = 15 },
				orc { at = 5 }, orc { name = "Imp", at = 16 }), cast "Fireball")
			print(seen("damage", "target"))`, "Orc,Cato", "Orc"},

		// A shot and a move toward the orc, through the wall's end and just past it.
		"wall.lua": {`
			local bow = { name = "bow", skill = "Melee", ranged = true }
			for y = 20, 21 do
				print(offers(fate_fight(rolls(), asha { at = { 40, y }, weapon = bow }, orc { at = { 70, y } }), "attack"))
				local fight = fate_fight(rolls(), asha { at = { 40, y } }, orc { at = { 70, y } })
				fight:declare("Orc", "avoid") fight:step()
				print(fight:combatant("Asha").at.x)
			end`, "false 40 true 65", "true 65 true 65"},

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

package rules_test

// With blank dice, Asha attacks at 3 and the orc dodges at 1. Her sword adds 2.

func tutorialTrials() []blockCheck {
	return []blockCheck{
		// The orc's Great Shield is its best defense, until the shield is lost.
		changes(`"No shield"`, trial{`
			local fight = watched(majestic.new_fight(rolls(), { maneuvers = "none" },
				{ name = "Asha", weapon = "sword", dexterity = 1 }, { name = "Orc", shield = "buckler", skills = { Shield = 2 } }))
			fight:combatant("Orc"):add_effect { name = "No shield" }
			fight:step()
			print(seen("attack", "defense") == "block")`, "false", "true"}),
		changes(`"First blood"`, trial{`
			round(round(fate_fight(rolls(), asha(), orc())))
			print(seen("attack", "total"))`, "4,3", "3,3"}),

		// The orc has an ally 5 ft away, and then 6; Asha beside it is no ally.
		changes(`"Shield wall"`, trial{`
			for _, x in ipairs { 10, 11 } do
				round(fate_fight(rolls(), asha { at = 0 }, orc { at = 5 }, orc { name = "Imp", at = x }))
			end
			round(fate_fight(rolls(), asha(), orc(), orc { name = "Imp" }))
			print(seen("attack", "defense_total"))`, "2,1,1", "1,1,1"}),

		// Only the Injured orc bleeds.
		changes(`"Smells blood"`, trial{`
			for _, wound in ipairs { "Hurt", "Injured" } do
				local fight = fate_fight(rolls(), asha { tags = "beast" }, orc())
				fight:combatant("Orc"):wound(wound)
				round(fight)
			end
			print(seen("attack", "total"))`, "3,5", "3,3"}),

		changes(`"Thick hide"`, trial{`
			round(fate_fight(rolls(), asha(), orc()))
			round(fate_fight(rolls(), asha(), orc { tags = "beast" }))
			print(seen("damage", "amount"))`, "4,3", "4,4"}),

		changes(`"Regeneration"`, trial{`
			for _, tag in ipairs { "troll", "goblin" } do
				print(round(fate_fight(rolls(), asha(), orc { tags = tag })):combatant("Orc"):has_wound("Hurt"))
			end`, "false true", "true true"}),

		// The first blow leaves the orc Hurt, so the second wins by 3.
		changes(`"Momentum"`, trial{`
			round(round(fate_fight(rolls(), asha(), orc())))
			print(seen("damage", "amount"))`, "4,6", "4,5"}),

		// Asha's Mediocre +1 beats the orc's Mediocre, and its Fair Dodge is at -2 in the next round.
		// She can rage only once she is Hurt, which is -1.
		changes(`name = "trip"`, trial{`
			local fight = round(fate_fight(rolls(new(1, 0)), asha { resources = { fury = 1 } }, orc()), new("trip", "avoid"))
			local function can_rage()
				for _, action in ipairs(fight:legal("Asha")) do if action.verb == "rage" then return true end end
				return false
			end
			print(can_rage())
			fight:combatant("Asha"):wound("Hurt")
			print(can_rage())
			fight:declare("Asha", attack, unpack(new({ "rage" }, {})))
			fight:resolve()
			print(seen("attack", "total"), seen("attack", "defense_total"))`, "false true 4 -1", "false false 2 1"}),

		changes(`"Oath"`, trial{`
			local fight = fate_fight(rolls(), asha { tags = "knight" }, orc { tags = "holy" }, orc { name = "Imp" })
			fight:declare("Orc", "avoid") fight:declare("Imp", "avoid") fight:step()
			print(seen("attack", "target"))`, "Imp", "Orc"}),

		changes(`"Winded"`, trial{`
			round(round(round(fate_fight(rolls(-3, 0, -3, 0, -3), asha(), orc()))))
			print(seen("attack", "total"))`, "0,0,-1", "0,0,0"}),

		changes(`"Sitting duck"`, trial{`
			local fight = fate_fight(rolls(), asha(), orc())
			fight:combatant("Orc"):wound("Injured")
			fight:declare("Orc", "first aid")
			print(round(fight) and seen("attack", "total"))`, "5", "3"}),

		// The captain declines at the first wound, and at the second takes the default.
		changes(`"Horn"`, trial{`
			local fight = fate_fight(rolls(-1, 0, -1), asha(), orc { tags = "captain" })
			fight:set_decider(function(question) if question.topic == "choice" then return "no" end end)
			print(#round(fight).combatants)
			fight:set_decider()
			print(#round(fight):combatant("Asha").foes)`, "2 2", "2 1"}),

		// Dazzled lasts through the second round, and not the third.
		changes(`name = "Sun Lance"`, trial{`
			local fight = round(fate_fight(rolls(), asha { powers = new "Sun Lance" }, orc()), cast "Sun Lance")
			print(seen("damage", "amount"), fight:combatant("Asha"):resource("essence"))
			local function dazzled() return (fight:combatant("Orc"):effect("Dazzled") or { amount = 0 }).amount end
			print(dazzled())
			round(round(fight, "avoid"), "avoid")
			print(dazzled())`, "3 4 -2 0", "4 5 0 0"}),

		changes(`name = "Mend"`, trial{`
			local cato = asha { name = "Cato", wounds = { Scratched = 1, Hurt = 1 } }
			local fight = fate_fight(rolls(), asha { powers = new "Mend" }, cato, orc())
			print(round(fight, new({ verb = "use", power = "Mend", target = "Cato" }, "avoid")):combatant("Cato").worst_wound)`,
			"Scratched", "Hurt"}),

		// The priest has essence for one lance. The beast passes the first orc by for the Hurt one.
		changes(`"Lance first"`, trial{`
			local priest = asha { tags = "sun priest", powers = new "Sun Lance", resources = { essence = 1 } }
			local fight = fate_fight(rolls(), priest, orc())
			for _ = 1, 2 do fight:declare("Orc", "avoid") fight:step() end
			fight = fate_fight(rolls(), asha { tags = "beast" }, orc(), orc { name = "Imp", wounds = { Hurt = 1 } })
			fight:declare("Orc", "avoid") fight:declare("Imp", "avoid") fight:step()
			print(seen("attack", "with"), seen("attack", "target"))`,
			"Sun Lance,sword,sword Orc,Orc,Imp", "sword,sword,sword Orc,Orc,Orc"}, `name = "Sun Lance"`),
	}
}

func referenceTrials() []blockCheck {
	return []blockCheck{
		// Fury lasts two rounds. The ward turns the first 5 into a 3; then the orc is at -1.
		changes(`"Fury"`, trial{`
			local fight = round(round(fate_fight(rolls(), asha(), orc())))
			print(seen("damage", "amount"))
			round(fight)
			print(seen("attack", "total"))`, "3,6 4,4,3", "4,5 3,3,3"}),

		// Athletics of 1, and 5 less 2 on the dice, against Strong, which is 1.
		changes(`"climb"`, trial{`
			local fight = fate_fight(new(dice.real(5, 2), rolls()), asha { skills = { Athletics = new("Strong", 1) } }, orc { skills = {} })
			round(fight, new("climb", { verb = "test", skill = "Athletics" }))
			print(seen("test", "total"), seen("test", "difficulty"))`, "4 1", "1 0"}),

		// Margins of 2 and 3, and the dart adds 1.
		changes(`"Frost Dart"`, trial{`
			for natural = 0, 1 do
				local target = round(fate_fight(rolls(natural), asha { powers = new "Frost Dart" }, orc()), cast "Frost Dart"):combatant("Orc")
				print(target:has_effect("Chilled"), target:has_aspect("Frozen boots"))
			end
			print(seen("damage", "amount"))`, "true false true true 3,4", "false false false false 4,5"}),

		// The maul; the better sword against bark, on one who is prone; a mook out at 3 or more.
		// Then Majestic's maul and door, and a Morale table on which Mediocre acts.
		changes(`"maul"`, trial{`
			round(fate_fight(rolls(), asha { weapon = new("maul", "sword") }, orc()))
			round(fate_fight(rolls(), asha(), orc { armor = new "bark", situations = new { "prone" } }))
			print(seen("damage", "amount"), round(fate_fight(rolls(), asha(), orc { track = new "mook" })).over)
			local ogre = majestic.new_fight(rolls(), nil, { name = "Ogre", weapon = new("maul", "mace") }, { name = "Imp", shield = new "door" })
			print(ogre:combatant("Ogre").weapon.two_handed, (ogre:combatant("Imp").shield or { bonus = 0 }).bonus)
			watched(mass.new_fight(rolls(), nil, { { name = "Levy", figures = 10, morale = "Mediocre" }, { name = "Mob", figures = 10 } })):resolve()
			print(seen("morale", "acts"))`, "6,5 true true 3 true,true", "4,4 false false 0 false,true"}),

		changes(`"Taunt"`, trial{`
			for _, tag in ipairs { "rude", "civil" } do
				local fight = watched(majestic.new_fight(rolls(2), nil, { name = "Asha", weapon = "sword", dexterity = 1, tags = tag }, { name = "Orc" }))
				fight:set_decider(function(question)
					for _, choice in ipairs(question.choices) do
						if choice.id == "Taunt" then return choice.id end
					end
				end)
				fight:act("Asha", attack)
				print(fight:combatant("Orc"):has_effect("Taunted"))
			end`, "true false", "false false"}),

		changes(`"Wary"`, trial{`
			local fight = fate_fight(rolls(), asha(), orc())
			fight:combatant("Orc"):wound("Injured")
			fight:declare("Asha", "avoid")
			fight:step()
			print(fight:combatant("Orc").status)`, "escaped", "standing"}),
	}
}

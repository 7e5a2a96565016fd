package main

import (
	"reflect"
	"slices"

	"github.com/frayrpg/fray/fate"
	"github.com/frayrpg/fray/internal/ladder"
	"github.com/frayrpg/fray/majestic"
	"github.com/frayrpg/fray/mass"
	"github.com/frayrpg/fray/rules"
	"github.com/frayrpg/fray/track"
)

// The encounter format has no Go type. Its words come from the catalogs, and
// tests hold its keys to those that the loader reads.

func choiceOf[T any]() *schema { return oneWordOf(wordsOf(reflect.TypeFor[T]())) }

func catalog[T any](all []T, name func(T) string, more ...string) *schema {
	for _, each := range slices.Backward(all) {
		more = slices.Insert(more, 0, name(each))
	}
	return wordSuchAs(more...)
}

func encounterSchema() *schema {
	s := keyed(members{
		key("system", oneWordOf([]string{"fate", "majestic", "mass"}), "The rules that the fight is played by."),
		key("options", ofType("object"), "Choices among the system's rules."),
		key("rules", oneOrList(ofType("string")), "Lua scripts of house rules, by paths relative to this file."),
		key("scene", keyed(members{key("aspects", oneOrList(aName), "Phrases that are true of the place.")}), "Where the fight is."),
		key("format", oneWordOf([]string{"fray-party"}), "Marks those who come from another fight, and may have powers that this one lacks."),
		key("combatants", &schema{}, "The characters, in order. By default the first of a side attacks the first foe standing, and so on."),
		key("units", &schema{}, "The units of a battle, in order."),
	}, "system")
	system := func(name, needs string, options members, lists ...member) {
		options = append(options, key("max_rounds", aPositive, "The fight is a draw after this many rounds; 1000 by default."),
			key("flanking", choiceOf[rules.Flanking](), "On a field, whether foes within reach flank and surround by themselves, or only the GM says so."),
			key("ladder", oneWordOf(ladder.Names), "What words such as Great are worth: fudge by default in Majestic, and fate2 elsewhere."))
		then := &schema{Required: []string{needs}, Properties: append(members{{"options", keyed(options)}}, lists...)}
		if needs != "units" {
			then.Not = having("units")
		}
		s.AllOf = append(s.AllOf, &schema{If: whenIs("system", name), Then: then})
	}
	tactics := key("tactics", choiceOf[rules.Tactics](), "With bold, the tactics invoke an aspect whenever +2 would turn the roll.")
	heroes := member{"combatants", oneOrList(refTo("fate_character"))}
	system("fate", "combatants", members{
		key("ties", choiceOf[fate.Ties](), "With hit, an attack of Average or better that equals the defense hits."), tactics,
	}, heroes)
	system("majestic", "combatants", members{
		key("initiative", choiceOf[majestic.InitiativeRule](), "The order of turns: by Initiative, by one roll of 4dF + Initiative, or by a roll each round."),
		key("penalties", choiceOf[majestic.Penalties](), "Whether only the worst wound hinders, or every box."),
		key("maneuvers", choiceOf[majestic.ManeuverSystem](), "How maneuvers are earned."),
		key("defender_margin", choiceOf[majestic.DefenderMargin](), "Under banked maneuvers, what a defender's margin does to the advantage."),
	}, member{"combatants", oneOrList(refTo("majestic_character"))})
	system("mass", "units", members{
		key("morale", choiceOf[mass.MoraleRule](), "With strict, a Morale test of Mediocre or Poor costs a consequence too."),
		key("break_after", anyOf(anAmount, &schema{Const: "off"}, &schema{Const: false}), "The number of consequences at which a unit breaks, or off."),
		tactics,
	}, member{"units", oneOrList(refTo("unit"))}, heroes)
	s.Defs = slices.Concat(fateDefs(), majesticDefs(), members{{"unit", unitSchema()}, {"rating", fileRatingSchema()}, {"effect", effectSchema()}}, trackDefs())
	return s.saying("Who fights, and by which rules. Fray also reads other spellings of these keys and words; \"fray check\" has the last word.")
}

func entryOf(own ...member) *schema {
	s := keyed(append(members{
		key("name", aName, "Unique in the encounter."),
		key("side", aName, "Any name. Without one, the entry is on a side of its own."),
		key("count", between(1, rules.MaxCombatants), "How many there are: 3 gives Guard 1, Guard 2 and Guard 3."),
		key("from", ofType("string"), "A file of combatants or a save, relative to this one. The keys beside it replace theirs."),
		key("only", oneOrList(aName), "Whom to take from that file: sides, names, or the names of counts."),
		key("at", anyOf(aPoint, aNumber, &schema{Type: "string", Pattern: `^\(?[+-]?[0-9]+(, ?[+-]?[0-9]+)?\)?$`}),
			"Its place in feet: [x, y], or a number on a line. Either everyone has one, or nobody."),
		key("speed", anAmount, "How many feet it goes in a move; 30 by default."),
		key("situations", oneOrList(wordSuchAs("flanked", "surrounded", "low ground", "pit")), "Situations that it starts in. Majestic has only those of house rules."),
		key("aspects", oneOrList(aName), "Phrases that can be compelled and, outside Majestic, invoked."),
		key("fate_points", anAmount, "Fate points at the start. A unit has at least two for each aspect."),
		key("effects", oneOrList(refTo("effect")), "Effects that it starts with."),
		key("resources", mapOf(anAmount), "Amounts that powers cost, such as {Essence: 3}."),
		key("targets", choiceOf[rules.Targets](), "Whom the tactics have it attack: foes in turn, the most or the least wounded, or by the dice."),
		key("hidden", aFlag, "At a table, other players get only what can be seen of it, and the totals of its rolls."),
		key("tags", oneOrList(aName), "Names for house rules to read."),
		key("vars", mapOf(aVar), "Numbers, texts and booleans for house rules to read and change."),
		key("meta", &schema{}, "Anything. Fray carries it for the host and never reads it."),
	}, own...))
	s.AnyOf = []*schema{having("name"), having("from")}
	return s
}

func characterOf(weapon string, own ...member) *schema {
	s := entryOf(append(own,
		key("weapon", oneOrList(refTo(weapon)), "A catalog name, a number, or a weapon spelled out."),
		key("weapons", oneOrList(refTo(weapon)), "Several weapons, of which the first is in hand."),
		key("powers", oneOrList(aName), "Names of powers that house rules define."),
		key("uses", oneOrList(aName), "Powers that the tactics use before its weapon, from the most wanted. They need not be under powers too."),
		key("track", refTo("track"), "A wound track of its own."),
		key("wounds", refTo("wounds"), "Wounds at the start, such as {Hurt: 1}."))...)
	s.Not = having("weapon", "weapons")
	return s
}

func effectSchema() *schema {
	return keyed(members{
		key("name", aName, "What it is called."),
		key("amount", aNumber, "Added to rolls. With 0, it is a mark for house rules to read."),
		key("on", oneOrList(choiceOf[rules.Kind]()), "The kinds of roll that it falls on; all by default."),
		key("skill", aName, "It falls only on rolls of this skill."),
		key("weapon", aName, "It falls only on rolls with this weapon."),
		key("foe", aName, "It falls only on rolls against this combatant."),
		key("until", choiceOf[rules.Expiry](), "When it ends; with the scene by default."),
		key("rounds", anAmount, "How many rounds it lasts."),
	}, "name")
}

var (
	weaponReach = key("reach", aPositive, "How many feet a melee weapon reaches on a field; 5 for most.")
	weaponRange = key("range", aPositive, "How many feet a ranged weapon carries on a field. By default it goes by the name, or has no limit.")
)

func fateDefs() members {
	weapons := catalog(fate.Weapons(), func(w fate.Weapon) string { return w.Name })
	armors := catalog(fate.Armors(), func(a fate.Armor) string { return a.Name })
	skill := wordSuchAs(fate.SkillNames()...)
	return members{
		{"fate_character", characterOf("fate_weapon",
			key("skills", mapOf(aRating), "Ratings by name, such as {Melee: Good}. A skill that is not listed is -1."),
			key("armor", refTo("fate_armor"), "A catalog name, a bonus, or armor spelled out."),
			key("shield", aFlag, "Adds 1 to full defense. A battle has none."),
			key("unaware", aFlag, "In the first round it must pass an Alertness test to defend."),
			key("alertness_difficulty", aRating, "The difficulty of that test; 0 by default."))},
		{"fate_weapon", anyOf(weapons, aNumber, keyed(members{
			key("name", weapons, "Under a catalog name, give only what differs."),
			key("bonus", aNumber, "Added to the margin of a hit."),
			key("skill", skill, "The skill that it is rolled with; Melee by default."),
			key("ranged", aFlag, "It attacks from afar."), weaponReach, weaponRange,
		}, "name"))},
		{"fate_armor", anyOf(armors, anAmount, keyed(members{
			key("name", armors, "Under a catalog name, give only what differs."),
			key("bonus", aNumber, "Taken from the margin of a hit."),
			key("slots", byRow, "Wounds that it absorbs, by row, such as {Clipped: 1}."),
			key("needs", aRating, "The Armor Use that its wearer needs."),
			key("penalty", aNumber, "Added to hindered skills, below the Armor Use that it needs."),
			key("skilled_penalty", aNumber, "Added to hindered skills otherwise."),
			key("hinders", oneOrList(skill), "The skills that it hinders; by default those of movement."),
		}))},
	}
}

func majesticDefs() members {
	weapons := catalog(majestic.Weapons(), func(w majestic.Weapon) string { return w.Name })
	protection := func(names *schema, more ...*schema) *schema {
		return anyOf(append(more, names, anAmount, keyed(members{
			key("name", names, "A catalog name, or one of your own."),
			key("bonus", anAmount, "How much it protects."),
		}))...)
	}
	return members{
		{"majestic_character", characterOf("majestic_weapon",
			key("strength", aTrait, "Strength; 0 by default."),
			key("dexterity", aTrait, "Dexterity; 0 by default."),
			key("constitution", aTrait, "Constitution; 0 by default."),
			key("intelligence", aTrait, "Intelligence; 0 by default."),
			key("fortitude", aTrait, "Fortitude; Constitution if it is left out."),
			key("initiative", aTrait, "Initiative; Dexterity if it is left out."),
			key("scale", aNumber, "Its size; 0 is a human's."),
			key("skills", mapOf(aTrait), "Ratings by name, such as {Sword: 2}. A block rolls Shield, and a dodge Acrobatics."),
			key("armor", protection(catalog(majestic.Armors(), func(a majestic.Armor) string { return a.Name }, "none")), "A catalog name, a bonus, or both."),
			key("shield", protection(catalog(majestic.Shields(), func(s majestic.Shield) string { return s.Name }, "none"), &schema{Const: false}),
				"A catalog name, a bonus, or both. 0 is a buckler."),
			key("surprised", aFlag, "It has no defense in the first round."))},
		{"majestic_weapon", anyOf(weapons, aNumber, keyed(members{
			key("name", weapons, "Under a catalog name, give only what differs."),
			key("damage", aNumber, "Added to the damage of a hit."),
			key("skill", ofType("string"), "The skill that it is rolled with; its name by default."),
			key("ranged", aFlag, "It attacks from afar."), weaponReach, weaponRange,
			key("missile", aFlag, "Another word for ranged."),
			key("no_strength", aFlag, "Strength adds nothing to its damage."),
			key("cutting", aFlag, "It cuts, which some maneuvers need."),
			key("thrusting", aFlag, "It thrusts, which some maneuvers need."),
			key("bludgeoning", aFlag, "It bludgeons, which some maneuvers need."),
			key("entangling", aFlag, "It entangles, which some maneuvers need."),
			key("two_handed", aFlag, "It takes both hands."),
			key("dents", anAmount, "Damage that it has taken, up to 2."),
		}, "name"))},
	}
}

func unitSchema() *schema {
	s := entryOf(
		key("figures", aPositive, "How many it has. Force is 1 for each full 10 humans."),
		key("size", aPositive, "How many humans one figure counts as; 1 by default."),
		key("combat", aRating, "Its Combat; 0 by default."),
		key("morale", aRating, "Its Morale; 0 by default."),
		key("reach", aPositive, "How many feet it reaches in melee on a field; 5 by default."),
		key("range", aPositive, "How many feet it shoots on a field. By default it does not shoot."),
		key("stress", between(0, track.MaxStress), "The slots of its stress track; 7 by default."),
		key("consequences", keyed(members{
			key("force", anAmount, "Consequences to Force."),
			key("combat", anAmount, "Consequences to Combat."),
			key("morale", anAmount, "Consequences to Morale."),
		}), "Those of earlier battles."))
	s.AnyOf[0] = having("name", "figures")
	return s
}

func trackDefs() members {
	rows := listOf(keyed(members{
		key("name", aName, "What the wound is called."),
		key("from", aNumber, "The least result that names this row."),
		key("slots", between(0, track.MaxSlots), "How many such wounds it holds before they roll up."),
		key("penalty", aNumber, "Added to rolls, such as -1."),
		key("lasts", choiceOf[track.Span](), "How long the penalty lasts."),
		key("rank", anAmount, "The rest periods that it takes to heal."),
		key("bleeds", aFlag, "The wound bleeds until it is treated."),
		key("out", aFlag, "The wound ends its bearer's fight."),
	}, "name", "from", "slots"))
	return members{
		{"track", anyOf(
			wordSuchAs("standard").saying("A track that house rules define."),
			byRow.saying("The standard track with other numbers of slots, such as {Hurt: 5}."),
			refTo("rows"),
			keyed(members{
				key("rows", refTo("rows"), "Rows of your own, lightest first."),
				key("worst_only", aFlag, "Only the heaviest penalty counts."),
			}, "rows"))},
		{"rows", rows.saying("Rows of your own, lightest first.")},
		{"wounds", anyOf(byRow.saying("Fresh wounds by row."), keyed(members{
			key("marked", byRow, "Marked slots by row."),
			key("faded", byRow, "Those of them that no longer hinder."),
			key("treated", byRow, "Those of them that no longer bleed."),
			key("absorbed", byRow, "The armor's slots that are used."),
			key("progress", anAmount, "Rest periods toward healing the next wound."),
		}))},
	}
}

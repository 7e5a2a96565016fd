package main

import (
	"fmt"

	"github.com/frayrpg/fray/majestic"
)

// A matchUp sets the hero against foes who play by the built-in tactics.
type matchUp struct {
	name      string
	hero, foe majestic.Character
	foes      int
	foesTake  string // a maneuver that the foes prefer to the tactics' choice
	flees     bool   // the hero only wants to get away
}

var matchUps = []matchUp{
	{name: "Duel", foes: 1, hero: fighter(2, 1, majestic.Sword, majestic.Leather), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
	{name: "Plate", foes: 1, hero: fighter(2, 1, majestic.Staff, majestic.Plate), foe: fighter(2, 1, majestic.Mace, majestic.Plate)},
	{name: "Knives", foes: 1, hero: fighter(2, 0, majestic.Dagger, majestic.Mail), foe: fighter(2, 0, majestic.Dagger, majestic.Mail)},
	{name: "Archer", foes: 1, hero: fighter(3, 1, majestic.Bow, majestic.Leather), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
	{name: "1 on 2", foes: 2, hero: fighter(3, 1, majestic.Halberd, majestic.Mail), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
	{name: "Brawler", foes: 1, hero: fighter(3, 2, majestic.Unarmed, majestic.Leather), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
	{name: "Whip", foes: 1, hero: fighter(3, 1, majestic.Whip, majestic.Leather), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
	{name: "Tripped", foes: 2, foesTake: "trip", hero: fighter(2, 1, majestic.Sword, majestic.Mail), foe: fighter(2, 0, majestic.Club, majestic.Leather)},
	{name: "Gripped", foes: 2, foesTake: "grip", hero: fighter(2, 0, majestic.Dagger, majestic.Leather), foe: fighter(2, 1, majestic.Unarmed, majestic.Leather)},
	{name: "Escape", foes: 2, flees: true, hero: fighter(2, 0, majestic.Dagger, majestic.Leather), foe: fighter(2, 1, majestic.Sword, majestic.Leather)},
}

// fighter dodges one worse than it attacks.
func fighter(skill, strength int, weapon majestic.Weapon, armor majestic.Armor) majestic.Character {
	return majestic.Character{
		Strength: strength, Dexterity: 1, Constitution: 1, Weapons: []majestic.Weapon{weapon}, Armor: armor,
		Skills: majestic.Skills{weapon.Skill: skill, "Acrobatics": skill - 1},
	}
}

func (m matchUp) cast() []majestic.Character {
	m.hero.Name, m.foe.Side = hero, "foes"
	cast := []majestic.Character{m.hero}
	for i := range m.foes {
		m.foe.Name = fmt.Sprint("Foe ", i+1)
		cast = append(cast, m.foe)
	}
	return cast
}

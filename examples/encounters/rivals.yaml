# Two equal fighters with sword and leather: a test bed for options and house rules.
#
#     fray compare rivals.yaml --set maneuvers=degrees,banked,none
system: majestic
options:
  initiative: rolled

combatants:
  - &fighter
    name: Corin
    side: red
    strength: 1
    dexterity: 1
    constitution: 1
    skills: {Sword: 2, Acrobatics: 1}
    weapon: sword
    armor: leather

  - {<<: *fighter, name: Maud, side: blue}

# Four adventurers meet an orc war band, and its ogre, at a ford.
#
#     fray fight orcs.yaml
#     fray sheet orcs.yaml
#
# Turns go by initiative. The order here picks the targets: the first of a side
# attacks the first foe still standing, the second the second, and so on.
system: majestic
options:
  initiative: rolled   # or static, or each-round
  maneuvers: degrees   # or banked, or none

combatants:
  # A shield adds to every defense, and allows a block besides the parry.
  - name: Aldric
    side: party
    strength: 2
    dexterity: 1
    constitution: 2
    skills: {Sword: 2, Shield: 1}
    weapons: [sword, dagger]
    armor: mail
    shield: medium shield

  # A cutting weapon can make a foe bleed, and a two-handed one sunder armor.
  - name: Brenna
    side: party
    strength: 2
    dexterity: 1
    constitution: 1
    skills: {Axe: 2, Acrobatics: 1}
    weapon: great axe
    armor: heavy leather

  # Arrows cannot be parried, and a bow cannot parry.
  - name: Sefa
    side: party
    dexterity: 2
    initiative: 3        # otherwise her Dexterity
    skills: {Bow: 2, Knife: 1, Acrobatics: 1}
    weapons: [bow, dagger]
    armor: leather

  - name: Odo
    side: party
    strength: 1
    constitution: 1
    skills: {Club: 2, Shield: 2}
    weapon: mace
    armor: light metal
    shield: buckler

  # Scale adds to both damage and threshold: slow, but one blow can be enough.
  - name: Ogre
    side: orcs
    strength: 2
    constitution: 2
    initiative: -1
    scale: 3
    skills: {Club: 3}
    weapon: {name: tree trunk, skill: Club, damage: 3, bludgeoning: true, two_handed: true}
    armor: {name: hides, bonus: 1}

  - name: Gorrak
    side: orcs
    strength: 2
    dexterity: 1
    constitution: 1
    skills: {Axe: 2, Shield: 1}
    weapon: battle axe
    armor: light metal
    shield: medium shield

  # Orc 1, Orc 2 and Orc 3.
  - name: Orc
    count: 3
    side: orcs
    strength: 1
    dexterity: 1
    skills: {Spear: 1}
    weapon: spear
    armor: leather

system: majestic
options: {initiative: rolled, penalties: cumulative, maneuvers: banked, defender_margin: erode, max_rounds: 12}
combatants:
  - name: Aldric
    side: red
    strength: 1
    dexterity: 1
    constitution: 1
    intelligence: 0
    fortitude: 2
    initiative: 20
    skills: {Spear: 3, Shield: 1}
    weapon:
      {name: pike, skill: Spear, damage: 2, dents: 1, thrusting: true, two_handed: false,
       missile: false, no_strength: false, cutting: true, bludgeoning: true, entangling: true}
    armor: {name: hides, bonus: 2}
    shield: medium
    effects: [{name: grudge, amount: 0, "on": [attack], foe: Ogre, until: rounds, rounds: 2}]
  - {name: Ogre, side: blue, scale: 2, fortitude: 8, surprised: true, skills: {Club: 1}, weapon: great club, armor: leather}

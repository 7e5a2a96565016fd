system: fate
combatants:
  - {name: Asha, side: red, skills: {Melee: Good}, weapon: sword, armor: light plate}
  - {name: Borin, side: blue, skills: {Melee: Fair}, weapon: sword, armor: light plate}

system: fate
options: {flanking: gm, max_rounds: 12}
combatants:
  - {name: Asha, side: red, at: 0, speed: 40, weapon: {name: arrow, range: 60}}
  - {name: Borin, side: blue, at: [90, 20], weapon: {name: staff, reach: 10}}

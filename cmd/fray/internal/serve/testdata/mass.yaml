format: fray-party
system: mass
scene: {aspects: [Thick smoke]}
options: {morale: strict, break_after: 4, tactics: plain, max_rounds: 12}
units:
  - {name: Pikes, side: red, figures: 30, combat: Fair, morale: Good, stress: 3, aspects: [Drilled]}
  - {name: Trolls, side: blue, figures: 6, size: 5, morale: Great, consequences: {force: 1, combat: 0, morale: 1}}
combatants:
  - {from: parts/hero.yaml, only: Ysolde, side: red}

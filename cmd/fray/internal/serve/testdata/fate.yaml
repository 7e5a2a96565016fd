# With majestic.yaml and mass.yaml, this uses every key of the format.
system: fate
options: {ties: hit, tactics: bold, max_rounds: 12}
rules: [house.lua]
combatants:
  - name: Asha
    side: red
    skills: {Melee: Good (+2), Sorcery: "+2", Dodge: 1}
    weapons: [sword, {name: sling, bonus: 1, skill: Melee, ranged: true}]
    armor: {name: hide, bonus: 2, slots: {Clipped: 1}, needs: Fair, penalty: -2, skilled_penalty: 0, hinders: [Swim]}
    shield: true
    aspects: [Quick]
    fate_points: 3
    powers: Dart
    uses: []
    targets: spread
    resources: {essence: 3}
    situations: [low ground]
    tags: [hero]
    vars: {luck: 1, oath: sworn, rested: true}
    meta: {token: [1, null]}
    track: {Hurt: 4}
    wounds: {marked: {Hurt: 2, Injured: 1}, faded: {Hurt: 2}, treated: {Injured: 1}, absorbed: {Clipped: 1}, progress: 0}
  - name: Borin
    side: blue
    weapon: 2
    armor: 1
    unaware: true
    hidden: true
    alertness_difficulty: Fair
    wounds: {Hurt: 1}
  - name: Golem
    side: blue
    count: 2
    track:
      worst_only: true
      rows:
        - {name: Dented, from: 0, slots: 2, penalty: -1, lasts: scene, rank: 1, bleeds: false}
        - {name: Wrecked, from: 4, slots: 1, out: true}

system: fate

combatants:
  - name: Jin
    side: delvers
    skills: {Melee: Great, Dodge: Good}
    weapon: sword
    aspects: [Temple trained]
    fate_points: 2

  - name: Wight
    side: dead
    hidden: true   # players see its wounds and its totals, and none of what follows
    skills: {Grave Craft: Good, Dodge: Fair}
    weapon: {name: black blade, skill: Grave Craft, bonus: 2}
    aspects: [Fears the dawn]

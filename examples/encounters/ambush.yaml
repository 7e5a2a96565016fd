# Three travelers are waylaid on a hill road.
#
#     fray fight ambush.yaml
#
# Order matters: the first of a side attacks the first foe still standing, the
# second the second, and so on.
system: fate

combatants:
  # Chain mail takes 2 off a hit and has slots of its own. Armor Use at Good
  # keeps its penalty on Dodge to -1.
  - name: Maren
    side: travelers
    skills: {Melee: Great, Armor Use: Good, Dodge: Fair}
    weapon: sword
    armor: chain mail
    situations: [surrounded]   # +2 to every attack on her

  - name: Jin
    side: travelers
    skills: {Martial Arts: Great, Dodge: Good, Armor Use: Average}
    weapon: martial arts
    armor: leather
    aspects: [Temple trained]
    fate_points: 2             # spent only with `options: {tactics: bold}`

  # An arrow is ranged, and is rolled with Archery.
  - name: Tamsin
    side: travelers
    skills: {Archery: Great, Dodge: Fair}
    weapon: arrow

  - name: Rook
    side: bandits
    skills: {Melee: Good, Armor Use: Average, Dodge: Fair}
    weapon: two-handed axe
    armor: studded leather

  # Bandit 1, Bandit 2 and Bandit 3.
  - name: Bandit
    count: 3
    side: bandits
    skills: {Melee: Average, Dodge: Average}
    weapon: small club

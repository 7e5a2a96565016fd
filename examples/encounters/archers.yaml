# Archers across open ground: how many raiders get through the arrows?
#
#     fray fight archers.yaml
#     fray compare archers.yaml --set Raider.at=60,150,300
system: fate

combatants:
  - name: Wren
    side: wardens
    at: [0, 10]             # in feet; once one has a place, everyone needs one
    skills: {Archery: Great, Dodge: Fair}
    weapon: arrow           # which has a range of 300

  - name: Tam
    side: wardens
    at: [0, -10]
    skills: {Archery: Good, Dodge: Fair}
    weapon: {name: short bow, skill: Archery, bonus: 1, ranged: true, range: 150}

  - name: Hale
    side: wardens
    at: [20, 0]
    speed: 20               # 30 unless it is given
    skills: {Melee: Good, Armor Use: Fair}
    weapon: {name: pike, bonus: 2, reach: 10}
    armor: leather

  - name: Raider
    side: raiders
    count: 3
    at: [150, 0]            # the same as 150
    skills: {Melee: Good, Dodge: Fair, Athletics: Fair}
    weapon: sword

  - name: Hound
    side: raiders
    at: [150, 40]
    speed: 45
    skills: {Bite: Fair, Dodge: Good, Athletics: Great}
    weapon: {name: fangs, skill: Bite, bonus: 1}

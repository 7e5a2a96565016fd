# Skill against steel: a quick fencer meets a knight in plate.
#
#     fray fight duel.yaml
system: fate

options:
  tactics: bold   # spend a fate point when +2 would turn the roll

combatants:
  - name: Ilse
    side: challenger
    skills: {Fencing: Superb, Dodge: Good}
    # Gear that the catalog lacks is spelled out.
    weapon: {name: rapier, skill: Fencing, bonus: 2}
    aspects: [First blade of the academy]
    fate_points: 1

  - name: Sir Aldous
    side: champion
    skills: {Melee: Great, Armor Use: Good}
    weapon: two-handed sword
    armor: light plate
    aspects: [Never yields the field]
    fate_points: 2

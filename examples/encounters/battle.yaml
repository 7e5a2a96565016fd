# A town's levy and its captain hold a bridge against raiders.
#
#     fray fight battle.yaml
#
# Units act first and then characters, each in the order given. The first of a
# side attacks the first foe still standing, the second the second, and so on.
system: mass
options:
  tactics: bold    # invoke an aspect whenever +2 would turn a roll
  break_after: 3   # a unit breaks at its third consequence

units:
  # Force is 1 for each full 10 figures, and adds to every Combat roll. Each
  # aspect brings two fate points.
  - name: Bridge Pikes
    side: town
    figures: 30
    combat: Fair
    morale: Good
    stress: 4      # slots; the usual 7 make a longer battle
    aspects: [Wall of points]

  - name: Town Levy
    side: town
    figures: 40
    combat: Mediocre
    morale: Fair
    stress: 3
    aspects: [Our homes are behind us]

  - name: Reavers
    side: raiders
    figures: 30
    combat: Good
    morale: Fair
    stress: 4
    aspects: [Hungry for plunder]

  - name: Wolf Riders
    side: raiders
    figures: 12
    size: 2        # a wolf and its rider count as two humans
    combat: Fair
    morale: Fair
    stress: 3
    aspects: [Swift as the wind]

  - name: Hill Trolls
    side: raiders
    figures: 6
    size: 5
    combat: Good
    morale: Average
    stress: 3
    aspects: [Too stupid to run]

# A hero is a Fate character. Her weapon adds to the stress that she deals, and
# her armor works as it does in a duel.
combatants:
  - name: Captain Ysolde
    side: town
    skills: {Melee: Superb, Armor Use: Good, Dodge: Fair}
    weapon: sword
    armor: chain mail
    aspects: [Not one step back]
    fate_points: 3

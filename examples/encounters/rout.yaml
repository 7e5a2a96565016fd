# A battle on a field: a frightened levy may run before the knights ride in.
#
#     fray fight rout.yaml
#     fray compare rout.yaml --set Levy.morale=Good
system: mass

options:
  break_after: 2   # consequences

units:
  - name: Levy
    side: crown
    at: [0, 0]
    figures: 40
    combat: Average
    morale: Mediocre   # a Poor test has it retreat from the nearest foe
    reach: 10          # pikes
    aspects: [Fighting for their farms]

  - name: Longbows
    side: crown
    at: [-40, 20]
    figures: 30
    combat: Fair
    morale: Fair
    range: 150         # foes who cannot reach back do them no harm
    aspects: [Practice every Sunday]

  - name: Knights
    side: crown
    at: [-180, -60]
    speed: 60
    figures: 30
    combat: Great
    morale: Great
    aspects: [Late to the field]

  - name: Reavers
    side: horde
    at: [90, 0]
    figures: 40
    combat: Good
    morale: Good
    aspects: [Howling charge]

  - name: Wolf riders
    side: horde
    at: [120, 60]
    speed: 50
    figures: 20
    combat: Good
    morale: Fair
    aspects: [Run down the stragglers]

-- An aimed power: a ranged attack with Sorcery that armor does not stop.
-- Whoever it hits is at -1 on every roll through the next two rounds.
rules.power {
  name = "Frost Dart", cost = { essence = 1 },
  delivery = "aimed", skill = "Sorcery", bonus = 1,
  effects = { { name = "Chilled", amount = -1, rounds = 2 } },
}

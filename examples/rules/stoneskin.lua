-- A Majestic spell: a test of Thaumaturgy against 1 adds 2 to an ally's
-- damage threshold through its next three turns. Casting is not an attack,
-- so the caster can still strike in the same turn.
rules.power {
  name = "Stoneskin", system = "majestic", cost = { mana = 2 },
  delivery = "ally", skill = "Thaumaturgy", difficulty = 1,
  effects = { { name = "Stoneskin", amount = 2, on = "threshold", rounds = 3 } },
}

-- A strike on three foes: the power rides on the weapon in hand, and makes
-- a melee attack on each as one action, with no penalty for the extra two.
rules.power {
  name = "Whirlwind", cost = { stamina = 2 },
  delivery = "riding", targets = 3,
}

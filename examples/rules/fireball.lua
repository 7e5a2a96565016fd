-- A burst: on a field it is aimed at one target up to 120 ft away, and attacks
-- everyone but the caster within 10 ft of that one, friends too.
rules.power {
  name = "Fireball", cost = { essence = 3 },
  delivery = "area", skill = "Sorcery", bonus = 2, range = 120, radius = 10,
}

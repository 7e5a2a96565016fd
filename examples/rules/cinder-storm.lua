-- An area power: an attack on everyone whom the caster names, in target and
-- also. In Fate each resists with Resolve. Armor counts against this one.
rules.power {
  name = "Cinder Storm", cost = { essence = 3 },
  delivery = "area", skill = "Sorcery", difficulty = "Good", bonus = 2, armor = true,
}

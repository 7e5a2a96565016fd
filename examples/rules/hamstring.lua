-- A Majestic maneuver: a cut to the leg. If the blow wounds and the foe does
-- not resist with Dexterity, it dodges at -2 for the scene.
rules.maneuver {
  name = "hamstring", text = "if it wounds: resist Dexterity, or dodge at -2",
  party = "attacker", hit = true, melee = true, if_wounds = true,
  needs = "it needs a cutting weapon",
  allows = function(opening) return opening.weapon.cutting end,
  apply = function(opening)
    if not opening:resisted("Dexterity") then
      opening.foe:add_effect { name = "Hamstrung", amount = -2, on = "defense", skill = "Acrobatics" }
    end
  end,
}

rules.dice("1d6-1d6")

rules.action { name = "shove", target = "foe", skill = "Might", against = "Might", cost = { wind = 1 } }

rules.action { name = "whistle", free = true, effect = function(use)
  local beast = use.actor:ask("Who comes?", { "Wolf", "Hawk" })
  use.actor:roll_dice("1d6")
  use.actor.fight:join { name = beast, side = use.actor.side }
end }

-- Each round anyone may "press" (+1 to attack, -1 to defend) or "brace" (the
-- reverse), at no cost. Being first, a stance counts for all of the round's rolls.
local function stance(name, edge)
  rules.action {
    name = name, system = { "fate", "mass" }, free = true, first = true,
    effect = function(use)
      use.actor:add_effect { name = "Stance in attack", amount = edge, on = "attack", lasts = "this round" }
      use.actor:add_effect { name = "Stance in defense", amount = -edge, on = "defense", lasts = "this round" }
    end,
  }
end

stance("press", 1)
stance("brace", -1)

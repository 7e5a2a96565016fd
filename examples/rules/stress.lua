-- Fate Core's stress and consequences, in place of wounds, for anyone tagged "core".
-- The player soaks a hit with consequences and at most one stress box, or is taken out.
-- Harm with no attacker, as from bleeding or another rule, skips this and marks a wound.
local worth = { ["stress box 1"] = 1, ["stress box 2"] = 2, mild = 2, moderate = 4, severe = 6 }
local boxes, consequences = { "stress box 1", "stress box 2" }, { "mild", "moderate", "severe" }

rules.on("wounding", "Stress", "fate", function(hit)
  local c, left = hit.target, hit.amount
  if not hit.attacker or not c:has_tag("core") then return end
  while left > 0 do
    local choices = {}
    for _, box in ipairs(boxes) do
      if not c.vars[box] and worth[box] >= left then table.insert(choices, box) end
    end
    for _, name in ipairs(consequences) do
      if not c:has_aspect(name .. " consequence") then table.insert(choices, name) end
    end
    table.insert(choices, "taken out")
    local choice = c:ask("Soak " .. left .. " how?", choices)
    if choice == "taken out" then return hit:set_wound("Taken out") end
    if choice:find("box") then c.vars[choice] = true else c:add_aspect(choice .. " consequence", hit.attacker) end
    left = left - worth[choice]
  end
  hit:cancel()
end)

rules.on("scene_end", "Stress", "fate", function(fight)
  for _, c in ipairs(fight.combatants) do
    for _, box in ipairs(boxes) do c.vars[box] = nil end
  end
end)

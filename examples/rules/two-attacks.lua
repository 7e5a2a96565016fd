-- A monster tagged "two attacks" has them. In Majestic an effect grants the second.
rules.on("turn_start", "Two attacks", "majestic", function(c)
  if c:has_tag("two attacks") then c:add_effect { name = "extra attack", lasts = "this round" } end
end)

-- In Fate anyone may attack twice, at -2. The monster does so, and is spared the penalty.
rules.tactic("Two attacks", "fate", function(c)
  if not c:has_tag("two attacks") then return end
  local last -- of the foes within its reach and a step; with none, it keeps its plan to close
  for _, foe in ipairs(c.foes) do
    if c:distance_to(foe) <= c.reach + 5 then last = foe end
  end
  if last then return { c.opponent, last } end
end)

rules.modifier("Two attacks", "fate", function(roll)
  if roll.kind ~= "attack" or not roll.actor:has_tag("two attacks") then return end
  local attacks = 0
  for _, action in ipairs(roll.fight:declared(roll.actor.name)) do
    if action.verb == "attack" then attacks = attacks + 1 end
  end
  if attacks >= 2 then return 2 end
end)

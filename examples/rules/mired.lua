-- A situation: attacks on whoever is stuck in the mud are at +2.
-- Give a character situations = { "mired" }, or call c:add_situation("mired").
rules.situation("mired", 2)

-- On a field it also stays where it is, until the situation is removed.
rules.on("allow", "Mired", function(actor, action)
  if action.to and actor:has_situation("mired") then return "it is stuck in the mud" end
end)

-- Each shot by anyone tagged "archer" takes one of its arrows: resources: {arrows: 12}.
local function shoots(actor, action)
  return action.verb == "attack" and action.ranged and actor:has_tag("archer")
end

rules.on("allow", "Quiver", function(actor, action)
  if shoots(actor, action) and actor:resource("arrows") == 0 then return "no arrows left" end
end)

rules.on("action", "Quiver", function(actor, action)
  if shoots(actor, action) then actor:spend("arrows", 1) end
end)

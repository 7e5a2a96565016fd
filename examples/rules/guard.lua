-- Guard an ally: for the rest of the round, you take the wounds that attacks deal it.
-- It is not for Majestic, where the round may be all but over by the guard's turn.
local systems = { "fate", "mass" }
local near = 10 -- feet between the two, on a field

rules.action {
  name = "guard", system = systems, target = "ally", first = true,
  needs = "one character guards another who is near",
  allows = function(actor, target)
    return target ~= actor and not actor.is_unit and not target.is_unit and actor:distance_to(target) <= near
  end,
  effect = function(use)
    use.target:add_effect { name = "Guarded", lasts = "this round" }
    use.target.vars.guard = use.actor.name
  end,
}

rules.on("wounding", "Guard", systems, function(hit)
  if not hit.attacker or not hit.target:has_effect("Guarded") then return end
  local guard = hit.fight:combatant(hit.target.vars.guard)
  if not guard.standing or guard:distance_to(hit.target) > near then return end
  local cause = "guarding " .. hit.target.name
  if guard.wounds.track == hit.target.wounds.track then
    guard:wound(hit.wound, cause)
  else -- its track may lack that wound
    guard:harm(math.max(hit.amount, 0), cause)
  end
  hit:cancel()
end)

-- Guard an ally: for the rest of the round, you take the wounds that attacks deal it.
rules.action {
  name = "guard", target = "ally", first = true,
  needs = "one character guards another",
  allows = function(actor, target) return target ~= actor and not actor.is_unit and not target.is_unit end,
  effect = function(use)
    use.target:add_effect { name = "Guarded", lasts = "this round" }
    use.target.vars.guard = use.actor.name
  end,
}

rules.on("wounding", "Guard", function(hit)
  if not hit.attacker or not hit.target:has_effect("Guarded") then return end
  local guard = hit.fight:combatant(hit.target.vars.guard)
  if guard.standing then
    guard:harm(hit.amount, "guarding " .. hit.target.name)
    hit:cancel()
  end
end)

-- Once a fight, a ward turns aside a wound from an attack on anyone tagged
-- "warded". It is remembered in vars, so undoing the round restores the ward.
rules.on("wounding", "Ward", function(hit)
  local c = hit.target
  -- Bleeding has no attacker, and does not spend the ward.
  if hit.attacker and c:has_tag("warded") and not c.vars.ward_spent then
    c.vars.ward_spent = true
    hit:cancel()
    c.fight:say(c.name .. "'s ward flares and goes dark.")
  end
end)

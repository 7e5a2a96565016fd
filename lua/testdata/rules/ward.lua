rules.on("damage", "Ward", function(hit)
  if not hit.target.vars.ward_spent then
    hit.target.vars.ward_spent = true
    return hit.amount - 2
  end
end)

-- A Fate tactic: anyone tagged "hireling" flees once they bleed.
-- Tactics play those who have not declared. Returning nothing keeps the plan.
rules.tactic("Cut and run", "fate", function(c)
  if c:has_tag("hireling") and c.bleeding > 0 then
    return "flee"
  end
end)

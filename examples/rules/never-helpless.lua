-- A floor under a defense: in Fate, a bad roll is never worse than the
-- Mediocre that one gets for not defending at all.
rules.on("rolled", function(roll)
  if roll.actor.fight.system ~= "fate" then return end
  if roll.kind == "defense" and roll.total < fate.mediocre then
    roll:add("Never helpless", fate.mediocre - roll.total)
  end
end)

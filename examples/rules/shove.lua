-- Might against Might. The loser is off balance, which the winner's side may invoke once for free.
rules.action {
  name = "shove", system = { "fate", "mass" }, target = "foe", skill = "Might", against = "Might",
  needs = "the foe must be within 5 ft",
  allows = function(actor, target) return actor:distance_to(target) <= 5 end, -- without a field, always
  effect = function(use) use.target:place_aspect("Off balance", use.actor) end,
}

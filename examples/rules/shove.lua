-- Might against Might. The loser is off balance, which the winner's side may invoke once for free.
rules.action {
  name = "shove", system = { "fate", "mass" }, target = "foe", skill = "Might", against = "Might",
  effect = function(use) use.target:place_aspect("Off balance", use.actor) end,
}

-- A druid spends 2 essence to call a wolf, which fights from the next round.
-- On a field it appears where the druid stands.
rules.action {
  name = "summon", system = { "fate", "mass" }, cost = { essence = 2 },
  needs = "only a druid can",
  allows = function(actor) return actor:has_tag("druid") end,
  effect = function(use)
    local vars = use.fight.vars
    vars.wolves = (vars.wolves or 0) + 1 -- no two combatants may share a name
    use.fight:join { name = "Wolf " .. vars.wolves, side = use.actor.side, skills = { Brawling = "Good", Dodge = "Fair" } }
  end,
}

local guards = {name = "Guards", side = "town", figures = 30, combat = "Good", morale = "Great"}
local raiders = {name = "Raiders", figures = 20, combat = "Fair", morale = "Good"}
local battle = mass.new_fight(dice.real("0", "0", "0", "0"), nil, {guards, raiders}, {name = "Asha", side = "town", weapon = "sword"})
local g, r = battle:unit("Guards"), battle:unit("Raiders")
---
same(mass.unit(guards).force, 3)
same(g.force, 3)
same(g.weapon, nil)
same(battle:character("Asha").weapon.name, "sword")
same(#battle.undeclared, 3)
same(battle:legal(g)[1].target, "Raiders")
---
-- Good and Force 3 against Fair and Force 2.
local clash
battle:listen(function(e) clash = e.type == "clash" and e or clash end)
battle:declare(g, {verb = "attack", target = r})
same(battle:declared(g).target, "Raiders")
battle:resolve()
same(clash.winner, "Guards")
same(clash.margin, 2)
same(r.stress.marked[1], 2)
---
r:lower("morale")
same(mass.word("morale", r.morale), "Fair")
same(r.consequences.total, 1)
same(mass.new_fight(nil, nil, {r.unit}):unit("Raiders").morale, fate.fair)
---
r:lower("moral") --! did you mean "morale"
---
g:rating("Melee") --! rating is for a Fate character or a Majestic character, which this unit is not

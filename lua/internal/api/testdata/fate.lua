local asha = {name = "Asha", skills = {Melee = "Good", Sneak = 1}, weapon = "sword", weapons = {"knife"}}
local borin = {name = "Borin", skills = {Dodge = "Fair", Riding = 2}}
local fight = fate.new_fight(dice.real("+1", "0"), {ties = "hit"}, asha, borin)
local a, b = fight:combatant("Asha"), fight:combatant("Borin")
---
same(fight:legal(a)[2].weapon, "knife")
fight:declare(a, fight:legal("Asha")[1])
same(fight:declared(a)[1].target, "Borin")
---
-- Good +1 against Fair is a margin of 2, and a sword adds 2.
local seen = {}
fight:listen(function(e) seen[e.type] = e end)
fight:declare("Asha", {verb = "attack", target = b})
fight:declare(b, "avoid")
fight:resolve()
same(seen.attack.margin, 2)
same(seen.damage.amount, 4)
same(seen.roll.kind, "defense")
same(seen.round.who, nil)
same(b.wounds:marked(seen.wound.landed), 1)
same(fight.round, 1)
---
same(fate.strike(dice.real("-1", "0"), {ties = "hit"}, asha, borin).hit, true)
same(fate.strike(dice.real("-1", "0"), nil, asha, borin).hit, false)
same(fate.try(dice.real("0"), nil, asha, "Melee", "Fair").margin, 1)
---
same(a, fight.combatants[1])
same(({[a] = 1})[b.opponent], 1)
same(a.index, 1)
same(a.weapon.bonus, 2)
same(a.character.weapons[2].name, "knife")
same(a:rating("melee") + 1, fate.great)
same(fate.word(a:rating("Climb")), "Mediocre")
same(a:skill("Hiding"), nil)
same(a.skills.Sneak, 1)
same(a.status, "standing")
same(a.morale, nil)
same(tostring(a), "Asha")
---
a:add_effect{name = "Blessed", amount = 1, rounds = 2, on = "test"}
same(a:effect("Blessed").lasts, "rounds")
same(a:effect("Cursed"), nil)
same(a:test("Melee", "Good").margin, 2)
b:add_effect(a:effect("Blessed"))
same(b.effects[1].on[1], "test")
b:add_effect{name = "Cursed", ["until"] = "next roll"}
same(b:effect("Cursed").lasts, "next roll")
---
a.vars.z, a.vars.m, a.vars.a = 1.5, "text", false
local copy = fight:clone()
a.vars.m = nil
local order = ""
for name in pairs(copy:combatant("Asha").all_vars) do order = order .. name end
same(order, "amz")
same(a.vars.m, nil)
same(a.vars.a, false)
same(a.vars.z, 1.5)
---
local hurt = fate.character{name = "Cy", armor = "leather", wounds = {Hurt = 1}, meta = {ids = {4, 5}}}
same(hurt.armor.bonus, 1)
hurt:rest(fate.brief_rest)
same(hurt.wounds.marked.Hurt, 1)
hurt:rest(100)
same(hurt.wounds.marked.Hurt, nil)
same(fight:join(hurt).meta.ids[2], 5)
---
local house = {weapons = {{name = "sword", bonus = 5}, {name = "flail", bonus = 4}}}
local own = fate.new_fight(nil, {house = house}, asha)
same(own:combatant("Asha").weapon.bonus, 5)
same(own:clone():join{name = "Cy", weapon = "flail"}.weapon.bonus, 4)
same(fate.weapon("sword").bonus, 2)
---
local lucky = fight:join{name = "Cy", aspects = "Lucky", fate_points = 1}
fight:set_decider(function(q)
  same(q.actor, lucky)
  fight.topic = q.topic --! cannot set "topic" of a fight
end)
lucky:test("Climb", "Good")
---
fight:listen(function(e)
  return e.ammount --! did you mean "amount"
end)
a:harm(1)
---
fight:set_roller(dice.seeded(4))
local outcome = fight:play()
same(fight:combatant(outcome.winner).opponent, nil)
same(fight.outcome.rounds, fight.round)
---
a:rating("Mele") --! unknown skill "Mele"; did you mean "Melee"
---
a:skill("Ridng") --! did you mean "Riding"
---
fight:join{name = "Cy", skills = {Dogde = 1}} --! did you mean "Dodge"
---
fight:join{name = "Cy", skills = {Melee = "Godd"}} --! skills: Melee: .*did you mean "Good"
---
fight:join{name = "Cy", weapon = "swrod"} --! did you mean "sword"
---
fight:join{name = "Cy", armour = "leather"} --! did you mean "armor"
---
fight:join{name = "Cy", tags = {"a", nil, "c"}} --! tags: expected a list
---
fight:declare("Asha", {verb = "atack"}) --! did you mean "attack"
---
fight.declare("Asha", "attack") --! write :declare\(...\) with a colon
---
fight:reslove() --! did you mean "resolve"
---
a:harm(1.5) --! whole
---
a:take_consequence() --! take_consequence is for a unit
---
a.side = "red" --! call :set_side
---
a.vars.list = {} --! a number, a text or a boolean
---
a.wounds:mark("Hurt") --! only a copy
---
fate.new_fight(nil, {house = {rules = {{name = "x", modify = print}}}}) --! only a script of house rules
---
local loop = {verb = "other"}
loop.chain = {loop}
fight:declare("Asha", loop) --! holds itself
---
local wide = {}
for _ = 1, 25 do wide = {wide, wide} end
fight:join{name = "Cy", meta = wide} --! too large
---
for _ = 1, 100000 do a:sheet() end --! (steps|memory)
---
local crowd, kept = {}, {}
for i = 1, 200 do crowd[i] = {name = "Extra " .. i} end
local large = fate.new_fight(nil, nil, unpack(crowd))
for i = 1, 400 do kept[i] = large:clone() end --! (steps|memory)

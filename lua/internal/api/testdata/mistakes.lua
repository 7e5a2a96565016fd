local asha = {name = "Asha", skills = {leadership = 2, Sorcery = 3}, weapon = "sword", tags = "brave", resources = {mana = 1}}
local fight = fate.new_fight(nil, nil, asha, {name = "Borin"})
local a = fight:combatant("Asha")
---
same(a.skills.Leadership, 2)
same(a.resources.Mana, 1)
same(a.skills.Stealth, nil)
same(next(a.resources), "mana")
local sum = 0
for _, rating in pairs(a.skills) do sum = sum + rating end
same(sum, 5)
same(table.concat(a.tags), "brave")
a.weapon:check()
local own = fate.weapon(a.weapon)
own.bonus = 9
same(own.name, "sword")
same(a:has_situation("flanked"), false)
same(a:has_situation("underwater"), false)
a:add_effect{name = "deaf", amount = -1, skill = "Listening"}
fate.weapon{name = "horn", skill = "Hearing"}
---
a.resources.mana = 3 --! cannot change resources, which is a copy; call :set_resource
---
a.skills.Melee = 9 --! cannot change skills.*:add_effect
---
a.weapon.bonus = 9 --! cannot change weapon.*:wield
---
a.all_vars.x = 1 --! set \.vars\.name
---
table.insert(a.tags, "x") --! cannot change tags.*vars
---
table.remove(a.tags) --! cannot change tags
---
a:add_effect{name = "x", amount = 1}
a.effects[1].amount = 2 --! cannot change effects
---
a:add_effect{name = "x", amount = -1, skill = "Mele"} --! did you mean "Melee"
---
a:add_effect{name = "x", amount = -1, skill = "Sorcry"} --! did you mean "Sorcery"
---
fate.weapon{name = "pike", skill = "Mele"} --! did you mean "Melee"
---
asha.powers = "P"
fate.new_fight(nil, {house = {powers = {name = "P", skill = "Sorcry"}}}, asha) --! Asha's P: .*did you mean "Sorcery"
---
asha.weapon = {name = "wand", skill = "Sorcry"}
fate.new_fight(nil, nil, asha) --! Asha's wand: .*did you mean "Sorcery"
---
a:has_situation("flankd") --! did you mean "flanked"
---
a:bleeding() --! write \.bleeding, with a dot
---
a:name() --! write \.name, with a dot
---
a:foes() --! write \.foes, with a dot
---
local n = 1
n(a) --! cannot call n, which is not a function
---
for _ in a.tags do end --! for \.\.\. in needs a function
---
a.tags[1] = "x" --! cannot change tags.*vars
---
a.tags[1] = nil --! cannot change tags
---
rawset(a.tags, 1, "x") --! cannot change tags
---
local sorted = a.tags
table.sort(sorted)
same(sorted[1], "brave")
---
return a.enemies --! did you mean "foes"
---
a:has_wound("Hrut") --! did you mean "Hurt"
---
same(a:has_wound("Very Hurt"), false) -- which is Majestic's
same(a.worst_wound, "")
a:wound("Scratched") a:wound("Hurt")
same(a:has_wound("hurt"), true)
same(a.worst_wound, "Hurt")
a:heal_worst()
same(a.worst_wound, "Scratched")
same(a.is_unit, false)
same(a.figures, nil)
---
local ogre = majestic.new_fight(nil, nil, {name = "Ogre", strength = 3, armor = "leather"}, {name = "Imp", shield = "buckler"}):combatant("Ogre")
same(ogre.has_shield, false)
same(ogre.opponent.has_shield, true)
same(ogre.armor_name, "leather")
same(ogre:rating("Strength"), 3)
ogre:skill("Strength") --! a trait, not a skill; write :rating\("Strength"\)
---
local levy = mass.new_fight(nil, nil, {{name = "Levy", figures = 20}, {name = "Horde", figures = 30}}):combatant("Levy")
same(levy.is_unit, true)
same(levy.figures, 20)
same(levy:has_wound("Hurt"), false)
same(levy:skill("Melee"), nil)
levy:skill("Morale") --! write \.morale

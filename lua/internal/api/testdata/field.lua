local fight = fate.new_fight(nil, nil,
  {name = "Asha", side = "heroes", at = {30, 40}, speed = 20, weapon = {name = "pike", reach = 10}},
  {name = "Cato", side = "heroes", at = {x = 35, y = 40}},
  {name = "Orc", side = "orcs", at = 30})
local a, cato, orc = unpack(fight.combatants)
---
same(fight.has_field, true)
same(a.at.x, 30) same(a.at.y, 40) same(tostring(cato.at), "35,40") same(tostring(orc.at), "30,0")
same(a.speed, 20) same(orc.speed, 30) same(a.reach, 10)
same(a:distance_to(orc), 40) same(a.at:distance{0, 35}, 30)
same(#a:near(4), 0) same(a:near(5)[1], cato) same(#a:near(39), 1) same(#a:near(40), 2)
same(a.nearest_foe, orc)
orc:leave("escaped")
same(a.nearest_foe, nil)
---
local before = a.at
a:move_away_from(orc, 10) same(a.at.y, 50) same(before.y, 40)
a:move_toward(orc, 100) same(a.at.y, 5)
same(a.at == cato.at, false)
a:place(cato.at) same(a.at == cato.at, true)
a:place{-1000000, 1000000} same(tostring(a.at), "-1000000,1000000")
---
local ends = {}
fight:listen(function(event) if event.type == "place" then ends[event.who] = tostring(event.to) end end)
fight:declare("Asha", {verb = "move", to = {20, 45}})
fight:declare("Cato", {verb = "move", toward = a})
fight:declare("Orc", {verb = "move", away_from = "Asha"})
fight:declare("Asha", unpack(fight:declared("Asha")))
fight:resolve()
same(ends.Asha, "20,45") same(ends.Cato, "25,43") same(ends.Orc, "30,-30")
---
same(mass.new_fight(nil, nil, {{name = "Levy", figures = 5, at = {1, 2}, range = 60}, {name = "Horde", figures = 5, at = 9}}).combatants[1].reach, 60)
same(majestic.new_fight(nil, nil, {name = "Asha", at = {1, 2}}, {name = "Borin", at = 9}).combatants[1].at.y, 2)
---
local plain = fate.new_fight(nil, nil, {name = "Asha"}, {name = "Borin"})
same(plain.has_field, false)
plain.combatants[1]:place(5) --! the fight has no field
---
a.at.x = 5 --! cannot set "x" of a point; move a combatant with :place
---
a.at = {5, 5} --! cannot set "at" of a combatant; move a combatant with :place
---
print(a.at[1]) --! a point is read by name
---
print(a.position) --! did you mean "at"
---
a:place{1.5, 2} --! want a whole number, not 1.5
---
a:place{1, 1e18} --! want a whole number from
---
a:place{0, 1000001} --! a coordinate
---
a:place(nil) --! expected a point, such as \{30, 40\}
---
a:place("30,40") --! expected a point, such as \{30, 40\}
---
a:place(orc) --! expected a point
---
a:place{30, nil} --! a point has two coordinates
---
a:place{nil, 40} --! a point has two coordinates
---
a:place{x = 30, z = 40} --! a point has two coordinates
---
a:place{1, 2, 3} --! a point has two coordinates
---
fate.character{at = {}} --! at: a point has two coordinates
---
a:distance_to(nil) --! distance_to: argument 1: expected a combatant
---
a:move_away_from(nil, 10) --! expected a combatant
---
a:move_away_from(orc, -10) --! a distance

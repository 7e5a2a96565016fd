local t = track.new(
  {name = "Bruised", from = 1, slots = 1},
  {name = "Cut", from = 3, slots = 2, penalty = -1, rank = 1, bleeds = true},
  {name = "Down", from = 6, slots = 1, rank = 2, out = true})
local w = t:unhurt()
---
same(t:band(0), nil)
same(t:band(4), 2)
same(t:find("cut"), 2)
same(t:row(2).name, t.rows[2].name)
same(t:row("Cut").lasts, "until healed")
---
same(w.worst, nil)
same(w:mark("Bruised").row, 1)
same(w:mark("Bruised").row, 2) -- it rolls up
same(w:mark(2, {Cut = 1}).absorbed, true)
same(w.penalty, -1)
same(w.worst, 2)
same(w:treat(), true)
same(w.bleeding, 0)
same(t:open(w.record):marked("Cut"), 1)
w:rest(1)
same(w.worst, nil)
---
same(t:open{Down = 1}.out, true)
---
local stress = track.new_stress(2)
same(stress:mark(1), 1)
same(stress:mark(1), 2)
same(stress:mark(1), nil)
same(#stress.marked, 2)
---
w:mark(0) --! there is no row 0; the rows are 1 to 3
---
w:mark("Brused") --! did you mean "Bruised"
---
track.new{name = "Cut", from = 1, slot = 1} --! no "slot"; did you mean "slots"

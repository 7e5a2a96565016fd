-- Dice, rollers and seeds.
---
local roll = dice.roll("4d6kh3+1", dice.real(3, 1, 6, 4))
same(roll.total, 14)
same(roll.terms[1].dice[2].kept, false)
same(dice.parse("2d6"):total(dice.real(2, 5)), 7)
same(tostring(dice.roll("4dF+2 [flanking]", dice.real("+-0+"))), "4dF (+ - 0 +) + 2 [flanking] = 3")
---
same(dice.roll("10d100").total, dice.roll("10d100", dice.seeded(1)).total)
same(dice.new_seed() == dice.new_seed(), false)
---
local throw = dice.real("+-0+"):fudge()
same(throw.total, 1)
same(throw.faces[2], -1)
same(throw, dice.fudge_faces(1, -1, 0, 1))
same(dice.fudge_total(4, 2).has_faces, false)
---
local roller = dice.seeded("18446744073709551615")
roller:die(6)
same(roller:position().seed, "18446744073709551615")
same(dice.at(roller:position()):die(1000000), roller:die(1000000))
same(dice.seeded(2^53 - 1):position().seed, 2^53 - 1)
same(dice.real(1):position(), nil)
---
dice.seeded(9007199254740993) --! write the seed in quotes
---
dice.seeded(-1) --! expected a seed
---
dice.seeded(0/0) --! expected a seed
---
dice.seeded(1):die(2.5) --! die: argument 1: .*whole
---
dice.seeded(1):die(0/0) --! die: argument 1: .*whole
---
dice.real():fudge() --! no real dice are left
---
dice.rol("2d6") --! dice has no "rol"; did you mean "roll"
---
dice:roll("2d6") --! with a dot, not a colon
---
dice.roll("2d6", 7) --! argument 2: expected a roller, got the number 7
---
dice.parse("2d6", "3d6") --! too many arguments
---
local many = dice.parse("10000d6")
for _ = 1, 1000 do many:total() end --! steps

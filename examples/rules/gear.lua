-- New gear, which characters and encounter files can then name.
-- A weapon with a bonus is Fate's; one with damage is Majestic's.
rules.weapon { name = "war flail", bonus = 3 }
rules.weapon { name = "war flail", damage = 3, skill = "Club", bludgeoning = true, two_handed = true }

-- Fate armor can have slots that absorb wounds, and hinders the unskilled.
rules.armor {
  name = "scale coat", bonus = 2, slots = { Clipped = 1 },
  needs = "Fair", penalty = -2, skilled_penalty = 0,
}

-- A wound track for nameless foes, who shrug off one light blow and fall to
-- the next, or to any of 3 or more. Give a character track = "minion".
rules.track("minion", {
  { name = "Rattled", from = 0, slots = 1, penalty = -1 },
  { name = "Out", from = 3, slots = 1, out = true },
})

-- One of 3d6 takes the margin's place in damage: the lowest for a hit by 0 or 1,
-- the middle one for 2 or 3, and the highest for 4 or more.
rules.on("damage", "Min-mid-max", "fate", function(hit)
  local faces = {}
  for i, die in ipairs(dice.roll("3d6").terms[1].dice) do faces[i] = die.value end
  table.sort(faces)
  local which = hit.margin >= 4 and 3 or hit.margin >= 2 and 2 or 1
  return hit.amount - hit.margin + faces[which]
end)

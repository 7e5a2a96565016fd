-- A natural +4: a hit whose dice all show + deals 2 more.
rules.on("hit", function(hit)
  -- natural is the dice alone, with no skill or modifier.
  if hit.attack.natural == 4 then
    hit:add("Perfect blow", 2)
  end
end)

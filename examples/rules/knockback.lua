-- On a field, a melee blow that hits by 3 or more drives its target back 10 ft.
rules.on("wounded", "Knockback", function(hit)
  if hit.attack and not hit.attack.ranged and hit.margin >= 3 then
    hit.target:move_away_from(hit.attacker, 10)
  end
end)

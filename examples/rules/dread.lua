-- A mental power that does no harm: the target attacks at -2 for the scene,
-- or surrenders if it loses by 4 or more.
rules.power {
  name = "Dread", cost = { essence = 2 },
  delivery = "mental", skill = "Sorcery", harmless = true,
  effect = function(use)
    if use.margin >= 4 then
      use.target:leave("surrendered")
    else
      use.target:add_effect { name = "Afraid", amount = -2, on = "attack" }
    end
  end,
}

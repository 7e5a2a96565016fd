-- A healer's power: a Fair test of Healing stops all of one ally's bleeding.
-- First aid treats one wound at a time.
rules.power {
  name = "Staunch", cost = { essence = 1 },
  delivery = "ally", skill = "Healing", difficulty = "Fair",
  effect = function(use)
    for _ = 1, use.target.bleeding do
      use.target:treat()
    end
  end,
}

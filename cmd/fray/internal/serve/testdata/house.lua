rules.power { name = "Dart", cost = { essence = 1 }, delivery = "aimed", skill = "Sorcery", bonus = 1 }

rules.on("round_start", function(fight)
  fight:say("The wind rises.")
end)

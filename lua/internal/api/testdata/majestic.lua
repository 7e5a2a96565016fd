local asha = {name = "Asha", strength = 1, dexterity = 2, skills = {Sword = 2}, weapon = "sword", shield = "buckler"}
local borin = {name = "Borin", constitution = 1, fortitude = 0, armor = "mail", weapon = "club"}
local fight = majestic.new_fight(dice.seeded(3), {maneuvers = "degrees"}, borin, asha)
local a, b = fight:combatant("Asha"), fight:combatant("Borin")
---
same(fight.current, nil)
fight:start()
same(fight.current, a) -- the higher Dexterity
fight:act(a, "move")
same(fight.actions_left, 1)
fight:end_turn()
same(fight.current, b)
---
same(a.shield.name, "buckler")
same(b.shield, nil)
same(b.armor.bonus, 3)
same(b.traits.fortitude, 0)
same(majestic.character(asha).traits.initiative, 2)
same(majestic.try(dice.real("-1"), nil, asha, "Dexterity", 1).margin, 0)
b:impose("prone")
same(b:has_effect("prone"), true)
---
local asked
fight:set_decider(function(q)
  if q.topic == "defense" then asked = q.who return "dodge" end
end)
local defense
fight:listen(function(e) defense = e.type == "attack" and e.defense or defense end)
fight:act("Asha", {verb = "attack", target = "Borin"})
same(asked, "Borin")
same(defense, "dodge")
---
local plain = fight:legal_maneuvers{actor = a, foe = b, attacking = true, hit = true}
local critical = fight:legal_maneuvers{actor = a, foe = b, attacking = true, hit = true, critical = true}
same(#plain < #critical, true)
---
fight:act("Borin", "move") --! Borin cannot
---
a:rating("Strenght") --! did you mean "Strength"
---
fight:resolve() --! resolve is for a Fate fight or a battle, which this Majestic fight is not
---
a:advantage_over(nil) --! expected a Majestic character, got nil
---
fight:set_initiative(b, 5)
fight:start()
fight:act(b, {verb = "delay", target = a})
same(fight.current, a)
fight:end_turn()
same(fight.current, b)
fight:act(b, "delay") --! delayed only once

# Fields that need no comment in Go, by their JSON names. A comment at the end of the field's line is added.
actions_left: How many actions are left in this turn.
aspect: The aspect's phrase.
aspects: Phrases that can be invoked and compelled.
at: A place on the field, in feet.
attacker: The name of the one who attacks.
away_from: The name of the one whom a move on a field leads away from.
can_redo: Whether "redo" has something to put back.
can_undo: Whether "undo" has something to take back.
column: It counts from 1, and is 0 in a script.
combatants: Everyone in the fight, in the encounter's order.
defense_total: The total of the defense.
dice: 'Whose rolls are asked for as real dice: nobody''s ("rolled"), everyone''s ("real") or those of people''s combatants ("players").'
difficulty: The total that the roll must reach.
discarded: Earlier throws that a rule or an aspect replaced.
effects: Timed modifiers and conditions.
file: The name of the encounter or script.
kind: What the roll is for.
margin: The difference between the totals.
message: What is wrong.
meta: What the encounter gave for the host.
natural: The sum of the dice alone.
next_action_penalty: What wounds add to the next action only.
parts: Each modifier, by name.
penalty: What wounds add to rolls.
power: The name of a power.
prompt: The question, for people.
remove: Take it away instead.
resources: Amounts that powers cost, by name.
side: The name of a side.
skill: The name of a skill.
status: Whether it stands, or how it left the fight.
system: '"fate", "majestic" or "mass".'
target: The name of the other party.
toward: The name of the one whom a move on a field leads toward.
until: When it ends.
vars: What house rules remember, by name.
weapon: The name of a weapon.
who: A combatant's exact name.

# Types and fields whose comments make sense only in Go, or only beside the field's name.
encounter.Action: One thing that a combatant does, in any system. A field that its verb has no use for must be left out.
encounter.Action.Verb: What it does. Each system has verbs of its own, and a "legal" request lists the actions that are open now.
encounter.Act.Actions: At least one action.
encounter.Order.Actions: What it does, as in "declare" or "act".
encounter.Always.Topic: One of the view's topics, such as "defense", "bank" or "invoke".
encounter.Compel.Accept: Whether the player accepts the compel.
encounter.Heal.Wound: The row of the track, such as "Hurt".
encounter.LoadRules.Name: The script's name, such as "house.lua".
encounter.Modify.Amount: What is added to the roll.
encounter.Modify.Foe: It falls only on rolls against this combatant.
encounter.Modify.Name: What the roll shows it as, such as "sun in the eyes".
encounter.Modify.On: The kinds of roll that it falls on, such as ["attack"]; all, if it is left out.
encounter.Note.Text: What the story is to say.
encounter.Question.Default: The choice that the tactics would make. For dice it is "default", which has Fray roll.
encounter.SetAspect.Name: The aspect's phrase.
encounter.SetCondition.Name: A condition, such as "prone".
encounter.SetEffect.Amount: What is added to rolls. With 0, it is a mark for house rules to read.
encounter.SetEffect.Foe: It falls only on rolls against this combatant.
encounter.SetEffect.Name: What rolls show it as.
encounter.SetEffect.On: The kinds of roll that it falls on, such as ["attack"]; all, if it is left out.
encounter.SetEffect.Rounds: How many rounds it lasts. Without this or `until`, it lasts for the scene.
encounter.SetFatePoints.Amount: How many it has from now on.
encounter.SetResource.Amount: How much it has from now on.
encounter.SetResource.Name: The resource, such as "Essence".
encounter.SetSituation.Name: One of the view's situations.
encounter.SetVar.Name: The var's exact name.
encounter.SetVar.Value: A number, a text or a boolean; null removes the var.
encounter.SwitchRule.Name: A script or a rule, as the view's rules name it.
encounter.SwitchRule.On: Whether it applies from now on.
encounter.Test.Against: A combatant who rolls too, and whose total must be beaten. Such a test has no difficulty.
encounter.Test.AgainstSkill: What the other rolls; the same skill, if it is left out.
encounter.Wound.Amount: Damage, with which the track is read. On a unit it marks stress.
encounter.Wound.Cause: What caused it, such as "a fall"; the GM by default.
fate.Action: One thing that a Fate character does in a round.
majestic.Action: One thing that a Majestic character does in its turn.
mass.Action: The one thing that a unit or a character does in a round of a battle.
mass.Clashed: Reports an opposed test, in which the winner harms the loser whoever attacked.
mass.ConsequenceRemoved: Reports that one of a unit's ratings has risen again by one.
mass.ConsequenceTaken.Cause: What brought it about.
mass.ConsequenceTaken.Rating: The rating afterwards.
mass.ConsequenceRemoved.Rating: The rating afterwards.
mass.StressCleared: Reports that every slot of a unit's stress track is free again.
rules.Compelled.FatePoints: Its fate points afterwards.
rules.Effect.On: The kinds of roll that it falls on, such as ["attack"]; all, if it is left out.
rules.Effect.Rounds: How many rounds are left.
rules.Invoked.FatePoints: Its fate points afterwards.
rules.Note: Something that a house rule says.
rules.SceneEnded: Reports the end of a scene.

---@meta

---Registers house rules. A scenario uses it to load them instead.
rules = {}

---@alias rules.SystemName "fate"|"majestic"|"mass"
---@alias rules.Systems rules.SystemName|rules.SystemName[]

---House rules that a scenario has loaded, for the option `house` of a fight.
---@class rules.House

---Adds a number to rolls, which results show under the name.
---@param name string
---@param amount fun(roll: rules.Roll): integer|false?
---@overload fun(name: string, system: rules.Systems, amount: fun(roll: rules.Roll): integer|false?)
function rules.modifier(name, amount) end

---@alias rules.AnyCombatant fate.Combatant|majestic.Combatant|mass.Combatant
---@alias rules.FightEvent "fight_start"|"round_start"|"round_end"|"fight_end"|"scene_end"
---@alias rules.CombatantEvent "turn_start"|"turn_end"|"fall"
---@alias rules.RollEvent "rolled"|"morale"
---@alias rules.HitEvent "hit"|"miss"|"wounding"|"wounded"

---Runs a function at a moment of play. Without a name, the rule is called by its file and line.
---Without a system, it counts in all three.
---@param event "damage"
---@param name string
---@param system rules.Systems
---@param hook fun(hit: rules.Hit): integer|false?
---@overload fun(event: "damage", hook: fun(hit: rules.Hit): integer|false?)
---@overload fun(event: "damage", name_or_system: string|rules.Systems, hook: fun(hit: rules.Hit): integer|false?)
---@overload fun(event: "modify", hook: fun(roll: rules.Roll): integer|false?)
---@overload fun(event: "modify", name_or_system: string|rules.Systems, hook: fun(roll: rules.Roll): integer|false?)
---@overload fun(event: "modify", name: string, system: rules.Systems, hook: fun(roll: rules.Roll): integer|false?)
---@overload fun(event: "decide", hook: fun(question: rules.Question): string|false?)
---@overload fun(event: "decide", name_or_system: string|rules.Systems, hook: fun(question: rules.Question): string|false?)
---@overload fun(event: "decide", name: string, system: rules.Systems, hook: fun(question: rules.Question): string|false?)
---@overload fun(event: "allow", hook: fun(actor: rules.AnyCombatant, action: rules.Action): string?)
---@overload fun(event: "allow", name_or_system: string|rules.Systems, hook: fun(actor: rules.AnyCombatant, action: rules.Action): string?)
---@overload fun(event: "allow", name: string, system: rules.Systems, hook: fun(actor: rules.AnyCombatant, action: rules.Action): string?)
---@overload fun(event: "action", hook: fun(actor: rules.AnyCombatant, action: rules.Action))
---@overload fun(event: "action", name_or_system: string|rules.Systems, hook: fun(actor: rules.AnyCombatant, action: rules.Action))
---@overload fun(event: "action", name: string, system: rules.Systems, hook: fun(actor: rules.AnyCombatant, action: rules.Action))
---@overload fun(event: "rest", hook: fun(fight: fate.Fight|mass.Fight, periods: integer))
---@overload fun(event: "rest", name_or_system: string|rules.Systems, hook: fun(fight: fate.Fight|mass.Fight, periods: integer))
---@overload fun(event: "rest", name: string, system: rules.Systems, hook: fun(fight: fate.Fight|mass.Fight, periods: integer))
---@overload fun(event: rules.FightEvent, hook: fun(fight: fate.Fight|majestic.Fight|mass.Fight))
---@overload fun(event: rules.FightEvent, name_or_system: string|rules.Systems, hook: fun(fight: fate.Fight|majestic.Fight|mass.Fight))
---@overload fun(event: rules.FightEvent, name: string, system: rules.Systems, hook: fun(fight: fate.Fight|majestic.Fight|mass.Fight))
---@overload fun(event: rules.CombatantEvent, hook: fun(combatant: fate.Combatant|majestic.Combatant|mass.Combatant))
---@overload fun(event: rules.CombatantEvent, name_or_system: string|rules.Systems, hook: fun(combatant: fate.Combatant|majestic.Combatant|mass.Combatant))
---@overload fun(event: rules.CombatantEvent, name: string, system: rules.Systems, hook: fun(combatant: fate.Combatant|majestic.Combatant|mass.Combatant))
---@overload fun(event: rules.RollEvent, hook: fun(roll: rules.Roll))
---@overload fun(event: rules.RollEvent, name_or_system: string|rules.Systems, hook: fun(roll: rules.Roll))
---@overload fun(event: rules.RollEvent, name: string, system: rules.Systems, hook: fun(roll: rules.Roll))
---@overload fun(event: rules.HitEvent, hook: fun(hit: rules.Hit))
---@overload fun(event: rules.HitEvent, name_or_system: string|rules.Systems, hook: fun(hit: rules.Hit))
---@overload fun(event: rules.HitEvent, name: string, system: rules.Systems, hook: fun(hit: rules.Hit))
function rules.on(event, name, system, hook) end

---Chooses for combatants who have not declared. It returns a foe to attack, a verb, a verb and a
---target, an action or, but in Majestic, a list of actions. Returning nothing keeps what was planned.
---@param name string
---@param system "fate"
---@param choose fun(combatant: fate.Combatant, planned: fate.Action[]): rules.Combatant|fate.Verb|fate.Action|table|false?, rules.Combatant|string?
---@overload fun(name: string, system: "majestic", choose: fun(combatant: majestic.Combatant, planned: majestic.Action): rules.Combatant|majestic.Verb|majestic.Action|table|false?, rules.Combatant|string?)
---@overload fun(name: string, system: "mass", choose: fun(combatant: mass.Combatant|fate.Combatant, planned: mass.Action): rules.Combatant|mass.Verb|mass.Action|table|false?, rules.Combatant|string?)
---@overload fun(name: string, system: rules.SystemName[], choose: fun(combatant: fate.Combatant|majestic.Combatant|mass.Combatant, planned: table): rules.Combatant|string|table|false?, rules.Combatant|string?)
---@overload fun(name: string, choose: fun(combatant: fate.Combatant|majestic.Combatant|mass.Combatant, planned: table): rules.Combatant|string|table|false?, rules.Combatant|string?)
function rules.tactic(name, system, choose) end

---@class rules.NewPower
---@field name string
---@field system? rules.Systems
---@field cost? table<string, integer> Paid from the user's resources, whether or not the power works.
---@field skill? string Rolled against the difficulty. For an aimed, area or mental power it is the attack.
---@field difficulty? integer|string A number, or a word of the script's ladder or else Fate's.
---@field delivery? "ally"|"self"|"riding"|"melee"|"aimed"|"area"|"mental"
---@field targets? integer The most targets of one use: one by default, and any number for an area.
---@field range? integer How many feet away a target may be on a field. By default there is no limit.
---@field radius? integer On a field, an area power takes one target, and attacks everyone but its user within so many feet of it.
---@field bonus? integer An attack deals damage as a weapon with this bonus would.
---@field harmless? boolean The attack deals no damage.
---@field armor? boolean Armor counts against it.
---@field first? boolean It takes effect before the round's other actions are rolled.
---@field effects? rules.Effect|rules.Effect[] Added to each target that it reaches.
---@field effect? fun(use: rules.Use) Runs for each target that it reaches, last.

---Defines a power, which combatants can be given by name.
---@param power rules.NewPower
function rules.power(power) end

---@class rules.NewAction
---@field name string The verb by which it is declared.
---@field system? rules.Systems
---@field target? "self"|"foe"|"ally"|"anyone" Whom it is taken on. By default it falls on the actor.
---@field skill? string Without one, it succeeds with no roll.
---@field difficulty? integer|string What the roll must reach.
---@field against? string The skill that the target rolls, which the actor must beat.
---@field cost? table<string, integer> Paid from the actor's resources, whether or not it succeeds.
---@field free? boolean It goes with other actions at no cost, once a round.
---@field first? boolean It takes effect before the round's other actions are rolled.
---@field allows? fun(actor: rules.AnyCombatant, target: rules.AnyCombatant): boolean? It may only look.
---@field needs? string What one whom `allows` refuses is told.
---@field effect? fun(use: rules.Use) Runs if it succeeds.

---Adds a verb, which is open to everyone whom it allows.
---@param action rules.NewAction
function rules.action(action) end

---Has every roll made with other dice in place of 4dF.
---@param notation string Such as "1d6-1d6".
---@param chart? table<integer, integer> The result of every total, which is then the roll's `natural`.
function rules.dice(notation, chart) end

---Names the ratings, for the rest of this script and for the fights that use it.
---@param ladder "fate2"|"core"|"fudge"|{from: integer, [integer]: string} Its words go from the lowest, which is `from`.
function rules.ladder(ladder) end

---@class rules.NewManeuver
---@field name string
---@field system? "majestic"
---@field text? string What it does, for the one who chooses.
---@field party? "attacker"|"defender"|"either"
---@field hit? boolean It needs a hit.
---@field critical? boolean It needs a critical.
---@field melee? boolean It needs an attack in melee.
---@field needs? string What `allows` checks, in words.
---@field allows? fun(opening: majestic.Opening): boolean?
---@field twice? boolean It may be taken twice at once.
---@field if_wounds? boolean `apply` waits for the damage, and runs only if that wounds.
---@field apply fun(opening: majestic.Opening)

---Defines a Majestic maneuver.
---@param maneuver rules.NewManeuver
function rules.maneuver(maneuver) end

---@class rules.Narrowed
---@field system? rules.Systems

---@class rules.FateWeapon: fate.Weapon, rules.Narrowed
---@class rules.MajesticWeapon: majestic.Weapon, rules.Narrowed
---@class rules.FateArmor: fate.Armor, rules.Narrowed
---@class rules.MajesticArmor: majestic.Armor, rules.Narrowed

---Defines a weapon, in each system whose keys it has.
---@param weapon rules.FateWeapon|rules.MajesticWeapon|fate.Weapon|majestic.Weapon
function rules.weapon(weapon) end

---Defines an armor, in each system whose keys it has.
---@param armor rules.FateArmor|rules.MajesticArmor|fate.Armor|majestic.Armor
function rules.armor(armor) end

---Defines a Majestic shield.
---@param shield majestic.Shield
function rules.shield(shield) end

---Defines a situation.
---@param name string
---@param bonus integer Added to attacks on whoever is in it.
function rules.situation(name, bonus) end

---Defines a wound track, which characters can name.
---@param name string
---@param rows track.Row[]|track.Track
function rules.track(name, rows) end

---Replaces the Morale table of battles.
---@param rows mass.MoraleRow[] From the best to the worst.
function rules.morale(rows) end

---In a scenario, loads files of house rules, which add up in order.
---@param file string
---@param ... string
---@return rules.House
function rules.load(file, ...) end

---In a scenario, loads house rules from their source.
---@param source string
---@param name? string What errors call it.
---@return rules.House
function rules.parse(source, name) end

-- What the cookbook's trials share. The test sets `cooked` if the recipe is
-- loaded; each trial runs both ways, and prints what it saw.

---Returns a roller that shows these totals, and then blanks.
---@param ... integer
local function rolls(...)
  local totals = { ... }
  for i = #totals + 1, 40 do totals[i] = 0 end
  return dice.real(unpack(totals))
end

---Returns `value` only if the recipe is loaded, for what cannot be named without it.
local function new(value, otherwise)
  if cooked then return value end
  return otherwise
end

local function merged(base, changes)
  for key, value in pairs(changes or {}) do base[key] = value end
  return base
end

-- With blank dice Asha's sword hits an orc by 2, for 4, and so does her Sorcery with a bonus of 2.
local function asha(changes)
  return merged({ name = "Asha", side = "heroes", weapon = "sword",
    skills = { Melee = "Great", Sorcery = "Great", Healing = "Fair", ["First Aid"] = "Fair" },
    resources = { essence = 5, stamina = 5 } }, changes)
end

local function orc(changes)
  return merged({ name = "Orc", side = "orcs", skills = { Dodge = "Fair", Resolve = "Average" } }, changes)
end

local events = {}

local function watched(fight)
  fight:listen(function(event) events[#events + 1] = event end)
  return fight
end

---Returns one field of every event of a type so far, as in "4,4".
---@param kind string
---@param field string
local function seen(kind, field)
  local values = {}
  for _, event in ipairs(events) do
    if event.type == kind then values[#values + 1] = tostring(event[field]) end
  end
  return #values > 0 and table.concat(values, ",") or "none"
end

local function fate_fight(roller, ...) return watched(fate.new_fight(roller, nil, ...)) end

local attack = { verb = "attack", target = "Orc" }

---Plays a Fate round in which Asha acts, by default with an attack, and the others avoid.
local function round(fight, action)
  fight:declare("Asha", action or attack)
  fight:resolve()
  return fight
end

---Returns the use of a power on the orc and on any others, or else a plain attack.
local function cast(power, also)
  return new({ verb = "use", power = power, target = "Orc", also = also }, attack)
end

---Reports whether Asha may take an action with this verb.
local function offers(fight, verb)
  for _, action in ipairs(fight:legal("Asha")) do
    if action.verb == verb then return true end
  end
  return false
end

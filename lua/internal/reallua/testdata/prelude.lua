-- Each program starts with this. It hides what docs/lua-sandbox.md says is written differently.
local function text(v)
  if type(v) == "table" then return v.x and text(v.x) .. "/" .. text(v.y) or #v .. "#" .. text(v[1]) .. "," .. text(v[#v]) end
  if type(v) == "function" then return "function" end
  if type(v) == "string" then return "'" .. v .. "'" end
  if type(v) ~= "number" then return tostring(v) end
  return v ~= v and "nan" or v == 0 and "0" or ("%.14g"):format(v)
end
local function show(...)
  local all = { ... }
  for i = 1, select("#", ...) do all[i] = text(all[i]) end
  print(table.concat(all, " "))
  return ...
end
local function tame(n) return n > -1e9 and n < 1e9 and n ~= 0 and n or 0 end
local function int(n) return tame(math.floor(tame(n))) end
local function id(...) return ... end
local fuel, kept, replaying = 20, {}, false
local function tick() fuel = fuel - 1 return fuel > 0 and fuel % 4 > 0 end
local function keep(f) if #kept < 8 then kept[#kept + 1] = f end end
local function replay()
  if replaying then return end
  replaying = true
  for i = 1, #kept do show(kept[i](i, 2)) end
  replaying = false
end
local Class = {}
Class.__index = Class
local function new(x, y) return setmetatable({ x = x, y = y }, Class) end
function Class:sum(n) return self.x + self.y + (n or 0), self.y end
function Class:move(n) self.x = self.x + n return self end
function Class.__add(a, b) return new(tonumber(a) or a.x, tonumber(b) or b.y) end
function Class.__lt(a, b) return a.x < b.x end
Class.__mod, Class.__concat, Class.__call, Class.__unm = Class.__add, Class.__add, Class.sum, id
local spare = { num = 1, str = "s", list = { 4, 5 }, object = new(1, 2), quiet = id, loud = id }

---@meta
-- The globals of standard Lua that scripts have. They replace the editor's own, which include more.

---The table of globals.
---@class _G
_G = {}

---The version of the language.
_VERSION = "Lua 5.1"

---Stops the script if the value is nil or false, and otherwise returns its arguments.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---Stops the script. Nothing can catch the error.
---@param message any
---@param level? integer
function error(message, level) end

---Returns a table's metatable, if it has one that is not hidden.
---@param value any
---@return any
function getmetatable(value) end

---Goes through a list in order.
---@generic T: table, V
---@param list T
---@return fun(list: V[], i?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---Returns the key and the value that follow a key, or the first.
---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?
---@return V?
function next(t, key) end

---Goes through a table: its list in order, then its other keys in the order first stored.
---@generic T: table, K, V
---@param t T
---@return fun(t: table<K, V>, key?: K): K, V
---@return T
function pairs(t) end

---Prints a line. A hook's lines appear once its command has succeeded.
---@param ... any
function print(...) end

---Compares without a metatable.
---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---Reads a key without a metatable.
---@param t table
---@param key any
---@return any
function rawget(t, key) end

---Sets a key without a metatable.
---@param t table
---@param key any
---@param value any
---@return table
function rawset(t, key, value) end

---Returns the arguments from a position on, or for "#" their number.
---@param from integer|"#"
---@param ... any
---@return any ...
function select(from, ...) end

---Gives a table a metatable, and returns the table.
---@param t table
---@param metatable? table
---@return table
function setmetatable(t, metatable) end

---Returns a value as a number, or nil if it is none.
---@param value any
---@param base? integer
---@return number?
function tonumber(value, base) end

---Returns a value as a string.
---@param value any
---@return string
function tostring(value) end

---Returns the name of a value's type.
---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"userdata"
function type(value) end

---Returns the items of a list.
---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

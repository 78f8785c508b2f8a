-- What every call to the C library needs.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local C = require(here .. "library")
local enums = require(here .. "declarations").enums

local native = { C = C }

--- It counts the calls that may have moved a value or cleared its dirty mark. An address that was taken at another
--- count is looked up again.
local clock = { 0 }
native.clock = clock

local folder = debug.getinfo(1, "S").source:match("^.*[/\\]")

--- Raises an error at the game's own line.
---@param message string
function native.fail(message)
  local level, frame = 1, debug.getinfo(1, "S")
  while frame and (frame.what == "C" or frame.source:sub(1, #folder) == folder) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  error(message, level)
end

--- For a call that only reads. It raises an error's message, or else returns whether there was such a thing.
---@param status integer
---@return boolean
function native.peek(status)
  if status < 0 then
    native.fail(ffi.string(C.retick_error()))
  end
  return status == 0
end

--- The same for any other call.
---@param status integer
---@return boolean
function native.check(status)
  clock[1] = clock[1] + 1
  return native.peek(status)
end

--- Calls a function that may call back, which compiled Lua must not do.
---@return boolean
function native.enter(call, ...)
  local status = call(...)
  return (native.check(status))
end
jit.off(native.enter)

--- Calls a function whose last argument is its result. Returns that, or nil if there is no such thing.
---@param ctype string
---@return fun(call: function, ...): any
function native.getter(ctype)
  local out = ffi.new(ctype .. "[1]")
  return function(call, ...)
    local arguments, count = { ... }, select("#", ...) + 1
    arguments[count] = out
    if native.enter(call, unpack(arguments, 1, count)) then
      return out[0]
    end
  end
end

--- The same for a function that hands out an array and its length. `convert` copies an item.
---@param ctype string
---@return fun(convert: function, call: function, ...): any[]
function native.array_getter(ctype)
  local first, length = ffi.new("const " .. ctype .. "*[1]"), ffi.new("size_t[1]")
  return function(convert, call, ...)
    local arguments, count, items = { ... }, select("#", ...), {}
    arguments[count + 1], arguments[count + 2] = first, length
    native.enter(call, unpack(arguments, 1, count + 2))
    for i = 1, tonumber(length[0]) do
      items[i] = convert(first[0] + i - 1)
    end
    return items
  end
end

--- Gathers `convert(get(0))`, `convert(get(1))` and so on, until there is no such thing.
---@return any[]
function native.collect(get, convert)
  local items, item = {}, get(0)
  while item do
    items[#items + 1] = convert(item)
    item = get(#items)
  end
  return items
end

--- Makes a class whose objects own a handle. It is freed by `close`, or else by the collector.
---@param name string as in retick_<name>_free
---@return table class, fun(make: function, ...): table new
function native.class(name)
  local free, get = C["retick_" .. name .. "_free"], native.getter("retick_" .. name .. "*")
  local class = {}
  class.__index = class
  function class:close()
    native.enter(free, self.handle)
    if self.handle then
      ffi.gc(self.handle, nil)
    end
    self.handle = nil -- The library then refuses every call.
  end
  return class, function(make, ...)
    return setmetatable({ handle = ffi.gc(get(make, ...), free) }, class)
  end
end

--- Makes a struct of options from a table. A name that the struct lacks is an error.
---@param ctype string
---@param options table?
---@param converted string? the names that the caller deals with, between spaces
function native.options(ctype, options, converted)
  local struct = ffi.new(ctype)
  for name, value in pairs(options or {}) do
    if not (" " .. (converted or "") .. " "):find(" " .. name .. " ", 1, true) then
      if not ffi.offsetof(ctype, name) then
        native.fail(("there is no option %s"):format(name))
      end
      struct[name] = value
    end
  end
  struct.size = ffi.sizeof(struct)
  return struct
end

--- Refuses a table that has a key other than these.
---@param names string between spaces
function native.only(options, names)
  for name in pairs(options) do
    if not (" " .. names .. " "):find(" " .. name .. " ", 1, true) then
      native.fail(("there is no %s here, only: %s"):format(name, names))
    end
  end
  return options
end

--- The handle of a type, a filter or an object. A misspelt name is nil, and is refused.
---@param what string
function native.handle(object, what)
  return type(object) == "table" and rawget(object, "handle")
    or native.fail(what .. (object == nil and " is nil. Is its name misspelt?" or " was closed, or is something else"))
end

--- An array of the handles in a list, and its length.
---@param ctype string
---@param what string
function native.handles(ctype, objects, what)
  local count = table.maxn(objects or {})
  local array = ffi.new("const " .. ctype .. "*[?]", count)
  for i = 1, count do
    array[i - 1] = native.handle(objects[i], what)
  end
  return array, count
end

--- The players in a set, in ascending order.
---@return integer[]
function native.players(mask)
  local players, player = {}, 0
  while mask ~= 0 do
    if mask % 2 == 1 then
      players[#players + 1] = player
    end
    mask, player = mask / 2, player + 1
  end
  return players
end

---@param players integer[]?
function native.mask(players)
  local mask = ffi.new("uint64_t", 0)
  for _, player in ipairs(players or {}) do
    assert(player >= 0 and player < 64, "a player is from 0 to 63")
    mask = bit.bor(mask, bit.lshift(ffi.new("uint64_t", 1), player))
  end
  return mask
end

--- A pointer to an optional key. It goes through int64_t, since a negative number's uint64_t varies by platform.
function native.key(key)
  return key and ffi.new("uint64_t[1]", ffi.new("int64_t", key))
end

---@return string?
function native.text(pointer)
  return pointer ~= nil and ffi.string(pointer) or nil
end

---@return string
function native.bytes(bytes)
  return bytes.size > 0 and ffi.string(bytes.data, bytes.size) or ""
end

---@param text string? which must outlive `bytes`
function native.set_bytes(bytes, text)
  bytes.data, bytes.size = text, #(text or "")
end

--- For each enumeration of the header, from a number to its name.
native.names = enums

--- The number of a name in one of those.
---@param enum string
---@param name string
---@return integer
function native.number(enum, name)
  for number, each in pairs(enums[enum]) do
    if each == name then
      return number
    end
  end
  local names = table.concat(enums[enum], ", ", 0)
  return native.fail(("%s is no %s. Use one of: %s"):format(tostring(name), enum:gsub("_", " "), names))
end

return native

-- The C library, and what every call to it needs.
local ffi = require("ffi")
ffi.cdef(require("retick.declarations"))

local C = ffi.load(os.getenv("RETICK_LIBRARY") or "retick")
local native = { C = C }

-- The library outlives every finalizer, which may need it while Lua closes.
debug.getregistry()["retick.library"] = C

--- Raises an error's message. Otherwise it returns whether there was such a thing.
---@param status integer
---@return boolean
function native.check(status)
  if status < 0 then
    error(ffi.string(C.retick_error()), 3)
  end
  return status == 0
end

--- Calls a function whose last argument is its result. Returns that, or nil if there is no such thing.
---@param ctype string
---@return fun(call: function, ...): any
function native.getter(ctype)
  local out = ffi.new(ctype .. "[1]")
  local function result(status)
    if native.check(status) then
      return out[0]
    end
  end
  -- A call for each number of arguments, since LuaJIT does not compile one that is given a table of them.
  return function(call, ...)
    local count, a, b, c, d = select("#", ...), ...
    if count == 1 then
      return result(call(a, out))
    elseif count == 2 then
      return result(call(a, b, out))
    elseif count == 3 then
      return result(call(a, b, c, out))
    end
    return result(call(a, b, c, d, out))
  end
end

--- Makes a class whose objects own a handle. It is freed by `close`, or else by the collector.
---@param name string as in retick_<name>_free
---@return table class, fun(make: function, ...): table new
function native.class(name)
  local free, get = C["retick_" .. name .. "_free"], native.getter("retick_" .. name .. "*")
  local class = {}
  class.__index = class
  function class:close()
    native.check(free(self.handle))
    if self.handle then
      ffi.gc(self.handle, nil)
    end
    self.handle = nil -- The library then refuses every call.
  end
  return class, function(make, ...)
    return setmetatable({ handle = ffi.gc(get(make, ...), free) }, class)
  end
end

--- Sets a struct's fields from a table. A name that the struct lacks is an error.
---@param converted table<string, boolean> the names that the caller deals with
function native.fill(struct, options, converted)
  for name, value in pairs(options or {}) do
    if not converted[name] then
      struct[name] = value
    end
  end
  struct.size = ffi.sizeof(struct)
  return struct
end

--- An array of the handles in a list, and its length.
function native.handles(ctype, objects)
  local array = ffi.new(ctype .. "[?]", #(objects or {}))
  for i, object in ipairs(objects or {}) do
    array[i - 1] = object.handle
  end
  return array, #(objects or {})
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

--- A table from each of the header's constants to its name in Lua, and back.
---@param names string separated by spaces
function native.enum(prefix, names)
  local enum = {}
  for name in names:gmatch("%S+") do
    local value = C[prefix .. name:upper()]
    enum[name], enum[value] = value, name
  end
  return enum
end

return native

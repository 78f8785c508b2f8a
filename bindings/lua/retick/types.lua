-- Types: how the library knows each, and how a value of it is read and written.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local maths = require(here .. "maths")
local native = require(here .. "native")
local references = require(here .. "references")
local template = require(here .. "template")
local C, cast, address, assign = native.C, ffi.cast, references.address, references.assign

local get_type = native.getter("const retick_type*")
local types, public = {}, {}
local by_handle = {}

---@class retick.Type
---@field name string for errors
---@field signature string
---@field size integer
---@field alignment integer
---@field new fun(): ffi.cdata* the memory of a default value
---@field read fun(at: ffi.cdata*, owner: table, offset: integer): any
---@field write fun(at: ffi.cdata*, value: any, lists: table?) raises an error for a value that does not fit
---@field update? fun(at: ffi.cdata*, value: any) in place of `write`, where the old value counts
---@field keep fun(reference: table): fun(holder: table) copies a value, and returns what makes a reference own that
---@field view? fun(reference: table): any what the game is given for a reference
---@field is_scalar? boolean its `write` changes nothing if it fails
---@field is_copied? boolean reading it gives a copy
---@field lists? table<integer, retick.Type> the element of each of its lists, by the list's offset
local Type = {}
Type.__index = Type

local function key_of(handle)
  return tonumber(cast("uintptr_t", handle))
end

--- The type that has this handle.
function types.find(handle)
  return by_handle[key_of(handle)]
end

--- Refuses anything else, such as the nil of a misspelt name.
---@return retick.Type
function types.check(type)
  return getmetatable(type) == Type and type
    or native.fail(("a type is %s. Is its name misspelt?"):format(tostring(type)))
end

--- A copy that shares nothing with a value. Only a world can hold a list, so whatever has one becomes a table.
local function independent(type, value)
  if not type.lists then
    return (type.metatable or not type.is_scalar) and type(value) or value
  end
  local copy = {}
  for _, field in ipairs(type.fields or {}) do
    copy[field.name] = independent(field.type, value[field.name])
  end
  for _, item in ipairs(type.element and value or {}) do
    copy[#copy + 1] = independent(type.element, item)
  end
  return copy
end

--- Makes a type's `keep`.
local function keeper(type)
  return function(reference)
    if not type.lists then
      local memory = type.Memory()
      ffi.copy(memory, address(reference), type.size)
      return function(holder)
        holder[1], holder[2], holder[4], holder[5] = memory, false, false, false
      end
    end
    local copy = independent(type, type.view(reference))
    return function(holder)
      if not getmetatable(holder) then
        holder.items = copy
        return
      end
      setmetatable(holder, nil)
      for slot = 1, 10 do
        holder[slot] = nil
      end
      for name, value in pairs(copy) do
        holder[name] = value
      end
    end
  end
end

--- Completes a type, or returns the equal one that exists.
---@return retick.Type
function types.describe(type)
  type.handle = get_type(C.retick_type_describe, type.signature, type.size)
  if not types.find(type.handle) then
    local Memory, size = ffi.typeof("int64_t[$]", math.ceil(type.size / 8)), type.size
    local default = Memory()
    native.peek(C.retick_type_default(type.handle, default, size))
    type.keep = type.keep or keeper(type)
    type.name, type.Memory = type.name or type.signature, Memory
    type.new = ffi.string(default, size):find("%Z")
        and function()
          local memory = Memory()
          ffi.copy(memory, default, size)
          return memory
        end
      or Memory
    by_handle[key_of(type.handle)] = setmetatable(type, Type)
  end
  return types.find(type.handle)
end

--- A value that owns this memory.
function Type:wrap(memory)
  local own = references.own(self, memory)
  return self.metatable and setmetatable(own, self.metatable) or self.read(address(own), own, 0)
end

--- A value with a copy of the bytes at an address.
function Type:copy(at)
  local memory = self.Memory()
  ffi.copy(memory, at, self.size)
  return self:wrap(memory)
end

--- Makes a value, or copies one.
function Type:__call(value, more)
  if more ~= nil then
    native.fail(("a %s is made from one table. For a vector, use retick.vec2(x, y)"):format(self.name))
  elseif self.lists and self.metatable and getmetatable(value) == self.metatable then
    return independent(self, value)
  end
  local memory, lists = references.encode(self, value)
  references.require_no_items(lists)
  return self:wrap(memory)
end

function Type:__tostring()
  return self.name
end

--- The arguments with which the library takes a value: its type, its address and its size.
function Type:argument(value)
  return self.handle, (references.encode(self, value)), self.size
end

--- Reads a command or a message, if it was sent as this type.
function Type:decode(bytes)
  local memory = self.Memory()
  return native.peek(C.retick_command_read(bytes, self.handle, memory, self.size)) and self:wrap(memory) or nil
end

--- `to_c` checks a value, and `from_c` makes one.
function types.scalar(signature, ctype, to_c, from_c)
  local Pointer = ffi.typeof(ctype .. "*")
  return types.describe({
    signature = signature,
    size = ffi.sizeof(ctype),
    alignment = ffi.alignof(ctype),
    ctype = ctype,
    to_c = to_c,
    is_scalar = true,
    is_copied = true,
    read = from_c and function(at)
      return from_c(cast(Pointer, at)[0])
    end or function(at)
      return cast(Pointer, at)[0]
    end,
    write = function(at, value)
      cast(Pointer, at)[0] = to_c(value)
    end,
  })
end

local function refuse(value, what)
  if ffi.istype(maths.Fixed, value) then
    native.fail(("the Fixed %s is not %s. For a whole number, use its floor()"):format(value, what))
  end
  native.fail(("%s is not %s"):format(type(value) == "string" and ("%q"):format(value) or tostring(value), what))
end

local function only(lua_type)
  return function(value)
    if type(value) ~= lua_type then
      refuse(value, "a " .. lua_type)
    end
    return value
  end
end

public.bool = types.scalar("bool", "bool", only("boolean"))
public.f32, public.f64 = types.scalar("f32", "float", only("number")), types.scalar("f64", "double", only("number"))

local Signed, Unsigned = ffi.typeof("int64_t"), ffi.typeof("uint64_t")

local function integer(name, ctype, low, limit)
  local what = ("a whole number that fits %s %s"):format(low < 0 and "an" or "a", name)
  public[name] = types.scalar(name, ctype, function(value)
    if type(value) == "number" then
      if value >= low and value < limit and math.floor(value) == value then
        return value
      end
    elseif ffi.istype(Signed, value) or ffi.istype(Unsigned, value) then
      -- A number with 64 bits is taken by its bits, as `bit` gives them.
      if limit >= 2 ^ 63 or (tonumber(value) >= low and tonumber(value) < limit) then
        return value
      end
    end
    refuse(value, what)
  end)
end

for _, bits in ipairs({ 8, 16, 32, 64 }) do
  integer("i" .. bits, ("int%d_t"):format(bits), -2 ^ (bits - 1), 2 ^ (bits - 1))
  integer("u" .. bits, ("uint%d_t"):format(bits), 0, 2 ^ bits)
end

public.Fixed = types.scalar("fixed", "int64_t", function(value)
  return type(value) == "string" and maths.public.fixed(value).raw or maths.raw(value)
end, maths.Fixed)

local Entity = ffi.typeof("struct { const uint64_t bits; }")
ffi.metatype(Entity, {
  __index = function(entity, key)
    local shift = key == "index" and 0
      or key == "generation" and 32
      or native.fail("an entity has no " .. tostring(key))
    return tonumber(bit.rshift(entity.bits, shift) % 2 ^ 32)
  end,
  __eq = function(a, b)
    return ffi.istype(Entity, a) and ffi.istype(Entity, b) and a.bits == b.bits
  end,
  __tostring = function(entity)
    return ("entity %d:%d"):format(entity.index, entity.generation)
  end,
})

local function bits_of(entity)
  return ffi.istype(Entity, entity) and entity.bits or refuse(entity, "an entity")
end

public.Entity = types.scalar("entity", "uint64_t", function(entity)
  return entity == nil and 0 or bits_of(entity)
end, Entity)
public.Entity.alignment = 4

--- An entity as a function of the library takes it.
types.entity_argument = ffi.abi("64bit") and bits_of
  or function(entity)
    return ffi.new("retick_entity", Entity(bits_of(entity)).index, entity.generation)
  end

--- From a retick_entity, or a pointer to one. Nil for the null handle.
function types.entity_at(at)
  local bits = cast("const uint64_t*", at)[0]
  return bits ~= 0 and Entity(bits) or nil
end

--- An integer whose values are read and written by name.
---@param base retick.Type
---@param numbers table<string, integer>
function types.enum(base, numbers)
  local names, spelled = {}, {}
  for name, number in pairs(numbers) do
    names[number], spelled[#spelled + 1] = name, name .. "=" .. number
  end
  table.sort(spelled)
  return types.scalar(("%s(%s)"):format(base.signature, table.concat(spelled, ",")), base.ctype, function(value)
    return type(value) ~= "string" and base.to_c(value)
      or numbers[value]
      or refuse(value, "one of " .. table.concat(spelled, ", "):gsub("=%-?%d+", ""))
  end, function(number)
    return names[number] or number
  end)
end

--- `retick.enum("idle", "running")`. It takes a byte, and starts as the first.
---@param ... string
function public.enum(...)
  local numbers = {}
  for i, name in ipairs({ ... }) do
    numbers[name] = public.u8.to_c(i - 1)
  end
  return types.enum(public.u8, numbers)
end

--- Gives `type` the lists of a part that lies at this offset.
function types.add_lists(type, part, offset)
  for list_offset, element in pairs(part.lists or {}) do
    type.lists = type.lists or {}
    type.lists[offset + list_offset] = element
  end
end

local function lay_out(type, fields)
  local signatures, size = {}, 0
  for i, field in ipairs(fields) do
    local part = field.type
    field.offset = math.ceil(size / part.alignment) * part.alignment
    size, type.alignment = field.offset + part.size, math.max(type.alignment, part.alignment)
    signatures[i], type.is_copied = field.name .. ":" .. part.signature, type.is_copied and part.is_copied
    if field.default ~= nil then
      local bytes = ffi.string((references.encode(part, field.default)), part.size)
      signatures[i] = signatures[i]
        .. "=#"
        .. bytes:gsub(".", function(byte)
          return bit.tohex(byte:byte(), 2)
        end)
    end
    types.add_lists(type, part, field.offset)
  end
  type.size = math.max(math.ceil(size / type.alignment) * type.alignment, 1)
  type.signature = type.name .. "{" .. table.concat(signatures, ",") .. "}"
end

-- A function can have 60 upvalues, so only a struct's first fields take this way.
local most_quick_fields = 18
local quick_access = [[
local fields, address, is_direct, get, set = ...
local name@, offset@, read@ = fields[@].name, fields[@].offset, fields[@].type.read
local write@ = fields[@].type.is_scalar and (fields[@].type.update or fields[@].type.write)
return function(reference, key)
  if key == name@ then return (read@(address(reference) + offset@, reference, offset@)) end
  return get(reference, key)
end, function(reference, key, value)
  if key == name@ and write@ and is_direct(reference) then return write@(address(reference) + offset@, value) end
  return set(reference, key, value)
end
]]

local function metatable_of(name, fields, by_name, methods)
  local function no_field(key)
    native.fail(("%s has no field %s"):format(name, tostring(key)))
  end
  local function get(reference, key)
    local field = by_name[key]
    if field then
      return (field.type.read(address(reference) + field.offset, reference, field.offset))
    end
    return methods[key] or no_field(key)
  end
  local function set(reference, key, value)
    local field = by_name[key] or no_field(key)
    assign(reference, field.offset, field.type, value, reference, field.offset)
  end
  local count = math.min(#fields, most_quick_fields)
  local index, newindex = template(quick_access, count, fields, address, references.is_direct, get, set)
  return {
    __index = index,
    __newindex = newindex,
    __eq = function(a, b)
      for _, field in ipairs(fields) do
        if a[field.name] ~= b[field.name] then
          return false
        end
      end
      return true
    end,
    __tostring = function(reference)
      local parts = {}
      for i, field in ipairs(fields) do
        parts[i] = field.name .. " = " .. tostring(reference[field.name])
      end
      return name .. "{" .. table.concat(parts, ", ") .. "}"
    end,
  },
    no_field
end

---@param name string
---@param fields { name: string, type: retick.Type }[]
---@param extras? { methods: table?, metamethods: table?, stays_in_owner: boolean? }
---@return retick.Type
function types.struct(name, fields, extras)
  extras = extras or {}
  local type, by_name = { name = name, alignment = 1, is_copied = not extras.stays_in_owner }, {}
  lay_out(type, fields)
  for _, field in ipairs(fields) do
    by_name[field.name] = field
  end
  local metatable, no_field = metatable_of(name, fields, by_name, extras.methods or {})
  for key, metamethod in pairs(extras.metamethods or {}) do
    metatable[key] = metamethod
  end
  type.metatable, type.fields = metatable, fields

  function type.view(reference)
    return getmetatable(reference) and reference or type.read(nil, reference, 0)
  end

  function type.read(at, owner, offset)
    if not type.is_copied then
      return setmetatable(references.part(type, owner, offset), metatable)
    end
    local memory = type.Memory()
    ffi.copy(memory, at, type.size)
    return setmetatable({ memory, false, owner[3], false, owner, offset, type }, metatable)
  end

  function type.write(at, value, lists)
    if getmetatable(value) == metatable and not type.lists then
      ffi.copy(at, address(value), type.size)
    elseif getmetatable(value) == metatable then
      for _, field in ipairs(fields) do
        field.type.write(at + field.offset, value[field.name], lists)
      end
    elseif _G.type(value) == "table" and getmetatable(rawget(value, 7)) ~= Type then
      for key in pairs(value) do
        local _ = by_name[key] or no_field(key)
      end
      for _, field in ipairs(fields) do -- in their order, since that decides where the lists lie
        if value[field.name] ~= nil then
          field.type.write(at + field.offset, value[field.name], lists)
        end
      end
    else
      refuse(value, "a " .. name)
    end
  end

  return types.describe(type)
end

--- `retick.struct("Health", { points = retick.i32, default = 100 }, { shield = retick.i32 })`.
--- With no fields it is a tag.
---@param name string
---@param ... table<string, retick.Type> one field each, since a table keeps no order
---@return retick.Type
function public.struct(name, ...)
  local fields = {}
  for i = 1, select("#", ...) do
    local field, count = {}, 0
    for key, value in pairs(select(i, ...) or {}) do
      if key == "default" and getmetatable(value) ~= Type then
        field.default = value
      else
        field.name, field.type, count = key, value, count + 1
      end
    end
    if count ~= 1 or getmetatable(field.type) ~= Type then
      native.fail(
        ("field %d of %s must be a table of one name and its type, such as { x = retick.i32 }"):format(i, name)
      )
    end
    fields[i] = field
  end
  return types.struct(name, fields)
end

types.public = public
return types

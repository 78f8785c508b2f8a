-- Describes a type to the library and to LuaJIT at once, so that the two cannot differ.
local ffi = require("ffi")
local maths = require("retick.maths")
local native = require("retick.native")
local vectors = require("retick.vectors")
local C = native.C

local get_type, get_filter = native.getter("const retick_type*"), native.getter("const retick_filter*")
local public = {}
local by_handle = {}

local function address(pointer)
  return tonumber(ffi.cast("uintptr_t", pointer))
end

---@class retick.Type
local Type = {}
Type.__index = Type

--- Writes a Lua value to `holder[key]`, which is of this type and is zeros.
function Type:store(holder, key, value)
  if self.convert then
    self.convert(holder, key, value)
  else
    holder[key] = value
  end
end

--- An array of one value. Fields and items that are left out are zeros.
function Type:box(value)
  local box = self.one()
  if type(value) == "cdata" and self.convert and not ffi.istype(self.ctype, value) then
    error("this value is not a " .. self.signature, 3)
  elseif value ~= nil then
    self:store(box, 0, value)
  end
  return box
end

--- Makes a value, or copies one.
function Type:__call(value)
  local made = self:box(value)[0]
  return type(made) == "cdata" and self.ctype(made) or made
end

--- The arguments with which the library takes a value: its type, its address and its size.
function Type:argument(value)
  return self.handle, self:box(value), self.size
end

--- Reads a command or a message, if it was sent as this type.
function Type:decode(bytes)
  local value = self.ctype()
  return native.check(C.retick_command_read(bytes, self.handle, value, self.size)) and value or nil
end

--- `fill(place, value)` writes a table or a string to a place of this type.
local function describe(signature, ctype, fill)
  local handle = get_type(C.retick_type_describe, signature, ffi.sizeof(ctype))
  by_handle[address(handle)] = by_handle[address(handle)]
    or setmetatable({
      signature = signature,
      handle = handle,
      ctype = ctype,
      size = ffi.sizeof(ctype),
      convert = fill and function(holder, key, value)
        if type(value) == "cdata" then
          holder[key] = value
        else
          fill(holder[key], value)
        end
      end,
      one = ffi.typeof("$[1]", ctype),
      pointer = ffi.typeof("$*", ctype),
      const_pointer = ffi.typeof("const $*", ctype),
    }, Type)
  return by_handle[address(handle)]
end

local scalars = { bool = "bool", f32 = "float", f64 = "double" }
for _, bits in ipairs({ 8, 16, 32, 64 }) do
  scalars["i" .. bits], scalars["u" .. bits] = ("int%d_t"):format(bits), ("uint%d_t"):format(bits)
end
for name, ctype in pairs(scalars) do
  public[name] = describe(name, ffi.typeof(ctype))
end

local function fill_fields(name, fields)
  return function(place, values)
    for field, value in pairs(values) do
      local field_type = fields[field] or error(("%s has no field %s"):format(name, field), 0)
      field_type:store(place, field, value)
    end
  end
end

--- Returns their number.
local function fill_items(items, element, capacity, values)
  if #values > capacity then
    error(("%d items do not fit in %d"):format(#values, capacity), 0)
  end
  for i, value in ipairs(values) do
    element:store(items, i - 1, value)
  end
  return #values
end

local function fill_coordinates(place, values)
  for axis, value in pairs(values) do
    place[axis] = maths.public.fixed(value)
  end
end

public.Fixed = describe("fixed", maths.Fixed, function(place, value)
  place.raw = maths.public.fixed(value).raw
end)
public.Vec2 = describe("retick::Vec2{x:fixed,y:fixed}", vectors.Vec2, fill_coordinates)
public.Vec3 = describe("retick::Vec3{x:fixed,y:fixed,z:fixed}", vectors.Vec3, fill_coordinates)
public.Random = describe(
  "retick::Random{seed:u64,stream:u64,draws:u64}",
  maths.Random,
  fill_fields("Random", { seed = public.u64, stream = public.u64, draws = public.u64 })
)
public.Entity = describe(
  "entity",
  ffi.metatype("retick_entity", {
    __eq = function(a, b)
      return ffi.istype("retick_entity", a)
        and ffi.istype("retick_entity", b)
        and a.index == b.index
        and a.generation == b.generation
    end,
    __tostring = function(entity)
      return ("entity %d:%d"):format(entity.index, entity.generation)
    end,
  })
)

--- `retick.struct("Health", { points = retick.i32 }, { shield = retick.i32 })`. With no fields it is a tag.
---@param name string
---@param ... table<string, retick.Type> one field each, since a table keeps no order
---@return retick.Type
function public.struct(name, ...)
  local signatures, parameters, fields = {}, {}, {}
  for i, field in ipairs({ ... }) do
    local field_name, field_type = next(field)
    if getmetatable(field_type) ~= Type or next(field, field_name) then
      error(("field %d of %s must be a table of one name and its type, such as { x = retick.i32 }"):format(i, name), 2)
    end
    signatures[i], fields[field_name] = field_name .. ":" .. field_type.signature, field_type
    parameters[2 * i - 1], parameters[2 * i] = field_type.ctype, field_name
  end
  local body = #signatures == 0 and "char unused;" or ("$ $;"):rep(#signatures)
  local ctype = ffi.typeof("struct {" .. body .. "}", unpack(parameters))
  return describe(name .. "{" .. table.concat(signatures, ",") .. "}", ctype, fill_fields(name, fields))
end

--- Its indices begin at 0, and are not checked.
function public.array(element, length)
  local ctype = ffi.typeof("$[$]", element.ctype, length)
  return describe(("array<%s,%d>"):format(element.signature, length), ctype, function(place, values)
    fill_items(place, element, length, values)
  end)
end

--- C++'s InlineVector: `length` and `items`. It is made from a sequence.
function public.vector(element, capacity)
  local ctype = ffi.typeof("struct { uint32_t length; $ items[$]; }", element.ctype, capacity)
  return describe(("vector<%s,%d>"):format(element.signature, capacity), ctype, function(place, values)
    place.length = fill_items(place.items, element, capacity, values)
  end)
end

--- C++'s InlineString: `length` and `items`. It is made from a string.
function public.string(capacity)
  local ctype = ffi.typeof("struct { uint32_t length; char items[$]; }", capacity)
  return describe(("string<%d>"):format(capacity), ctype, function(place, text)
    place.length = fill_items(place.items, public.i8, capacity, { text:byte(1, -1) })
  end)
end

--- `#list` is its length. `world:list` reaches its elements.
function public.list(element)
  local ctype = ffi.metatype(ffi.typeof("struct { retick_list header; }"), {
    __index = { element = element },
    __len = function(list)
      return list.header.size
    end,
  })
  return describe(("list<%s>"):format(element.signature), ctype, function()
    error("a list starts empty. Fill it through world:list", 0)
  end)
end

--- A loop is handed the types in `write` and then those in `read`.
---@param terms table<"write"|"read"|"with"|"without"|"group", retick.Type[]|boolean>
function public.filter(terms)
  local uses = native.enum("RETICK_", "write read with without")
  for name in pairs(terms) do
    assert(
      name == "group" or type(name) == "string" and uses[name],
      "a filter has write, read, with, without and group"
    )
  end
  local all, pointers, const_pointers = {}, {}, {}
  for _, use in ipairs({ "write", "read", "with", "without" }) do
    for _, each in ipairs(terms[use] or {}) do
      all[#all + 1] = { each.handle, uses[use] }
      if use == "write" or use == "read" then
        pointers[#all], const_pointers[#all] = use == "write" and each.pointer or each.const_pointer, each.const_pointer
      end
    end
  end
  local handle = get_filter(C.retick_filter_describe, ffi.new("retick_term[?]", #all, all), #all, terms.group or false)
  return { handle = handle, pointers = pointers, const_pointers = const_pointers }
end

return {
  public = public,
  find = function(handle)
    return by_handle[address(handle)]
  end,
}

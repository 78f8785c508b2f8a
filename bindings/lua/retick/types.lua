-- Describes a type to the library and to LuaJIT at once, so that the two cannot differ.
local ffi = require("ffi")
local maths = require("retick.maths")
local native = require("retick.native")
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

--- Makes a value, from a table of its fields. Those that are left out are zeros.
function Type:__call(fields)
  for name in pairs(type(fields) == "table" and self.fields and fields or {}) do
    if not self.fields[name] then
      error(("%s has no field %s"):format(self.signature, name), 2)
    end
  end
  return fields ~= nil and self.ctype(fields) or self.ctype()
end

--- The arguments with which the library takes a value: its type, its address and its size.
function Type:argument(value)
  if type(value) == "cdata" and not ffi.istype(self.ctype, value) then
    error("this value is not a " .. self.signature, 3)
  end
  return self.handle, type(value) == "cdata" and value or self(value), self.size
end

--- Reads a command or a message, if it was sent as this type.
function Type:decode(bytes)
  local value = self.ctype()
  return native.check(C.retick_command_read(bytes, self.handle, value, self.size)) and value or nil
end

local function describe(signature, ctype, fields)
  local handle = get_type(C.retick_type_describe, signature, ffi.sizeof(ctype))
  by_handle[address(handle)] = by_handle[address(handle)]
    or setmetatable({
      signature = signature,
      handle = handle,
      ctype = ctype,
      size = ffi.sizeof(ctype),
      fields = fields,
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

public.Fixed = describe("fixed", maths.Fixed)
public.Vec2 = describe("retick::Vec2{x:fixed,y:fixed}", maths.Vec2)
public.Random = describe("retick::Random{seed:u64,stream:u64,draws:u64}", maths.Random)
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
    signatures[i], fields[field_name] = field_name .. ":" .. field_type.signature, true
    parameters[2 * i - 1], parameters[2 * i] = field_type.ctype, field_name
  end
  local ctype = ffi.typeof("struct {" .. ("$ $;"):rep(#signatures) .. "}", unpack(parameters))
  return describe(name .. "{" .. table.concat(signatures, ",") .. "}", ctype, fields)
end

--- Its indices begin at 0, and are not checked.
function public.array(element, length)
  return describe(("array<%s,%d>"):format(element.signature, length), ffi.typeof("$[$]", element.ctype, length))
end

--- C++'s InlineVector: `length` and `items`.
function public.vector(element, capacity)
  local ctype = ffi.typeof("struct { uint32_t length; $ items[$]; }", element.ctype, capacity)
  return describe(("vector<%s,%d>"):format(element.signature, capacity), ctype)
end

--- C++'s InlineString: `length` and `items`.
function public.string(capacity)
  return describe(("string<%d>"):format(capacity), ffi.typeof("struct { uint32_t length; char items[$]; }", capacity))
end

--- `#list` is its length. `world:list` reaches its elements.
function public.list(element)
  local ctype = ffi.metatype(ffi.typeof("struct { retick_list header; }"), {
    __index = { element = element },
    __len = function(list)
      return list.header.size
    end,
  })
  return describe(("list<%s>"):format(element.signature), ctype)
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

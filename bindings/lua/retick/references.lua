-- A struct, an array or a list is reached through a reference: a table of slots, of which only the last two may be nil.
--
--   1  Its address, or the memory that it owns.
--   2  The clock's count at which that address was taken. False if it owns its memory.
--   3  Why it may not be written, or false.
--   4  `locate(reference)`, which finds its address again. False if it owns its memory.
--   5  Its world, or the reference that it is a part or a copy of, which it keeps alive. Otherwise false.
--   6  Its entity, or its offset or index in that reference.
--   7  Its type.
--   8  Unless it owns its memory: a number of bytes to add to the address. So the references of a loop share one
--      pointer and hold only plain numbers, and LuaJIT need not allocate them.
--   9  The generation, for an entity that slot 6 gives by its index.
--  10  Its place: see places.lua.
--
-- So a reference is never stale: it follows its value, or raises an error.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local places = require(here .. "places")
local C, clock, cast, copy = native.C, native.clock, ffi.cast, ffi.copy

local Bytes = ffi.typeof("uint8_t*")
local elements = ffi.new("void*[1]")
local references = {}

--- A sequence is cdata, since LuaJIT lets no table have its own `#` or `ipairs`. This holds the reference of each.
references.of_sequence = setmetatable({}, { __mode = "k" })

local function address(reference)
  local count = reference[2]
  if not count then
    return (cast(Bytes, reference[1]))
  elseif count ~= clock[1] then
    reference[1], reference[8] = cast(Bytes, reference[4](reference)), 0
    reference[2] = clock[1]
  end
  return cast(Bytes, reference[1]) + reference[8]
end
references.address = address

function references.require_writable(reference)
  if reference[3] then
    native.fail(reference[3])
  end
end

local function locate_part(reference)
  return address(reference[5]) + reference[6]
end

--- A part of `owner` that stays in it.
function references.part(type, owner, offset)
  return places.hold({ false, -1, owner[3], locate_part, owner, offset, type, 0 })
end

--- A value that is nobody's.
function references.own(type, memory)
  return { memory, false, false, false, false, false, type }
end

--- Nil for a value outside any world.
function references.world_of(reference)
  local owner = reference[5]
  while owner and rawget(owner, 7) do
    owner = owner[5]
  end
  return owner or nil
end

local function are_equal(first, second, size)
  return ffi.string(first, size) == ffi.string(second, size)
end

--- Writes bytes to a reference and, if that is a copy, to what it is a copy of.
local function put(reference, offset, source, size)
  references.require_writable(reference)
  local at, original = address(reference), not reference[4] and reference[5]
  if original then
    if not are_equal(at, address(original) + reference[6], reference[7].size) then
      native.fail("the field that this was read from has changed since. To change only this, first copy it")
    end
    put(original, reference[6] + offset, source, size)
  end
  copy(at + offset, source, size)
end

--- Returns the memory of a new value, and what its lists are to hold once it is in a world. What a table leaves out
--- has its default.
function references.encode(type, value)
  local memory, lists = type.new(), type.lists and {}
  if value ~= nil then
    if lists then
      lists.base = cast(Bytes, memory)
    end
    type.write(cast(Bytes, memory), value, lists)
  end
  return memory, lists
end

--- Puts the items of `content`, which sequences.lua has encoded, in the place of some of a list's.
local function splice(world, header, position, removed, content)
  local handle, element = world.handle, content.element.handle
  header = cast("retick_list*", header)
  native.check(C.retick_list_splice(handle, header, element, position, removed, content.memory, content.count))
  for i, lists in ipairs(content.nested) do
    native.check(C.retick_list_edit(handle, header, element, position + i - 1, 1, elements))
    references.fill_lists(world, cast(Bytes, elements[0]), lists)
  end
end
references.splice = splice

--- For a value at `at`, whose lists are empty.
function references.fill_lists(world, at, lists)
  for _, content in ipairs(lists) do
    splice(world, at + content.offset, 0, 0, content)
  end
end

function references.require_no_items(lists)
  if lists and #lists > 0 then
    native.fail("a list can have items only in a world. Give the table itself to world:set")
  end
end

--- Each list keeps its own block, and takes the new items.
local function put_with_lists(reference, offset, type, memory, lists)
  local world = references.world_of(reference)
  for list_offset, element in pairs(world and type.lists or {}) do
    local header = cast("retick_list*", address(reference) + offset + list_offset)
    native.check(C.retick_list_splice(world.handle, header, element.handle, 0, header.size, nil, 0))
    copy(cast(Bytes, memory) + list_offset, header, ffi.sizeof("retick_list"))
  end
  put(reference, offset, memory, type.size)
  references.fill_lists(world, address(reference) + offset, lists)
end

--- Whether it may be written, and is no copy of something else.
function references.is_direct(reference)
  return not reference[3] and (reference[4] or not reference[5])
end

--- Whether `value` is the part at that key, so that assigning it there leaves it in its place.
local function was_read_from(value, type, owner, key)
  local source = references.of_sequence[value] or type.metatable and getmetatable(value) == type.metatable and value
  local item = source and source[5] and rawget(source[5], 7) == type and source[5] -- if it is from a sequence
  return source and places.is_at(item or source, owner, key)
end

--- Assigns to the part of this type at an offset. After an error in the value, that part is as it was. `owner` and
--- `key` name that part to those who may hold it.
function references.assign(reference, offset, type, value, owner, key)
  references.require_writable(reference)
  if value == nil and (type.metatable or not type.is_scalar) then
    native.fail("a " .. type.name .. " cannot be nil")
  end
  local memory, lists = references.encode(type, value)
  if type.is_scalar and value == nil then
    type.write(cast(Bytes, memory), nil) -- which only an entity takes
  elseif type.update then
    copy(memory, address(reference) + offset, type.size)
    type.update(cast(Bytes, memory), value)
  elseif lists and not references.world_of(reference) then
    references.require_no_items(lists)
  end
  if owner and (not type.is_copied or (type.metatable and owner ~= reference)) then
    if was_read_from(value, type, owner, key) then
      return type.is_copied and put(reference, offset, memory, type.size)
    end
    places.overwrite(owner, key)
  end
  if lists then
    return put_with_lists(reference, offset, type, memory, lists)
  end
  put(reference, offset, memory, type.size)
end

return references

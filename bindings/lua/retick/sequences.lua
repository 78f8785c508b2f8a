-- Arrays, inline vectors, lists and inline strings.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local places = require(here .. "places")
local references = require(here .. "references")
local types = require(here .. "types")
local C, cast, address = native.C, ffi.cast, references.address

local Bytes, Length, Header = ffi.typeof("uint8_t*"), ffi.typeof("uint32_t*"), ffi.typeof("retick_list*")
local elements = ffi.new("void*[1]")
local public = {}

local Sequence, reference_of = ffi.typeof("struct { char unused; }"), references.of_sequence

-- A list that has left its world has its `items` in a table.
local function length_of(reference)
  return reference.items and #reference.items or reference[7].length or cast(Length, address(reference))[0]
end

--- From an index to a position from 0. `past_end` is 1 where the place after the last will do.
local function position_of(reference, index, past_end)
  local first, length = reference[7].first, length_of(reference)
  if type(index) ~= "number" or index % 1 ~= 0 or index < first or index >= first + length + past_end then
    native.fail(("the index %s is outside %d to %d"):format(tostring(index), first, first + length - 1))
  end
  return index - first
end

local function list_item(reference, position, is_edited)
  local world, header = references.world_of(reference).handle, cast(Header, address(reference))
  local element = reference[7].element
  if is_edited then
    native.peek(C.retick_list_edit(world, header, element.handle, position, 1, elements))
    return cast(Bytes, elements[0])
  end
  native.peek(C.retick_list_read(world, header, element.handle, cast("const void**", elements)))
  return cast(Bytes, elements[0]) + position * element.size
end

local function item_address(reference, position, is_edited)
  local type = reference[7]
  return type.items_offset and address(reference) + type.items_offset + position * type.element.size
    or list_item(reference, position, is_edited)
end

local function locate_item(item)
  local sequence = item[5]
  return item_address(sequence, position_of(sequence, item[6], 0), not item[3])
end

local function item_at(reference, index)
  return { false, -1, reference[3], locate_item, reference, index, reference[7].element, 0 }
end

local function items_of(values)
  if ffi.istype(Sequence, values) then
    local items = {}
    for _, item in ipairs(values) do
      items[#items + 1] = item
    end
    return items
  elseif type(values) ~= "table" or getmetatable(values) or (next(values) ~= nil and table.maxn(values) ~= #values) then
    native.fail(tostring(values) .. " is not a sequence")
  end
  for key in pairs(values) do
    if type(key) ~= "number" or key < 1 then
      native.fail(("a sequence counts from 1, and has no key %s"):format(tostring(key)))
    end
  end
  return values
end

--- The memory of `count` items, and what their own lists are to hold. Those past the end of `values` are defaults.
local function encode_items(element, values, count)
  local content = { element = element, count = count, nested = {} }
  content.memory = ffi.new("int64_t[?]", math.ceil(count * element.size / 8))
  for i = 1, count do
    local memory, lists = references.encode(element, values[i])
    ffi.copy(cast(Bytes, content.memory) + (i - 1) * element.size, memory, element.size)
    content.nested[i] = lists
  end
  return content
end

local function require_room(count, capacity)
  if count > capacity then
    native.fail(("%d items do not fit in %d"):format(count, capacity))
  end
end

local function splice_vector(reference, position, removed, content)
  local type, length = reference[7], length_of(reference)
  local size, items = type.element.size, address(reference) + type.items_offset
  require_room(length - removed + content.count, type.capacity)
  local tail = ffi.string(content.memory, content.count * size)
    .. ffi.string(items + (position + removed) * size, (length - position - removed) * size)
  ffi.fill(items + position * size, (length - position) * size) -- Unused room must be zeros.
  ffi.copy(items + position * size, tail, #tail)
  cast(Length, address(reference))[0] = length - removed + content.count
  native.clock[1] = native.clock[1] + 1
end

local function splice(sequence, index, removed, values, count)
  local reference = reference_of[sequence]
  if reference.items then
    native.fail("this list was overwritten or removed, and can only be read, or assigned to another")
  end
  local type, content = reference[7], encode_items(reference[7].element, values, count)
  references.require_writable(reference)
  local position, world = position_of(reference, index, 1), references.world_of(reference)
  if type.length or removed < 0 or position + removed > length_of(reference) then
    native.fail(type.length and "an array keeps its length" or ("there are not %d items to remove"):format(removed))
  end
  local is_at_end = position + removed == length_of(reference)
  places.remove(reference, index, removed)
  if type.capacity then
    splice_vector(reference, position, removed, content)
  elseif world then
    references.splice(world, address(reference), position, removed, content)
  else
    references.require_no_items({ content })
  end
  if not is_at_end then
    places.shift(reference, index + removed, count - removed)
  end
end

---@class retick.Sequence
local methods = {}

function methods:insert(index, value)
  splice(self, index, 0, { value }, 1)
end

function methods:append(value)
  splice(self, #self + 1, 0, { value }, 1)
end

--- Returns the item, which is by default the last.
function methods:remove(index)
  local item = self[index or #self]
  splice(self, index or #self, 1, {}, 0)
  return item
end

--- New items are defaults.
function methods:resize(length)
  local kept = math.min(length, #self)
  splice(self, kept + 1, #self - kept, {}, length - kept)
end

local function next_item(sequence, index)
  local reference = reference_of[sequence]
  if index + 1 < reference[7].first + length_of(reference) then
    return index + 1, sequence[index + 1]
  end
end

local function iterate(sequence)
  return next_item, sequence, reference_of[sequence][7].first - 1
end

ffi.metatype(Sequence, {
  __index = function(sequence, key)
    if type(key) == "string" then
      return methods[key] or native.fail("a sequence has no " .. key)
    end
    local reference = reference_of[sequence]
    local position, element = position_of(reference, key, 0), reference[7].element
    if reference.items then
      return reference.items[position + 1]
    end
    local item = (element.metatable or not element.is_scalar) and places.hold(item_at(reference, key))
    return (element.read(item_address(reference, position, false), item, 0))
  end,
  __newindex = function(sequence, index, value)
    local reference = reference_of[sequence]
    if reference.items or (index == length_of(reference) + 1 and not reference[7].length) then
      return sequence:append(value)
    end
    position_of(reference, index, 0)
    references.assign(item_at(reference, index), 0, reference[7].element, value, reference, index)
  end,
  __len = function(sequence)
    return length_of(reference_of[sequence])
  end,
  __eq = function(a, b)
    if not (ffi.istype(Sequence, a) and ffi.istype(Sequence, b) and #a == #b) then
      return false
    end
    for index, item in ipairs(a) do
      if item ~= b[index] then
        return false
      end
    end
    return true
  end,
  __ipairs = iterate,
  __pairs = iterate,
  __tostring = function(sequence)
    local parts = {}
    for _, item in ipairs(sequence) do
      parts[#parts + 1] = tostring(item)
    end
    return "{" .. table.concat(parts, ", ") .. "}"
  end,
})

local function describe(type)
  function type.view(reference)
    local sequence = Sequence()
    reference_of[sequence] = reference
    return sequence
  end
  function type.read(_, owner, offset)
    return type.view(references.part(type, owner, offset))
  end
  return types.describe(type)
end

--- Its indices begin at 0.
---@param element retick.Type
---@param length integer
function public.array(element, length)
  local type = {
    signature = ("array<%s,%d>"):format(types.check(element).signature, length),
    size = element.size * length,
    alignment = element.alignment,
    element = element,
    first = 0,
    length = length,
    items_offset = 0,
  }
  for i = 0, element.lists and length - 1 or -1 do
    types.add_lists(type, element, i * element.size)
  end
  function type.write(at, values, lists)
    local items = items_of(values)
    require_room(#items, length)
    for i, item in ipairs(items) do
      element.write(at + (i - 1) * element.size, item, lists)
    end
  end
  return describe(type)
end

--- A length, and then room for the items.
local function inline_layout(element, capacity)
  local alignment = math.max(element.alignment, 4)
  return alignment, math.ceil((alignment + element.size * capacity) / alignment) * alignment
end

--- Up to `capacity` items, which lie in the value itself. Its indices begin at 1.
---@param element retick.Type
---@param capacity integer
function public.vector(element, capacity)
  local alignment, size = inline_layout(types.check(element), capacity)
  return describe({
    signature = ("vector<%s,%d>"):format(element.signature, capacity),
    size = size,
    alignment = alignment,
    element = element,
    first = 1,
    capacity = capacity,
    items_offset = alignment,
    write = function(at, values)
      local items = items_of(values)
      require_room(#items, capacity)
      local content = encode_items(element, items, #items)
      ffi.fill(at, size)
      cast(Length, at)[0] = #items
      ffi.copy(at + alignment, content.memory, #items * element.size)
    end,
  })
end

--- Any number of items, in a component or a singleton. Its indices begin at 1.
---@param element retick.Type
function public.list(element)
  return describe({
    signature = ("list<%s>"):format(types.check(element).signature),
    size = ffi.sizeof("retick_list"),
    alignment = ffi.alignof("retick_list"),
    element = element,
    first = 1,
    lists = { [0] = element },
    write = function(at, values, lists)
      local items = items_of(values)
      if #items > 0 then
        local content = encode_items(element, items, #items)
        content.offset = at - lists.base
        lists[#lists + 1] = content
      end
    end,
  })
end

--- A string of up to `capacity` bytes.
---@param capacity integer
function public.string(capacity)
  local alignment, size = inline_layout(types.public.u8, capacity)
  return types.describe({
    signature = ("string<%d>"):format(capacity),
    size = size,
    alignment = alignment,
    is_scalar = true,
    is_copied = true,
    read = function(at)
      return ffi.string(at + alignment, cast(Length, at)[0])
    end,
    write = function(at, text)
      if type(text) ~= "string" or #text > capacity then
        native.fail(("%s is not a string of up to %d bytes"):format(tostring(text), capacity))
      end
      ffi.fill(at, size)
      cast(Length, at)[0] = #text
      ffi.copy(at + alignment, text, #text)
    end,
  })
end

return { public = public }

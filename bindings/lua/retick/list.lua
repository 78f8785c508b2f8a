-- A list in a world, with indices from 1. It lasts as long as the value that holds the list.
local ffi = require("ffi")
local native = require("retick.native")
local C, check = native.C, native.check

local get_const_elements = native.getter("const void*")

---@class retick.List
local List = {}
List.__index = List

---@return integer
function List:size()
  return self.header.size
end

---@param index integer
function List:get(index)
  assert(index >= 1 and index <= self.header.size, "this index is outside the list")
  local elements = get_const_elements(C.retick_list_read, self.world.handle, self.header, self.element.handle)
  return ffi.cast(self.element.const_pointer, elements)[index - 1]
end

--- Puts `value`, if there is one, in the place of `removed` elements.
function List:splice(index, removed, value)
  local values = value ~= nil and self.element:box(value) or nil
  check(
    C.retick_list_splice(
      self.world.writable,
      self.header,
      self.element.handle,
      index - 1,
      removed,
      values,
      value ~= nil and 1 or 0
    )
  )
end

--- An element that is a struct, to change it in place.
function List:edit(index)
  local out = ffi.new("void*[1]")
  check(C.retick_list_edit(self.world.writable, self.header, self.element.handle, index - 1, 1, out))
  return ffi.cast(self.element.pointer, out[0])
end

function List:set(index, value)
  local box = self.element:box(value)
  ffi.copy(self:edit(index), box, self.element.size)
end

function List:insert(index, value)
  self:splice(index, 0, value)
end

function List:append(value)
  self:splice(self.header.size + 1, 0, value)
end

function List:remove(index)
  self:splice(index, 1)
end

--- New elements are zeros.
function List:resize(length)
  local kept = math.min(length, self.header.size)
  check(
    C.retick_list_splice(
      self.world.writable,
      self.header,
      self.element.handle,
      kept,
      self.header.size - kept,
      nil,
      length - kept
    )
  )
end

return function(world, list)
  return setmetatable({ world = world, header = ffi.cast("retick_list*", list.header), element = list.element }, List)
end

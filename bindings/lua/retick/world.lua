-- Worlds, with their entities and components.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local places = require(here .. "places")
local references = require(here .. "references")
local types = require(here .. "types")
local C, check, peek, clock = native.C, native.check, native.peek, native.clock
local argument, entity_at, check_type = types.entity_argument, types.entity_at, types.check

local get_u64, get_tick = native.getter("uint64_t"), native.getter("int64_t")
local found_entity, found_count = ffi.new("retick_entity[1]"), ffi.new("uint32_t[1]")
local found_value = ffi.new("void*[1]")
local found_constant = ffi.cast("const void**", found_value)

local only_read = "this was only read, so it cannot be changed. Use edit, or a filter that writes it, or copy it"
local not_writable = "this world may only be read"

---@class retick.World
local World, new_world = native.class("world")

--- One that the library lends. It keeps its owner alive.
local function lent(handle, owner, is_writable)
  return setmetatable({ handle = handle, owner = owner, is_writable = is_writable }, World)
end

local function owned(make, ...)
  collectgarbage("step", 1024) -- The collector cannot see the memory of those that were dropped.
  local world = new_world(make, ...)
  world.is_writable = true
  return world
end

local function writable(world)
  if getmetatable(world) ~= World then
    native.fail(tostring(world) .. " is not a world. Call a method with a colon, as in world:create()")
  end
  local handle = native.handle(world, "the world")
  return world.is_writable and handle or native.fail(not_writable)
end

--- The fields are those of retick_world_options, with lists for `components`, `singletons` and `filters`.
---@return retick.World
local function world(options)
  local given, arrays = native.options("retick_world_options", options, "components singletons filters"), {}
  for name, ctype in pairs({ component = "retick_type", singleton = "retick_type", filter = "retick_filter" }) do
    arrays[name], given[name .. "_count"] = native.handles(ctype, (options or {})[name .. "s"], "a " .. name)
    given[name .. "s"] = arrays[name]
  end
  local made = owned(C.retick_world_new, given)
  return arrays and made -- which keeps those alive until here
end

--- With an entity, it copies that with its lists and its subtree. Otherwise it copies the world.
function World:clone(...)
  if select("#", ...) == 0 then
    return owned(C.retick_world_clone, self.handle)
  end
  check(C.retick_clone(writable(self), argument(...), found_entity))
  return entity_at(found_entity)
end

function World:assign(source)
  check(C.retick_world_assign(writable(self), native.handle(source, "the source")))
end

---@return integer
function World:tick()
  return tonumber(get_tick(C.retick_world_tick, self.handle))
end

function World:set_tick(tick)
  check(C.retick_world_set_tick(writable(self), tick))
end

--- The members of a filter, or with none all entities.
---@return integer
function World:count(...)
  local filter = select("#", ...) > 0 and native.handle(..., "the filter") or nil
  peek(C.retick_world_count(self.handle, filter, found_count))
  return found_count[0]
end

function World:create()
  check(C.retick_create(writable(self), found_entity))
  return entity_at(found_entity)
end

function World:destroy(entity)
  check(C.retick_destroy(writable(self), argument(entity)))
end

--- With no type, whether the entity is alive.
---@return boolean
function World:has(entity, ...)
  return peek(C.retick_has(self.handle, argument(entity), select("#", ...) > 0 and check_type(...).handle or nil))
end

--- Nil if the entity lacks it.
local function find(self, entity, type, is_edited)
  local status = is_edited and C.retick_edit(writable(self), argument(entity), type.handle, found_value)
    or C.retick_read(self.handle, argument(entity), type.handle, found_constant)
  return peek(status) and found_value[0] or nil
end

--- A loop gives the entity as its index, and its generation in a further slot.
local function locate_component(reference)
  local self, entity, type = reference[5], reference[6], reference[7]
  if rawget(reference, 9) then
    entity = types.entity_at(ffi.new("retick_entity", entity, reference[9]))
  end
  return find(self, entity, type, not reference[3]) or native.fail(("%s no longer has a %s"):format(entity, type))
end

local function locate_singleton(reference)
  local self, type = reference[5], reference[7]
  peek(
    reference[3] and C.retick_read_singleton(self.handle, type.handle, found_constant)
      or C.retick_edit_singleton(writable(self), type.handle, found_value)
  )
  return found_value[0]
end

local function refusal(self)
  return self.is_writable and only_read or not_writable
end

--- What is read is a copy, unless it has an array, a vector, a list or a generator.
local function as_read(reference)
  local type = reference[7]
  if not type.is_copied then
    return places.hold_component(setmetatable(reference, type.metatable))
  end
  local copy = type:copy(references.address(reference))
  copy[3] = reference[3]
  return copy
end

--- Adds or overwrites. The value is a table of fields, or one of this type, whose lists are copied. A tag needs none.
function World:set(entity, type, value)
  local memory, lists = references.encode(check_type(type), value)
  if not type.is_copied and self.is_writable and self:has(entity, type) then
    if getmetatable(value) == type.metatable and references.address(value) == find(self, entity, type, false) then
      return -- It is that component itself.
    end
    places.overwrite_component(self, entity, type)
  end
  check(C.retick_set(writable(self), argument(entity), type.handle, memory, type.size))
  if lists then
    references.fill_lists(self, ffi.cast("uint8_t*", find(self, entity, type, true)), lists)
  end
end

---@return boolean had_it
function World:remove(entity, type)
  return check(C.retick_remove(writable(self), argument(entity), check_type(type).handle))
end

--- Nil if the entity lacks it.
function World:read(entity, type)
  local at = find(self, entity, check_type(type), false)
  return at and as_read({ at, clock[1], refusal(self), locate_component, self, entity, type, 0 })
end

function World:edit(entity, type)
  local at = find(self, entity, check_type(type), true)
  return at and setmetatable({ at, clock[1], false, locate_component, self, entity, type, 0 }, type.metatable)
end

local function singleton(self, type, why_not)
  local reference = { false, -1, why_not, locate_singleton, self, false, check_type(type), 0 }
  references.address(reference)
  return reference
end

function World:read_singleton(type)
  return as_read(singleton(self, type, refusal(self)))
end

function World:edit_singleton(type)
  return setmetatable(singleton(self, type, false), type.metatable)
end

--- A list of this world, such as `runner.finds`, which is the same as that field.
function World.list(_, list)
  return list
end

--- With no parent it becomes a root.
function World:set_parent(child, parent)
  check(C.retick_set_parent(writable(self), argument(child), argument(parent or types.public.Entity())))
end

for number, relation in pairs(native.names.relation) do
  World[relation] = function(self, entity)
    return peek(C.retick_relative(self.handle, argument(entity), number, found_entity)) and entity_at(found_entity)
      or nil
  end
end

function World:destroy_subtree(root)
  check(C.retick_destroy_subtree(writable(self), argument(root)))
end

function World:assign_stable_id(entity, key)
  return get_u64(C.retick_assign_stable_id, writable(self), argument(entity), native.key(key))
end

function World:find_entity(id)
  return peek(C.retick_find_entity(self.handle, id, found_entity)) and entity_at(found_entity) or nil
end

return {
  World = World,
  lent = lent,
  owned = owned,
  writable = writable,
  refusal = refusal,
  locate_component = locate_component,
  public = { world = world },
}

-- Worlds and their loops. A world that may only be read has no `writable`, so the library refuses each change.
local ffi = require("ffi")
local native = require("retick.native")
local C, check, getter = native.C, native.check, native.getter

local get_entity, get_count, get_u64 = getter("retick_entity"), getter("uint32_t"), getter("uint64_t")
local get_tick, get_run = getter("int64_t"), getter("const retick_run*")
local get_value, get_const_value = getter("void*"), getter("const void*")
local Entity = ffi.typeof("retick_entity")

---@class retick.World
local World, new_world = native.class("world")
World.list = require("retick.list")

local function owned(world)
  world.writable = world.handle
  return world
end

local free = World.close
function World:close()
  free(self)
  self.writable = nil
end

local function writable(world)
  return world.writable or error("this world may only be read, or is gone", 3)
end

local function entity_from(...)
  local entity = get_entity(...)
  return entity and Entity(entity)
end

--- The fields are those of retick_world_options, with lists for `components`, `singletons` and `filters`.
---@return retick.World
local function world(options)
  local given =
    native.fill(ffi.new("retick_world_options"), options, { components = true, singletons = true, filters = true })
  local arrays = {}
  for name, ctype in pairs({ component = "retick_type", singleton = "retick_type", filter = "retick_filter" }) do
    arrays[name], given[name .. "_count"] = native.handles("const " .. ctype .. "*", options[name .. "s"])
    given[name .. "s"] = arrays[name]
  end
  return owned(new_world(C.retick_world_new, given))
end

function World:clone()
  return owned(new_world(C.retick_world_clone, self.handle))
end

function World:assign(source)
  check(C.retick_world_assign(writable(self), source.handle))
end

---@return integer
function World:tick()
  return tonumber(get_tick(C.retick_world_tick, self.handle))
end

function World:set_tick(tick)
  check(C.retick_world_set_tick(writable(self), tick))
end

--- The members of a filter, or with none all entities.
function World:count(filter)
  return get_count(C.retick_world_count, self.handle, filter and filter.handle)
end

function World:create()
  return entity_from(C.retick_create, writable(self))
end

function World:destroy(entity)
  check(C.retick_destroy(writable(self), entity))
end

--- With no type, whether the entity is alive.
function World:has(entity, type)
  return check(C.retick_has(self.handle, entity, type and type.handle))
end

--- Adds or overwrites. The value is a table of fields, or one that the type has made. A tag needs none.
function World:set(entity, type, value)
  check(C.retick_set(writable(self), entity, type:argument(value)))
end

function World:remove(entity, type)
  return check(C.retick_remove(writable(self), entity, type.handle))
end

--- Nil if the entity lacks it.
function World:read(entity, type)
  local value = get_const_value(C.retick_read, self.handle, entity, type.handle)
  return value and ffi.cast(type.const_pointer, value)[0]
end

function World:edit(entity, type)
  local value = get_value(C.retick_edit, writable(self), entity, type.handle)
  return value and ffi.cast(type.pointer, value)[0]
end

function World:read_singleton(type)
  return ffi.cast(type.const_pointer, get_const_value(C.retick_read_singleton, self.handle, type.handle))[0]
end

function World:edit_singleton(type)
  return ffi.cast(type.pointer, get_value(C.retick_edit_singleton, writable(self), type.handle))[0]
end

--- With no parent it becomes a root.
function World:set_parent(child, parent)
  check(C.retick_set_parent(writable(self), child, parent or Entity()))
end

for _, relation in ipairs({ "parent", "first_child", "next_sibling" }) do
  local number = C["RETICK_" .. relation:upper()]
  World[relation] = function(self, entity)
    return entity_from(C.retick_relative, self.handle, entity, number)
  end
end

function World:destroy_subtree(root)
  check(C.retick_destroy_subtree(writable(self), root))
end

function World:assign_stable_id(entity, key)
  return get_u64(C.retick_assign_stable_id, writable(self), entity, native.key(key))
end

function World:find_entity(id)
  return entity_from(C.retick_find_entity, self.handle, id)
end

---@class retick.Run
---@field count integer
---@field offsets integer[] from 0 to count - 1
local Run = {}
Run.__index = Run

--- Nil if it has left the filter since the run began.
function Run:entity(offset)
  return entity_from(C.retick_loop_entity, self.loop, offset)
end

local function visit_runs(loop, pointers, visit)
  local run, values = setmetatable({ loop = loop }, Run), {}
  local found = get_run(C.retick_loop_next, loop)
  while found do
    run.count, run.offsets = found.count, found.offsets
    for i, pointer in ipairs(pointers) do
      values[i] = ffi.cast(pointer, found.values[i - 1])
    end
    if visit(run, unpack(values)) then
      return
    end
    found = get_run(C.retick_loop_next, loop)
  end
end

--- Calls `visit(run, arrays...)` for each run, until it returns true.
function World:runs(filter, visit)
  local loop = get_u64(self.writable and C.retick_loop_begin or C.retick_loop_begin_reading, self.handle, filter.handle)
  local ok, problem = pcall(visit_runs, loop, self.writable and filter.pointers or filter.const_pointers, visit)
  C.retick_loop_end(loop)
  if not ok then
    error(problem, 0)
  end
end

local function values_at(offset, array, ...)
  if array then
    return array[offset], values_at(offset, ...)
  end
end

--- Calls `visit(entity, values...)` for each member, until it returns true.
function World:each(filter, visit)
  self:runs(filter, function(run, ...)
    for i = 0, run.count - 1 do
      local entity = run:entity(run.offsets[i])
      if entity and visit(entity, values_at(run.offsets[i], ...)) then
        return true
      end
    end
  end)
end

return { World = World, public = { world = world } }

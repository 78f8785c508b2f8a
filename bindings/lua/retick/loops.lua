-- Filters, and loops over them.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local callbacks = require(here .. "callbacks")
local native = require(here .. "native")
local references = require(here .. "references")
local template = require(here .. "template")
local types = require(here .. "types")
local worlds = require(here .. "world")
local C, peek, clock, World = native.C, native.peek, native.clock, worlds.World

local funcinfo = require("jit.util").funcinfo
local Bytes = ffi.typeof("uint8_t*")
local get_filter = native.getter("const retick_filter*")
local found_loop, found_run = ffi.new("retick_loop[1]"), ffi.new("const retick_run*[1]")
local found_entity = ffi.new("retick_entity[1]")

local function next_run(loop)
  return peek(C.retick_loop_next(loop, found_run)) and found_run[0] or nil
end

local function entity_in(loop, offset)
  return peek(C.retick_loop_entity(loop, offset, found_entity)) and types.entity_at(found_entity) or nil
end

local each_source = [[
local next_run, entity_in, locate, cast, Bytes, clock, values, found = ...
local mark = setmetatable
local type@, metatable@, size@ = values[@], values[@].metatable, values[@].size
return function(world, loop, visit, refusals)
  local refusal@ = refusals[@]
  local run = next_run(loop)
  while run do
    local offsets = run.offsets
    local array@ = cast(Bytes, run.values[@ - 1])
    for i = 0, run.count - 1 do
      local offset = offsets[i]
      local entity = entity_in(loop, offset)
      local index, generation = found[0].index, found[0].generation
      if entity and visit(entity
        , mark({ array@, clock[1], refusal@, locate, world, index, type@, offset * size@, generation }, metatable@)
      ) then
        return
      end
    end
    run = next_run(loop)
  end
end
]]

--- The loop for one place in the game's code. LuaJIT takes a function's first closures for its only ones, so the
--- loop that has met those is dropped.
local function loop_for(filter, visit)
  local body = funcinfo(visit).loc or visit
  local known = filter.loops[body] or { calls = 0 }
  filter.loops[body], known.calls = known, known.calls + 1
  if known.calls == 1 or known.calls == 4 then
    local values, locate = filter.values, worlds.locate_component
    known.loop =
      template(each_source, #values, next_run, entity_in, locate, ffi.cast, Bytes, clock, values, found_entity)
  end
  return known.loop
end

--- A loop is handed the types in `write` and then those in `read`.
---@param terms table<"write"|"read"|"with"|"without"|"group", retick.Type[]|boolean>
local function new_filter(terms)
  native.only(terms, "write read with without group")
  local filter, all = { values = {}, writes = table.maxn(terms.write or {}), terms = {}, loops = {} }, {}
  for _, use in ipairs({ "write", "read", "with", "without" }) do
    -- A list that is given has at least one, so that `{ Misspelt }` is refused.
    for i = 1, terms[use] and math.max(table.maxn(terms[use]), 1) or 0 do
      local type = types.check(rawget(terms[use], i))
      all[#all + 1], filter.terms[type] = { type.handle, native.number("use", use) }, use ~= "without"
      filter.values[#all] = (use == "write" or use == "read") and type or nil
    end
  end
  filter.handle = get_filter(C.retick_filter_describe, ffi.new("retick_term[?]", #all, all), #all, terms.group or false)
  return filter
end

--- For each value, why it may not be written, or false.
local function refusals_of(world, filter)
  local refusals = {}
  for i = 1, #filter.values do
    refusals[i] = (i > filter.writes or not world.is_writable) and worlds.refusal(world)
  end
  return refusals
end

--- Calls `body(world, loop, ...)`, and ends the loop however that returns.
local function in_loop(world, filter, body, ...)
  local begin = world.is_writable and C.retick_loop_begin or C.retick_loop_begin_reading
  peek(begin(world.handle, filter.handle, found_loop))
  local loop = found_loop[0]
  local ok, problem = xpcall(body, callbacks.with_traceback, world, loop, ...)
  native.check(C.retick_loop_end(loop))
  if not ok then
    error(problem, 0)
  end
end

local function is_member(world, filter, entity)
  for type, is_wanted in pairs(filter.terms) do
    if world:has(entity, type) ~= is_wanted then
      return false
    end
  end
  return world:has(entity)
end

--- A coroutine may yield and never go on, so it must keep no loop of the library open. It lists the members first.
local function each_in_coroutine(world, filter, visit)
  local entities, refusals = {}, refusals_of(world, filter)
  local function add(entity)
    entities[#entities + 1] = entity
  end
  in_loop(world, filter, loop_for(filter, add), add, refusals)
  for _, entity in ipairs(entities) do
    local values = {}
    for i, type in ipairs(filter.values) do
      values[i] =
        setmetatable({ false, -1, refusals[i], worlds.locate_component, world, entity, type, 0 }, type.metatable)
    end
    if is_member(world, filter, entity) and visit(entity, unpack(values)) then
      return
    end
  end
end

local function may_yield(filter, visit)
  if type(visit) ~= "function" then
    native.fail("a loop takes a function, as in world:each(filter, function(entity, ...) end)")
  end
  native.handle(filter, "the filter")
  return coroutine.running() ~= callbacks.caller
end

--- Calls `visit(entity, values...)` for each member, until it returns true.
function World:each(filter, visit)
  if may_yield(filter, visit) then
    return each_in_coroutine(self, filter, visit)
  end
  in_loop(self, filter, loop_for(filter, visit), visit, refusals_of(self, filter))
end

---@class retick.Run
---@field count integer
---@field offsets integer[] from 0 to count - 1
local Run = {}
Run.__index = Run

--- Nil if it has left the filter since the run began.
function Run:entity(offset)
  return self.only or entity_in(self.loop, offset)
end

local function locate_in_run(reference)
  return reference[6].count > 0 and reference[1] + reference[8]
    or native.fail("a value from `runs` lasts only as long as its run")
end

local function value_in(array, offset)
  local run, type = array.run, array.type
  if not (offset >= 0 and offset < run.extent and offset % 1 == 0) then
    native.fail(("the offset %s is outside this run"):format(offset))
  end
  return setmetatable(
    { array.at, clock[1], array.refusal, locate_in_run, array.world, run, type, offset * type.size },
    type.metatable
  )
end

local Array = {
  __index = value_in,
  __newindex = function(array, offset, value)
    references.assign(value_in(array, offset), 0, array.type, value)
  end,
}

local function visit_runs(world, loop, filter, visit)
  local refusals, found = refusals_of(world, filter), next_run(loop)
  while found do
    local run, arrays =
      setmetatable({ loop = loop, count = found.count, extent = found.extent, offsets = found.offsets }, Run), {}
    for i, type in ipairs(filter.values) do
      local at = ffi.cast(Bytes, found.values[i - 1])
      arrays[i] = setmetatable({ at = at, type = type, refusal = refusals[i], world = world, run = run }, Array)
    end
    local ok, result = xpcall(visit, callbacks.with_traceback, run, unpack(arrays))
    run.count, run.extent, run.offsets, clock[1] = 0, 0, nil, clock[1] + 1
    if not ok then
      error(result, 0)
    end
    found = not result and next_run(loop)
  end
end

--- Calls `visit(run, arrays...)` for each run, until it returns true.
function World:runs(filter, visit)
  if not may_yield(filter, visit) then
    return in_loop(self, filter, visit_runs, filter, visit)
  end
  each_in_coroutine(self, filter, function(entity, ...)
    local arrays = { ... }
    for i, value in ipairs(arrays) do
      arrays[i] = setmetatable({}, {
        __index = { [0] = value },
        __newindex = function(_, _, new)
          references.assign(value, 0, value[7], new)
        end,
      })
    end
    return visit(setmetatable({ only = entity, count = 1, offsets = { [0] = 0 } }, Run), unpack(arrays))
  end)
end

return { public = { filter = new_filter } }

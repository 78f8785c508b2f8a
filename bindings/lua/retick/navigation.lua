-- Paths and agents, for a world whose options have `navigation`.
local here = (...):match("^.*[./]")
local assets = require(here .. "assets")
local native = require(here .. "native")
local u8 = require(here .. "types").public.u8
local vectors = require(here .. "vectors")
local writable = require(here .. "world").writable
local C, check, to_c, raw = native.C, native.check, vectors.to_c, assets.raw_or_zero

local get_points, get_cost = native.array_getter("retick_vec2"), native.getter("uint8_t")

---@class retick.Navigation
local Navigation, new_navigation = assets.class()
Navigation.draw = assets.draw

--- The fields are those of retick_navigation_options, with a list for `costs`.
---@return retick.Navigation
local function navigation(options)
  local given = native.options("retick_navigation_options", options, "level cell_size origin costs")
  local costs, count = assets.numbers(u8, options.costs)
  given.costs, given.cost_count = costs, count
  given.cell_size, given.origin = raw(options.cell_size), to_c(options.origin or {})
  given.level = (options.level or options.layer) and native.handle(options.level, "the level")
  local made = new_navigation(C.retick_navigation_new, given)
  return costs and made -- which keeps those alive until here
end

--- Once in each step, before that of physics.
function Navigation:step(world, step)
  check(C.retick_navigation_step(self.handle, writable(world), step.handle))
end

--- Its points. It ends at the nearest place that can be reached.
function Navigation:find_path(world, from, to, radius)
  return get_points(
    vectors.from_c,
    C.retick_navigation_find_path,
    self.handle,
    world.handle,
    to_c(from),
    to_c(to),
    raw(radius)
  )
end

---@return boolean
function Navigation:can_reach(world, from, to, radius)
  return native.peek(C.retick_navigation_can_reach(self.handle, world.handle, to_c(from), to_c(to), raw(radius)))
end

---@return integer
function Navigation:cost_at(world, point)
  return get_cost(C.retick_navigation_cost, self.handle, world.handle, to_c(point))
end

--- For doors and buildings: sets the cost of each cell that the shape overlaps.
function Navigation:set_cost(world, shape, cost)
  check(C.retick_navigation_set_cost(self.handle, writable(world), assets.shape(shape), u8.to_c(cost)))
end

--- Gives those cells the costs that they have in the grid.
function Navigation:reset_cost(world, shape)
  check(C.retick_navigation_reset_cost(self.handle, writable(world), assets.shape(shape)))
end

return { public = { navigation = navigation } }

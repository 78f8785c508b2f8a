-- Physics, for a world whose options have `physics`. In the answer to a query, the terrain has no entity.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local assets = require(here .. "assets")
local library_types = require(here .. "library_types").public
local maths = require(here .. "maths")
local native = require(here .. "native")
local types = require(here .. "types")
local vectors = require(here .. "vectors")
local worlds = require(here .. "world")
local C, check, getter, array_getter = native.C, native.check, native.getter, native.array_getter
local argument, to_c, from_c, writable = types.entity_argument, vectors.to_c, vectors.from_c, worlds.writable

local get_hit, get_nearest, get_joint = getter("retick_hit"), getter("retick_nearest"), getter("retick_joint")
local get_fixed, get_cell, get_kind = getter("retick_fixed"), getter("retick_cell"), getter("uint16_t")
local get_began, get_ended = array_getter("retick_contact_began"), array_getter("retick_contact_ended")
local get_entities = array_getter("retick_entity")
local zero = vectors.public.vec2(0, 0)
local public = {}

---@class retick.Physics
local Physics, new_physics = assets.class()
Physics.draw = assets.draw

---@param list? { points: any[]?, closed: boolean?, options: table? }[]
---@param kept table gets what the result points to
local function outlines(list, kept)
  local array = ffi.new("retick_outline[?]", #(list or {}))
  for i, outline in ipairs(list or {}) do
    local given = native.only(outline, "points closed options").points or {}
    local points = ffi.new("retick_vec2[?]", #given)
    for j, point in ipairs(given) do
      points[j - 1] = to_c(point)
    end
    local options = assets.to_c("retick_collider_options", library_types.ColliderOptions, outline.options)
    array[i - 1], kept[points], kept[options] = { points, #given, options, outline.closed or false }, true, true
  end
  kept[array] = true
  return array, #(list or {})
end

--- The fields are those of retick_physics_options, with lists for `tiles`, `kinds` and `chains`.
---@return retick.Physics
function public.physics(options)
  options = options or {}
  local given, kept =
    native.options("retick_physics_options", options, "gravity origin cell_size level tiles kinds chains"), {}
  for _, name in ipairs({ "gravity", "origin", "cell_size" }) do
    given[name] = to_c(options[name] or zero)
  end
  kept.tiles, given.tile_count = assets.numbers(types.public.u16, options.tiles)
  given.tiles, given.level = kept.tiles, options.layer and native.handle(options.level, "the level")
  given.kinds, given.kind_count = outlines(options.kinds, kept)
  given.chains, given.chain_count = outlines(options.chains, kept)
  assert(options.layer or not options.level, "a level needs the name of its layer")
  local physics = new_physics(C.retick_physics_new, given)
  return kept and physics
end

--- Once in each step.
function Physics:step(world, step)
  check(C.retick_physics_step(self.handle, writable(world), step.handle))
end

--- The contacts that began in the world's last step of physics, as values of retick.ContactBegan.
function Physics.began(_, world)
  return get_began(function(contact)
    return library_types.ContactBegan:copy(contact)
  end, C.retick_physics_began, world.handle)
end

function Physics.ended(_, world)
  return get_ended(function(contact)
    return library_types.ContactEnded:copy(contact)
  end, C.retick_physics_ended, world.handle)
end

---@param filter? { mask: integer?, ignore: any?, sensors: boolean?, no_terrain: boolean? }
local function query_filter(filter)
  filter = native.only(filter or {}, "mask ignore sensors no_terrain")
  local ignore = assets.to_c("retick_entity", types.public.Entity, filter.ignore)
  return ffi.new(
    "retick_query_filter",
    ignore,
    types.public.u32.to_c(filter.mask or 0),
    filter.sensors or false,
    filter.no_terrain or false
  )
end

---@return { entity: any?, point: any, normal: any, fraction: any }?
function Physics:shape_cast(world, shape, translation, filter)
  local hit = get_hit(
    C.retick_physics_cast,
    self.handle,
    world.handle,
    assets.shape(shape),
    to_c(translation),
    query_filter(filter)
  )
  return hit
    and {
      entity = types.entity_at(hit.entity),
      point = from_c(hit.point),
      normal = from_c(hit.normal),
      fraction = maths.Fixed(hit.fraction),
    }
end

function Physics:raycast(world, from, translation, filter)
  return self:shape_cast(world, { position = from }, translation, filter)
end

---@return any[] entities, boolean has_terrain
function Physics:overlap(world, shape, filter)
  local found = get_entities(function(entity)
    return types.entity_at(entity) or false
  end, C.retick_physics_overlap, self.handle, world.handle, assets.shape(shape), query_filter(filter))
  return found, found[1] == false and not table.remove(found, 1)
end

---@return { entity: any?, point: any, distance: any }?
function Physics:nearest(world, point, max_distance, filter)
  local near = get_nearest(
    C.retick_physics_nearest,
    self.handle,
    world.handle,
    to_c(point),
    maths.raw(max_distance),
    query_filter(filter)
  )
  return near
    and { entity = types.entity_at(near.entity), point = from_c(near.point), distance = maths.Fixed(near.distance) }
end

function Physics:mass_of(world, body)
  return maths.Fixed(get_fixed(C.retick_physics_mass, self.handle, world.handle, argument(body)))
end

--- At a point in the world, or by default at the centre of mass.
function Physics:apply_impulse(world, body, impulse, point)
  check(
    C.retick_physics_apply_impulse(self.handle, writable(world), argument(body), to_c(impulse), point and to_c(point))
  )
end

--- Moves an entity that has a Character by one tick, and returns the velocity that is left.
function Physics:move_and_slide(world, step, character, velocity)
  local left = to_c(velocity)
  check(C.retick_physics_move_and_slide(self.handle, writable(world), step.handle, argument(character), left))
  return from_c(left)
end

--- Sets an entity's Transform, and moves its subtree along.
function Physics.teleport(_, world, entity, to)
  check(
    C.retick_teleport(writable(world), argument(entity), assets.to_c("retick_transform", library_types.Transform, to))
  )
end

--- A retick.Joint that holds two bodies as they lie now. A body that is nil stands for the ground.
---@param kind "distance"|"revolute"|"prismatic"|"weld"|"wheel"
---@param second any? the anchor on `b` of a distance joint, or the axis of a prismatic or a wheel joint
function Physics.joint(_, world, kind, a, b, anchor, second)
  local ground = types.public.Entity()
  return library_types.Joint:copy(
    get_joint(
      C.retick_joint_between,
      world.handle,
      native.number("joint_kind", kind),
      argument(a or ground),
      argument(b or ground),
      to_c(anchor),
      to_c(second or zero)
    )
  )
end

--- A retick.Cell.
function Physics:cell_at(point)
  return library_types.Cell:copy(get_cell(C.retick_physics_cell_at, self.handle, to_c(point)))
end

---@return integer kind
function Physics:tile(world, cell)
  return get_kind(
    C.retick_physics_tile,
    self.handle,
    world.handle,
    assets.to_c("retick_cell", library_types.Cell, cell)
  )
end

--- False for a cell outside the grid.
function Physics:set_tile(world, cell, kind)
  return check(
    C.retick_physics_set_tile(
      self.handle,
      writable(world),
      assets.to_c("retick_cell", library_types.Cell, cell),
      types.public.u16.to_c(kind)
    )
  )
end

return { public = public }

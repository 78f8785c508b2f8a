-- A struct or a sequence that stays in its owner must behave as a nested table does: whoever holds it keeps the old one
-- when its field is assigned, and follows it when the items before it go. A place knows the references to one such
-- part. It lasts only as long as any of them, or of those to its own parts.
local here = (...):match("^.*[./]")
local clock = require(here .. "native").clock

local places = {}
local weak_keys, weak_values = { __mode = "k" }, { __mode = "v" }

local function new_place(parent)
  return { parent = parent, children = setmetatable({}, weak_values), holders = setmetatable({}, weak_keys) }
end

--- The place whose children are the values of a type in a world, by their entities.
local function pool_of(world, type)
  world.places = world.places or {}
  world.places[type] = world.places[type] or new_place()
  return world.places[type]
end

local function child_of(place, key)
  local child = place.children[key] or new_place(place)
  place.children[key] = child
  return child
end

local function key_of(index, generation)
  return index + generation % 2 ^ 28 * 2 ^ 24
end

--- A reference keeps its place in slot 10.
local function place_of(reference)
  if not rawget(reference, 10) then
    local world, entity, generation = reference[5], reference[6], rawget(reference, 9)
    local key = generation and key_of(entity, generation)
      or type(entity) == "cdata" and key_of(entity.index, entity.generation)
      or entity == false and 0
    rawset(reference, 10, world and key and child_of(pool_of(world, reference[7]), key) or new_place())
  end
  return reference[10]
end

--- For a new reference to the part of its owner that has the offset or the index in its slot 6.
function places.hold(part)
  part[10] = child_of(place_of(part[5]), part[6])
  part[10].holders[part] = true
  return part
end

--- For one to a whole component, which is to keep its value when that is overwritten.
function places.hold_component(reference)
  place_of(reference).holders[reference] = true
  return reference
end

local function keys_of(set)
  local keys = {}
  for key in pairs(set) do
    keys[#keys + 1] = key
  end
  return keys
end

--- Gives the holders of a place a value of their own, before the present one goes.
local function detach(place)
  local holders = keys_of(place.holders)
  -- A load or a rollback may have taken the value already. Its holders then go on raising that error.
  local has_value, make_own = pcall(holders[1] and holders[1][7].keep, holders[1])
  holders = has_value and holders or {}
  -- Parts follow their owner into its own memory, but not into a table. A component's place stays in the world.
  if not holders[1] or holders[1][7].lists or not place.parent.parent then
    for _, key in ipairs(keys_of(place.children)) do
      local child = place.children[key]
      place.children[key] = child and detach(child)
    end
  end
  for _, holder in ipairs(holders) do
    place.holders[holder] = nil
    make_own(holder)
  end
  clock[1] = clock[1] + 1
end

local function detach_child(place, key)
  local child = place and place.children[key]
  if child then
    detach(child)
    place.children[key] = nil
  end
end

--- Before the part at an offset or an index is assigned.
function places.overwrite(owner, key)
  detach_child(place_of(owner), key)
end

--- Before a whole component is. Its place stays, for what `edit` gave.
function places.overwrite_component(world, entity, type)
  local place = world.places and pool_of(world, type).children[key_of(entity.index, entity.generation)]
  if place then
    detach(place)
  end
end

--- Whether this reference is to the part at that offset or index.
function places.is_at(reference, owner, key)
  local place = rawget(reference, 10)
  return place ~= nil and place == place_of(owner).children[key]
end

--- Before `count` items go, from this index on.
function places.remove(sequence, index, count)
  for _, key in ipairs(count > 0 and keys_of(place_of(sequence).children) or {}) do
    if key >= index and key < index + count then
      places.overwrite(sequence, key)
    end
  end
end

--- After the items from this index on have moved.
function places.shift(sequence, index, distance)
  local place, moved = place_of(sequence), setmetatable({}, weak_values)
  for key, child in pairs(place.children) do
    moved[key >= index and key + distance or key] = child
    for holder in pairs(key >= index and child.holders or {}) do
      holder[6] = key + distance
    end
  end
  place.children = moved
end

return places

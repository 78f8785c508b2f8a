-- Prefabs and Tiled levels. `files` is a table from paths to contents, which takes the place of the disk.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local assets = require(here .. "assets")
local PrefabId = require(here .. "library_types").public.PrefabId
local maths = require(here .. "maths")
local native = require(here .. "native")
local references = require(here .. "references")
local types = require(here .. "types")
local vectors = require(here .. "vectors")
local worlds = require(here .. "world")
local C = native.C

local get_id, get_entity = native.getter("retick_prefab_id"), native.getter("retick_entity")
local get_objects = native.array_getter("retick_level_object")
local public = {}

--- Also returns what the options point to, which must be kept alive.
local function content_options(files)
  local given, paths = native.options("retick_content_options"), {}
  for path in pairs(files or {}) do
    paths[#paths + 1] = path
  end
  local array = ffi.new("retick_file[?]", #paths)
  for i, path in ipairs(paths) do
    array[i - 1].path = path
    native.set_bytes(array[i - 1].bytes, files[path])
  end
  given.files, given.file_count = array, #paths
  return given, array
end

---@class retick.Prefabs
local Prefabs, new_prefabs = assets.class()

--- One file, or each .json and .jsonc file in a folder, for worlds with this one's components.
---@param files? table<string, string>
---@return retick.Prefabs
function public.prefabs(path, world, files)
  local given, kept = content_options(files)
  local prefabs = new_prefabs(C.retick_prefabs_load, path, native.handle(world, "the world"), given)
  return kept and prefabs
end

--- A retick.PrefabId, which can be kept in a component.
function Prefabs:id(name)
  return PrefabId({ value = get_id(C.retick_prefabs_find, self.handle, name).value })
end

--- Each override, such as `retick.Transform({ position = at })`, takes the place of a component of the root.
---@param prefab any its name, or its id
function Prefabs:spawn(world, prefab, ...)
  local id = assets.to_c("retick_prefab_id", PrefabId, type(prefab) == "string" and self:id(prefab) or prefab)
  local count, kept = select("#", ...), {}
  local overrides = ffi.new("retick_component[?]", count)
  for i = 1, count do
    local value = select(i, ...)
    local kind = type(value) == "table" and rawget(value, 7) or native.fail("an override is made by calling its type")
    kept[i] = kind(value)
    overrides[i - 1] = { kind.handle, references.address(kept[i]) }
  end
  local root = get_entity(C.retick_spawn, worlds.writable(world), self.handle, id, overrides, count)
  return kept and types.entity_at(root)
end

---@class retick.Level
local Level, new_level = assets.class()

--- A .tmx or a .tmj file.
---@param options? { prefabs: retick.Prefabs?, pixels_per_unit: any?, shape_classes: string[]?, files: table? }
---@return retick.Level
function public.level(path, options)
  options = native.only(options or {}, "prefabs pixels_per_unit shape_classes files")
  local given, kept = content_options(options.files)
  local names = options.shape_classes or {}
  local classes = ffi.new("const char*[?]", #names, names)
  given.prefabs, given.pixels_per_unit =
    options.prefabs and options.prefabs.handle, assets.raw_or_zero(options.pixels_per_unit)
  given.shape_classes, given.shape_class_count = classes, #names
  local level = new_level(C.retick_level_load, path, given)
  return kept and classes and level
end

--- Spawns each object that has a prefab, and moves one that has a Transform to its place.
---@return { entity: any, name: string, position: any, size: any, rotation: any }[]
function Level:spawn(world)
  return get_objects(function(object)
    return {
      entity = types.entity_at(object.entity),
      name = ffi.string(object.name),
      position = vectors.from_c(object.position),
      size = vectors.from_c(object.extent),
      rotation = maths.Fixed(object.rotation),
    }
  end, C.retick_level_spawn, worlds.writable(world), self.handle)
end

return { public = public }

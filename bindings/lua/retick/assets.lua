-- What prefabs, levels, physics and navigation share.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local library_types = require(here .. "library_types").public
local maths = require(here .. "maths")
local native = require(here .. "native")
local references = require(here .. "references")
local vectors = require(here .. "vectors")

local Asset, new_asset = native.class("asset")
local get_lines = native.array_getter("retick_debug_line")
local assets = {}

--- A kind of asset, and the function that makes one.
---@return table class, fun(make: function, ...): table new
function assets.class()
  local class = setmetatable({}, Asset)
  class.__index = class
  return class, function(...)
    return setmetatable(new_asset(...), class)
  end
end

--- A value of one of the library's types, as its struct in C.
---@param ctype string
function assets.to_c(ctype, type, value)
  local struct = ffi.new(ctype)
  ffi.copy(struct, (references.encode(type, value)), type.size)
  return struct
end

--- A circle has a radius, a box a size, and a polygon corners.
---@param shape { position: any, angle: any?, size: any?, radius: any?, corners: any[]? }
function assets.shape(shape)
  native.only(shape, "position angle size radius corners")
  local struct = ffi.new("retick_shape")
  struct.at =
    assets.to_c("retick_transform", library_types.Transform, { position = shape.position, angle = shape.angle })
  struct.box = assets.to_c("retick_box", library_types.Box, { size = shape.size, radius = shape.radius })
  struct.hull = assets.to_c("retick_hull", library_types.Hull, { corners = shape.corners })
  return struct
end

--- An array of whole numbers of one type, from a sequence.
---@param type retick.Type
function assets.numbers(type, values)
  local array = ffi.new(type.ctype .. "[?]", #(values or {}))
  for i, value in ipairs(values or {}) do
    array[i - 1] = type.to_c(value)
  end
  return array, #(values or {})
end

function assets.raw_or_zero(number)
  return maths.raw(number or 0)
end

--- What physics or navigation sees in a world, for a programmer to look at.
---@return { from: any, to: any, colour: integer }[]
function assets.draw(asset, world)
  return get_lines(function(line)
    return { from = vectors.from_c(line.from), to = vectors.from_c(line.to), colour = line.colour }
  end, native.C.retick_asset_draw, asset.handle, world.handle)
end

return assets

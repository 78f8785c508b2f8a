-- Vectors of fixed-point numbers. Reading a coordinate copies it, since LuaJIT would otherwise give a reference that
-- does not keep its vector alive.
local ffi = require("ffi")
local maths = require("retick.maths")
local C, Fixed, raw = require("retick.native").C, maths.Fixed, maths.raw
local add, subtract = maths.add, maths.subtract

---@param size 2|3
---@param methods table<string, function> those that the other size lacks, or has in another form
local function vector_type(size, methods)
  local prefix = "retick_vec" .. size
  local Vector, Plain = ffi.typeof("struct { int64_t raw[$]; }", size), ffi.typeof(prefix)
  local axes = { x = 0, y = 1, z = size == 3 and 2 or nil }
  local dot, length, normalise = C[prefix .. "_dot"], C[prefix .. "_length"], C[prefix .. "_normalise"]

  local function to_c(v)
    if not ffi.istype(Vector, v) then
      error(("this is not a vec%d"):format(size), 3)
    end
    return size == 2 and Plain(v.raw[0], v.raw[1]) or Plain(v.raw[0], v.raw[1], v.raw[2])
  end

  local function from_raw(x, y, z)
    local v = Vector()
    v.raw[0], v.raw[1] = x, y
    if size == 3 then
      v.raw[2] = z
    end
    return v
  end

  local function from_c(v)
    return from_raw(v.x, v.y, size == 3 and v.z)
  end

  local function scaled(call, v, scale)
    local by = raw(scale)
    return from_raw(call(v.raw[0], by), call(v.raw[1], by), size == 3 and call(v.raw[2], by))
  end

  function methods.dot(a, b)
    return Fixed(dot(to_c(a), to_c(b)))
  end
  function methods.length(v)
    return Fixed(length(to_c(v)))
  end
  function methods.normalise(v)
    return from_c(normalise(to_c(v)))
  end

  ffi.metatype(Vector, {
    __index = function(v, key)
      return axes[key] and Fixed(v.raw[axes[key]]) or methods[key] or error("a vector has no " .. tostring(key), 2)
    end,
    __newindex = function(v, key, value)
      v.raw[axes[key] or error("a vector has no " .. tostring(key), 2)] = raw(value)
    end,
    __add = function(left, right)
      local a, b = to_c(left), to_c(right)
      return from_raw(add(a.x, b.x), add(a.y, b.y), size == 3 and add(a.z, b.z))
    end,
    __sub = function(left, right)
      local a, b = to_c(left), to_c(right)
      return from_raw(subtract(a.x, b.x), subtract(a.y, b.y), size == 3 and subtract(a.z, b.z))
    end,
    __unm = function(v)
      return Vector() - v
    end,
    __mul = function(a, b)
      return ffi.istype(Vector, a) and scaled(C.retick_mul, a, b) or scaled(C.retick_mul, b, a)
    end,
    __div = function(v, scale)
      return scaled(C.retick_div, v, scale)
    end,
    __eq = function(a, b)
      return ffi.istype(Vector, a) and ffi.istype(Vector, b) and a.x == b.x and a.y == b.y and (size == 2 or a.z == b.z)
    end,
    __tostring = function(v)
      return size == 2 and ("(%s, %s)"):format(v.x, v.y) or ("(%s, %s, %s)"):format(v.x, v.y, v.z)
    end,
  })

  local function make(x, y, z)
    return from_raw(raw(x), raw(y), size == 3 and raw(z))
  end
  return { ctype = Vector, make = make, to_c = to_c, from_c = from_c }
end

local plane, space

plane = vector_type(2, {
  cross = function(a, b)
    return Fixed(C.retick_vec2_cross(plane.to_c(a), plane.to_c(b)))
  end,
  rotate = function(v, angle)
    return plane.from_c(C.retick_vec2_rotate(plane.to_c(v), raw(angle)))
  end,
})

space = vector_type(3, {
  cross = function(a, b)
    return space.from_c(C.retick_vec3_cross(space.to_c(a), space.to_c(b)))
  end,
})

return { Vec2 = plane.ctype, Vec3 = space.ctype, public = { vec2 = plane.make, vec3 = space.make } }

-- The library's structs that have methods: vectors of fixed-point numbers, and the generator.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local maths = require(here .. "maths")
local native = require(here .. "native")
local references = require(here .. "references")
local types = require(here .. "types")
local C, Fixed, raw, add, subtract = native.C, maths.Fixed, maths.raw, maths.add, maths.subtract

local Numbers = ffi.typeof("int64_t*")

---@param size 2|3
---@param methods table<string, function> those that the other size lacks, or has in another form
local function vector_type(size, methods)
  local prefix, Vector = "retick_vec" .. size, nil
  local Plain, Memory = ffi.typeof(prefix), ffi.typeof("int64_t[$]", size)
  local dot, length, normalise = C[prefix .. "_dot"], C[prefix .. "_length"], C[prefix .. "_normalise"]

  --- Of a vector, or of a table such as `{ x = 1, y = 2 }`.
  local function coordinates(v)
    if getmetatable(v) ~= Vector.metatable then
      v = Vector(v or native.fail("a vector is nil"))
    end
    local numbers = ffi.cast(Numbers, references.address(v))
    return numbers[0], numbers[1], size == 3 and numbers[2], v
  end

  local function to_c(v)
    local x, y, z = coordinates(v)
    return size == 2 and Plain(x, y) or Plain(x, y, z)
  end

  local function from_raw(x, y, z)
    local memory = Memory()
    memory[0], memory[1] = x, y
    if size == 3 then
      memory[2] = z
    end
    return setmetatable(references.own(Vector, memory), Vector.metatable)
  end

  local function from_c(v)
    return from_raw(v.x, v.y, size == 3 and v.z)
  end

  local function combined(call, a, b)
    local x, y, z = coordinates(a)
    local other_x, other_y, other_z = coordinates(b)
    return from_raw(call(x, other_x), call(y, other_y), size == 3 and call(z, other_z))
  end

  local function scaled(call, v, scale)
    local by, x, y, z = raw(scale), coordinates(v)
    return from_raw(call(x, by), call(y, by), size == 3 and call(z, by))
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

  local metamethods = {
    __add = function(a, b)
      return combined(add, a, b)
    end,
    __sub = function(a, b)
      return combined(subtract, a, b)
    end,
    __unm = function(v)
      return Vector() - v
    end,
    __mul = function(a, b)
      return type(a) == "table" and scaled(C.retick_mul, a, b) or scaled(C.retick_mul, b, a)
    end,
    __div = function(v, scale)
      return scaled(C.retick_div, v, scale)
    end,
    __eq = function(a, b)
      return a.x == b.x and a.y == b.y and (size == 2 or a.z == b.z)
    end,
    __tostring = function(v)
      return size == 2 and ("(%s, %s)"):format(v.x, v.y) or ("(%s, %s, %s)"):format(v.x, v.y, v.z)
    end,
  }
  local fields = {}
  for i = 1, size do
    fields[i] = { name = ("xyz"):sub(i, i), type = types.public.Fixed }
  end
  Vector = types.struct("retick::Vec" .. size, fields, { methods = methods, metamethods = metamethods })

  -- These copy by whole numbers, which lets LuaJIT keep a vector in registers.
  function Vector.read(at, owner, offset)
    local memory, numbers = Memory(), ffi.cast(Numbers, at)
    memory[0], memory[1] = numbers[0], numbers[1]
    if size == 3 then
      memory[2] = numbers[2]
    end
    return setmetatable({ memory, false, owner[3], false, owner, offset, Vector }, Vector.metatable)
  end
  Vector.is_scalar = true
  function Vector.update(at, v)
    local numbers, x, y, z = ffi.cast(Numbers, at), coordinates(v)
    numbers[0], numbers[1] = x, y
    if size == 3 then
      numbers[2] = z
    end
  end

  local function make(x, y, z)
    return from_raw(raw(x), raw(y), size == 3 and raw(z))
  end
  return { type = Vector, make = make, to_c = to_c, from_c = from_c }
end

local plane, space

plane = vector_type(2, {
  cross = function(a, b)
    return Fixed(C.retick_vec2_cross(plane.to_c(a), plane.to_c(b)))
  end,
  rotate = function(v, angle)
    return plane.from_c(C.retick_vec2_rotate(plane.to_c(v), raw(angle)))
  end,
  is_shorter = function(a, b)
    return C.retick_vec2_is_shorter(plane.to_c(a), plane.to_c(b))
  end,
})

space = vector_type(3, {
  cross = function(a, b)
    return space.from_c(C.retick_vec3_cross(space.to_c(a), space.to_c(b)))
  end,
})

local drawn = ffi.new("int64_t[1]")

--- Both bounds are included. Two whole numbers give one, and a Fixed among them gives a Fixed.
local function between(random, low, high)
  references.require_writable(random) -- or it would give the same number each time
  local state = ffi.cast("retick_random*", references.address(random))
  if type(low) == "number" and type(high) == "number" then
    assert(low % 1 == 0 and high % 1 == 0, "a bound has a fraction. Use retick.fixed for it")
    native.peek(C.retick_random_between(state, low, high, drawn))
    return tonumber(drawn[0])
  end
  native.peek(C.retick_random_between(state, raw(low), raw(high), drawn))
  return Fixed(drawn[0])
end

local u64 = types.public.u64
local Random = types.struct(
  "retick::Random",
  { { name = "seed", type = u64 }, { name = "stream", type = u64 }, { name = "draws", type = u64 } },
  { methods = { between = between }, stays_in_owner = true }
)

return {
  to_c = plane.to_c,
  from_c = plane.from_c,
  public = { Vec2 = plane.type, Vec3 = space.type, Random = Random, vec2 = plane.make, vec3 = space.make },
}

-- Fixed-point numbers and vectors, with the bits that they have in C++.
local ffi = require("ffi")
local native = require("retick.native")
local C = native.C

local one = ffi.new("int64_t", 2 ^ 32)
local Fixed = ffi.typeof("struct { int64_t raw; }")
local Vec2 = ffi.typeof("struct { $ x, y; }", Fixed)
local Random = ffi.typeof("retick_random")
local get_integer = native.getter("int64_t")

local function raw(value)
  if type(value) ~= "number" then
    return value.raw
  end
  return value % 1 == 0 and math.abs(value) < 2 ^ 31 and value * one or C.retick_fixed_from_double(value)
end

--- From a number, which is rounded, from another Fixed, or from text such as "0.1".
local function fixed(value)
  return Fixed(type(value) == "string" and get_integer(C.retick_parse_fixed, value) or raw(value))
end

local function vec2(x, y)
  local v = Vec2()
  v.x.raw, v.y.raw = raw(x), raw(y)
  return v
end

local function unary(call)
  return function(a)
    return Fixed(call(raw(a)))
  end
end

local function binary(call)
  return function(a, b)
    return Fixed(call(raw(a), raw(b)))
  end
end

local fixed_methods = { atan2 = binary(C.retick_atan2) }
for name in ("sqrt sin cos tan asin acos exp log"):gmatch("%S+") do
  fixed_methods[name] = unary(C["retick_" .. name])
end

--- For drawing, and never for the step.
---@return number
function fixed_methods:to_number()
  return tonumber(self.raw) / 2 ^ 32
end

---@return integer
function fixed_methods:floor()
  return tonumber(bit.arshift(self.raw, 32))
end

function fixed_methods:clamp(low, high)
  return fixed(self < low and low or self > high and high or self)
end

ffi.metatype(Fixed, {
  __index = fixed_methods,
  __add = function(a, b)
    return Fixed(raw(a) + raw(b))
  end,
  __sub = function(a, b)
    return Fixed(raw(a) - raw(b))
  end,
  __unm = function(a)
    return Fixed(-a.raw)
  end,
  __mul = binary(C.retick_mul),
  __div = binary(C.retick_div),
  __mod = binary(C.retick_mod),
  __pow = binary(C.retick_pow),
  __lt = function(a, b)
    return raw(a) < raw(b)
  end,
  __le = function(a, b)
    return raw(a) <= raw(b)
  end,
  __eq = function(a, b)
    if not ffi.istype(Fixed, a) then
      a, b = b, a
    end
    return (type(b) == "number" or ffi.istype(Fixed, b)) and raw(a) == raw(b)
  end,
  __tostring = function(a)
    return tostring(a:to_number())
  end,
})

local function to_c(v)
  return ffi.new("retick_vec2", v.x.raw, v.y.raw)
end

local function from_c(v)
  return vec2(Fixed(v.x), Fixed(v.y))
end

ffi.metatype(Vec2, {
  __index = {
    length = function(v)
      return Fixed(C.retick_length(to_c(v)))
    end,
    normalise = function(v)
      return from_c(C.retick_normalise(to_c(v)))
    end,
    rotate = function(v, angle)
      return from_c(C.retick_rotate(to_c(v), raw(angle)))
    end,
  },
  __add = function(a, b)
    return vec2(a.x + b.x, a.y + b.y)
  end,
  __sub = function(a, b)
    return vec2(a.x - b.x, a.y - b.y)
  end,
  __unm = function(v)
    return vec2(-v.x, -v.y)
  end,
  __mul = function(v, scale)
    if not ffi.istype(Vec2, v) then
      v, scale = scale, v
    end
    return vec2(v.x * scale, v.y * scale)
  end,
  __div = function(v, scale)
    return vec2(v.x / scale, v.y / scale)
  end,
  __eq = function(a, b)
    return ffi.istype(Vec2, a) and ffi.istype(Vec2, b) and a.x == b.x and a.y == b.y
  end,
  __tostring = function(v)
    return ("(%s, %s)"):format(v.x, v.y)
  end,
})

ffi.metatype(Random, {
  __index = {
    --- Both bounds are included. Two whole numbers give one, and a Fixed among them gives a Fixed.
    between = function(random, low, high)
      if type(low) == "number" and type(high) == "number" then
        assert(low % 1 == 0 and high % 1 == 0, "a bound has a fraction. Use retick.fixed for it")
        return tonumber(get_integer(C.retick_random_between, random, low, high))
      end
      return Fixed(get_integer(C.retick_random_between, random, raw(low), raw(high)))
    end,
  },
})

return { Fixed = Fixed, Vec2 = Vec2, Random = Random, public = { fixed = fixed, vec2 = vec2 } }

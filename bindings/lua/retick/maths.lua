-- Fixed-point numbers, with the bits that they have in C++.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local C = native.C

local zero, one = ffi.new("int64_t", 0), ffi.new("int64_t", 2 ^ 32)
local Fixed = ffi.typeof("struct { const int64_t raw; }")
local get_integer = native.getter("int64_t")

local function raw(value)
  if type(value) ~= "number" then
    return ffi.istype(Fixed, value) and value.raw or native.fail(tostring(value) .. " is no number")
  end
  return value % 1 == 0 and math.abs(value) < 2 ^ 31 and value * one or C.retick_fixed_from_double(value)
end

--- From a number, which is rounded, from another Fixed, or from text such as "0.1".
local function fixed(value)
  return Fixed(type(value) == "string" and get_integer(C.retick_parse_fixed, value) or raw(value))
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
for name in ("abs ceil round sqrt sin cos tan asin acos exp log"):gmatch("%S+") do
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

function fixed_methods:min(other)
  return fixed(other < self and other or self)
end

function fixed_methods:max(other)
  return fixed(other > self and other or self)
end

function fixed_methods:clamp(low, high)
  return self:max(low):min(high)
end

function fixed_methods:lerp(other, t)
  return Fixed(C.retick_lerp(self.raw, raw(other), raw(t)))
end

function fixed_methods:mul_div(factor, divisor)
  return Fixed(C.retick_mul_div(self.raw, raw(factor), raw(divisor)))
end

-- These two call the library only to saturate, so that a loop of them compiles to a few instructions.
local function add(a, b)
  local sum = a + b
  return bit.band(bit.bxor(a, sum), bit.bxor(b, sum)) < 0 and C.retick_add_fixed(a, b) or sum
end

local function subtract(a, b)
  local difference = a - b
  return bit.band(bit.bxor(a, b), bit.bxor(a, difference)) < 0 and C.retick_sub_fixed(a, b) or difference
end

local multiply = binary(C.retick_mul)

ffi.metatype(Fixed, {
  __index = fixed_methods,
  __add = function(a, b)
    return Fixed(add(raw(a), raw(b)))
  end,
  __sub = function(a, b)
    return Fixed(subtract(raw(a), raw(b)))
  end,
  __unm = function(a)
    return Fixed(subtract(zero, a.raw))
  end,
  __mul = function(a, b)
    if type(b) == "table" then
      return b * a -- a vector
    end
    return multiply(a, b)
  end,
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
  __concat = function(a, b)
    return tostring(a) .. tostring(b)
  end,
  __tostring = function(a)
    return tostring(a:to_number())
  end,
})

return {
  Fixed = Fixed,
  raw = raw,
  add = add,
  subtract = subtract,
  public = { fixed = fixed, pi = Fixed(13493037705) },
}

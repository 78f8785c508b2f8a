-- The library's own components, as it describes them.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local sequences = require(here .. "sequences").public
local types = require(here .. "types")
local C = native.C

local get_type, get_text = native.getter("const retick_type*"), native.getter("const char*")
local any_size = ffi.cast("size_t", ffi.new("int64_t", -1))
local public = {}

-- In an input it is written as a boolean, and read as `{ down = ..., pressed = ... }`.
public.Button = types.scalar("retick::Button", "uint8_t", nil, function(state)
  return { down = bit.band(state, C.RETICK_BUTTON_DOWN) ~= 0, pressed = bit.band(state, C.RETICK_BUTTON_PRESSED) ~= 0 }
end)
-- Assigning to the field of an input that is kept remembers the shortest press. A table makes a new input each time.
function public.Button.write(at, is_down)
  at[0] = types.public.bool.to_c(is_down) and C.RETICK_BUTTON_DOWN or 0
end
function public.Button.update(at, is_down)
  native.peek(C.retick_button_set(ffi.cast("retick_button*", at), types.public.bool.to_c(is_down)))
end

local scalars = { fixed = types.public.Fixed, entity = types.public.Entity }

--- Reads the signature at the start of `text`, and returns its type and the rest.
local function read_type(text)
  local name, rest = text:match("^([%w_:]+)(.*)")
  local type = scalars[name] or types.public[name]
  if rest:find("^{") then
    local fields = {}
    while not rest:find("^{?}") do
      local field = {}
      field.name, rest = rest:match("^[{,]([%w_]+):(.*)")
      field.type, rest = read_type(rest)
      fields[#fields + 1] = field
    end
    type, rest = types.struct(name, fields), rest:match("}(.*)")
  elseif rest:find("^<") then
    local element, after = read_type(rest:sub(2))
    type, rest = sequences[name](element, tonumber(after:match("%d+"))), after:match(">(.*)")
  elseif rest:find("^%(") then
    local numbers = {}
    for key, number in rest:match("%b()"):gmatch("([%w_]+)=(%d+)") do
      numbers[key] = tonumber(number)
    end
    type, rest = types.enum(type, numbers), rest:match("%)(.*)")
  end
  return type, (rest:gsub("^=#%x*", ""))
end

require(here .. "vectors") -- whose types have methods, and so must be described first
local mirrored = require(here .. "declarations").library_types
for _, name in ipairs({ "retick::Culled", "retick::StableId", unpack(mirrored) }) do
  local short = name:match("^retick::(%w+)$")
  if short and not public[short] then
    public[short] =
      read_type(ffi.string(get_text(C.retick_type_signature, get_type(C.retick_type_describe, name, any_size))))
  end
end

return { public = public }

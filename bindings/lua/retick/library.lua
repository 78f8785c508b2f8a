-- Loads the C library.
local here = (...):match("^.*[./]")
local ffi = require("ffi")

-- A 64-bit platform passes an entity as it does an integer, and LuaJIT compiles only calls with integers.
ffi.cdef(
  (require(here .. "declarations").c:gsub("ENTITY_ARGUMENT", ffi.abi("64bit") and "uint64_t" or "retick_entity"))
)

local file = ({ Windows = "retick.dll", OSX = "libretick.dylib" })[ffi.os] or "libretick.so"

--- Where the packages put it: beside this file, or among Lua's own libraries.
---@return string?
local function packaged()
  local folder = debug.getinfo(1, "S").source:match("^@(.*[/\\])") or ""
  local files = rawget(_G, "love") and rawget(_G, "love").filesystem
  local root = files and files.getRealDirectory(folder .. file)
  return package.searchpath(file, (root and root .. "/" or "") .. folder .. "?", "")
    or files and package.searchpath(file, files.getSourceBaseDirectory() .. "/?", "")
    or package.searchpath("libretick", package.cpath)
end

local C = ffi.load(os.getenv("RETICK_LIBRARY") or packaged() or "retick")
assert(math.floor(C.retick_version() / 10000) == 2, "this module needs libretick 2, and found another version")

-- The library outlives every finalizer, which may need it while Lua closes.
debug.getregistry()["retick.library"] = C

return C

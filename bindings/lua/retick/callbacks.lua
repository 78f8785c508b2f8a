-- LuaJIT has few slots for callbacks, and never frees one. So there is one for each kind, and `user` says whose it is.
local ffi = require("ffi")
local C = require("retick.native").C

local callbacks = {}
local owners, last_id = setmetatable({}, { __mode = "v" }), 0

--- The `user` pointer for a table. It does not keep the table alive.
function callbacks.user(owner)
  last_id = last_id + 1
  owners[last_id] = owner
  return ffi.cast("void*", last_id)
end

--- Makes a callback that calls `body(owner, ...)`. An error must not unwind through the library.
---@param parameters string in C, after `user`
function callbacks.make(parameters, body)
  return ffi.cast("retick_status (*)(void*, " .. parameters .. ")", function(user, ...)
    local ok, problem = pcall(body, owners[tonumber(ffi.cast("uintptr_t", user))], ...)
    return ok and C.RETICK_OK or C.retick_fail(tostring(problem))
  end)
end

--- Calls a function that may call back, which compiled Lua must not do.
function callbacks.enter(call, ...)
  local status = call(...)
  return status
end
jit.off(callbacks.enter)

return callbacks

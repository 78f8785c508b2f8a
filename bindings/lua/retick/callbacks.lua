-- LuaJIT has few slots for callbacks, and never frees one. So there is one for each kind, and `user` says whose it is.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local C, clock = native.C, native.clock

local callbacks = {}
local owners, last_id = setmetatable({}, { __mode = "v" }), 0

--- The `user` pointer for a table. It does not keep the table alive.
function callbacks.user(owner)
  last_id = last_id + 1
  owners[last_id] = owner
  return ffi.cast("void*", last_id)
end

--- For xpcall, where an error is raised again later.
function callbacks.with_traceback(problem)
  local is_bare = type(problem) == "string" and not problem:find("\nstack traceback:", 1, true)
  return is_bare and debug.traceback(problem, 2) or problem
end

--- The coroutine in which the library has called back, and which therefore cannot yield. Nil for the main one.
callbacks.caller = nil

--- Makes a callback that calls `body(owner, ...)`, which may return a status. An error must not unwind through the
--- library.
---@param parameters string in C, after `user`
function callbacks.make(parameters, body)
  return ffi.cast("retick_status (*)(void*, " .. parameters .. ")", function(user, ...)
    local owner, outer = owners[tonumber(ffi.cast("uintptr_t", user))], callbacks.caller
    if not owner then -- The collector is freeing a session.
      return C.RETICK_NONE
    end
    callbacks.caller, clock[1] = coroutine.running(), clock[1] + 1
    local ok, result = xpcall(body, callbacks.with_traceback, owner, ...)
    callbacks.caller, clock[1] = outer, clock[1] + 1
    return ok and (result or C.RETICK_OK) or C.retick_fail(tostring(result))
  end)
end

return callbacks

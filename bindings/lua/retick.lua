-- retick for LuaJIT. docs/guide/lua.md is its guide.

-- LuaJIT can forget neither a C declaration nor a callback. So loading this again, as a hot reload does, gives the
-- same module, and the values from before stay valid.
local registry = debug.getregistry()
if not registry["retick.module"] then
  local retick = {}
  local parts = "maths types vectors sequences library_types world loops snapshots content physics navigation game"
    .. " transports session views"
  for part in parts:gmatch("%S+") do
    for name, value in pairs(require((...):gsub("[./]init$", "") .. "." .. part).public) do
      retick[name] = value
    end
  end
  registry["retick.module"] = setmetatable(retick, {
    __index = function(_, name)
      error("retick has no " .. tostring(name), 2)
    end,
  })
end
return registry["retick.module"]

-- retick for LuaJIT. docs/guide/lua.md is its guide.
local retick = {}
for _, part in ipairs({ "maths", "vectors", "types", "world", "game", "snapshots", "transports", "session" }) do
  for name, value in pairs(require("retick." .. part).public) do
    retick[name] = value
  end
end
return retick

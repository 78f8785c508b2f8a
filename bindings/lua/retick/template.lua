-- LuaJIT takes an upvalue for a constant only in a function that has one closure, and compiles a loop for the first
-- body that it meets. So what must be fast is loaded anew for each use, from a template.

local name = debug.getinfo(1, "S").source .. ", a template"

--- Runs `source` with these arguments. Each line that has an `@` is repeated for the numbers from 1 to `count`.
---@param source string
---@param count integer
return function(source, count, ...)
  local code = source:gsub("[^\n]*@[^\n]*", function(line)
    local lines = {}
    for i = 1, count do
      lines[i] = line:gsub("@", i)
    end
    return table.concat(lines, "\n")
  end)
  return assert(loadstring(code, name))(...)
end

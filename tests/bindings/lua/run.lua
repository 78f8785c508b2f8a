-- Runs the tests in the files beside this one.
local lu = require("luaunit")
package.path = arg[0]:gsub("run.lua$", "?.lua;") .. package.path

local suites = {}
for i, name in ipairs({ "binding_test", "state_test", "match_test", "motion_test" }) do
  suites[i] = { name, require(name) }
end
os.exit(lu.LuaUnit.new():runSuiteByInstances(suites), true)

-- loop.cpp, in Lua. With an argument it uses `each`.
local retick = require("retick")

local Position = retick.struct("Position", { x = retick.i64 }, { y = retick.i64 })
local Velocity = retick.struct("Velocity", { x = retick.i64 }, { y = retick.i64 })
local movers = retick.filter({ write = { Position }, read = { Velocity } })

local function move_each(world)
  world:each(movers, function(_, position, velocity)
    position.x, position.y = position.x + velocity.x, position.y + velocity.y
  end)
end

local function move_runs(world)
  world:runs(movers, function(run, positions, velocities)
    local offsets = run.offsets
    for i = 0, run.count - 1 do
      local position, velocity = positions[offsets[i]], velocities[offsets[i]]
      position.x, position.y = position.x + velocity.x, position.y + velocity.y
    end
  end)
end

local move = arg[1] and move_each or move_runs
for _, moving in ipairs({ 4, 3 }) do
  local world = retick.world({ filters = { movers }, max_entities = 100000 })
  for i = 0, 99999 do
    local entity = world:create()
    world:set(entity, Position)
    if i % 4 < moving then
      world:set(entity, Velocity, { x = i, y = 1 })
    end
  end
  local best = math.huge
  for _ = 1, 10 do
    local start = os.clock()
    for _ = 1, 200 do
      move(world)
    end
    best = math.min(best, os.clock() - start)
  end
  print(("%.2f %s"):format(best * 1e9 / 200 / world:count(movers), retick.hash(world)))
end

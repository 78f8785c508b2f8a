-- Players kick crates around a yard, which a guard crosses. The folder csharp has the same game.
local retick = require("retick")

local Loot = retick.struct("Loot", { kind = retick.enum("wood", "gold") })
local Score = retick.struct("Score", { bumps = retick.i32 })
local Keys = retick.struct("Keys", { kick = retick.Button })

local function make_game(data)
  local start = retick.world({ physics = true, navigation = true, components = { Loot }, singletons = { Score } })
  local prefabs = retick.prefabs(data .. "/prefabs.jsonc", start)
  local level = retick.level(data .. "/yard.tmx", { prefabs = prefabs, pixels_per_unit = 16 })
  local physics = retick.physics({ level = level, layer = "walls" })
  local navigation = retick.navigation({ level = level, layer = "walls" })
  level:spawn(start)

  local function play(world, step)
    for _, player in ipairs(step.players) do
      if step:input(player).kick.pressed then
        local crate = prefabs:spawn(world, "crate", retick.Transform({ position = { x = 2 + 3 * player, y = 5 } }))
        physics:apply_impulse(world, crate, retick.vec2(3, -8))
      end
    end
    navigation:step(world, step)
    physics:step(world, step)
    local score = world:edit_singleton(Score)
    score.bumps = score.bumps + #physics:began(world)
  end

  local function bot(_, tick)
    return { kick = tick % 40 == 9 }
  end
  local assets = { prefabs, level, physics, navigation }
  return retick.game({ world = start, assets = assets, input_type = Keys, step = play, input = bot })
end

return { make_game = make_game, Score = Score }

-- Runners pick up coins. The folders beside this one hold the same game in C++, C and C#.
local retick = require("retick")

local Input = retick.struct("Input", { x = retick.i8 }, { y = retick.i8 })
local Position = retick.struct("Position", { at = retick.Vec2 })
local Runner = retick.struct("Runner", { player = retick.u8 }, { finds = retick.list(retick.Vec2) })
local Coin = retick.struct("Coin")
local Dice = retick.struct("Dice", { random = retick.Random })
local Found = retick.struct("Found", { player = retick.u8 })

local runners = retick.filter({ write = { Position, Runner } })
local coins = retick.filter({ read = { Position }, with = { Coin } })

local function spawn(world, x, y, type, value)
  local entity = world:create()
  world:set(entity, Position, { at = retick.vec2(x, y) })
  world:set(entity, type, value)
end

local function play(world, step)
  for _, player in ipairs(step.joined) do
    spawn(world, 160 * (player + 1), 300, Runner, { player = player })
  end
  while world:count(coins) < 40 do
    local random = world:edit_singleton(Dice).random
    spawn(world, random:between(20, 780), random:between(60, 580), Coin)
  end
  world:each(runners, function(_, position, runner)
    local input = step:input(runner.player)
    local next = position.at + retick.vec2(input.x, input.y):normalise() * 4
    position.at = retick.vec2(next.x:clamp(20, 780), next.y:clamp(60, 580))
    world:each(coins, function(coin, place)
      if (place.at - position.at):length() < 24 then
        runner.finds:append(place.at)
        world:destroy(coin)
        step:emit(Found, { player = runner.player })
      end
    end)
  end)
end

local function bot(player, tick)
  return { x = (math.floor(tick / 23) + player) % 3 - 1, y = (math.floor(tick / 37) + player) % 3 - 1 }
end

local function make_game(input)
  local world = retick.world({ singletons = { Dice }, filters = { runners, coins } })
  return retick.game({ world = world, input_type = Input, step = play, input = input })
end

return { make_game = make_game, bot = bot, runners = runners, coins = coins }

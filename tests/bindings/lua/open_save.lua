-- Prints the hash of a save of four bots, if an offline run in Lua reaches the same world.
local coins = require("coins")
local retick = require("retick")

local game = coins.make_game(coins.bot)
local saved, played, inputs = game.rules.world:clone(), game.rules.world:clone(), game:first_inputs(4)
saved:load(arg[1])
while played:tick() < saved:tick() do
  for player = 0, 3 do
    inputs:set(player, coins.bot(player, played:tick()))
  end
  game:step(played, inputs)
  inputs:next_tick()
end
assert(retick.diff(saved, played) == "", retick.diff(saved, played))
print(retick.hash(saved))

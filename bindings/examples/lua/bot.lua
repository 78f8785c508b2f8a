-- Joins a match on this machine with a bot and no window: luajit bot.lua PORT
local coins = require("coins")
local retick = require("retick")
local socket = require("socket")

local lossy = retick.enet_connect("127.0.0.1", tonumber(arg[1])):impair({ seed = 4, latency = 0.02, loss = 0.1 })
local session = retick.join(lossy, coins.make_game(coins.bot))
local found = 0
repeat
  session:update()
  found = found + #session:events("confirmed")
  socket.sleep(0.004)
until session.state == "ended"
assert(session.end_reason == "finished", session.end_message)
print(found .. " coins, hash " .. retick.hash(session.confirmed_world))

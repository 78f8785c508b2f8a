-- Joins the match of yard.cpp: luajit join_yard.lua PORT
local retick = require("retick")
local socket = require("socket")
local yard = require("yard")

local session =
  retick.join(retick.enet_connect("127.0.0.1", tonumber(arg[1])), yard.make_game("bindings/examples/data"))
repeat
  session:update()
  socket.sleep(0.004)
until session.state == "ended"
assert(session.end_reason == "finished", session.end_message)
local world = session.confirmed_world
print(world:read_singleton(yard.Score).bumps .. " bumps, hash " .. retick.hash(world))

-- Coins for two, in LÖVE: love . host|join PORT [ADDRESS [SECONDS [LAG]]]
local coins = require("coins")
local retick = require("retick")

local colours = { [0] = { 0.35, 0.75, 1 }, { 1, 0.45, 0.5 } }
local seconds = 60
local session, port
local flashes = {} -- for each player, how much of its ring is left

local function read_keyboard()
  local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
  end
  return { x = axis("left", "right"), y = axis("up", "down") }
end

function love.load(arguments)
  local role, address = arguments[1], arguments[3] or "127.0.0.1"
  port = tonumber(arguments[2])
  seconds = tonumber(arguments[4]) or seconds
  assert((role == "host" or role == "join") and port, "usage: love . host|join PORT [ADDRESS [SECONDS [LAG]]]")
  local game = coins.make_game(read_keyboard)
  if role == "host" then
    local enet = retick.enet_listen(address, port)
    port = enet:port()
    session = retick.host(enet, game, { match = { players = 2, end_tick = 60 * seconds } })
  else
    local lag = tonumber(arguments[5]) or 0 -- in seconds, to see rollbacks on one machine
    session = retick.join(retick.enet_connect(address, port):impair({ latency = lag }), game)
  end
  io.stdout:setvbuf("line")
  print("port " .. port)
  love.window.setTitle("Coins: " .. role)
  love.graphics.setNewFont(18)
  love.graphics.setBackgroundColor(0.08, 0.09, 0.13)
end

function love.update(elapsed)
  session:update()
  for player, left in pairs(flashes) do
    flashes[player] = math.max(left - 3 * elapsed, 0)
  end
  for _, event in ipairs(session:events("raised")) do
    flashes[event.value.player] = 1
  end
  for _, notice in ipairs(session:notices()) do
    if notice.kind == "ended" then
      print(("%s after %d rollbacks"):format(session.end_reason, session.rollbacks))
      print("hash " .. retick.hash(session.confirmed_world))
    end
  end
end

local function draw_runner(_, position, runner)
  local x, y, flash = position.at.x:to_number(), position.at.y:to_number(), flashes[runner.player] or 0
  local red, green, blue = unpack(colours[runner.player])
  love.graphics.setColor(red, green, blue, flash)
  love.graphics.circle("line", x, y, 40 - 24 * flash)
  love.graphics.setColor(red, green, blue)
  love.graphics.circle("fill", x, y, 16)
  local name = runner.player == session.local_players[1] and "You" or "Rival"
  love.graphics.print(("%s: %d"):format(name, #runner.finds), 20 + 120 * runner.player, 12)
end

function love.draw()
  love.graphics.setColor(0.14, 0.16, 0.22)
  love.graphics.rectangle("fill", 0, 0, 800, 44)
  love.graphics.setColor(1, 0.82, 0.25)
  session.world:each(coins.coins, function(_, position)
    love.graphics.circle("fill", position.at.x:to_number(), position.at.y:to_number(), 7)
  end)
  session.world:each(coins.runners, draw_runner)

  love.graphics.setColor(0.9, 0.92, 0.96)
  if session.state == "running" then
    local left = math.ceil((session:match().end_tick - session.world:tick()) / 60)
    local status = ("Arrows move    %d s left    %d rollbacks"):format(left, session.rollbacks)
    love.graphics.printf(status, 0, 12, 780, "right")
  else
    local text = session.end_reason == "finished" and "Time is up. Escape quits." or session.end_message
    love.graphics.printf(text or "Waiting for the other player on port " .. port, 100, 290, 600, "center")
  end
end

function love.keypressed(key)
  if key == "escape" then
    love.event.quit()
  end
end

function love.quit()
  session:close() -- which tells the other player
end

-- What a game needs around its step. The guide shows some of it.
local coins = require("coins")
local lu = require("luaunit")
local play = require("support").play
local retick = require("retick")

local Position = retick.struct("Position", { at = retick.Vec2 })
local tests = {}

--- A carrier on a stand-in for Steam's message queue, in which `inboxes` has a list for each user's number.
local function queue_carrier(inboxes, user, host)
  local carrier, users, opened, sent = {}, {}, {}, 0
  local function post(to, channel, message)
    table.insert(inboxes[to], { from = user, channel = channel, message = message })
  end
  local function open(other)
    users[#users + 1], opened[#opened + 1] = other, #users + 1
    return #users
  end
  local function connection_to(other)
    for connection = #users, 1, -1 do
      if users[connection] == other then
        return connection
      end
    end
  end
  function carrier.poll()
    while #opened == 0 and #inboxes[user] > 0 do
      local mail = table.remove(inboxes[user], 1)
      local connection = connection_to(mail.from)
      if mail.channel == "hello" then
        open(mail.from)
      elseif connection and mail.channel == "goodbye" then
        users[connection] = false
        return "disconnected", connection
      elseif connection then
        return "message", connection, mail.channel, mail.message
      end
    end
    return opened[1] and "connected", table.remove(opened, 1)
  end
  function carrier.send(_, connection, channel, message)
    sent = sent + 1
    if users[connection] and (channel ~= "input" or sent % 10 ~= 0) then
      post(users[connection], channel, message)
    end
  end
  function carrier.disconnect(_, connection)
    if users[connection] then
      post(users[connection], "goodbye")
    end
    users[connection] = false
  end
  function carrier.address_of(_, connection)
    return tostring(users[connection])
  end
  function carrier.dial(_, address)
    if tonumber(address) then
      post(tonumber(address), "hello")
      return open(tonumber(address))
    end
  end
  carrier:dial(host or "")
  return retick.transport(carrier)
end

function tests.test_a_match_on_the_games_own_transport_outlives_its_host()
  local inboxes, clock, game = { {}, {}, {} }, retick.network(), coins.make_game(coins.bot)
  local options = { match = { players = 3, end_tick = 300 }, migrate_host = true }
  local host = retick.host(queue_carrier(inboxes, 1), game, options)
  local first, second = retick.join(queue_carrier(inboxes, 2, 1), game), retick.join(queue_carrier(inboxes, 3, 1), game)
  play(clock, 100, { host, first, second })
  host:leave()
  play(clock, 700, { host, first, second })
  lu.assertEquals(
    { first.end_reason, second.end_reason, first.confirmed_world:tick() },
    { "finished", "finished", 300 }
  )
  lu.assertEquals(retick.hash(first.confirmed_world), retick.hash(second.confirmed_world))
  lu.assertNotEquals(first.host_peer, 0)
end

function tests.test_the_guides_lobby_is_recorded_drawn_replayed_and_saved()
  local network, path, game = retick.network({ latency = 0.05, loss = 0.1 }), os.tmpname(), coins.make_game(coins.bot)
  local transport = network:endpoint(true)
  local session = retick.host(transport, game, {
    match = { players = 2, end_tick = 300 },
    name = "Ada",
    lobby = true,
    start_with = 2,
    admit = function(peer)
      return peer.name == "" and "Choose a name first" or nil
    end,
    record = path .. ".replay",
    keep_past = 5,
    track_entities = true,
  })
  local guest = retick.join(network:endpoint(false), game, { name = "Bo", track_corrections = true })
  local lines, live, frame, corrections, elapsed = {}, 0, 0, 0, 1 / 60
  local function show(line)
    lines[#lines + 1] = line
  end
  local function make_sprite()
    live = live + 1
    return {}
  end
  local function release_sprite()
    live = live - 1
  end
  local view = retick.view({ filter = coins.coins, place = Position, make = make_sprite, remove = release_sprite })
  play(network, 700, { session, guest }, function()
    frame, corrections = frame + 1, corrections + #guest:corrections()
    local has_clicked_ready = frame == 100
    for _, peer in ipairs(session:roster()) do
      show(("%s: %.0f ms%s"):format(peer.name, 1000 * peer.round_trip, peer.is_ready and ", ready" or ""))
    end
    if has_clicked_ready then
      session:set_ready()
    end
    if session.all_ready then
      session:start()
    end
    if frame == 80 then
      guest:set_ready()
    end
    view:update(session, elapsed)
    for _, member in ipairs(view.members) do
      member.object.x, member.object.y = member.x, member.y
    end
  end)
  lu.assertTrue(table.concat(lines, "\n"):find("Bo: 1%d%d ms, ready") ~= nil and corrections > 0)
  lu.assertEquals({ live, #view.members }, { session.world:count(coins.coins), live })
  for _, member in ipairs(view.members) do
    lu.assertAlmostEquals(member.object.x, session.world:read(member.entity, Position).at.x:to_number(), 0.01)
  end

  local kill_cam = session:instant_replay(2)
  lu.assertTrue(kill_cam.world:tick() <= 180)
  repeat
    kill_cam:update(network:advance(elapsed))
  until kill_cam.at_end
  local last = retick.hash(retick.verify_replay(session.recording, game, { end_tick = 300 }))
  lu.assertEquals({ retick.hash(kill_cam.world), retick.hash(guest.confirmed_world) }, { last, last })

  session.confirmed_world:save(path)

  local resumed = coins.make_game(coins.bot)
  local report = resumed.rules.world:load(path, {
    renames = { ["Runner.seat"] = "player" },
    conversions = { { path = "Runner.seat", from = retick.i32, to = retick.u8, convert = math.abs } },
  })
  lu.assertEquals({ report.added, report.dropped, retick.hash(resumed.rules.world) }, { {}, {}, last })
  os.remove(path)
  os.remove(session.recording)
end

function tests.test_a_conversion_changes_a_saved_type()
  local Old = retick.struct("Health", { points = retick.i16 })
  local New = retick.struct("Health", { points = retick.Fixed }, { shield = retick.bool })
  local old, new = retick.world({ singletons = { Old } }), retick.world({ singletons = { New } })
  old:edit_singleton(Old).points = 25
  local function tenth(points)
    return points / 10
  end
  local rule = { path = "Health.points", from = retick.i16, to = retick.Fixed, convert = tenth }
  lu.assertEquals(new:load_bytes(old:save_bytes(), { conversions = { rule } }).added, { "Health.shield" })
  lu.assertTrue(new:read_singleton(New).points == 2.5)
end

function tests.test_a_conversion_within_one_type_goes_with_a_rename()
  local Old = retick.struct("Arms", { weapon = retick.enum("sword", "bow") })
  local New = retick.struct("Arms", { held = retick.enum("sword", "axe", "bow") })
  local old, new = retick.world({ singletons = { Old } }), retick.world({ singletons = { New } })
  old:edit_singleton(Old).weapon = "bow"
  local rule = {
    path = "Arms.weapon",
    from = retick.enum("sword", "bow"),
    to = retick.enum("sword", "axe", "bow"),
    convert = tostring,
  }
  for _, saved in ipairs({ old, new }) do
    new:load_bytes(saved:save_bytes(), { conversions = { rule }, renames = { ["Arms.weapon"] = "held" } })
    lu.assertEquals(new:read_singleton(New).held, "bow")
  end
end

function tests.test_an_admit_that_answers_true_admits_nobody()
  local network, game = retick.network(), coins.make_game(coins.bot)
  local function admit()
    return true
  end
  local host, client =
    retick.host(network:endpoint(true), game, { admit = admit }), retick.join(network:endpoint(false), game)
  lu.assertErrorMsgContains("Return nothing to admit", play, network, 30, { host, client })
  play(network, 30, { host, client })
  lu.assertEquals(client.end_reason, "refused")
end

function tests.test_culling_thins_only_predicted_ticks_and_lockstep_has_none()
  local active = retick.filter({ write = { Position }, without = { retick.Culled } })
  for window, has_predictions in pairs({ [0] = false, [12] = true }) do
    local start, network, skipped = retick.world({ filters = { active } }), retick.network({ latency = 0.05 }), false
    local far = start:create()
    start:set(far, Position)
    local game = retick.game({
      world = start,
      cull = function(world)
        world:set(far, retick.Culled)
      end,
      step = function(world, step)
        skipped = skipped or (world:count(active) == 0 and step:is_predicted())
        world:each(active, function(_, position)
          position.at.x = position.at.x + 1
        end)
      end,
    })
    local host = retick.host(network:endpoint(true), game, { match = { end_tick = 50, prediction_window = window } })
    play(network, 400, { host, retick.join(network:endpoint(false), game) })
    lu.assertTrue(skipped == has_predictions and host.confirmed_world:read(far, Position).at.x == 50)
  end
end

return tests

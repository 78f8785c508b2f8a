local coins = require("coins")
local lu = require("luaunit")
local play = require("support").play
local retick = require("retick")

local Bonus = retick.struct("Bonus", { coins = retick.i32 })
local Purse = retick.struct("Purse", { gold = retick.i32 })
local Path = retick.struct("Path", { cells = retick.list(retick.i16) }, { name = retick.string(4) })
local tests = {}

local function purse_game()
  return retick.game({
    world = retick.world({ singletons = { Purse } }),
    commands = { Bonus },
    step = function(world, step)
      for _, player in ipairs({ retick.host_player, unpack(step.players) }) do
        for _, bonus in ipairs(step:commands(player, Bonus)) do
          assert(bonus.coins >= 0, "a negative bonus")
          local purse = world:edit_singleton(Purse)
          purse.gold = purse.gold + bonus.coins
        end
      end
    end,
  })
end

function tests.test_maths()
  local fixed = retick.fixed
  lu.assertTrue(fixed("0.25") * 4 == 1 and 1 - fixed(0.5) == fixed(1) / 2 and fixed(9):sqrt() == 3)
  lu.assertTrue(2 * retick.vec2(3, 4) == retick.vec2(6, 8) and retick.vec2(3, 4):length() == 5)
  lu.assertEquals(fixed(-0.5):floor(), -1)
  local large, largest = fixed(2000000000), fixed(1) / 0
  lu.assertTrue(large + large == largest and large * 2 == largest and -large - large == fixed(-1) / 0)
  lu.assertTrue(large:mul_div(3, 6) == 1000000000)
  lu.assertErrorMsgContains("abc", fixed, "abc")
  lu.assertTrue(fixed(0):clamp(5, 3) == 3 and fixed(-2.5):round():abs() == 3 and fixed(2):lerp(6, 0.25) == 3)
  lu.assertTrue(retick.pi == fixed(-1):acos() and fixed(2) * retick.vec2(3, 4) - retick.vec2(1, 1) == retick.vec2(5, 7))
  lu.assertTrue(retick.vec2(1, 2):dot(retick.vec2(3, 4)) == 11 and retick.vec2(1, 2):cross(retick.vec2(3, 4)) == -2)
  lu.assertTrue(retick.vec3(2, 0, 0):cross(retick.vec3(0, 3, 0)) / 2 == retick.vec3(0, 0, 3))
end

function tests.test_a_coordinate_is_a_copy()
  local v = retick.vec2(1, 2)
  local x = (v + v).x
  v.x, v.y = v.y, v.x
  collectgarbage()
  for i = 1, 5000 do
    v = v + retick.vec2(i, i) * 0
  end
  lu.assertTrue(x == 2 and v == retick.vec2(2, 1))
end

function tests.test_a_value_is_made_from_nested_tables()
  local Kit = retick.struct(
    "Kit",
    { mark = retick.struct("Mark") },
    { level = retick.i8 },
    { slots = retick.array(retick.i32, 3) },
    { purses = retick.vector(Purse, 2) },
    { name = retick.string(4) },
    { at = retick.Vec2 },
    { speed = retick.Fixed }
  )
  local kit = Kit({ level = 2, slots = { 7 }, purses = { { gold = 5 } }, name = "Zoë", at = { y = 3 }, speed = 0.5 })
  lu.assertEquals({ kit.slots[0], kit.slots[1], #kit.purses, kit.purses[1].gold }, { 7, 0, 1, 5 })
  lu.assertTrue(kit.name == "Zoë" and kit.at == retick.vec2(0, 3) and kit.speed * 10 == retick.Fixed(5))
  lu.assertErrorMsgContains("no field golf", Kit, { purses = { { golf = 5 } } })
  lu.assertErrorMsgContains("Chloe is not a string of up to 4 bytes", Kit, { name = "Chloe" })
  local empty, levelled = retick.world({ singletons = { Kit } }), retick.world({ singletons = { Kit } })
  levelled:edit_singleton(Kit).level = 2
  lu.assertStrContains(retick.diff(empty, levelled), "level")
end

function tests.test_mistakes_are_errors()
  local paths = retick.filter({ write = { Path } })
  local world = retick.world({ filters = { paths }, components = { Purse } })
  local entity = world:create()
  lu.assertErrorMsgContains("no field golf", world.set, world, entity, Purse, { golf = 1 })
  lu.assertErrorMsgContains("not a Purse", world.set, world, entity, Purse, Bonus())
  lu.assertErrorMsgContains("max_entitys", retick.world, { max_entitys = 1 })
  lu.assertErrorMsgContains("one name", retick.struct, "Two", { x = retick.i8, y = retick.i8 })
  world:set(entity, Path)
  world:set(entity, Purse)
  lu.assertErrorMsgContains("only read", function()
    world:read(entity, Purse).gold = 1
  end)
  lu.assertErrorMsgContains("oops", world.each, world, paths, function()
    error("oops")
  end)
  lu.assertEquals(retick.hash(world:clone()), retick.hash(world)) -- which an open loop would refuse
  lu.assertErrorMsgContains("a loop over this world is open", world.each, world, paths, function()
    world:close()
  end)
  world:destroy(entity)
  lu.assertErrorMsgContains("set", world.set, world, entity, Purse)
  world:close()
  lu.assertErrorMsgContains("the world is null", world.count, world)
end

function tests.test_a_list_does_what_a_table_does()
  local world, model = retick.world({ singletons = { Path } }), {}
  math.randomseed(1)
  for value = 1, 2000 do
    local list, index = world:edit_singleton(Path).cells, math.random(#model + 1)
    if index > #model or value % 3 == 0 then
      list:insert(index, value)
      table.insert(model, index, value)
    elseif value % 5 == 0 then
      list:remove(index)
      table.remove(model, index)
    else
      list[index] = value
      model[index] = value
    end
  end
  local cells = world:read_singleton(Path).cells
  local seen = {}
  for index, value in ipairs(cells) do
    seen[index] = value
  end
  lu.assertEquals({ #cells, seen }, { #model, model })
end

function tests.test_relations_history_and_renames()
  local world, history = retick.world({ hierarchy = true, stable_ids = true }), retick.history(2)
  local parent, child = world:create(), world:create()
  world:set_parent(child, parent)
  local id = world:assign_stable_id(child)
  lu.assertTrue(world:clone():assign_stable_id(parent, -1) ~= world:clone():assign_stable_id(parent, -2))
  lu.assertTrue(world:clone():assign_stable_id(parent, -1) == world:clone():assign_stable_id(parent, bit.bnot(id * 0)))
  history:save(world)
  world:destroy_subtree(parent)
  lu.assertNil(world:find_entity(id))
  history:restore(0, world)
  lu.assertTrue(world:find_entity(id) == child and world:first_child(parent) == child)

  local old, renamed = retick.world({ singletons = { Bonus } }), retick.world({ singletons = { Purse } })
  old:edit_singleton(Bonus).coins = 7
  renamed:load_bytes(old:save_bytes(), { renames = { Bonus = "Purse", ["Bonus.coins"] = "gold" } })
  lu.assertEquals(renamed:read_singleton(Purse).gold, 7)
end

function tests.test_the_sync_test_finds_state_outside_the_world()
  coins.make_game(coins.bot):sync_test(100)
  local function give_commands(_, inputs)
    inputs:add_command(0, Bonus, { coins = 1 })
  end
  purse_game():sync_test(20, { give_commands = give_commands, own_inputs_only = true })
  lu.assertErrorMsgContains("a negative bonus", function()
    purse_game():sync_test(20, { give_commands = give_commands })
  end)
  local calls = 0
  local game = retick.game({
    world = retick.world({ singletons = { Purse } }),
    step = function(world)
      calls = calls + 1
      world:edit_singleton(Purse).gold = calls
    end,
  })
  lu.assertErrorMsgContains("gold", game.sync_test, game, 20, { players = 1 })
end

function tests.test_a_lobby_leads_to_a_recorded_match_and_a_rematch()
  local network, path, heard = retick.network({ latency = 0.05, loss = 0.1 }), os.tmpname(), {}
  local writer = retick.replay_writer(path, nil, 60)
  local host = retick.host(network:endpoint(true), purse_game(), {
    match = { end_tick = 100, game = "map" },
    lobby = true,
    max_spectators = 1,
    replay_writer = writer,
    admit = function(peer, ticket)
      assert(peer.name ~= "Eve", "the database is down")
      if peer.name ~= "Zoë" or ticket ~= "key" then
        return "who?"
      end
    end,
  })
  local function make_game(match)
    return match.game == "map" and purse_game()
  end
  local client = retick.join(network:endpoint(false), nil, { name = "Zoë", ticket = "key", make_game = make_game })
  local stranger = retick.join(network:endpoint(false), purse_game(), { has_no_players = true })
  local eve = retick.join(network:endpoint(false), purse_game(), { name = "Eve", has_no_players = true })
  play(network, 120, { host, client, stranger, eve })
  lu.assertStrContains(host.admit_error, "database")
  lu.assertNotStrContains(eve.end_message, "database")
  lu.assertStrContains(stranger.end_message, "who?")
  lu.assertNil(stranger.local_peer)
  lu.assertEquals({ client.state, client.local_players, host:roster()[2].name }, { "waiting", { 1 }, "Zoë" })
  client:send_text(nil, "prêt")
  client:send_message(nil, Bonus, { coins = 2 })
  host:start()
  play(network, 60, { host, client }, function()
    for _, message in ipairs(host:messages(Bonus)) do
      heard[#heard + 1] = message.text or message.value.coins
    end
  end)
  client:send_command(1, Bonus, { coins = 3 })
  host:send_command(retick.host_player, Bonus, { coins = 4 })
  play(network, 200, { host, client })
  lu.assertEquals({ heard, client.confirmed_world:read_singleton(Purse).gold }, { { "prêt", 2 }, 7 })
  lu.assertErrorMsgContains("only be read", client.world.create, client.world)
  writer:close()
  local replay = retick.replay_player(path, purse_game())
  os.remove(path)
  replay:seek(replay.last_tick)
  lu.assertEquals(retick.hash(replay.world), retick.hash(client.confirmed_world))

  host:set_match(purse_game(), { end_tick = 30, game = "map" })
  play(network, 90, { host, client })
  host:start()
  play(network, 150, { host, client })
  lu.assertEquals({ client:match().end_tick, client.confirmed_world:tick() }, { 30, 30 })
end

function tests.test_an_event_is_found_again_by_its_id()
  local network, waiting, confirmed = retick.network(), {}, 0
  local game = retick.game({
    world = retick.world({}),
    step = function(_, step)
      step:emit(Bonus, { coins = step.tick })
    end,
  })
  local host = retick.host(network:endpoint(true), game, { match = { players = 1 } })
  play(network, 30, { host }, function()
    for _, event in ipairs(host:events("raised")) do
      waiting[event.id] = true
    end
    for _, event in ipairs(host:events("confirmed")) do
      lu.assertTrue(waiting[event.id])
      confirmed = confirmed + 1
    end
  end)
  lu.assertTrue(confirmed > 0)
end

function tests.test_an_error_in_the_step_ends_the_match()
  local network = retick.network()
  local host = retick.host(network:endpoint(true), purse_game(), { match = { players = 1 } })
  play(network, 500, { host }) -- long enough for the loop to be compiled
  host:send_command(0, Bonus, { coins = -1 })
  lu.assertErrorMsgContains("a negative bonus", play, network, 60, { host })
  lu.assertEquals(host.end_reason, "game_error")
end

return tests

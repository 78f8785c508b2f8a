-- Each call of physics, navigation and content, against plain geometry. matches.sh compares a game with C++.
local lu = require("luaunit")
local retick = require("retick")

local vec2, Transform = retick.vec2, retick.Transform
local tests = {}

local function advance(game, ticks)
  local inputs = game:first_inputs(1)
  for _ = 1, ticks do
    game:step(game.rules.world, inputs)
    inputs:next_tick()
  end
end

local function assert_near(value, expected)
  lu.assertAlmostEquals(value:to_number(), expected, 0.05)
end

function tests.test_bodies_rest_on_the_terrain_where_queries_find_them()
  local world, landings = retick.world({ physics = true }), 0
  local floor = { points = { vec2(4, 5), vec2(8, 5) }, options = { friction = 1 } }
  local physics =
    retick.physics({ gravity = { y = 10 }, origin = { y = 5 }, width = 4, tiles = { 1, 1, 1, 1 }, chains = { floor } })
  local function make(at, shape, type, value)
    local entity = world:create()
    world:set(entity, Transform, { position = at })
    world:set(entity, retick.Collider, { shape = shape })
    world:set(entity, type, value)
    return entity
  end
  local ball, hero =
    make({ x = 2 }, { radius = 0.5 }, retick.Body), make(vec2(6, 3), { size = vec2(1, 2) }, retick.Character)
  local pendulum = make({ x = 12 }, { size = vec2(1, 2) }, retick.Body, { damping = 2, type = "dynamic" })
  world:set(pendulum, retick.Joint, physics:joint(world, "distance", nil, pendulum, vec2(10, 0), vec2(12, 0)))
  local game = retick.game({
    world = world,
    assets = { physics },
    step = function(stepped, step)
      physics:move_and_slide(stepped, step, hero, vec2(0, 3))
      physics:step(stepped, step)
      for _, contact in ipairs(physics:began(stepped)) do
        landings = landings + (contact.a == ball and 1 or 0)
      end
    end,
  })
  advance(game, 400)
  assert_near(world:read(ball, Transform).position.y, 4.5)
  assert_near(world:read(pendulum, Transform).position.y, 2)
  lu.assertTrue(
    landings == 1 and world:read(hero, retick.Character).on_ground and physics:mass_of(world, pendulum) == 2
  )
  assert_near(physics:raycast(world, vec2(2, 0), vec2(0, 8)).fraction, 0.5)
  lu.assertNil(physics:raycast(world, vec2(2, 0), vec2(0, 8), { ignore = ball }).entity)
  assert_near(physics:nearest(world, vec2(2, 3), 9).distance, 1)
  local found, has_terrain = physics:overlap(world, { corners = { vec2(1, 4), vec2(3, 4), vec2(2, 6) } })
  lu.assertTrue(#found == 1 and found[1] == ball and has_terrain)
  lu.assertTrue(physics:set_tile(world, physics:cell_at(vec2(3, 5)), 0) and physics:tile(world, { x = 3 }) == 0)
  physics:teleport(world, ball, { position = vec2(7, -9) })
  advance(game, 1)
  lu.assertTrue(#physics:ended(world) > 0 and #physics:draw(world) > 16)
end

function tests.test_an_agent_goes_through_a_door_once_it_is_open()
  local world = retick.world({ navigation = true })
  local navigation = retick.navigation({ width = 3, costs = { 1, 0, 1, 1, 1, 1, 1, 0, 1 }, cell_size = 2 })
  local game = retick.game({
    world = world,
    assets = { navigation },
    step = function(stepped, step)
      navigation:step(stepped, step)
    end,
  })
  local walker, door = world:create(), { position = vec2(3, 3), size = vec2(1, 1) }
  world:set(walker, Transform, { position = vec2(1, 1) })
  world:set(walker, retick.Agent, { radius = 0.4, speed = 5, goal = vec2(5, 1) })
  navigation:set_cost(world, door, 0)
  advance(game, 60)
  lu.assertEquals(world:read(walker, retick.Agent).status, "unreachable")
  lu.assertFalse(navigation:can_reach(world, vec2(1, 1), vec2(5, 1)))
  navigation:reset_cost(world, door)
  advance(game, 200)
  local path = navigation:find_path(world, vec2(1, 1), vec2(5, 1))
  lu.assertTrue(#path > 2 and path[#path] == vec2(5, 1) and navigation:cost_at(world, vec2(3, 3)) == 1)
  lu.assertEquals(world:read(walker, retick.Agent).status, "arrived")
end

function tests.test_prefabs_load_from_memory()
  local Chest = retick.struct("Chest", { kind = retick.enum("wood", "gold") }, { holds = retick.PrefabId })
  local world = retick.world({ components = { Chest } })
  local files = { ["a/loot.json"] = [[{"gem": {}, "chest": {"Chest": {"kind": "gold", "holds": "gem"}}}]] }
  local prefabs = retick.prefabs("a", world, files)
  local chest = world:read(prefabs:spawn(world, "chest"), Chest)
  lu.assertTrue(chest.kind == "gold" and chest.holds.value == prefabs:id("gem").value)
  lu.assertFalse(world:has(prefabs:spawn(world, chest.holds), Chest))
  lu.assertErrorMsgContains("chest", prefabs.spawn, prefabs, world, "chset")
end

return tests

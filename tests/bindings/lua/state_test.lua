-- Ordinary code either gives the right state, or is refused.
local lu = require("luaunit")
local play = require("support").play
local retick = require("retick")

local vec2, refused = retick.vec2, lu.assertErrorMsgContains
local Stats = retick.struct("Stats", { level = retick.u8 })
local Ball = retick.struct("Ball", { at = retick.Vec2 }, { stats = Stats })
local Bag = retick.struct("Bag", { items = retick.list(retick.struct("Pouch", { coins = retick.list(retick.i32) })) })
local Kit = retick.struct("Kit", { slots = retick.array(retick.i32, 2) }, { hand = retick.vector(retick.u8, 3) })
local Dice = retick.struct("Dice", { random = retick.Random })
local balls = retick.filter({ write = { Ball } })
local tests = {}

local function make_world()
  local world = retick.world({ filters = { balls }, components = { Bag }, singletons = { Kit, Dice } })
  local a, b = world:create(), world:create()
  world:set(a, Ball, { at = { x = 1, y = 2 }, stats = { level = 1 } })
  world:set(b, Ball, { at = vec2(3, 4), stats = { level = 2 } })
  return world, a, b
end

local function host(step)
  local network = retick.network()
  local game = retick.game({ world = make_world(), step = step or function() end })
  return retick.host(network:endpoint(true), game, { match = { players = 1 } }), network
end

function tests.test_assigning_a_list_copies_its_items_and_leaks_none()
  local world, a, b = make_world()
  world:set(a, Bag, { items = { { coins = { 1, 2 } }, { coins = { 3 } } } })
  world:set(b, Bag, world:read(a, Bag))
  world:edit(b, Bag).items[1].coins:append(9)
  world:edit(a, Bag).items[2] = world:read(b, Bag).items[1]
  world:edit(b, Bag).items = world:read(a, Bag).items
  world:edit(a, Bag).items = {}
  world:load_bytes(world:save_bytes()) -- which refuses a list with two owners, or with none
  lu.assertEquals(tostring(world:read(b, Bag).items), "{Pouch{coins = {1, 2}}, Pouch{coins = {1, 2, 9}}}")
  lu.assertEquals(#world:read(a, Bag).items, 0)
  refused("only in a world", Bag, { items = { {} } })
end

--- The model is a table of tables, in which assigning copies.
function tests.test_items_and_parts_behave_as_nested_tables_do()
  for _, Tags in ipairs({ retick.vector(retick.u8, 2), retick.list(retick.u8), retick.u8 }) do
    local Card = retick.struct("Card", { id = retick.i32 }, { tags = Tags })
    local Deck = retick.struct("Deck", { cards = retick.list(Card) }, { hand = retick.list(Card) })
    local world, model, held = retick.world({ singletons = { Deck } }), { cards = {}, hand = {} }, {}
    local function deck()
      return world:edit_singleton(Deck)
    end
    math.randomseed(2)
    for id = 1, 1500 do
      local cards, action = deck().cards, math.random(#model.cards < 2 and 1 or 6)
      local i, j = math.random(math.max(#model.cards, 1)), math.random(math.max(#model.cards, 1))
      if action == 1 then
        cards:insert(i, { id = id, tags = Tags == retick.u8 and 7 or { 7 } })
        table.insert(model.cards, i, { id = id })
      elseif action == 2 and i ~= j then
        cards[i], cards[j] = cards[j], cards[i]
        model.cards[i], model.cards[j] = { id = model.cards[j].id }, { id = model.cards[i].id }
      elseif action == 3 then
        deck().hand:append(cards:remove(i))
        table.insert(model.hand, { id = table.remove(model.cards, i).id })
      elseif action == 4 then
        held = { card = cards[i], model = model.cards[i] }
        cards[i] = held.card
      elseif action == 5 and held.card then
        held.card.id, held.model.id = -id, -id
      elseif action == 6 and id % 5 == 0 then
        deck().cards, deck().hand = deck().hand, deck().cards
        model.cards, model.hand, held = model.hand, model.cards, {}
      end
      lu.assertEquals(held.card and held.card.id, held.model and held.model.id)
    end
    for name, expected in pairs(model) do
      local seen = {}
      for index, card in ipairs(deck()[name]) do
        seen[index] = { id = card.id }
        lu.assertTrue(card.tags == 7 or card.tags[1] == 7)
      end
      lu.assertEquals(seen, expected)
    end
    world:load_bytes(world:save_bytes())
  end
end

function tests.test_two_components_with_lists_can_be_swapped()
  local world, a, b = make_world()
  world:set(a, Bag, { items = { { coins = { 1 } } } })
  world:set(b, Bag, { items = { {}, {} } })
  local first, second, copy = world:read(a, Bag), world:read(b, Bag), Bag(world:read(a, Bag))
  world:set(a, Bag, second)
  world:set(b, Bag, first)
  lu.assertEquals(
    { #world:read(a, Bag).items, world:read(b, Bag).items[1].coins[1], copy.items[1].coins },
    { 2, 1, { 1 } }
  )
end

function tests.test_an_item_that_a_load_has_taken_does_not_stop_an_assignment()
  local world, a = make_world()
  world:set(a, Bag)
  local empty = world:save_bytes()
  world:edit(a, Bag).items:append({ coins = { 1 } })
  local gone = world:edit(a, Bag).items[1]
  world:load_bytes(empty)
  world:edit(a, Bag).items = {}
  refused("outside", tostring, gone)
end

function tests.test_a_field_may_have_a_default()
  local Hero = retick.struct("Hero", { lives = retick.u8, default = 3 }, { at = retick.Vec2, default = vec2(1, 2) })
  lu.assertTrue(retick.world({ singletons = { Hero } }):read_singleton(Hero) == Hero({ lives = 3, at = { x = 1 } }))
  lu.assertTrue(Hero().lives == 3 and Hero().at.y == 2 and Hero() ~= Hero({ lives = 0 }))
end

function tests.test_a_generator_that_was_only_read_gives_no_number()
  local world, faces = make_world(), {}
  local read = world:read_singleton(Dice).random
  refused("only read", read.between, read, 1, 6)
  for _ = 1, 100 do
    faces[world:edit_singleton(Dice).random:between(1, 6)] = true
  end
  lu.assertEquals(faces, { true, true, true, true, true, true })
  local function draw_from_a_copy(stepped)
    retick.Random(stepped:read_singleton(Dice).random):between(1, 6)
  end
  local game = retick.game({ world = world, step = draw_from_a_copy })
  refused("a copy of the generator in Dice", game.sync_test, game, 5)
end

function tests.test_a_reference_follows_its_value_or_raises_an_error()
  local world, a = make_world()
  local ball, history = world:edit(a, Ball), retick.history(2)
  history:save(world)
  ball.stats.level = 9 -- after a snapshot, so it must be marked again
  history:restore(0, world)
  lu.assertEquals(ball.stats.level, 1)
  world:destroy(a)
  refused("entity", tostring, ball)

  local slots = make_world():edit_singleton(Kit).slots
  collectgarbage()
  slots[1] = 5
  lu.assertEquals(slots[1], 5)
  local kit = world:edit_singleton(Kit)
  world:close()
  refused("closed", tostring, kit)

  local kept
  local session, network = host(function(stepped)
    kept = stepped:edit_singleton(Kit)
  end)
  play(network, 10, { session })
  refused("no longer lent", tostring, kept)
end

function tests.test_what_is_read_keeps_its_value()
  local world, a, b = make_world()
  local first, second, before = world:edit(a, Ball), world:edit(b, Ball), world:read(a, Ball)
  local old = first.at
  first.at, second.at, first.stats, second.stats = second.at, first.at, second.stats, first.stats
  first.at.x = first.at.x + 10
  lu.assertTrue(old == vec2(1, 2) and before.at == old and world:read(a, Ball).at == vec2(13, 4) and second.at == old)
  lu.assertEquals({ first.stats.level, second.stats.level }, { 2, 1 })
  refused("has changed since", function()
    old.x = 0
  end)
  first.at = { x = 1, y = 0.5 }
  lu.assertTrue(first.at.y * 2 == 1)
end

function tests.test_drawing_cannot_change_the_match()
  local session, network = host(function(_, step)
    step:emit(Ball, { at = vec2(step.tick, 7) })
  end)
  local places = {}
  play(network, 30, { session }, function()
    for _, event in ipairs(session:events()) do
      places[event.tick] = event.value.at
    end
  end)
  lu.assertTrue(places[5] == vec2(5, 7)) -- after a collection
  local before = retick.hash(session.world)
  refused("only be read", session.world.each, session.world, balls, function(_, ball)
    ball.at.x = 100
  end)
  refused("only be read", session.world.runs, session.world, balls, function(run, all)
    all[run.offsets[0]].stats.level = 100
  end)
  refused("only be read", function()
    session.world:read_singleton(Kit).hand:append(1)
  end)
  lu.assertEquals(retick.hash(session.world), before)
end

function tests.test_a_value_that_does_not_fit_changes_nothing()
  local world, a = make_world()
  local kit, ball, before = world:edit_singleton(Kit), world:edit(a, Ball), retick.hash(world)
  local function assign(owner, key, value)
    owner[key] = value
  end
  refused("300 is not a whole number that fits a u8", assign, ball.stats, "level", 300)
  refused("0.5 is not a whole number", assign, ball.stats, "level", 0.5)
  refused("outside 0 to 1", assign, kit.slots, 2, 1)
  refused("outside 1 to 0", assign, kit.hand, 2, 1)
  refused("-1 is not", assign, kit, "hand", { 1, -1 })
  refused("4 items do not fit in 3", assign, kit, "hand", { 1, 2, 3, 4 })
  refused("has no field 1", assign, ball, "at", { 1, 2 })
  refused("is no number", assign, ball, "at", { x = 5, y = true })
  refused("misspelt", world.has, world, a, nil)
  refused("misspelt", world.count, world, nil)
  refused("misspelt", retick.filter, { read = { Ball }, without = { nil } })
  refused("state_test.lua", assign, ball, "speed", 1)
  lu.assertEquals(retick.hash(world), before)
  kit.hand = { 1, 2, 3 }
  kit.hand:remove(1)
  world:load_bytes(world:save_bytes())
  lu.assertEquals(tostring(kit.hand), "{2, 3}")
end

function tests.test_a_coroutine_may_be_abandoned_in_a_loop()
  local session, network = host()
  local next_ball = coroutine.wrap(function()
    session.world:each(balls, function(_, ball)
      coroutine.yield(ball.stats.level)
    end)
  end)
  lu.assertEquals(next_ball(), 1)
  play(network, 10, { session })
  lu.assertEquals(next_ball(), 2)
  play(network, 10, { session })
  lu.assertTrue(session.world:tick() > 10)
end

function tests.test_an_error_in_a_step_has_its_traceback()
  local function deep_inside()
    error("oops")
  end
  local session, network = host(function(world)
    world:each(balls, function()
      deep_inside()
    end)
  end)
  refused("in function 'deep_inside'", play, network, 10, { session })
end

function tests.test_the_module_can_be_loaded_again()
  for name in pairs(package.loaded) do
    package.loaded[name] = not name:find("^retick") and package.loaded[name] or nil
  end
  lu.assertTrue(require("retick").vec2(1, 2) + vec2(1, 1) == vec2(2, 3))
end

return tests

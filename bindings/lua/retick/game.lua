-- A game, what its step is given, and playing it with no network.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local callbacks = require(here .. "callbacks")
local native = require(here .. "native")
local references = require(here .. "references")
local types = require(here .. "types")
local worlds = require(here .. "world")
local C, peek, enter = native.C, native.peek, native.enter

local found_bytes = ffi.new("retick_bytes[1]")

--- The arguments for a command or a message: a type and a value, or else a string of bytes.
local function payload(kind, value)
  if type(kind) == "string" then
    return nil, kind, #kind
  end
  return types.check(kind):argument(value)
end

---@class retick.Step
---@field tick integer
---@field tick_rate integer
---@field players integer[]
---@field joined integer[]
---@field left integer[]
local Step = {}
Step.__index = Step

function Step:input(player)
  local type = self.input_type or native.fail("this game has no input_type")
  local memory = type.Memory()
  peek(C.retick_step_input(self.handle, player, memory, type.size))
  return type:wrap(memory)
end

--- This tick's commands of a type from a player, or from `retick.host_player`. With no type, all of them as strings.
function Step:commands(player, ...)
  local type, commands, index = select("#", ...) > 0 and types.check(...), {}, 0
  while peek(C.retick_step_command(self.handle, player, index, found_bytes)) do
    commands[#commands + 1] = not type and native.bytes(found_bytes[0]) or type:decode(found_bytes[0])
    index = index + 1
  end
  return commands
end

function Step:emit(type, value, key)
  local handle, address, size = types.check(type):argument(value)
  peek(C.retick_step_emit(self.handle, handle, address, size, native.key(key)))
end

--- Whether this tick rests on a guess. A session runs it again if the step was told so.
---@return boolean
function Step:is_predicted()
  return peek(C.retick_step_is_predicted(self.handle))
end

function Step:finish()
  peek(C.retick_step_finish(self.handle))
end

local on_step = callbacks.make("retick_world*, const retick_step*", function(game, world, handle)
  local step = setmetatable({
    handle = handle,
    input_type = game.rules.input_type,
    tick = tonumber(handle.tick),
    tick_rate = handle.tick_rate,
    players = native.players(handle.players),
    joined = native.players(handle.joined),
    left = native.players(handle.left),
  }, Step)
  game.rules.step(worlds.lent(world, game, true), step)
end)

local on_cull = callbacks.make("retick_world*, uint64_t", function(game, world, players)
  game.rules.cull(worlds.lent(world, game, true), native.players(players))
end)

local on_input = callbacks.make("int32_t, int64_t, void*", function(game, player, tick, input)
  local type = game.rules.input_type
  ffi.copy(input, (references.encode(type, game.rules.input(player, tonumber(tick)))), type.size)
end)

local on_predict = callbacks.make("int32_t, int32_t, void*", function(game, player, age, input)
  local type = game.rules.input_type
  local guess = type:copy(input)
  game.rules.predict(player, age, guess)
  ffi.copy(input, references.address(guess), type.size)
end)

---@class retick.Inputs
local Inputs, new_inputs = native.class("inputs")

function Inputs:set(player, input)
  peek(C.retick_inputs_set(self.handle, player, select(2, self.type:argument(input))))
end

function Inputs:add_command(player, type, value)
  peek(C.retick_inputs_add_command(self.handle, player, payload(type, value)))
end

function Inputs:next_tick()
  peek(C.retick_inputs_next_tick(self.handle))
end

local on_give_commands = callbacks.make("const retick_world*, retick_inputs*", function(game, world, handle)
  local inputs = setmetatable({ handle = handle, type = game.rules.input_type }, Inputs)
  game.give_commands(worlds.lent(world, game), inputs)
end)

---@class retick.Game
local Game = {}
Game.__index = Game

function Game:struct()
  self.described.world = self.rules.world.handle
  return self.described
end

--- One tick's inputs, in which all players join.
function Game:first_inputs(players)
  local inputs = new_inputs(C.retick_inputs_new, self.described.input_type, players)
  inputs.type = self.rules.input_type
  return inputs
end

--- `options` has the fields of retick_step_options.
function Game:step(world, inputs, options)
  local given = native.options("retick_step_options", options)
  enter(C.retick_game_step, self:struct(), worlds.writable(world), inputs.handle, given)
end

--- Rolls back after every tick, and raises an error at a difference. `options` has the fields of
--- retick_sync_test_options, where `give_commands` takes a world and its inputs.
function Game:sync_test(ticks, options)
  local given = native.options("retick_sync_test_options", options, "give_commands")
  self.give_commands = options and options.give_commands
  given.give_commands = self.give_commands and on_give_commands
  enter(C.retick_sync_test, self:struct(), ticks, given)
end

---@class retick.Rules
---@field world retick.World
---@field step fun(world: retick.World, step: retick.Step)
---@field input_type? retick.Type
---@field input? fun(player: integer, tick: integer): table
---@field predict? fun(player: integer, age: integer, input: any)
---@field commands? retick.Type[]
---@field assets? table[] the prefabs, levels, physics and navigation that the step uses
---@field cull? fun(world: retick.World, local_players: integer[])

---@param rules retick.Rules
---@return retick.Game
local function game(rules)
  native.only(rules, "world step input_type input predict commands assets cull")
  assert(rules.input_type or not (rules.input or rules.predict), "an input needs an input_type. Is its name misspelt?")
  assert(rules.world and rules.step, "a game needs a world and a step")
  assert(not rules.input_type or rules.input_type.signature:find("}$"), "an input must be a retick.struct")
  local self = setmetatable({ rules = rules }, Game)
  local command_count, asset_count
  self.commands, command_count = native.handles("retick_type", rules.commands, "a command")
  self.assets, asset_count = native.handles("retick_asset", rules.assets, "an asset")
  self.described = native.options("retick_game", {
    input_type = rules.input_type and rules.input_type.handle,
    user = callbacks.user(self),
    step = on_step,
    input = rules.input and on_input,
    predict = rules.predict and on_predict,
    commands = self.commands,
    command_count = command_count,
    assets = self.assets,
    asset_count = asset_count,
    cull = rules.cull and on_cull,
  })
  return self
end

return { payload = payload, public = { game = game, host_player = C.RETICK_HOST } }

-- A game, what its step is given, and playing it with no network.
local ffi = require("ffi")
local callbacks = require("retick.callbacks")
local native = require("retick.native")
local World = require("retick.world").World
local C, check, enter = native.C, native.check, callbacks.enter

local get_bytes = native.getter("retick_bytes")

--- The arguments for a command or a message: a type and a value, or else a string of bytes.
local function payload(type, value)
  if value == nil and not type.handle then
    return nil, type, #type
  end
  return type:argument(value)
end

---@class retick.Step
---@field tick integer
---@field tick_rate integer
---@field players integer[]
---@field joined integer[]
---@field left integer[]
local Step = {}
Step.__index = Step

--- A field of a value does not keep the value alive, so the step does.
local function keep(step, value)
  step.kept[#step.kept + 1] = value
  return value
end

function Step:input(player)
  local input = keep(self, self.input_type.ctype())
  check(C.retick_step_input(self.handle, player, input, self.input_type.size))
  return input
end

--- This tick's commands of a type from a player, or from `retick.host_player`. With no type, all of them as strings.
function Step:commands(player, type)
  local commands = {}
  for index = 0, math.huge do
    local bytes = get_bytes(C.retick_step_command, self.handle, player, index)
    if not bytes then
      return commands
    end
    commands[#commands + 1] = not type and native.bytes(bytes) or keep(self, type:decode(bytes))
  end
end

function Step:emit(type, value, key)
  local handle, address, size = type:argument(value)
  check(C.retick_step_emit(self.handle, handle, address, size, native.key(key)))
end

function Step:finish()
  check(C.retick_step_finish(self.handle))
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
    kept = {},
  }, Step)
  game.rules.step(setmetatable({ handle = world, writable = world }, World), step)
  step.kept = nil -- and not before
end)

local on_input = callbacks.make("int32_t, int64_t, void*", function(game, player, tick, input)
  local type = game.rules.input_type
  ffi.copy(input, select(2, type:argument(game.rules.input(player, tonumber(tick)))))
end)

local on_predict = callbacks.make("int32_t, int32_t, void*", function(game, player, age, input)
  game.rules.predict(player, age, ffi.cast(game.rules.input_type.pointer, input)[0])
end)

---@class retick.Inputs
local Inputs, new_inputs = native.class("inputs")

function Inputs:set(player, input)
  check(C.retick_inputs_set(self.handle, player, select(2, self.type:argument(input))))
end

function Inputs:add_command(player, type, value)
  check(C.retick_inputs_add_command(self.handle, player, payload(type, value)))
end

function Inputs:next_tick()
  check(C.retick_inputs_next_tick(self.handle))
end

local on_give_commands = callbacks.make("const retick_world*, retick_inputs*", function(game, world, handle)
  local inputs = setmetatable({ handle = handle, type = game.rules.input_type }, Inputs)
  game.give_commands(setmetatable({ handle = world }, World), inputs)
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
  local given = native.fill(ffi.new("retick_step_options"), options, {})
  check(enter(C.retick_game_step, self:struct(), world.writable, inputs.handle, given))
end

--- Rolls back after every tick, and raises an error at a difference. `options` has the fields of
--- retick_sync_test_options, where `give_commands` takes a world and its inputs.
function Game:sync_test(ticks, options)
  local given = native.fill(ffi.new("retick_sync_test_options"), options, { give_commands = true })
  self.give_commands = options and options.give_commands
  given.give_commands = self.give_commands and on_give_commands
  check(enter(C.retick_sync_test, self:struct(), ticks, given))
end

---@class retick.Rules
---@field world retick.World
---@field step fun(world: retick.World, step: retick.Step)
---@field input_type? retick.Type
---@field input? fun(player: integer, tick: integer): table
---@field predict? fun(player: integer, age: integer, input: any)
---@field commands? retick.Type[]

---@param rules retick.Rules
---@return retick.Game
local function game(rules)
  assert(rules.world and rules.step, "a game needs a world and a step")
  assert(not rules.input_type or rules.input_type.signature:find("}$"), "an input must be a retick.struct")
  local self = setmetatable({ rules = rules }, Game)
  local count
  self.commands, count = native.handles("const retick_type*", rules.commands)
  self.described = native.fill(ffi.new("retick_game"), {
    input_type = rules.input_type and rules.input_type.handle,
    user = callbacks.user(self),
    step = on_step,
    input = rules.input and on_input,
    predict = rules.predict and on_predict,
    commands = self.commands,
    command_count = count,
  }, {})
  return self
end

return { payload = payload, public = { game = game, host_player = C.RETICK_HOST } }

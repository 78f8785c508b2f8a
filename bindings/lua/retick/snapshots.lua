-- Hashes, saves, history and replays.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local callbacks = require(here .. "callbacks")
local native = require(here .. "native")
local references = require(here .. "references")
local types = require(here .. "types")
local worlds = require(here .. "world")
local C, check, enter, World, writable = native.C, native.check, native.enter, worlds.World, worlds.writable

local get_hash, get_text = native.getter("uint64_t"), native.getter("const char*")
local get_bytes, get_world = native.getter("retick_bytes"), native.getter("const retick_world*")
local public = {}

--- The hash of a world, or of a string, as 16 hexadecimal digits.
---@return string
function public.hash(subject)
  return bit.tohex(
    type(subject) == "string" and get_hash(C.retick_hash_bytes, subject, #subject)
      or get_hash(C.retick_hash, subject.handle)
  )
end

--- A line for each difference.
function public.diff(first, second)
  return ffi.string(get_text(C.retick_diff, first.handle, second.handle))
end

function World:save(path)
  check(C.retick_save(self.handle, path))
end

---@return string
function World:save_bytes()
  return native.bytes(get_bytes(C.retick_save_bytes, self.handle))
end

local on_convert = callbacks.make("const void*, void*", function(rule, from, to)
  local converted = rule.convert(rule.from:copy(from))
  assert(converted ~= nil, "a conversion must return the new value")
  ffi.copy(to, (references.encode(rule.to, converted)), rule.to.size)
end)

--- Calls `load` with the C form of these options, and returns how the world differs from the saved one.
---@param options? { renames: table<string, string>?, conversions: retick.Conversion[]?, drop_unmatched: boolean? }
---@return { added: string[], dropped: string[], changed: string[] }
local function load_with(options, load)
  local given, names = native.options("retick_load_options", options, "renames conversions"), {}
  for path, name in pairs(options and options.renames or {}) do
    names[#names + 1], names[#names + 2] = path, name
  end
  local rules = options and options.conversions or {}
  local arrays = { ffi.new("const char*[?]", #names, names), ffi.new("retick_conversion[?]", #rules) }
  for i, rule in ipairs(rules) do
    native.only(rule, "path from to convert")
    arrays[2][i - 1] =
      { rule.path, types.check(rule.from).handle, types.check(rule.to).handle, callbacks.user(rule), on_convert }
  end
  given.renames, given.rename_count, given.conversions, given.conversion_count =
    arrays[1], #names / 2, arrays[2], #rules
  load(given, arrays)
  local report = {}
  for change, name in pairs(native.names.load_change) do
    report[name] = native.collect(function(i)
      return get_text(C.retick_load_report, change, i)
    end, ffi.string)
  end
  return report
end

---@class retick.Conversion
---@field path string as it is in the save
---@field from retick.Type
---@field to retick.Type
---@field convert fun(old: any): any

function World:load(path, options)
  return load_with(options, function(given)
    enter(C.retick_load, writable(self), path, given)
  end)
end

function World:load_bytes(bytes, options)
  return load_with(options, function(given)
    enter(C.retick_load_bytes, writable(self), bytes, #bytes, given)
  end)
end

local History, new_history = native.class("history")

function public.history(slots)
  return new_history(C.retick_history_new, slots)
end

function History:save(world)
  check(C.retick_history_save(self.handle, world.handle))
end

function History:restore(tick, world)
  check(C.retick_history_restore(self.handle, tick, writable(world)))
end

local Writer, new_writer = native.class("replay_writer")

--- `tick_rate` must be that of the steps that it records. `close` finishes the file.
function public.replay_writer(path, input_type, tick_rate)
  return new_writer(C.retick_replay_writer_new, path, input_type and input_type.handle, tick_rate)
end

--- The world that the next step starts from.
function Writer:start(world)
  check(C.retick_replay_writer_start(self.handle, world.handle))
end

--- A step's inputs, and the world after it.
function Writer:record(inputs, world)
  check(C.retick_replay_writer_record(self.handle, inputs.handle, world.handle))
end

local Player, new_player = native.class("replay_player")

--- Its `world` may only be read.
function public.replay_player(path, game)
  local player = new_player(C.retick_replay_player_new, path, game:struct())
  local ticks = ffi.new("int64_t[2]")
  check(C.retick_replay_player_ticks(player.handle, ticks, ticks + 1))
  player.game, player.first_tick, player.last_tick = game, tonumber(ticks[0]), tonumber(ticks[1])
  player.world = worlds.lent(get_world(C.retick_replay_player_world, player.handle), player)
  return player
end

--- Plays one tick, and checks its hash. False at the end.
function Player:step()
  return enter(C.retick_replay_player_step, self.handle)
end

function Player:seek(tick)
  enter(C.retick_replay_player_seek, self.handle, tick)
end

--- Plays a whole replay, and returns its last world. `options` has the fields of retick_verify_options.
function public.verify_replay(path, game, options)
  local last =
    worlds.owned(C.retick_verify_replay, path, game:struct(), native.options("retick_verify_options", options))
  return game and last -- which keeps that alive until here
end

return { public = public }

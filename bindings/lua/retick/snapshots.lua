-- Hashes, saves, history and replays.
local ffi = require("ffi")
local enter = require("retick.callbacks").enter
local native = require("retick.native")
local World = require("retick.world").World
local C, check = native.C, native.check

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

--- Calls `load` with the C form of `{ renames = { ["Health.hp"] = "points" }, drop_unmatched = true }`.
local function load_with(options, load)
  local given, names = native.fill(ffi.new("retick_load_options"), options, { renames = true }), {}
  for path, name in pairs(options and options.renames or {}) do
    names[#names + 1], names[#names + 2] = path, name
  end
  local renames = ffi.new("const char*[?]", #names, names)
  given.renames, given.rename_count = renames, #names / 2
  check(load(given))
end

function World:load(path, options)
  load_with(options, function(given)
    return C.retick_load(self.writable, path, given)
  end)
end

function World:load_bytes(bytes, options)
  load_with(options, function(given)
    return C.retick_load_bytes(self.writable, bytes, #bytes, given)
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
  check(C.retick_history_restore(self.handle, tick, world.writable))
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
  local player = new_player(function(...)
    return enter(C.retick_replay_player_new, ...)
  end, path, game:struct())
  local ticks = ffi.new("int64_t[2]")
  check(C.retick_replay_player_ticks(player.handle, ticks, ticks + 1))
  player.game, player.first_tick, player.last_tick = game, tonumber(ticks[0]), tonumber(ticks[1])
  player.world =
    setmetatable({ handle = get_world(C.retick_replay_player_world, player.handle), owner = player }, World)
  return player
end

--- Plays one tick, and checks its hash. False at the end.
function Player:step()
  return check(enter(C.retick_replay_player_step, self.handle))
end

function Player:seek(tick)
  check(enter(C.retick_replay_player_seek, self.handle, tick))
end

return { public = public }

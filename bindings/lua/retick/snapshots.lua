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

local Recorder, new_recorder = native.class("recorder")

--- `close` finishes the file.
function public.recorder(path, input_type, tick_rate)
  return new_recorder(C.retick_recorder_new, path, input_type and input_type.handle, tick_rate or 60)
end

--- With no inputs, the world that the next step starts from; otherwise the world after a step with those.
function Recorder:add(world, inputs)
  check(C.retick_recorder_add(self.handle, inputs and inputs.handle, world.handle))
end

local Replay, new_replay = native.class("replay")

--- Its `world` may only be read.
function public.replay(path, game)
  local replay = new_replay(function(...)
    return enter(C.retick_replay_open, ...)
  end, path, game:struct())
  local ticks = ffi.new("int64_t[2]")
  check(C.retick_replay_ticks(replay.handle, ticks, ticks + 1))
  replay.game, replay.first_tick, replay.last_tick = game, tonumber(ticks[0]), tonumber(ticks[1])
  replay.world = setmetatable({ handle = get_world(C.retick_replay_world, replay.handle), owner = replay }, World)
  return replay
end

local free_replay = Replay.close
function Replay:close()
  free_replay(self)
  self.world.handle = nil
end

--- Plays one tick, and checks its hash. False at the end.
function Replay:step()
  return check(enter(C.retick_replay_step, self.handle))
end

function Replay:seek(tick)
  check(enter(C.retick_replay_seek, self.handle, tick))
end

return { public = public }

-- Sessions. After each update one has the fields of retick_session_status, in Lua's own types.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local callbacks = require(here .. "callbacks")
local native = require(here .. "native")
local payload = require(here .. "game").payload
local reports = require(here .. "reports")
local worlds = require(here .. "world")
local C, enter = native.C, native.enter

local get_status = native.getter("const retick_session_status*")

--- The fields are those of C++'s MatchSettings, so a `prediction_window` of 0 is lockstep.
local function to_match(settings)
  settings = settings or {}
  local match = native.options("retick_match", settings, "game resumed_players paced adaptive_delay")
  native.set_bytes(match.game, settings.game)
  match.resumed_players = native.mask(settings.resumed_players)
  match.lockstep = match.lockstep or settings.prediction_window == 0
  match.no_input_delay = match.no_input_delay or settings.input_delay == 0
  match.unpaced = match.unpaced or settings.paced == false
  match.fixed_delay = match.fixed_delay or settings.adaptive_delay == false
  return match
end

local function from_match(match)
  local settings = {
    game = native.bytes(match.game),
    end_tick = tonumber(match.end_tick),
    resumed_players = native.players(match.resumed_players),
    paced = not match.unpaced,
    adaptive_delay = not match.fixed_delay,
  }
  local plain = "players tick_rate prediction_window input_delay hash_interval resync replace_late_inputs"
  for name in plain:gmatch("%S+") do
    settings[name] = match[name]
  end
  return settings
end

local on_admit = callbacks.make("const retick_peer*, const retick_bytes*", function(owner, peer, ticket)
  local ok, reason = xpcall(owner.admit, callbacks.with_traceback, reports.peer(peer), native.bytes(ticket))
  if ok and (reason == nil or type(reason) == "string") then
    return reason and C.retick_fail(reason)
  elseif ok then
    owner.mistake = ("admit returned %s. Return nothing to admit a client, or the reason to refuse it"):format(reason)
  end
  owner.admit_error = owner.mistake or reason
  return C.retick_fail("it could not check this client")
end)

local on_make_game = callbacks.make("const retick_match*, retick_game*", function(owner, match, out)
  owner.previous_game, owner.game = owner.game, owner.make_game(from_match(match))
  out[0] = owner.game:struct()
end)

---@class retick.Session
local Session, new_session = native.class("session")
for name, method in pairs(reports.methods) do
  Session[name] = method
end

local function words(text)
  local list = {}
  for word in text:gmatch("%S+") do
    list[#list + 1] = word
  end
  return list
end

local world_names, texts =
  words("world previous_world confirmed_world"), words("end_message desync recording recording_error")
local numbers = words("rollbacks stalled_frames round_trip blend input_delay received_bytes total_bytes ticks_behind")

local function refresh(session)
  local status = get_status(C.retick_session_get_status, session.handle)
  for _, name in ipairs(world_names) do
    session[name] = status[name] ~= nil and (session[name] or worlds.lent(status[name], session)) or nil
  end
  for _, name in ipairs(texts) do
    session[name] = native.text(status[name])
  end
  for _, name in ipairs(numbers) do
    session[name] = tonumber(status[name])
  end
  session.state, session.end_reason = native.names.session_state[status.state], reports.reason(status.end_reason)
  session.token, session.local_players = native.bytes(status.token), native.players(status.local_players)
  session.is_paused, session.all_ready, session.admit_error =
    status.is_paused, status.all_ready, session.owner.admit_error
  session.local_peer, session.host_peer = reports.peer_id(status.local_peer), reports.peer_id(status.host_peer)
end

--- For a call after which the status may differ, even if it fails.
local function direct(session, call, ...)
  local ok, problem = pcall(enter, call, session.handle, ...)
  refresh(session)
  if not ok then
    error(problem, 0)
  end
end

local function open(transport, game, options, make)
  options = options or {}
  local owner = { game = game, admit = options.admit, make_game = options.make_game }
  owner.transport, owner.writer = transport, options.replay_writer
  local given =
    native.options("retick_session_options", options, "match admit make_game replay_writer ticket token wanted_slots")
  given.user, given.replay_writer = callbacks.user(owner), owner.writer and owner.writer.handle
  given.admit, given.make_game = options.admit and on_admit, options.make_game and on_make_game
  given.wanted_slots = native.mask(options.wanted_slots)
  given.has_no_players = given.has_no_players or options.local_players == 0
  native.set_bytes(given.ticket, options.ticket)
  native.set_bytes(given.token, options.token)
  local session = make(native.handle(transport, "the transport"), game and game:struct(), given)
  session.owner = owner
  refresh(session)
  return session
end

local public = { now = C.retick_now }

--- `options` has the fields of retick_session_options, and `match`.
---@return retick.Session
function public.host(transport, game, options)
  return open(transport, game, options, function(handle, struct, given)
    return new_session(C.retick_session_host, handle, struct, to_match(options and options.match), given)
  end)
end

--- The game is nil if the options have `make_game`.
---@return retick.Session
function public.join(transport, game, options)
  return open(transport, game, options, function(handle, struct, given)
    return new_session(C.retick_session_join, handle, struct, given)
  end)
end

--- Once a frame.
---@param now? number seconds on a steady or a virtual clock, and by default `retick.now()`
function Session:update(now)
  direct(self, C.retick_session_update, now or C.retick_now())
  local mistake = self.owner.mistake
  self.owner.mistake = nil
  return mistake and native.fail(mistake)
end

function Session:match()
  return from_match(get_status(C.retick_session_get_status, self.handle).match)
end

--- A type and a value, or else a string of bytes.
function Session:send_command(player, type, value)
  enter(C.retick_session_send_command, self.handle, player, payload(type, value))
end

--- With no `to`, to everyone else.
function Session:send_message(to, type, value)
  enter(C.retick_session_send_message, self.handle, to and ffi.new("uint64_t[1]", to), payload(type, value))
end

function Session:send_text(to, text)
  enter(C.retick_session_send_text, self.handle, to and ffi.new("uint64_t[1]", to), text)
end

function Session:set_profile(name, data)
  enter(C.retick_session_set_profile, self.handle, name, data, #(data or ""))
end

function Session:set_input_delay(ticks)
  enter(C.retick_session_set_input_delay, self.handle, ticks)
end

--- For the next match of a lobby, and for that one only.
---@param is_ready? boolean by default true
function Session:set_ready(is_ready)
  direct(self, C.retick_session_set_ready, is_ready ~= false)
end

function Session:leave()
  direct(self, C.retick_session_leave)
end

function Session:set_match(game, match)
  direct(self, C.retick_session_set_match, game:struct(), to_match(match))
  self.owner.previous_game, self.owner.game = self.owner.game, game
end

function Session:start()
  direct(self, C.retick_session_start)
end

function Session:set_paused(is_paused)
  direct(self, C.retick_session_set_paused, is_paused)
end

function Session:kick(peer, reason)
  direct(self, C.retick_session_kick, peer, reason)
end

return { Session = Session, public = public }

-- Sessions. After each update one has the fields of retick_session_status, in Lua's own types.
local ffi = require("ffi")
local callbacks = require("retick.callbacks")
local native = require("retick.native")
local payload = require("retick.game").payload
local find_type = require("retick.types").find
local World = require("retick.world").World
local C, check, getter, enter = native.C, native.check, native.getter, callbacks.enter

local states = native.enum("RETICK_", "connecting waiting downloading catching_up running closing ended")
local stages = native.enum("RETICK_", "raised confirmed cancelled corrected")
local changes = native.enum("RETICK_", "vanished appeared replaced")
local reasons = native.enum(
  "RETICK_END_",
  [[
  finished left host_left kicked unreachable timed_out connection_lost fell_behind desync protocol_error over_limit
  wrong_protocol wrong_version wrong_schema wrong_input wrong_world full bad_token refused game_error cut_off
  host_replaced]]
)
local kinds = native.enum(
  "RETICK_NOTICE_",
  [[
  started peer_joined peer_left peer_refused players_joined players_left interrupted resumed desync_detected
  desync_explained resynced ended inputs_replaced window_too_short profile_changed match_changed paused unpaused
  finished host_changed]]
)
local plain_settings =
  "players tick_rate prediction_window input_delay hash_interval resync paced replace_late_inputs adaptive_delay"

local get_status = getter("const retick_session_status*")
local get_notice, get_event = getter("const retick_notice*"), getter("const retick_event*")
local get_message, get_peer = getter("const retick_message*"), getter("const retick_peer*")

local function set_bytes(bytes, text)
  bytes.data, bytes.size = text, #(text or "")
end

local function to_match(settings)
  local match = ffi.new("retick_match")
  check(C.retick_match_defaults(match, ffi.sizeof(match)))
  native.fill(match, settings, { game = true, resumed_players = true })
  set_bytes(match.game, settings and settings.game)
  match.resumed_players = native.mask(settings and settings.resumed_players)
  return match
end

local function from_match(match)
  local settings = {
    game = native.bytes(match.game),
    end_tick = tonumber(match.end_tick),
    resumed_players = native.players(match.resumed_players),
  }
  for name in plain_settings:gmatch("%S+") do
    settings[name] = match[name]
  end
  return settings
end

local no_peer = bit.bnot(ffi.new("uint64_t", 0))

local function peer_id(id)
  return id ~= no_peer and tonumber(id) or nil
end

local function from_peer(peer)
  return {
    id = tonumber(peer.id),
    players = native.players(peer.players),
    name = ffi.string(peer.name),
    data = native.bytes(peer.data),
  }
end

local on_admit = callbacks.make("const retick_peer*, const retick_bytes*", function(owner, peer, ticket)
  local ok, is_admitted, reason = pcall(owner.admit, from_peer(peer), native.bytes(ticket))
  if not ok then
    owner.admit_error = is_admitted
    error("it could not check this client", 0)
  elseif not is_admitted then
    error(reason or "the host refused this peer", 0)
  end
end)

local on_make_game = callbacks.make("const retick_match*, retick_game*", function(owner, match, out)
  owner.previous_game, owner.game = owner.game, owner.make_game(from_match(match))
  out[0] = owner.game:struct()
end)

---@class retick.Session
local Session, new_session = native.class("session")
local worlds = { "world", "previous_world", "confirmed_world" }

local function refresh(session)
  local status = get_status(C.retick_session_get_status, session.handle)
  for _, name in ipairs(worlds) do
    session[name] = status[name] ~= nil
        and (session[name] or setmetatable({ handle = status[name], owner = session }, World))
      or nil
  end
  session.state, session.end_reason = states[status.state], reasons[status.end_reason]
  session.end_message, session.desync = native.text(status.end_message), native.text(status.desync)
  session.token, session.local_players = native.bytes(status.token), native.players(status.local_players)
  session.is_paused, session.admit_error = status.is_paused, session.owner.admit_error
  session.local_peer, session.host_peer = peer_id(status.local_peer), peer_id(status.host_peer)
  for _, name in ipairs({ "rollbacks", "stalled_frames", "round_trip", "blend" }) do
    session[name] = tonumber(status[name])
  end
end

--- For a call after which the status may differ, even if it fails.
local function direct(session, call, ...)
  local status = enter(call, session.handle, ...)
  local message = status < 0 and ffi.string(C.retick_error())
  refresh(session)
  if message then
    error(message, 3)
  end
end

local function open(game, options, make)
  options = options or {}
  local owner = { game = game, admit = options.admit, make_game = options.make_game, writer = options.replay_writer }
  local given = native.fill(ffi.new("retick_session_options"), options, {
    match = true,
    admit = true,
    make_game = true,
    replay_writer = true,
    ticket = true,
    token = true,
    wanted_slots = true,
  })
  given.user, given.replay_writer = callbacks.user(owner), owner.writer and owner.writer.handle
  given.admit, given.make_game = options.admit and on_admit, options.make_game and on_make_game
  given.wanted_slots = native.mask(options.wanted_slots)
  given.has_no_players = given.has_no_players or options.local_players == 0
  set_bytes(given.ticket, options.ticket)
  set_bytes(given.token, options.token)
  local session = make(game and game:struct(), given)
  session.owner = owner
  refresh(session)
  return session
end

local public = {}

--- `options` has the fields of retick_session_options, and `match` with those of retick_match.
---@return retick.Session
function public.host(transport, game, options)
  return open(game, options, function(struct, given)
    return new_session(C.retick_session_host, transport.handle, struct, to_match(options and options.match), given)
  end)
end

--- The game is nil if the options have `make_game`.
---@return retick.Session
function public.join(transport, game, options)
  return open(game, options, function(struct, given)
    return new_session(C.retick_session_join, transport.handle, struct, given)
  end)
end

--- Once a frame, with the seconds on any steady clock.
function Session:update(now)
  direct(self, C.retick_session_update, now)
end

function Session:match()
  return from_match(get_status(C.retick_session_get_status, self.handle).match)
end

local function collect(get, convert)
  local items, item = {}, get(0)
  while item do
    items[#items + 1] = convert(item)
    item = get(#items)
  end
  return items
end

function Session:notices()
  return collect(function(i)
    return get_notice(C.retick_session_notice, self.handle, i)
  end, function(notice)
    return {
      kind = kinds[notice.kind],
      reason = reasons[notice.reason],
      message = ffi.string(notice.message),
      peer = peer_id(notice.peer),
      players = native.players(notice.players),
      tick = tonumber(notice.tick),
    }
  end)
end

---@param stage "raised"|"confirmed"|"cancelled"|"corrected"
function Session:events(stage)
  local number = assert(stages[stage], "a stage is raised, confirmed, cancelled or corrected")
  return collect(function(i)
    return get_event(C.retick_session_event, self.handle, number, i)
  end, function(event)
    local type = find_type(event.type)
    return {
      type = type,
      value = type.ctype(ffi.cast(type.const_pointer, event.value)[0]),
      id = tonumber(event.id),
      tick = tonumber(event.tick),
    }
  end)
end

--- Each has `text`, or else `bytes`, and `value` if it was sent as `type`.
function Session:messages(type)
  return collect(function(i)
    return get_message(C.retick_session_message, self.handle, i)
  end, function(message)
    return {
      from = tonumber(message.from),
      is_private = message.is_private,
      [message.is_text and "text" or "bytes"] = native.bytes(message.bytes),
      value = type and not message.is_text and type:decode(message.bytes) or nil,
    }
  end)
end

function Session:roster()
  return collect(function(i)
    return get_peer(C.retick_session_roster, self.handle, i)
  end, from_peer)
end

--- It needs `track_entities`.
---@param change "vanished"|"appeared"|"replaced"
function Session:entity_changes(change)
  local number = assert(changes[change], "a change is vanished, appeared or replaced")
  local first, count = ffi.new("const retick_entity*[1]"), ffi.new("size_t[1]")
  check(C.retick_session_entity_changes(self.handle, number, first, count))
  return collect(function(i)
    return i < count[0] and first[0][i]
  end, ffi.typeof("retick_entity"))
end

--- A type and a value, or else a string of bytes.
function Session:send_command(player, type, value)
  check(C.retick_session_send_command(self.handle, player, payload(type, value)))
end

--- With no `to`, to everyone else.
function Session:send_message(to, type, value)
  check(C.retick_session_send_message(self.handle, to and ffi.new("uint64_t[1]", to), payload(type, value)))
end

function Session:send_text(to, text)
  check(C.retick_session_send_text(self.handle, to and ffi.new("uint64_t[1]", to), text))
end

function Session:set_profile(name, data)
  check(C.retick_session_set_profile(self.handle, name, data, #(data or "")))
end

function Session:set_input_delay(ticks)
  check(C.retick_session_set_input_delay(self.handle, ticks))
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

return { public = public }

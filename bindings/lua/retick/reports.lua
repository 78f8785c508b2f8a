-- What a session tells the game, in Lua's own types.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local native = require(here .. "native")
local types = require(here .. "types")
local worlds = require(here .. "world")
local C, getter, collect, names = native.C, native.getter, native.collect, native.names

local get_notice, get_event = getter("const retick_notice*"), getter("const retick_event*")
local get_message, get_peer = getter("const retick_message*"), getter("const retick_peer*")
local get_correction, get_entities = getter("retick_correction"), native.array_getter("retick_entity")
local no_peer = bit.bnot(ffi.new("uint64_t", 0))
local reports = {}

---@return integer?
function reports.peer_id(id)
  return id ~= no_peer and tonumber(id) or nil
end

---@return string?
function reports.reason(number)
  return number >= 0 and names.end_reason[number] or nil
end

function reports.peer(peer)
  return {
    id = tonumber(peer.id),
    players = native.players(peer.players),
    name = ffi.string(peer.name),
    data = native.bytes(peer.data),
    round_trip = peer.round_trip,
    jitter = peer.jitter,
    loss = peer.loss,
    is_ready = peer.is_ready,
    is_interrupted = peer.is_interrupted,
  }
end

--- The events that `call(..., index)` gives.
function reports.events(call, ...)
  local arguments, count = { ... }, select("#", ...) + 1
  return collect(function(i)
    arguments[count] = i
    return get_event(call, unpack(arguments, 1, count))
  end, function(event)
    local type = types.find(event.type)
    return { type = type, value = type:copy(event.value), id = tonumber(event.id), tick = tonumber(event.tick) }
  end)
end

local Session = {}
reports.methods = Session

function Session:notices()
  return collect(function(i)
    return get_notice(C.retick_session_notice, self.handle, i)
  end, function(notice)
    return {
      kind = names.notice_kind[notice.kind],
      reason = reports.reason(notice.reason),
      message = ffi.string(notice.message),
      peer = reports.peer_id(notice.peer),
      players = native.players(notice.players),
      tick = tonumber(notice.tick),
    }
  end)
end

---@param stage? "raised"|"confirmed"|"cancelled"|"corrected" by default "raised"
function Session:events(stage)
  return reports.events(C.retick_session_event, self.handle, native.number("event_stage", stage or "raised"))
end

--- Each has `text`, or else `bytes`, and `value` if it was sent as the type that is given.
function Session:messages(...)
  local type = select("#", ...) > 0 and types.check(...)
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
  end, reports.peer)
end

--- It needs `track_entities`.
---@param change "vanished"|"appeared"|"replaced"
function Session:entity_changes(change)
  return get_entities(
    types.entity_at,
    C.retick_session_entity_changes,
    self.handle,
    native.number("entity_change", change)
  )
end

--- It needs `track_corrections`. Each has the worlds `before` and `after` a rollback, until the next update.
function Session:corrections()
  return collect(function(i)
    return get_correction(C.retick_session_correction, self.handle, i)
  end, function(correction)
    return { before = worlds.lent(correction.before, self), after = worlds.lent(correction.after, self) }
  end)
end

return reports

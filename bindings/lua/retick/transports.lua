-- Transports. `conditions` has the fields of retick_conditions, with times in seconds.
local here = (...):match("^.*[./]")
local ffi = require("ffi")
local callbacks = require(here .. "callbacks")
local native = require(here .. "native")
local C = native.C

local get_port, get_text, get_time = native.getter("uint16_t"), native.getter("const char*"), native.getter("double")
local Transport, new_transport = native.class("transport")
local Network, new_network = native.class("network")
local public = {}

local function checked_port(port)
  assert(type(port) == "number" and port % 1 == 0 and port >= 0 and port <= 65535, "a port is from 0 to 65535")
  return port
end

--- Port 0 takes a free one.
function public.enet_listen(address, port)
  return new_transport(C.retick_enet_listen, address, checked_port(port))
end

function public.enet_connect(host, port)
  return new_transport(C.retick_enet_connect, host, checked_port(port))
end

local function webrtc_options(options)
  return native.options("retick_webrtc_options", options)
end

--- `rooms` is the URL of a room server, and `options` has the fields of retick_webrtc_options.
function public.webrtc_host(rooms, options)
  return new_transport(C.retick_webrtc_host, rooms, webrtc_options(options))
end

function public.webrtc_join(rooms, code, options)
  return new_transport(C.retick_webrtc_join, rooms, code, webrtc_options(options))
end

function Transport:port()
  return get_port(C.retick_enet_port, self.handle)
end

--- Nil until the room server has answered.
function Transport:room_code()
  return native.text(get_text(C.retick_webrtc_room_code, self.handle))
end

--- A transport keeps what it is built on alive.
local function around(inner, transport)
  transport.inner = inner
  return transport
end

---@param key string 64 hexadecimal digits
function Transport:encrypt(is_host, key)
  return around(self, new_transport(C.retick_transport_encrypt, self.handle, is_host, key))
end

function Transport:impair(conditions)
  return around(
    self,
    new_transport(C.retick_transport_impair, self.handle, native.options("retick_conditions", conditions))
  )
end

local on_poll = callbacks.make("double, retick_transport_event*", function(self, now, event)
  local kind, connection, channel, message = self.carrier:poll(now)
  if not kind then
    return C.RETICK_NONE
  end
  self.message = message -- which must last until the next poll
  event.kind, event.connection = native.number("transport_event_kind", kind), connection
  event.channel = kind == "message" and native.number("channel", channel) or 0
  native.set_bytes(event.message, message)
end)

local on_send = callbacks.make(
  "uint64_t, retick_channel, const void*, size_t",
  function(self, connection, channel, bytes, size)
    self.carrier:send(tonumber(connection), native.names.channel[channel], ffi.string(bytes, size))
  end
)

local on_disconnect = callbacks.make("uint64_t", function(self, connection)
  self.carrier:disconnect(tonumber(connection))
end)

local on_flush = callbacks.make("double", function(self, now)
  self.carrier:flush(now)
end)

local on_address_of = callbacks.make("uint64_t, const char**", function(self, connection, address)
  self.address = self.carrier:address_of(tonumber(connection))
  address[0] = self.address
end)

local on_dial = callbacks.make("const char*, uint64_t*", function(self, address, connection)
  local dialled = self.carrier:dial(ffi.string(address))
  connection[0] = dialled or 0
  return not dialled and C.RETICK_NONE
end)

--- A transport of the game's own, as retick_carrier has it. A connection is a whole number below 2^53.
---@class retick.Carrier
---@field poll fun(self, now: number): ("connected"|"message"|"disconnected")?, integer, string?, string?
---@field send fun(self, connection: integer, channel: "input"|"control"|"transfer", message: string)
---@field disconnect fun(self, connection: integer)
---@field flush? fun(self, now: number)
---@field address_of? fun(self, connection: integer): string
---@field dial? fun(self, address: string): integer?

--- `poll` returns nothing, or a kind and a connection, and for a message also its channel and its bytes.
---@param carrier retick.Carrier
function public.transport(carrier)
  local self = { carrier = carrier }
  return around(
    self,
    new_transport(
      C.retick_transport_new,
      native.options("retick_carrier", {
        user = callbacks.user(self),
        poll = carrier.poll and on_poll,
        send = carrier.send and on_send,
        disconnect = carrier.disconnect and on_disconnect,
        flush = carrier.flush and on_flush,
        address_of = carrier.address_of and on_address_of,
        dial = carrier.dial and on_dial,
      })
    )
  )
end

--- A simulated network, on virtual time.
function public.network(conditions)
  return new_network(C.retick_network_new, native.options("retick_conditions", conditions))
end

function Network:endpoint(is_host)
  return new_transport(C.retick_network_endpoint, self.handle, is_host)
end

--- Returns the time that it then is.
function Network:advance(duration)
  return get_time(C.retick_network_advance, self.handle, duration)
end

return { public = public }

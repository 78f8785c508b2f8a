-- The built-in transports. `conditions` has the fields of retick_conditions, with times in seconds.
local ffi = require("ffi")
local native = require("retick.native")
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
  return native.fill(ffi.new("retick_webrtc_options"), options, {})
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

---@param key string 64 hexadecimal digits
function Transport:encrypt(is_host, key)
  return new_transport(C.retick_transport_encrypt, self.handle, is_host, key)
end

function Transport:impair(conditions)
  return new_transport(
    C.retick_transport_impair,
    self.handle,
    native.fill(ffi.new("retick_conditions"), conditions, {})
  )
end

--- A simulated network, on virtual time.
function public.network(conditions)
  return new_network(C.retick_network_new, native.fill(ffi.new("retick_conditions"), conditions, {}))
end

function Network:endpoint(is_host)
  return new_transport(C.retick_network_endpoint, self.handle, is_host)
end

--- Returns the time that it then is.
function Network:advance(duration)
  return get_time(C.retick_network_advance, self.handle, duration)
end

return { public = public }

// Addresses and the UDP socket under an ENet host.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/transport.hpp>

#include <enet/enet.h>

#include <string>
#include <string_view>

namespace retick::detail {

Result<ENetAddress> resolve_address(std::string_view name, std::uint16_t port);

[[nodiscard]] PeerAddress to_peer_address(const ENetAddress& address);
/// Only for the numeric address of one machine: another peer gave it, and a lookup could block.
[[nodiscard]] std::optional<ENetAddress> from_peer_address(const PeerAddress& address);

/// The local address from which to reach `remote`: a client on loopback is not exposed to the network.
ENetAddress local_address_for(const ENetAddress& remote);

/// Sets the options that ENet leaves out, and binds. Returns the address, with the port that was taken.
Result<ENetAddress> bind_socket(ENetSocket socket, const ENetAddress& address);

/// Why the last socket call on this thread failed.
std::string last_socket_error();

} // namespace retick::detail

// Owns an ENet host, and turns the ways in which making one can fail into errors.
#pragma once

#include <retick/core/result.hpp>

#include <enet/enet.h>

#include <memory>
#include <string_view>

namespace retick::detail {

/// Keeps ENet initialised. Several may live at once: what ENet starts, the operating system counts.
class EnetLibrary {
public:
    EnetLibrary() : ready_(enet_initialize() == 0) {}
    EnetLibrary(const EnetLibrary&) = delete;
    EnetLibrary& operator=(const EnetLibrary&) = delete;
    ~EnetLibrary() {
        if (ready_) {
            enet_deinitialize();
        }
    }

private:
    bool ready_;
};

struct EnetDeleter {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
    void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
};

using EnetHost = std::unique_ptr<ENetHost, EnetDeleter>;
using EnetPacket = std::unique_ptr<ENetPacket, EnetDeleter>;

inline constexpr std::size_t enet_channel_count = 3;

Result<ENetAddress> resolve_address(std::string_view name, std::uint16_t port);

/// A host with `slots` connections, bound to `address`.
Result<EnetHost> open_host(const ENetAddress& address, std::size_t slots);

/// The local address from which to reach `remote`: a client on loopback is not exposed to the network.
ENetAddress local_address_for(const ENetAddress& remote);

} // namespace retick::detail

// An ENet host, set up so that neither a peer nor the wall clock can stall it or exhaust it.
#pragma once

#include <retick/core/result.hpp>
#include <retick/net/transport.hpp>

#include <enet/enet.h>

#include <memory>
#include <span>

namespace retick::detail {

inline constexpr std::size_t enet_channel_count = 3;

struct EnetDeleter {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
    void operator()(ENetPacket* packet) const { enet_packet_destroy(packet); }
};

using EnetPacket = std::unique_ptr<ENetPacket, EnetDeleter>;

/// Only `open` and `is_open` may be called until `open` has succeeded.
class EnetHost {
public:
    EnetHost() : initialised_(enet_initialize() == 0) {}
    EnetHost(const EnetHost&) = delete;
    EnetHost& operator=(const EnetHost&) = delete;
    ~EnetHost();

    /// Binds `address`, with room for `slots` connections. Only the first is used until `use_all_slots`,
    /// since ENet visits each on every call.
    Result<> open(const ENetAddress& address, std::size_t slots);
    void use_all_slots() { host_->peerCount = slots_; }
    [[nodiscard]] bool is_open() const { return host_ != nullptr; }

    /// Starts to connect and keeps trying. Null if no slot is free.
    ENetPeer* connect(const ENetAddress& address);

    /// Call it for each peer that has connected, before anything is sent to it.
    static void configure(ENetPeer& peer, Time timeout);

    /// Closes the connection once its reliable messages are delivered.
    static void disconnect(ENetPeer& peer);

    /// Sends and receives. Nothing means that the socket is empty. An event of type `NONE` means that it
    /// held something else, and is to be read again.
    std::optional<ENetEvent> service();

    void flush();

    /// Whether the socket has something to read, now or within `timeout`.
    bool wait(std::chrono::milliseconds timeout) const;

    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] std::uint16_t port() const { return host_->address.port; }

private:
    static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* event);
    void make_room();

    bool initialised_; // Several hosts may live at once: what ENet starts, the operating system counts.
    std::unique_ptr<ENetHost, EnetDeleter> host_;
    std::size_t last_evicted_ = 0;
    std::size_t slots_ = 0;
};

} // namespace retick::detail

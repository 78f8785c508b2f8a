// Maps connections and channels onto ENet's peers and packets.
#include "transport/enet/enet_host.hpp"

#include <retick/net/enet_transport.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace retick {
namespace {

using detail::enet_channel_count;
using detail::EnetHost;
using detail::EnetLibrary;
using detail::EnetPacket;

constexpr Time handshake_timeout = std::chrono::seconds{5}; // For a connection half open or half closed.
constexpr enet_uint32 longest_resend_wait_ms = 200;

void set_peer_timeout(ENetPeer& peer, Time timeout) {
    const auto ms = static_cast<enet_uint32>(std::clamp<Time::rep>(timeout.count() / 1000, 1, 3'600'000));
    enet_peer_timeout(&peer, 0, ms, ms);
}

// ENet doubles its wait after each resend without limit, and looks at its timeouts only when one falls due.
// A host that appears late, or a link that comes back, would go unnoticed for as long again.
void limit_backoff(ENetPeer& peer) {
    const enet_uint32 measured = peer.roundTripTime + 4 * peer.roundTripTimeVariance;
    const enet_uint32 limit =
        std::max(longest_resend_wait_ms, peer.state == ENET_PEER_STATE_CONNECTING ? 0 : 2 * measured);
    for (ENetListIterator node = enet_list_begin(&peer.sentReliableCommands);
         node != enet_list_end(&peer.sentReliableCommands); node = enet_list_next(node)) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        if (command.roundTripTimeout > limit) {
            command.roundTripTimeout = limit;
            peer.nextTimeout = peer.host->serviceTime;
        }
    }
}

class EnetEngine final : public Transport {
public:
    explicit EnetEngine(const EnetOptions& options) : options_(options) {}
    EnetEngine(const EnetEngine&) = delete;
    EnetEngine& operator=(const EnetEngine&) = delete;

    ~EnetEngine() override {
        if (host_) {
            close_all();
        }
    }

    Result<> listen(std::string_view name, std::uint16_t port) {
        if (options_.max_connections < 1 || options_.max_connections > ENET_PROTOCOL_MAXIMUM_PEER_ID) {
            return Error{ErrorCode::invalid_argument, "max_connections must be from 1 to 4095"};
        }
        const auto address = detail::resolve_address(name, port);
        accepting_ = true;
        return address ? open(*address, static_cast<std::size_t>(options_.max_connections)) : address.error();
    }

    Result<> connect(std::string_view name, std::uint16_t port) {
        if (port == 0) {
            return Error{ErrorCode::invalid_argument, "port 0 cannot be connected to"};
        }
        const auto address = detail::resolve_address(name, port);
        if (!address) {
            return address.error();
        }
        dialled_ = *address;
        return open(detail::local_address_for(*address), 1);
    }

    std::optional<TransportEvent> poll(Time /*now*/) override {
        constexpr int most_rounds = 256; // A flood of garbage must not keep this call from returning.
        tend_peers();
        for (int round = 0; round < most_rounds; ++round) {
            ENetEvent event{};
            // A negative result is an oversized datagram or a failed send. Neither harms the host.
            if (enet_host_service(host_.get(), &event, 0) == 0) {
                break;
            }
            if (auto translated = translate(event)) {
                return translated;
            }
        }
        return std::nullopt;
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        ENetPeer* peer = peer_of(connection);
        if (peer == nullptr) {
            return;
        }
        const auto flags =
            channel == Channel::input ? ENET_PACKET_FLAG_UNSEQUENCED : ENET_PACKET_FLAG_RELIABLE;
        ENetPacket* packet = enet_packet_create(message.data(), message.size(), flags);
        if (packet != nullptr && enet_peer_send(peer, static_cast<enet_uint8>(channel), packet) != 0 &&
            packet->referenceCount == 0) {
            enet_packet_destroy(packet);
        }
    }

    void flush(Time /*now*/) override { enet_host_flush(host_.get()); }

    void disconnect(ConnectionId connection) override {
        if (ENetPeer* peer = peer_of(connection)) {
            id_of(*peer) = no_connection;
            set_peer_timeout(*peer, handshake_timeout);
            enet_peer_disconnect_later(peer, 0);
        }
    }

    [[nodiscard]] std::uint16_t port() const { return host_->address.port; }

    [[nodiscard]] bool closing() const {
        return std::any_of(peers().begin(), peers().end(), [](const ENetPeer& peer) {
            return peer.state == ENET_PEER_STATE_DISCONNECT_LATER ||
                   peer.state == ENET_PEER_STATE_DISCONNECTING ||
                   peer.state == ENET_PEER_STATE_ACKNOWLEDGING_DISCONNECT;
        });
    }

private:
    static constexpr ConnectionId no_connection{};

    Result<> open(const ENetAddress& address, std::size_t slots) {
        auto host = detail::open_host(address, slots);
        if (!host) {
            return host.error();
        }
        host_ = std::move(*host);
        ids_.assign(slots, no_connection);
        return {};
    }

    void tend_peers() {
        for (ENetPeer& peer : peers()) {
            if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
                set_peer_timeout(peer, handshake_timeout);
            } else if (peer.state != ENET_PEER_STATE_DISCONNECTED) {
                limit_backoff(peer);
            } else if (dialled_) {
                enet_host_connect(host_.get(), &*dialled_, enet_channel_count, 0);
            }
        }
    }

    std::optional<TransportEvent> translate(const ENetEvent& event) {
        current_.reset(event.packet);
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            return accept(*event.peer);
        }
        if (event.type == ENET_EVENT_TYPE_NONE || id_of(*event.peer) == no_connection) {
            return std::nullopt;
        }
        if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            return TransportEvent{TransportEvent::Kind::disconnected,
                                  std::exchange(id_of(*event.peer), no_connection)};
        }
        return TransportEvent{TransportEvent::Kind::message, id_of(*event.peer),
                              static_cast<Channel>(event.channelID),
                              std::as_bytes(std::span{current_->data, current_->dataLength})};
    }

    std::optional<TransportEvent> accept(ENetPeer& peer) {
        const bool dialled = dialled_ && dialled_->port == peer.address.port;
        if (!accepting_ && !dialled) {
            enet_peer_disconnect_now(&peer, 0);
            return std::nullopt;
        }
        dialled_.reset();
        set_peer_timeout(peer, options_.timeout);
        // A throttle that never tightens: by default ENet drops inputs after a spike in the round trip.
        enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
        id_of(peer) = ConnectionId{++connections_made_};
        return TransportEvent{TransportEvent::Kind::connected, id_of(peer)};
    }

    void close_all() {
        accepting_ = false;
        dialled_.reset();
        for (const ConnectionId id : ids_) {
            disconnect(id);
        }
        const auto deadline = std::chrono::steady_clock::now() + options_.linger;
        flush({});
        while (closing() && std::chrono::steady_clock::now() < deadline) {
            tend_peers();
            ENetEvent event{};
            enet_host_service(host_.get(), &event, 1);
            translate(event);
        }
    }

    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    ConnectionId& id_of(const ENetPeer& peer) { return ids_[peer.incomingPeerID]; }

    ENetPeer* peer_of(ConnectionId connection) {
        const auto found = std::find(ids_.begin(), ids_.end(), connection);
        return connection == no_connection || found == ids_.end() ? nullptr
                                                                  : host_->peers + (found - ids_.begin());
    }

    EnetLibrary library_;
    EnetOptions options_;
    EnetHost host_;
    EnetPacket current_;
    std::vector<ConnectionId> ids_;      // By ENet's slot.
    std::optional<ENetAddress> dialled_; // Set until a client gets through.
    std::uint64_t connections_made_ = 0;
    bool accepting_ = false;
};

} // namespace

Result<EnetTransport> EnetTransport::listen(std::string_view address, std::uint16_t port,
                                            const EnetOptions& options) {
    EnetTransport transport{new EnetEngine{options}};
    if (const auto opened = static_cast<EnetEngine&>(transport.engine()).listen(address, port); !opened) {
        return opened.error();
    }
    return transport;
}

Result<EnetTransport> EnetTransport::connect(std::string_view host, std::uint16_t port,
                                             const EnetOptions& options) {
    EnetTransport transport{new EnetEngine{options}};
    if (const auto opened = static_cast<EnetEngine&>(transport.engine()).connect(host, port); !opened) {
        return opened.error();
    }
    return transport;
}

std::uint16_t EnetTransport::port() const {
    return static_cast<const EnetEngine&>(engine()).port();
}

bool EnetTransport::closing() const {
    return static_cast<const EnetEngine&>(engine()).closing();
}

} // namespace retick

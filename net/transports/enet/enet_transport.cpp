// Maps connections and channels onto ENet's peers and packets.
#include "enet/enet_host.hpp"
#include "enet/enet_socket.hpp"
#include "enet/own_encryption.hpp"

#include <retick/net/enet_transport.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace retick {
namespace {

using detail::EnetHost;
using detail::EnetPacket;

class EnetEngine final : public Transport, public DialSupport {
public:
    explicit EnetEngine(const EnetOptions& options) : options_(options) {}
    EnetEngine(const EnetEngine&) = delete;
    EnetEngine& operator=(const EnetEngine&) = delete;

    ~EnetEngine() override {
        if (host_.is_open()) {
            close_all();
        }
    }

    Result<> listen(std::string_view name, std::uint16_t port) {
        if (options_.max_connections < 1 || options_.max_connections > ENET_PROTOCOL_MAXIMUM_PEER_ID) {
            return Error{ErrorCode::invalid_argument, "max_connections is " +
                                                          std::to_string(options_.max_connections) +
                                                          ", but must be from 1 to 4095"};
        }
        const auto address = detail::resolve_address(name, port);
        Result<> opened = address ? open(*address) : address.error();
        if (opened) {
            accept_connections();
        }
        return opened;
    }

    Result<> connect(std::string_view name, std::uint16_t port) {
        if (port == 0) {
            return Error{ErrorCode::invalid_argument, "cannot connect to port 0"};
        }
        const auto address = detail::resolve_address(name, port);
        if (!address) {
            return address.error();
        }
        remote_ = *address;
        return open(detail::local_address_for(*address));
    }

    std::optional<TransportEvent> poll(Time /*now*/) override {
        constexpr int max_rounds = 256; // A flood of garbage must not keep this call from returning.
        if (remote_ && host_.peers().front().state == ENET_PEER_STATE_DISCONNECTED) {
            host_.connect(*remote_);
        }
        for (int round = 0; round < max_rounds; ++round) {
            const std::optional<ENetEvent> event = host_.service();
            if (!event) {
                break;
            }
            if (auto translated = translate(*event)) {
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

    void flush(Time /*now*/) override { host_.flush(); }

    void disconnect(ConnectionId connection) override {
        if (ENetPeer* peer = peer_of(connection)) {
            id_of(*peer) = no_connection;
            EnetHost::disconnect(*peer);
        }
    }

    DialSupport* dial_support() override { return this; }

    void accept_connections() override {
        accepting_ = true;
        host_.use_all_slots();
        ids_.resize(host_.peers().size(), no_connection);
    }

    PeerAddress address_of(ConnectionId connection) override {
        const ENetPeer* const peer = peer_of(connection);
        return peer != nullptr ? detail::to_peer_address(peer->address) : PeerAddress{};
    }

    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        const std::optional<ENetAddress> parsed = detail::from_peer_address(address);
        const ENetPeer* const peer = parsed ? host_.connect(*parsed) : nullptr;
        if (peer == nullptr) {
            return std::nullopt;
        }
        return id_of(*peer) = ConnectionId{++connections_made_};
    }

    [[nodiscard]] std::uint16_t port() const { return host_.port(); }

    [[nodiscard]] bool closing() const {
        const std::span<const ENetPeer> peers = host_.peers();
        return std::any_of(peers.begin(), peers.end(), [](const ENetPeer& peer) {
            return peer.state == ENET_PEER_STATE_DISCONNECT_LATER ||
                   peer.state == ENET_PEER_STATE_DISCONNECTING ||
                   peer.state == ENET_PEER_STATE_ACKNOWLEDGING_DISCONNECT;
        });
    }

private:
    static constexpr ConnectionId no_connection{};

    Result<> open(const ENetAddress& address) {
        ids_.assign(1, no_connection);
        return host_.open(address, static_cast<std::size_t>(std::clamp<int>(options_.max_connections, 1,
                                                                            ENET_PROTOCOL_MAXIMUM_PEER_ID)));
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
        const bool is_own_attempt = remote_ && remote_->port == peer.address.port;
        if (!accepting_ && !is_own_attempt) {
            enet_peer_disconnect_now(&peer, 0);
            return std::nullopt;
        }
        remote_.reset();
        EnetHost::configure(peer, options_.timeout);
        if (id_of(peer) == no_connection) { // One that was dialled has its id already.
            id_of(peer) = ConnectionId{++connections_made_};
        }
        return TransportEvent{TransportEvent::Kind::connected, id_of(peer)};
    }

    void close_all() {
        accepting_ = false;
        remote_.reset();
        for (const ConnectionId id : ids_) {
            disconnect(id);
        }
        const auto deadline = std::chrono::steady_clock::now() + options_.linger;
        flush({});
        while (closing() && std::chrono::steady_clock::now() < deadline) {
            if (const std::optional<ENetEvent> event = host_.service()) {
                translate(*event);
            } else {
                host_.wait(std::chrono::milliseconds{1});
            }
        }
    }

    ConnectionId& id_of(const ENetPeer& peer) { return ids_[peer.incomingPeerID]; }

    ENetPeer* peer_of(ConnectionId connection) {
        const auto found = std::find(ids_.begin(), ids_.end(), connection);
        return connection == no_connection || found == ids_.end()
                   ? nullptr
                   : host_.peers().data() + (found - ids_.begin());
    }

    EnetOptions options_;
    EnetHost host_;
    EnetPacket current_;
    std::vector<ConnectionId> ids_;     // By ENet's slot.
    std::optional<ENetAddress> remote_; // The host to connect to, until that succeeds.
    std::uint64_t connections_made_ = 0;
    bool accepting_ = false;
};

using Engine = detail::WithOwnEncryption<EnetEngine>;

EnetEngine& enet_of(Transport& engine) {
    return static_cast<Engine&>(engine).plain();
}

} // namespace

Result<EnetTransport> EnetTransport::listen(std::string_view address, std::uint16_t port,
                                            const EnetOptions& options) {
    EnetTransport transport{new Engine{options, /*is_host=*/true}};
    if (const auto opened = enet_of(transport.engine()).listen(address, port); !opened) {
        return opened.error();
    }
    return transport;
}

Result<EnetTransport> EnetTransport::connect(std::string_view host, std::uint16_t port,
                                             const EnetOptions& options) {
    EnetTransport transport{new Engine{options, /*is_host=*/false}};
    if (const auto opened = enet_of(transport.engine()).connect(host, port); !opened) {
        return opened.error();
    }
    return transport;
}

std::uint16_t EnetTransport::port() const {
    return enet_of(engine()).port();
}

bool EnetTransport::closing() const {
    return enet_of(engine()).closing();
}

} // namespace retick

// ENet's limits, timeouts and clock, and the eviction of half-open connections.
#include "enet/enet_host.hpp"

#include "encryption/encryption_engine.hpp"
#include "enet/datagram_filter.hpp"
#include "enet/enet_socket.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

// With UDP's header and that of IPv4 or IPv6, a datagram stays within the 1,280 bytes that a VPN carries.
constexpr std::size_t enet_mtu = 1224;
constexpr std::size_t max_enet_message_size = max_message_size + max_wrapper_overhead + encryption_overhead;
static_assert(max_enet_message_size <=
                  enet_mtu - sizeof(ENetProtocolHeader) - sizeof(ENetProtocolSendFragment),
              "ENet would send a larger message as fragments, which filter_datagram drops");

constexpr Time half_open_timeout = std::chrono::seconds{5}; // For a half-closed connection too.
constexpr Time max_peer_timeout = std::chrono::hours{1};
constexpr enet_uint32 max_resend_wait_ms = 200;
constexpr std::int32_t max_clock_drift_ms = 20;

// With fewer half-open connections than this, a full host is taken to be busy rather than flooded.
constexpr std::ptrdiff_t min_flood_size = 32;

// On Unix ENet reads the wall clock, and a step of that would fire its timeouts or suspend its resends. Its
// clock is shared by the whole process, so it is set only when it has left the steady one.
void correct_enet_clock() {
    const auto steady_ms = [] {
        const auto now = std::chrono::steady_clock::now().time_since_epoch();
        return static_cast<enet_uint32>(std::chrono::duration_cast<std::chrono::milliseconds>(now).count());
    };
    static const enet_uint32 offset = enet_time_get() - steady_ms();
    const auto drift = static_cast<std::int32_t>(enet_time_get() - steady_ms() - offset);
    if (drift > max_clock_drift_ms || drift < -max_clock_drift_ms) {
        enet_time_set(steady_ms() + offset);
    }
}

void set_peer_timeout(ENetPeer& peer, Time timeout) {
    const Time clamped = std::clamp<Time>(timeout, std::chrono::milliseconds{1}, max_peer_timeout);
    const auto ms = static_cast<enet_uint32>(clamped.count() / 1000);
    enet_peer_timeout(&peer, 0, ms, ms);
}

// ENet doubles its wait after each resend without limit, and checks its timeouts only when a resend is due.
// A host that starts late, or a link that comes back, would go unnoticed for as long again.
void limit_backoff(ENetPeer& peer) {
    const enet_uint32 measured = peer.roundTripTime + 4 * peer.roundTripTimeVariance;
    const enet_uint32 limit =
        std::max(max_resend_wait_ms, peer.state == ENET_PEER_STATE_CONNECTING ? 0 : 2 * measured);
    for (ENetListIterator node = enet_list_begin(&peer.sentReliableCommands);
         node != enet_list_end(&peer.sentReliableCommands); node = enet_list_next(node)) {
        auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
        if (command.roundTripTimeout > limit) {
            command.roundTripTimeout = limit;
            peer.nextTimeout = peer.host->serviceTime;
        }
    }
}

// The game does not know of such a connection yet, or has closed it.
bool is_half_open(const ENetPeer& peer) {
    return peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
           peer.state == ENET_PEER_STATE_DISCONNECT_LATER || peer.state == ENET_PEER_STATE_DISCONNECTING;
}

bool is_free_slot(const ENetPeer& peer) {
    return peer.state == ENET_PEER_STATE_DISCONNECTED;
}

} // namespace

EnetHost::~EnetHost() {
    host_.reset();
    if (initialised_) {
        enet_deinitialize();
    }
}

Result<> EnetHost::open(const ENetAddress& address, std::size_t slots) {
    // Bandwidths of 0 keep ENet's throttle off. The bind is a step of its own so that its error can be read.
    decltype(host_) host{enet_host_create(nullptr, slots, enet_channel_count, 0, 0)};
    if (!host) {
        return Error{ErrorCode::io, "cannot open a UDP socket: " + last_socket_error()};
    }
    const Result<ENetAddress> bound = bind_socket(host->socket, address);
    if (!bound) {
        return bound.error();
    }
    host->address = *bound;
    host->randomSeed += enet_uint32{bound->port} << 16U; // Forked processes would draw equal connection ids.
    slots_ = std::exchange(host->peerCount, 1);
    host->maximumPacketSize = max_enet_message_size;
    host->intercept = intercept;
    host->peers->data = this; // A host has no such field of its own.
    host_ = std::move(host);
    return {};
}

ENetPeer* EnetHost::connect(const ENetAddress& address) {
    ENetPeer* const peer = enet_host_connect(host_.get(), &address, enet_channel_count, 0);
    if (peer != nullptr) {
        // One long attempt: a host that is not reading yet would later open a connection for each short one.
        set_peer_timeout(*peer, max_peer_timeout);
    }
    return peer;
}

void EnetHost::configure(ENetPeer& peer, Time timeout) {
    peer.mtu = enet_mtu; // Not what was negotiated, which ENet 1.3.17 leaves to the client.
    set_peer_timeout(peer, timeout);
    // A throttle that never tightens: by default ENet drops inputs after a spike in the round trip.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
}

void EnetHost::disconnect(ENetPeer& peer) {
    set_peer_timeout(peer, half_open_timeout);
    enet_peer_disconnect_later(&peer, 0);
}

std::optional<ENetEvent> EnetHost::service() {
    ENetEvent event{};
    if (enet_host_check_events(host_.get(), &event) > 0) {
        return event;
    }
    for (ENetPeer& peer : peers()) {
        if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) {
            set_peer_timeout(peer, half_open_timeout);
        } else {
            limit_backoff(peer);
        }
    }
    correct_enet_clock();
    // A negative result is an oversized datagram or a failed send, and harms nothing. Zero does not mean that
    // the socket is empty: ENet also stops reading at an empty datagram, or at an error that Windows reports.
    if (enet_host_service(host_.get(), &event, 0) == 0 && !wait({})) {
        return std::nullopt;
    }
    return event;
}

void EnetHost::flush() {
    correct_enet_clock();
    enet_host_flush(host_.get());
}

bool EnetHost::wait(std::chrono::milliseconds timeout) const {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host_->socket, &condition, static_cast<enet_uint32>(timeout.count())) == 0 &&
           (condition & ENET_SOCKET_WAIT_RECEIVE) != 0;
}

int EnetHost::intercept(ENetHost* host, ENetEvent* /*event*/) {
    const FilteredDatagram datagram = filter_datagram(*host);
    if (datagram.opens_connection) {
        static_cast<EnetHost*>(host->peers->data)->make_room();
    }
    return datagram.has_commands ? 0 : 1; // 1 tells ENet to skip the datagram.
}

// Evicts in the order of the slots, so the new connection is the last to be evicted in its turn.
void EnetHost::make_room() {
    const std::span<ENetPeer> all = peers();
    if (std::any_of(all.begin(), all.end(), is_free_slot) ||
        std::count_if(all.begin(), all.end(), is_half_open) < min_flood_size) {
        return;
    }
    do {
        last_evicted_ = (last_evicted_ + 1) % all.size();
    } while (!is_half_open(all[last_evicted_]));
    enet_peer_reset(&all[last_evicted_]);
}

} // namespace retick::detail

// Puts a lossy link in each direction between a game and each connection of another transport.
#include "simulated/lossy_link.hpp"

#include <retick/net/impaired_transport.hpp>

#include <utility>

namespace retick {
namespace {

using detail::Bottleneck;
using detail::LossModel;
using detail::LossyLink;
using detail::OwnedEvent;

class ImpairedEngine final : public Transport {
public:
    ImpairedEngine(Transport& inner, std::uint64_t seed) : inner_(inner), seed_(seed) {}
    ImpairedEngine(const ImpairedEngine&) = delete;
    ImpairedEngine& operator=(const ImpairedEngine&) = delete;

    ~ImpairedEngine() override {
        set_conditions({}, {});
        set_uplink({});
        for (auto& [id, state] : connections_) {
            release_outgoing(id, state, now_ + std::chrono::hours{24});
        }
        inner_.flush(now_);
    }

    std::optional<TransportEvent> poll(Time now) override {
        if (auto event = next_released()) {
            return event;
        }
        flush(now);
        return next_released();
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        if (const auto found = connections_.find(connection);
            found != connections_.end() && !found->second.closed) {
            found->second.out.send(OwnedEvent::message(channel, message));
        }
    }

    void flush(Time now) override {
        now_ = now;
        take_incoming(now);
        if (uplink_->is_limited()) {
            advance_links_together(now);
        }
        for (auto& [id, state] : connections_) {
            state.in.flush(now, state.out);
            release_outgoing(id, state, now);
            while (state.closed && state.in.receive()) {
            }
        }
        std::erase_if(connections_,
                      [](const auto& entry) { return entry.second.closed && entry.second.inner_closed; });
        inner_.flush(now);
    }

    void disconnect(ConnectionId connection) override {
        const auto found = connections_.find(connection);
        if (found == connections_.end()) {
            inner_.disconnect(connection); // it is still being dialled
        } else if (!std::exchange(found->second.closed, true)) {
            found->second.out.send({TransportEvent::Kind::disconnected});
        }
    }

    DialSupport* dial_support() override { return inner_.dial_support(); }
    [[nodiscard]] TransportStatus transport_status() const override { return inner_.transport_status(); }
    [[nodiscard]] ConnectionInfo connection_info(ConnectionId connection) const override {
        return inner_.connection_info(connection);
    }

    void set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming) {
        outgoing_ = outgoing;
        incoming_ = incoming;
        for (auto& [id, state] : connections_) {
            state.out.set_conditions(outgoing);
            state.in.set_conditions(incoming);
        }
    }

    void set_uplink(const Uplink& uplink) { uplink_->set(uplink, now_); }

private:
    struct Connection {
        LossyLink out;
        LossyLink in;
        bool closed = false;       // As the game sees it.
        bool inner_closed = false; // As the inner transport sees it.
    };

    void take_incoming(Time now) {
        constexpr int max_events = 1024; // A flood must not keep this call from returning.
        for (int i = 0; i < max_events; ++i) {
            const auto event = inner_.poll(now);
            if (!event) {
                return;
            }
            Connection& state = find_or_add(event->connection);
            OwnedEvent owned{event->kind};
            if (event->kind == TransportEvent::Kind::message) {
                owned = OwnedEvent::message(event->channel, event->message);
            }
            state.in.send(std::move(owned));
            state.inner_closed = state.inner_closed || event->kind == TransportEvent::Kind::disconnected;
        }
    }

    void advance_links_together(Time now) {
        std::vector<detail::LinkAndOpposite> links;
        for (auto& [id, state] : connections_) {
            links.push_back({&state.out, &state.in});
            links.push_back({&state.in, &state.out});
        }
        advance_together(links, now);
    }

    Connection& find_or_add(ConnectionId connection) {
        auto found = connections_.find(connection);
        if (found == connections_.end()) {
            const LossyLink out{LossModel{seed_, links_made_++, outgoing_}, uplink_};
            const LossyLink in{LossModel{seed_, links_made_++, incoming_}, std::make_shared<Bottleneck>()};
            found = connections_.emplace(connection, Connection{out, in}).first;
        }
        return found->second;
    }

    void release_outgoing(ConnectionId id, Connection& state, Time now) {
        state.out.flush(now, state.in);
        while (const auto owned = state.out.receive()) {
            if (owned->kind == TransportEvent::Kind::message) {
                inner_.send(id, owned->channel, owned->bytes);
            } else {
                inner_.disconnect(id);
                state.inner_closed = true;
            }
        }
    }

    std::optional<TransportEvent> next_released() {
        for (auto& [id, state] : connections_) {
            if (auto owned = state.closed ? std::nullopt : state.in.receive()) {
                current_ = std::move(*owned);
                state.closed = current_.kind == TransportEvent::Kind::disconnected;
                return current_.event(id);
            }
        }
        return std::nullopt;
    }

    Transport& inner_;
    std::uint64_t seed_;
    std::uint64_t links_made_ = 0;
    NetworkConditions outgoing_;
    NetworkConditions incoming_;
    std::shared_ptr<Bottleneck> uplink_ = std::make_shared<Bottleneck>();
    std::map<ConnectionId, Connection> connections_;
    OwnedEvent current_;
    Time now_{};
};

} // namespace

Transport* ImpairedTransport::make_engine(Transport& inner, std::uint64_t seed) {
    return new ImpairedEngine{inner, seed};
}

void ImpairedTransport::set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming) {
    detail::require_valid(outgoing);
    detail::require_valid(incoming);
    static_cast<ImpairedEngine&>(engine()).set_conditions(outgoing, incoming);
}

void ImpairedTransport::set_uplink(const Uplink& uplink) {
    static_cast<ImpairedEngine&>(engine()).set_uplink(uplink);
}

} // namespace retick

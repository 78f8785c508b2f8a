// Puts a pair of impaired pipes between a game and each connection of another transport.
#include "transport/simulated/lossy_link.hpp"

#include <retick/net/impaired_transport.hpp>

namespace retick {
namespace {

using detail::ImpairedPipe;
using detail::Impairment;
using detail::Parcel;

class ImpairingEngine final : public Transport {
public:
    ImpairingEngine(Transport& inner, std::uint64_t seed) : inner_(inner), seed_(seed) {}
    ImpairingEngine(const ImpairingEngine&) = delete;
    ImpairingEngine& operator=(const ImpairingEngine&) = delete;

    ~ImpairingEngine() override {
        set_conditions({}, {});
        for (auto& [id, link] : links_) {
            release_outgoing(id, link, now_ + std::chrono::hours{24});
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
        if (const auto found = links_.find(connection); found != links_.end() && !found->second.closed) {
            found->second.out.send(Parcel::message(channel, message));
        }
    }

    void flush(Time now) override {
        now_ = now;
        take_incoming(now);
        for (auto& [id, link] : links_) {
            link.in.flush(now, link.out);
            release_outgoing(id, link, now);
            while (link.closed && link.in.receive()) {
            }
        }
        std::erase_if(links_,
                      [](const auto& entry) { return entry.second.closed && entry.second.inner_closed; });
        inner_.flush(now);
    }

    void disconnect(ConnectionId connection) override {
        if (const auto found = links_.find(connection); found != links_.end() && !found->second.closed) {
            found->second.out.send({TransportEvent::Kind::disconnected});
            found->second.closed = true;
        }
    }

    void set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming) {
        outgoing_ = outgoing;
        incoming_ = incoming;
        for (auto& [id, link] : links_) {
            link.out.set_conditions(outgoing);
            link.in.set_conditions(incoming);
        }
    }

private:
    struct Link {
        ImpairedPipe out;
        ImpairedPipe in;
        bool closed = false;       // As the game sees it.
        bool inner_closed = false; // As the inner transport sees it.
    };

    void take_incoming(Time now) {
        constexpr int most_events = 1024; // A flood must not keep this call from returning.
        for (int i = 0; i < most_events; ++i) {
            const auto event = inner_.poll(now);
            if (!event) {
                return;
            }
            Link& link = link_for(event->connection);
            Parcel parcel{event->kind};
            if (event->kind == TransportEvent::Kind::message) {
                parcel = Parcel::message(event->channel, event->message);
            }
            link.in.send(std::move(parcel));
            link.inner_closed = link.inner_closed || event->kind == TransportEvent::Kind::disconnected;
        }
    }

    Link& link_for(ConnectionId connection) {
        auto found = links_.find(connection);
        if (found == links_.end()) {
            const ImpairedPipe out{Impairment{seed_, pipes_made_++, outgoing_}};
            const ImpairedPipe in{Impairment{seed_, pipes_made_++, incoming_}};
            found = links_.emplace(connection, Link{out, in}).first;
        }
        return found->second;
    }

    void release_outgoing(ConnectionId id, Link& link, Time now) {
        link.out.flush(now, link.in);
        while (const auto parcel = link.out.receive()) {
            if (parcel->kind == TransportEvent::Kind::message) {
                inner_.send(id, parcel->channel, parcel->bytes);
            } else {
                inner_.disconnect(id);
                link.inner_closed = true;
            }
        }
    }

    std::optional<TransportEvent> next_released() {
        for (auto& [id, link] : links_) {
            if (auto parcel = link.closed ? std::nullopt : link.in.receive()) {
                current_ = std::move(*parcel);
                link.closed = current_.kind == TransportEvent::Kind::disconnected;
                return current_.event(id);
            }
        }
        return std::nullopt;
    }

    Transport& inner_;
    std::uint64_t seed_;
    std::uint64_t pipes_made_ = 0;
    NetworkConditions outgoing_;
    NetworkConditions incoming_;
    std::map<ConnectionId, Link> links_;
    Parcel current_;
    Time now_{};
};

} // namespace

Transport* ImpairedTransport::make_engine(Transport& inner, std::uint64_t seed) {
    return new ImpairingEngine{inner, seed};
}

void ImpairedTransport::set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming) {
    detail::require_valid(outgoing);
    detail::require_valid(incoming);
    static_cast<ImpairingEngine&>(engine()).set_conditions(outgoing, incoming);
}

} // namespace retick

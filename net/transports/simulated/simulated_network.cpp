// Endpoints in one process, joined by lossy links.
#include "simulated/lossy_link.hpp"

#include <retick/core/failure.hpp>
#include <retick/net/simulated_network.hpp>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

namespace retick {
namespace detail {

class SimulatedEndpoint;

/// The state that a network shares with its endpoints.
class NetworkState {
public:
    NetworkState(std::uint64_t first_seed, const NetworkConditions& initial)
        : seed(first_seed), conditions(initial) {}

    [[nodiscard]] SimulatedEndpoint* listener(std::uint16_t port) const;
    void advance(Time duration);

    Time now{};
    std::uint64_t seed;
    std::uint64_t connections_made = 0;
    std::uint16_t next_free_port = 0xFFFF; // For a client that accepts connections.
    NetworkConditions conditions;
    std::vector<SimulatedEndpoint*> endpoints; // The live ones, oldest first.
};

class SimulatedEndpoint final : public Transport, public DialSupport {
public:
    enum class Side : std::uint8_t { listener, client };

    SimulatedEndpoint(std::shared_ptr<NetworkState> network, Side side, std::uint16_t port)
        : network_(std::move(network)), side_(side), outgoing_(network_->conditions),
          incoming_(network_->conditions) {
        if (side == Side::listener) {
            port_ = port;
        } else {
            dials_.push_back({port, std::nullopt, true});
        }
        network_->endpoints.push_back(this);
    }
    SimulatedEndpoint(const SimulatedEndpoint&) = delete;
    SimulatedEndpoint& operator=(const SimulatedEndpoint&) = delete;
    ~SimulatedEndpoint() override { kill(); }

    std::optional<TransportEvent> poll(Time /*now*/) override {
        try_connect();
        for (End& end : ends_) {
            if (auto event = end.state == State::closed ? std::nullopt : end.in->receive()) {
                current_ = std::move(*event);
                update_state(current_.kind, end);
                return current_.event(end.id);
            }
        }
        return std::nullopt;
    }

    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        if (End* end = open_end(connection)) {
            ++traffic_.messages;
            traffic_.bytes += message.size();
            end->out->send(OwnedEvent::message(channel, message));
        }
    }

    void flush(Time /*now*/) override {
        try_connect();
        for (End& end : ends_) {
            end.out->flush(network_->now, *end.in);
        }
    }

    void disconnect(ConnectionId connection) override {
        std::erase_if(dials_, [&](const Dial& dial) { return dial.id == connection; });
        if (End* end = end_of(connection); end != nullptr && end->state != State::closed) {
            end->out->send({TransportEvent::Kind::disconnected});
            end->state = State::closed;
            *end->finished_ends += 1;
        }
    }

    DialSupport* dial_support() override { return this; }

    void accept_connections() override {
        while (!port_) {
            const std::uint16_t port = network_->next_free_port--;
            port_ = network_->listener(port) == nullptr ? std::optional{port} : std::nullopt;
        }
    }

    PeerAddress address_of(ConnectionId connection) override {
        for (SimulatedEndpoint* other : network_->endpoints) {
            if (other != this && other->port_ && other->end_of(connection) != nullptr) {
                return {"simulated", *other->port_};
            }
        }
        return {};
    }

    std::optional<ConnectionId> dial(const PeerAddress& address) override {
        if (address.host.empty() || is_killed_) {
            return std::nullopt;
        }
        return dials_.emplace_back(Dial{address.port, ConnectionId{++network_->connections_made}}).id;
    }

    void advance() {
        std::erase_if(ends_, [](const End& end) {
            const bool will_never_open = end.state == State::connecting && end.in->is_silent_for_good();
            return *end.finished_ends == 2 || will_never_open;
        });
        for (End& end : ends_) {
            end.out->advance(network_->now, *end.in);
            end.in->advance(network_->now, *end.out);
            while (end.state == State::closed && end.in->receive()) {
            }
        }
    }

    void set_conditions(const NetworkConditions& outgoing, const NetworkConditions& incoming, bool are_own) {
        has_own_conditions_ = are_own;
        outgoing_ = outgoing;
        incoming_ = incoming;
        for (End& end : ends_) {
            end.out->set_conditions(outgoing);
            end.in->set_conditions(incoming);
        }
    }

    void set_partition(int number) {
        partition_ = number;
        for (SimulatedEndpoint* other : network_->endpoints) {
            for (End& end : ends_) {
                if (other != this && other->end_of(end.id) != nullptr) {
                    cut_if_apart(end, *other);
                }
            }
        }
    }

    void change_address() {
        for (End& end : ends_) {
            if (end.state != State::connecting) {
                *end.is_severed = true;
                end.out->set_cut(true);
                end.in->set_cut(true);
            }
        }
    }

    void set_uplink(const Uplink& uplink) { uplink_->set(uplink, network_->now); }

    [[nodiscard]] bool has_limited_uplink() const { return uplink_->is_limited(); }

    /// Adds the links that it sends on, and those whose sender is gone.
    void list_links(std::vector<LinkAndOpposite>& links) const {
        for (const End& end : ends_) {
            links.push_back({end.out.get(), end.in.get()});
            if (end.in->sender_is_dead()) {
                links.push_back({end.in.get(), end.out.get()});
            }
        }
    }

    void kill() {
        for (End& end : ends_) {
            end.out->kill_sender();
            end.in->kill_receiver();
            *end.finished_ends += end.state == State::closed ? 0 : 1;
        }
        ends_.clear();
        dials_.clear();
        is_killed_ = true;
        std::erase(network_->endpoints, this);
    }

    [[nodiscard]] SimulatedTraffic traffic() const {
        SimulatedTraffic traffic = traffic_;
        traffic.wire_bytes = uplink_->wire_bytes();
        traffic.dropped_datagrams = uplink_->dropped_datagrams();
        for (const End& end : ends_) {
            traffic.waiting_bytes += end.out->waiting_bytes();
        }
        return traffic;
    }

    [[nodiscard]] bool listens_on(std::uint16_t port) const { return port_ == port; }

private:
    enum class State : std::uint8_t { connecting, open, closed };

    /// This endpoint's view of a connection. The other endpoint holds the same two links, swapped.
    struct End {
        ConnectionId id;
        std::shared_ptr<LossyLink> out;
        std::shared_ptr<LossyLink> in;
        std::shared_ptr<int> finished_ends;
        std::shared_ptr<bool> is_severed;
        State state = State::connecting;
    };

    /// A connection that this endpoint has asked for, until it is answered.
    struct Dial {
        std::uint16_t port = 0;
        std::optional<ConnectionId> id{}; ///< A client's first connection gets one when it finds a listener.
        bool is_first = false;
    };

    void try_connect() {
        for (Dial& dial : dials_) {
            // A listener that died before it answered leaves the dialler free to find the next one.
            const End* const waiting = dial.id ? end_of(*dial.id) : nullptr;
            const bool may_be_answered = waiting != nullptr && !waiting->in->sender_is_dead();
            if (SimulatedEndpoint* host = may_be_answered ? nullptr : network_->listener(dial.port);
                host != nullptr && host != this) {
                if (!dial.id) {
                    dial.id = ConnectionId{++network_->connections_made};
                }
                link_to(*host, *dial.id, dial.is_first);
            }
        }
    }

    /// A listener's conditions are those of the clients that it has, also when they connect again. A client's
    /// are those of its line, so between two clients the worse ones count.
    void link_to(SimulatedEndpoint& host, ConnectionId id, bool is_first) {
        const auto make_link = [&](std::uint64_t direction, const NetworkConditions& own,
                                   const NetworkConditions& hosts, const SimulatedEndpoint& sender) {
            const bool is_worse = (host.side_ == Side::client || (!is_first && host.has_own_conditions_)) &&
                                  std::pair{hosts.loss, hosts.latency} > std::pair{own.loss, own.latency};
            return std::make_shared<LossyLink>(LossModel{network_->seed,
                                                         2 * static_cast<std::uint64_t>(id) + direction,
                                                         is_worse ? hosts : own},
                                               sender.uplink_);
        };
        std::erase_if(ends_, [id](const End& end) { return end.id == id; });
        End& end = ends_.emplace_back(End{id, make_link(0, outgoing_, host.incoming_, *this),
                                          make_link(1, incoming_, host.outgoing_, host),
                                          std::make_shared<int>(0), std::make_shared<bool>(false)});
        host.ends_.push_back({id, end.in, end.out, end.finished_ends, end.is_severed});
        cut_if_apart(end, host);
        send_connected(end);
    }

    void cut_if_apart(End& end, const SimulatedEndpoint& other) const {
        const bool is_cut = partition_ != other.partition_ || *end.is_severed;
        end.out->set_cut(is_cut);
        end.in->set_cut(is_cut);
    }

    void send_connected(End& end) {
        end.out->send({TransportEvent::Kind::connected});
        end.out->flush(network_->now, *end.in);
    }

    void update_state(TransportEvent::Kind kind, End& end) {
        if (kind == TransportEvent::Kind::connected) {
            end.state = State::open;
            if (std::erase_if(dials_, [&](const Dial& dial) { return dial.id == end.id; }) == 0) {
                send_connected(end);
            }
        } else if (kind == TransportEvent::Kind::disconnected) {
            end.state = State::closed;
            *end.finished_ends += 1;
        }
    }

    End* end_of(ConnectionId id) {
        const auto found =
            std::find_if(ends_.begin(), ends_.end(), [id](const End& end) { return end.id == id; });
        return found != ends_.end() ? &*found : nullptr;
    }

    End* open_end(ConnectionId id) {
        End* const end = end_of(id);
        return end != nullptr && end->state == State::open ? end : nullptr;
    }

    std::shared_ptr<NetworkState> network_;
    Side side_;
    std::optional<std::uint16_t> port_; // If it accepts connections.
    int partition_ = 0;
    bool is_killed_ = false;
    bool has_own_conditions_ = false;
    std::vector<Dial> dials_;
    NetworkConditions outgoing_;
    NetworkConditions incoming_;
    std::shared_ptr<Bottleneck> uplink_ = std::make_shared<Bottleneck>();
    std::vector<End> ends_;
    OwnedEvent current_;
    SimulatedTraffic traffic_;
};

SimulatedEndpoint* NetworkState::listener(std::uint16_t port) const {
    const auto found = std::find_if(endpoints.begin(), endpoints.end(),
                                    [port](const SimulatedEndpoint* each) { return each->listens_on(port); });
    return found == endpoints.end() ? nullptr : *found;
}

void NetworkState::advance(Time duration) {
    now += duration;
    if (std::any_of(endpoints.begin(), endpoints.end(),
                    std::mem_fn(&SimulatedEndpoint::has_limited_uplink))) {
        std::vector<LinkAndOpposite> links;
        for (const SimulatedEndpoint* endpoint : endpoints) {
            endpoint->list_links(links);
        }
        advance_together(links, now);
    }
    for (SimulatedEndpoint* endpoint : endpoints) {
        endpoint->advance();
    }
}

} // namespace detail

using detail::SimulatedEndpoint;

void SimulatedTransport::set_conditions(const NetworkConditions& outgoing,
                                        const NetworkConditions& incoming) {
    detail::require_valid(outgoing);
    detail::require_valid(incoming);
    static_cast<SimulatedEndpoint&>(engine()).set_conditions(outgoing, incoming, true);
}

void SimulatedTransport::set_partition(int number) {
    static_cast<SimulatedEndpoint&>(engine()).set_partition(number);
}

void SimulatedTransport::change_address() {
    static_cast<SimulatedEndpoint&>(engine()).change_address();
}

void SimulatedTransport::set_uplink(const Uplink& uplink) {
    static_cast<SimulatedEndpoint&>(engine()).set_uplink(uplink);
}

void SimulatedTransport::kill() {
    static_cast<SimulatedEndpoint&>(engine()).kill();
}

SimulatedTraffic SimulatedTransport::traffic() const {
    return static_cast<const SimulatedEndpoint&>(engine()).traffic();
}

SimulatedNetwork::SimulatedNetwork(std::uint64_t seed, const NetworkConditions& conditions)
    : state_(std::make_shared<detail::NetworkState>(seed, conditions)) {
    detail::require_valid(conditions);
}

SimulatedTransport SimulatedNetwork::listen(std::uint16_t port) {
    if (state_->listener(port) != nullptr) {
        detail::fail("simulated port " + std::to_string(port) + " already has a listener");
    }
    return SimulatedTransport{new SimulatedEndpoint{state_, SimulatedEndpoint::Side::listener, port}};
}

SimulatedTransport SimulatedNetwork::connect(std::uint16_t port) {
    return SimulatedTransport{new SimulatedEndpoint{state_, SimulatedEndpoint::Side::client, port}};
}

void SimulatedNetwork::set_conditions(const NetworkConditions& conditions) {
    detail::require_valid(conditions);
    state_->conditions = conditions;
    for (SimulatedEndpoint* endpoint : state_->endpoints) {
        endpoint->set_conditions(conditions, conditions, false);
    }
}

void SimulatedNetwork::advance(Time duration) {
    detail::require(duration >= Time{}, "a simulated network cannot go back in time");
    state_->advance(duration);
}

Time SimulatedNetwork::now() const {
    return state_->now;
}

} // namespace retick

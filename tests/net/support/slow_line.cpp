// Holds ENet's datagrams in the simulated network's own queue and loss model.
#include "net/support/slow_line.hpp"

#include "net/transport/virtual_udp.hpp"
#include "simulated/bottleneck.hpp"
#include "simulated/loss_model.hpp"

#include <retick/core/failure.hpp>

namespace rig {

using namespace retick;
using detail::Bottleneck;
using detail::LossModel;
using transport_tests::Datagram;

class SlowLine::Relay {
public:
    Relay(std::uint64_t seed, const NetworkConditions& conditions, bool encrypts)
        : options_{.linger = Time{}, .encrypt = encrypts}, seed_(seed), conditions_(conditions),
          host_(opened(EnetTransport::listen(loopback, 0, options_))), host_port_(host_->port()) {
        udp_.on_send = [this](const Datagram& datagram) {
            take(datagram);
            return false;
        };
    }
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay() {
        // The transports send as they close.
        clients_.clear();
        host_.reset();
    }

    EnetTransport& host() { return *host_; }

    EnetTransport& connect() {
        EnetTransport& client =
            *clients_.emplace_back(opened(EnetTransport::connect(loopback, host_port_, options_)));
        const std::uint64_t stream = 2 * links_.size();
        links_.emplace(client.port(), Link{{seed_, stream, conditions_}, {seed_, stream + 1, conditions_}});
        return client;
    }

    void set_conditions(const EnetTransport& client, const NetworkConditions& conditions) {
        Link& link = links_.at(client.port());
        link.to_host.set_conditions(conditions);
        link.to_client.set_conditions(conditions);
    }

    void change_port(const EnetTransport& client, bool keeps_old) { moved_ = {client.port(), keeps_old}; }

    void advance(Time duration) {
        udp_.advance(duration);
        for (; !queued_.empty() && queued_.front().entry->departure <= now(); queued_.pop_front()) {
            const auto& [entry, datagram] = queued_.front();
            launch(links_.at(datagram.to).to_client, std::chrono::ceil<Time>(entry->departure), datagram);
        }
        while (!in_flight_.empty() && in_flight_.begin()->first <= now()) {
            udp_.inject(std::move(in_flight_.extract(in_flight_.begin()).mapped()));
        }
    }

    [[nodiscard]] Time now() const { return udp_.now; }
    [[nodiscard]] Bottleneck& uplink() { return uplink_; }

private:
    static constexpr std::string_view loopback = "127.0.0.1";
    static constexpr std::size_t ip_and_udp_headers = 28;

    static constexpr std::uint16_t mapped_port =
        9; // No socket is given one so low, and nothing is sent to it.

    struct MovedClient {
        std::uint16_t port = 0;
        bool keeps_old = false;
    };

    struct Link {
        LossModel to_host;
        LossModel to_client;
    };

    struct Queued {
        std::shared_ptr<const Bottleneck::Entry> entry;
        Datagram datagram;
    };

    static std::unique_ptr<EnetTransport> opened(Result<EnetTransport> transport) {
        if (!transport) {
            detail::fail(transport.error().message);
        }
        return std::make_unique<EnetTransport>(*std::move(transport));
    }

    void take(Datagram datagram) {
        if (moved_ && datagram.from == host_port_ && datagram.to == moved_->port && !moved_->keeps_old) {
            return;
        }
        datagram.to = moved_ && datagram.to == mapped_port ? moved_->port : datagram.to;
        if (datagram.from != host_port_) {
            LossModel& link = links_.at(datagram.from).to_host;
            datagram.from = moved_ && datagram.from == moved_->port ? mapped_port : datagram.from;
            launch(link, now(), datagram);
        } else if (auto entry = uplink_.offer(ip_and_udp_headers + datagram.bytes.size(), now())) {
            queued_.push_back({std::move(entry), datagram});
        }
    }

    void launch(LossModel& model, Time departure, const Datagram& datagram) {
        if (const auto arrival = model.arrival(departure)) {
            in_flight_.emplace(*arrival, datagram);
            if (model.duplicates()) {
                in_flight_.emplace(model.arrival(departure).value_or(*arrival), datagram);
            }
        }
    }

    transport_tests::VirtualUdp udp_;
    EnetOptions options_;
    std::uint64_t seed_;
    std::optional<MovedClient> moved_;
    NetworkConditions conditions_;
    Bottleneck uplink_;
    std::deque<Queued> queued_;
    std::multimap<Time, Datagram> in_flight_;
    std::map<std::uint16_t, Link> links_; // By the client's port.
    std::unique_ptr<EnetTransport> host_;
    std::uint16_t host_port_;
    std::vector<std::unique_ptr<EnetTransport>> clients_;
};

SlowLine::SlowLine(std::uint64_t seed, const NetworkConditions& conditions, bool encrypts)
    : relay_(std::make_unique<Relay>(seed, conditions, encrypts)) {}

SlowLine::~SlowLine() = default;

EnetTransport& SlowLine::host() {
    return relay_->host();
}

EnetTransport& SlowLine::connect() {
    return relay_->connect();
}

void SlowLine::set_conditions(const EnetTransport& client, const NetworkConditions& both_ways) {
    relay_->set_conditions(client, both_ways);
}

void SlowLine::change_port(const EnetTransport& client, bool keeps_old) {
    relay_->change_port(client, keeps_old);
}

void SlowLine::set_uplink(const Uplink& uplink) {
    relay_->uplink().set(uplink, now());
}

void SlowLine::advance(Time duration) {
    relay_->advance(duration);
}

Time SlowLine::now() const {
    return relay_->now();
}

std::uint64_t SlowLine::wire_bytes() const {
    return relay_->uplink().wire_bytes();
}

std::uint64_t SlowLine::dropped_datagrams() const {
    return relay_->uplink().dropped_datagrams();
}

} // namespace rig

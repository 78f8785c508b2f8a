// What transport.hpp promises. A suite instantiates `Contract` with its kinds of Medium.
#pragma once

#include "net/support/mailbox.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <thread>

namespace transport_tests {

using namespace std::chrono_literals;

/// Makes the transports of one kind, and lets time pass for them.
class Medium {
public:
    virtual ~Medium() = default;
    virtual Transport& listen() = 0;
    virtual Transport& connect() = 0;
    virtual Time wait() = 0;
};

inline const NetworkConditions rough{.latency = 4ms,
                                     .jitter = 3ms,
                                     .loss = 0.1,
                                     .duplication = 0.1,
                                     .reordering = 0.1,
                                     .reordering_delay = 5ms};

class Simulated : public Medium {
public:
    explicit Simulated(const NetworkConditions& conditions) : network_(3, conditions) {}
    Transport& listen() override { return ends_.emplace_back(network_.listen()); }
    Transport& connect() override { return ends_.emplace_back(network_.connect()); }
    Time wait() override {
        network_.advance(1ms);
        return network_.now();
    }

private:
    SimulatedNetwork network_;
    std::deque<SimulatedTransport> ends_;
};

#ifdef RETICK_WITH_ENET
class Enet : public Medium {
public:
    // The host's port is bound from the start, so a client that is early talks to nobody else. It gets no
    // answer, since nothing polls the host.
    Transport& listen() override { return host_; }
    Transport& connect() override {
        return clients_.emplace_back(*EnetTransport::connect("127.0.0.1", host_.port(), {.linger = 0s}));
    }
    Time wait() override {
        std::this_thread::sleep_for(200us);
        return std::chrono::duration_cast<Time>(std::chrono::steady_clock::now().time_since_epoch());
    }

private:
    EnetTransport host_ = *EnetTransport::listen("127.0.0.1", 0, {.linger = 0s});
    std::deque<EnetTransport> clients_;
};
#endif

struct MediumKind {
    const char* name;
    std::unique_ptr<Medium> (*make)();

    friend void PrintTo(const MediumKind& kind, std::ostream* out) { *out << kind.name; }
};

class Contract : public testing::TestWithParam<MediumKind> {
protected:
    Mailbox& listen() { return boxes_.emplace_back(medium_->listen()); }
    Mailbox& connect() { return boxes_.emplace_back(medium_->connect()); }

    std::pair<Mailbox&, Mailbox&> connected_pair() {
        Mailbox& host = listen();
        Mailbox& client = connect();
        EXPECT_TRUE(eventually([&] { return host.connected() && client.connected(); }));
        return {host, client};
    }

    bool eventually(const std::function<bool()>& done, Time patience = 20s) {
        const Time deadline = medium_->wait() + patience;
        for (Time now = medium_->wait(); now < deadline && !done(); now = medium_->wait()) {
            for (Mailbox& box : boxes_) {
                box.pump(now);
            }
        }
        return done();
    }

    void pass(Time duration) {
        eventually([] { return false; }, duration);
    }

private:
    std::unique_ptr<Medium> medium_ = GetParam().make();
    std::deque<Mailbox> boxes_;
};

} // namespace transport_tests

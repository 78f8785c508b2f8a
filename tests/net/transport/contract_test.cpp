// What transport.hpp promises, checked on every transport that comes with the library.
#include "mailbox.hpp"

#include <retick/net/enet_transport.hpp>
#include <retick/net/impaired_transport.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

#include <deque>
#include <functional>
#include <thread>

namespace contract_test {

using namespace transport_tests;
using namespace std::chrono_literals;

/// Makes the transports of one kind, and lets time pass for them.
class Medium {
public:
    virtual ~Medium() = default;
    virtual Transport& listen() = 0;
    virtual Transport& connect() = 0;
    virtual Time wait() = 0;
};

const NetworkConditions rough{.latency = 4ms,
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

/// Every endpoint has a thin uplink with a short queue.
class Congested : public Medium {
public:
    Transport& listen() override { return add(network_.listen()); }
    Transport& connect() override { return add(network_.connect()); }
    Time wait() override {
        network_.advance(1ms);
        return network_.now();
    }

private:
    Transport& add(SimulatedTransport end) {
        end.set_uplink({.bits_per_second = 4'000'000, .queue_bytes = 16'000});
        return ends_.emplace_back(std::move(end));
    }

    SimulatedNetwork network_{3, rough};
    std::deque<SimulatedTransport> ends_;
};

class Impaired : public Medium {
public:
    explicit Impaired(std::unique_ptr<Medium> inner) : inner_(std::move(inner)) {}
    Transport& listen() override { return ends_.emplace_back(inner_->listen(), 1, rough); }
    Transport& connect() override { return ends_.emplace_back(inner_->connect(), 2, rough); }
    Time wait() override { return inner_->wait(); }

private:
    std::unique_ptr<Medium> inner_;
    std::deque<ImpairedTransport> ends_;
};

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

TEST_P(Contract, AClientThatStartsFirstGetsThroughAndHearsOfTheConnectionBeforeAnyMessage) {
    Mailbox& client = connect();
    pass(250ms);
    EXPECT_TRUE(client.events.empty());
    Mailbox& host = listen();
    ASSERT_TRUE(eventually([&] { return host.connected(); }));
    host.send(Channel::input, 0);
    host.send(Channel::transfer, 0);
    ASSERT_TRUE(eventually([&] { return !client.numbers(Channel::transfer).empty(); }));
    EXPECT_EQ(client.events[0].kind, TransportEvent::Kind::connected);
    EXPECT_EQ(host.count(TransportEvent::Kind::connected), 1U);
}

TEST_P(Contract, ReliableChannelsDeliverEverythingOnceAndInOrder) {
    const auto pair = connected_pair();
    for (int i = 0; i < 100; ++i) {
        pair.first.send(Channel::transfer, i, max_message_size);
        pair.first.send(Channel::control, i);
    }
    ASSERT_TRUE(eventually([&] { return pair.second.count(TransportEvent::Kind::message) >= 200; }));
    EXPECT_EQ(pair.second.numbers(Channel::transfer), first_numbers(100));
    EXPECT_EQ(pair.second.numbers(Channel::control), first_numbers(100));
    EXPECT_EQ(pair.second.messages(Channel::transfer).back().bytes, numbered(99, max_message_size));
}

TEST_P(Contract, InputsArriveWhole) {
    const auto pair = connected_pair();
    int sent = 0;
    ASSERT_TRUE(eventually([&] {
        pair.second.send(Channel::input, sent++, max_message_size);
        return pair.first.count(TransportEvent::Kind::message) >= 30;
    }));
    for (const Received& message : pair.first.messages(Channel::input)) {
        EXPECT_EQ(message.bytes, numbered(message.number(), max_message_size));
    }
}

TEST_P(Contract, AnEmptyMessageIsAMessage) {
    const auto pair = connected_pair();
    pair.first.transport.send(pair.first.connection(), Channel::control, {});
    ASSERT_TRUE(eventually([&] { return !pair.second.messages(Channel::control).empty(); }));
    EXPECT_TRUE(pair.second.messages(Channel::control)[0].bytes.empty());
}

TEST_P(Contract, ACloseDeliversTheLastReliableMessagesAndIsReportedToTheOtherEndOnly) {
    const auto pair = connected_pair();
    auto& [host, client] = pair;
    for (int i = 0; i < 80; ++i) {
        client.send(i % 2 == 0 ? Channel::control : Channel::transfer, i, 1000);
    }
    host.send(Channel::control, 0);
    client.transport.disconnect(client.connection());
    client.send(Channel::control, 80);
    ASSERT_TRUE(eventually([&] { return pair.first.disconnected(); }));
    host.send(Channel::control, 1);
    host.transport.disconnect(host.connection());
    pass(50ms);
    EXPECT_EQ(host.count(TransportEvent::Kind::message), 80U);
    EXPECT_EQ(host.events.back().kind, TransportEvent::Kind::disconnected);
    EXPECT_EQ(client.events.size(), 1U);
}

TEST_P(Contract, AClientThatIsTurnedAwayAtOnceHearsWhyAndDoesNotCallAgain) {
    Mailbox& host = listen();
    Mailbox& client = connect();
    ASSERT_TRUE(eventually([&] { return host.connected(); }));
    host.send(Channel::control, 0);
    host.transport.disconnect(host.connection());
    ASSERT_TRUE(eventually([&] { return client.disconnected(); }));
    pass(50ms);
    EXPECT_EQ(client.numbers(Channel::control), first_numbers(1));
    EXPECT_EQ(host.events.size(), 1U);
}

TEST_P(Contract, EachConnectionHasANewIdAndItsOwnMessages) {
    const auto pair = connected_pair();
    Mailbox& host = pair.first;
    host.transport.disconnect(host.connection());
    ASSERT_TRUE(eventually([&] { return pair.second.disconnected(); }));
    pass(50ms);
    Mailbox& next = connect();
    ASSERT_TRUE(eventually([&] { return host.events.size() == 2; }));
    EXPECT_NE(host.events[1].connection, host.connection());
    host.send(Channel::control, 1);
    host.transport.send(host.events[1].connection, Channel::control, numbered(2));
    ASSERT_TRUE(eventually([&] { return !next.numbers(Channel::control).empty(); }));
    EXPECT_THAT(next.numbers(Channel::control), testing::ElementsAre(2));
    EXPECT_EQ(pair.second.events.size(), 2U);
}

/// `called` is the host's first client.
ConnectionId dial(const Mailbox& caller, const Mailbox& host, const Mailbox& called) {
    called.transport.host_migration_support()->accept_connections();
    caller.transport.host_migration_support()->accept_connections();
    const PeerAddress address = host.transport.host_migration_support()->address_of(host.connection());
    return caller.transport.host_migration_support()->dial(address).value();
}

TEST_P(Contract, AClientCanDialAnotherAtTheAddressThatTheHostSeesAndKeepsItsHost) {
    const auto pair = connected_pair();
    Mailbox& host = pair.first;
    Mailbox& called = pair.second;
    Mailbox& caller = connect();
    ASSERT_TRUE(eventually([&] { return caller.connected(); }));
    const ConnectionId call = dial(caller, host, called);
    EXPECT_NE(call, caller.connection());
    ASSERT_TRUE(eventually([&] { return caller.events.size() == 2 && called.events.size() == 2; }));
    EXPECT_EQ(caller.events[1].connection, call);
    caller.transport.send(call, Channel::control, numbered(1));
    caller.send(Channel::control, 2);
    ASSERT_TRUE(
        eventually([&] { return called.events.size() == 3 && !host.numbers(Channel::control).empty(); }));
    EXPECT_THAT(called.numbers(Channel::control), testing::ElementsAre(1));
    EXPECT_EQ(called.events[2].connection, called.events[1].connection);
    EXPECT_THAT(host.numbers(Channel::control), testing::ElementsAre(2));
}

TEST_P(Contract, ADialThatIsCalledOffOrHasNoAddressLeavesNoConnection) {
    const auto pair = connected_pair();
    Mailbox& caller = connect();
    ASSERT_TRUE(eventually([&] { return caller.connected(); }));
    caller.transport.disconnect(dial(caller, pair.first, pair.second));
    EXPECT_EQ(caller.transport.host_migration_support()->dial({}), std::nullopt);
    pass(450ms);
    EXPECT_EQ(caller.events.size(), 1U);
    EXPECT_EQ(pair.second.events.size(), 1U);
}

template <class Kind, class... Arguments>
std::unique_ptr<Medium> make(Arguments... arguments) {
    return std::make_unique<Kind>(std::move(arguments)...);
}

const MediumKind kinds[] = {
    {"Simulated", [] { return make<Simulated>(rough); }},
    {"Congested", [] { return make<Congested>(); }},
    {"ImpairedSimulated", [] { return make<Impaired>(make<Simulated>(NetworkConditions{})); }},
#ifdef RETICK_WITH_ENET
    {"Enet", [] { return make<Enet>(); }},
    {"ImpairedEnet", [] { return make<Impaired>(make<Enet>()); }},
#endif
};

INSTANTIATE_TEST_SUITE_P(, Contract, testing::ValuesIn(kinds), testing::PrintToStringParamName());

} // namespace contract_test

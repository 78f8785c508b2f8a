#include "net/support/transport_contract.hpp"

namespace transport_tests {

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
    called.transport.dial_support()->accept_connections();
    caller.transport.dial_support()->accept_connections();
    const PeerAddress address = host.transport.dial_support()->address_of(host.connection());
    return caller.transport.dial_support()->dial(address).value();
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
    EXPECT_EQ(caller.transport.dial_support()->dial({}), std::nullopt);
    pass(450ms);
    EXPECT_EQ(caller.events.size(), 1U);
    EXPECT_EQ(pair.second.events.size(), 1U);
}

} // namespace transport_tests

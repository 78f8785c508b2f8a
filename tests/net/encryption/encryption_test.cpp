#include "net/support/test_game.hpp"
#include "net/support/transport_contract.hpp"

#include <retick/core/random.hpp>
#include <retick/encryption/encrypted_transport.hpp>
#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>

#include <malloc.h>

namespace encryption_test {

using namespace transport_tests;
using testing::HasSubstr;
using Bytes = std::vector<std::byte>;

const SharedKey key = generate_key();

class Encrypted : public Medium {
public:
    Encrypted(std::unique_ptr<Medium> inner, EncryptionOptions options)
        : inner_(std::move(inner)), options_(std::move(options)) {}
    Transport& listen() override {
        return ends_.emplace_back(*EncryptedTransport::host(inner_->listen(), options_));
    }
    Transport& connect() override {
        return ends_.emplace_back(*EncryptedTransport::join(inner_->connect(), options_));
    }
    Time wait() override { return inner_->wait(); }

private:
    std::unique_ptr<Medium> inner_;
    EncryptionOptions options_;
    std::deque<EncryptedTransport> ends_;
};

template <class Inner, bool HasKey, class... Arguments>
std::unique_ptr<Medium> encrypted(Arguments... arguments) {
    const Certificate certificate = generate_certificate();
    return std::make_unique<Encrypted>(
        std::make_unique<Inner>(arguments...),
        HasKey ? EncryptionOptions{key} : EncryptionOptions{{}, certificate, {*fingerprint_of(certificate)}});
}

const MediumKind kinds[] = {
    {"Key", [] { return encrypted<Simulated, true>(rough); }},
    {"Certificates", [] { return encrypted<Simulated, false>(rough); }},
#ifdef RETICK_WITH_ENET
    {"KeyOverEnet", [] { return encrypted<Enet, true>(); }},
#endif
};
INSTANTIATE_TEST_SUITE_P(, Contract, testing::ValuesIn(kinds), testing::PrintToStringParamName());

/// Sees all that one end sends, and can add to it.
class Wire final : public Transport {
public:
    explicit Wire(SimulatedTransport end) : inner(std::move(end)) {}

    std::optional<TransportEvent> poll(Time now) override { return inner.poll(now); }
    void flush(Time now) override { inner.flush(now); }
    void disconnect(ConnectionId connection) override { inner.disconnect(connection); }
    DialSupport* dial_support() override { return inner.dial_support(); }
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        last = connection;
        sent.emplace_back(channel, Bytes{message.begin(), message.end()});
        inner.send(connection, channel, message);
    }

    [[nodiscard]] bool has_sent(std::span<const std::byte> secret) const {
        return std::ranges::any_of(
            sent, [&](const auto& packet) { return !std::ranges::search(packet.second, secret).empty(); });
    }

    SimulatedTransport inner;
    ConnectionId last{};
    std::vector<std::pair<Channel, Bytes>> sent;
};

struct Peer {
    Peer(SimulatedTransport end, bool is_host, const std::optional<EncryptionOptions>& options)
        : wire(std::move(end)) {
        if (options) {
            encrypted.emplace(
                *(is_host ? EncryptedTransport::host : EncryptedTransport::join)(wire, *options));
        }
    }
    Transport& transport() { return encrypted ? static_cast<Transport&>(*encrypted) : wire; }

    Wire wire;
    std::optional<EncryptedTransport> encrypted;
    std::optional<Session> session;
};

class Match {
public:
    explicit Match(const NetworkConditions& conditions = {.latency = 20ms}, std::uint64_t seed = 1)
        : network(seed, conditions) {}

    Peer& host(const std::optional<EncryptionOptions>& encryption,
               const HostOptions& options = {.match = {.end_tick = Tick{60}}}) {
        Peer& peer = peers.emplace_back(network.listen(), true, encryption);
        peer.session = *Session::host(peer.transport(), test_game::make_game({}), options);
        return peer;
    }
    Peer& join(const std::optional<EncryptionOptions>& encryption, const JoinOptions& options = {}) {
        Peer& peer = peers.emplace_back(network.connect(), false, encryption);
        peer.session = *Session::join(peer.transport(), test_game::make_game({}), options);
        return peer;
    }

    void run_frame() {
        network.advance(16ms);
        for (Peer& peer : peers) {
            peer.session ? peer.session->update(network.now()) : void();
        }
    }
    /// Its last words.
    std::string end_of(
        const Peer& peer, const std::function<void()>& each_frame = [] {}) {
        while (peer.session->ending() == nullptr && network.now() < 60s) {
            run_frame();
            each_frame();
        }
        return peer.session->ending() != nullptr ? peer.session->ending()->message : "it hangs";
    }

    SimulatedNetwork network;
    std::deque<Peer> peers;
};

Hash offline_hash(int ticks) {
    Game game = test_game::make_game({});
    for (TickInputs inputs = game.step.first_inputs(2); game.world.tick().value < ticks; inputs.next_tick()) {
        for (const PlayerId player : inputs.players()) {
            inputs.set_input(player, test_game::input_of({}, player, game.world.tick()));
        }
        game.step.step(game.world, inputs);
    }
    return hash(game.world);
}

TEST(Encryption, MatchesStartAndFinishAtTwentyPercentLoss) {
    const Certificate certificate = generate_certificate();
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Match match{{.latency = 50ms, .jitter = 10ms, .loss = 0.2}, seed};
        match.host(seed % 2 == 0 ? EncryptionOptions{key} : EncryptionOptions{.certificate = certificate});
        const Peer& client =
            match.join(seed % 2 == 0 ? EncryptionOptions{key}
                                     : EncryptionOptions{.pinned = {*fingerprint_of(certificate)}});
        ASSERT_EQ(match.end_of(client), "the match finished on tick 60") << "seed " << seed;
        EXPECT_EQ(hash(client.session->world()), offline_hash(60));
    }
}

/// A post-quantum key share, which OpenSSL offers from 3.5 on, is larger than a message.
TEST(Encryption, AHandshakeLeavesRoomForAWrapperBeneath) {
    Match match;
    match.host(EncryptionOptions{key});
    ASSERT_EQ(match.end_of(match.join(EncryptionOptions{key})), "the match finished on tick 60");
    for (const Peer& peer : match.peers) {
        for (const auto& [channel, bytes] : peer.wire.sent) {
            EXPECT_LE(bytes.size() + 34, max_message_size + max_wrapper_overhead);
        }
    }
}

TEST(Encryption, ARefusedClientIsToldWhyAndTheHostPlaysOn) {
    const Certificate hosts = generate_certificate();
    const Certificate friends = generate_certificate();
    const std::string pin = *fingerprint_of(hosts);
    const auto refusal = [](const std::optional<EncryptionOptions>& host,
                            const std::optional<EncryptionOptions>& wrong,
                            const std::optional<EncryptionOptions>& right) {
        Match match;
        match.host(host);
        const std::string message = match.end_of(match.join(wrong));
        EXPECT_LT(match.network.now(), 1s);
        EXPECT_EQ(match.end_of(match.join(right)), "the match finished on tick 60");
        return message;
    };
    const EncryptionOptions keyed{key};
    const EncryptionOptions closed{{}, hosts, {*fingerprint_of(friends)}};
    const EncryptionOptions invited{{}, friends, {pin}};
    EXPECT_EQ(refusal(keyed, EncryptionOptions{generate_key()}, keyed),
              "the host refused the key: it has another one, or none");
    EXPECT_THAT(refusal(keyed, invited, keyed), HasSubstr("it needs a key"));
    EXPECT_THAT(refusal(std::nullopt, keyed, std::nullopt), HasSubstr("Is encryption on at both ends?"));
    EXPECT_THAT(refusal(keyed, std::nullopt, keyed), HasSubstr("encrypt"));
    EXPECT_THAT(refusal(closed, keyed, invited), HasSubstr("not a pinned one: its fingerprint is " + pin));
    EXPECT_THAT(refusal(closed, EncryptionOptions{{}, friends, {*fingerprint_of(friends)}}, invited),
                HasSubstr("not a pinned one"));
    EXPECT_THAT(refusal(closed, EncryptionOptions{.pinned = {pin}}, invited),
                HasSubstr("has not pinned its certificate"));
    EXPECT_THAT(refusal(closed, EncryptionOptions{{}, generate_certificate(), {pin}}, invited),
                HasSubstr("has not pinned its certificate"));
}

TEST(Encryption, AdmissionSeesWhoWasAuthenticated) {
    const Certificate hosts = generate_certificate();
    const Certificate friends = generate_certificate();
    std::vector<std::string> identities;
    Match match;
    match.host(EncryptionOptions{.certificate = hosts}, {.admit = [&](const Applicant& applicant) {
                   return identities.emplace_back(applicant.identity);
               }});
    match.end_of(match.join(EncryptionOptions{.pinned = {*fingerprint_of(hosts)}}));
    match.end_of(match.join(EncryptionOptions{{}, friends, {*fingerprint_of(hosts)}}));
    EXPECT_THAT(identities, testing::ElementsAre("", *fingerprint_of(friends)));
}

TEST(Encryption, HidesTheTicketAndTheTokenThatPlainPacketsShow) {
    const Bytes ticket = to_bytes(std::uint64_t{0x1234'5678'9abc'def0});
    for (const auto& encryption :
         {std::optional<EncryptionOptions>{}, std::optional{EncryptionOptions{key}}}) {
        Match match;
        const Peer& host = match.host(encryption);
        const Peer& client = match.join(encryption, {.ticket = ticket});
        match.end_of(client);
        EXPECT_EQ(client.wire.has_sent(ticket), !encryption);
        EXPECT_EQ(host.wire.has_sent(client.session->rejoin_token()->bytes), !encryption);
    }
}

struct Pair {
    Pair() { pump(300ms); }
    void pump(Time duration) {
        for (const Time end = network.now() + duration; network.now() < end; network.advance(5ms)) {
            host_box.pump(network.now());
            client_box.pump(network.now());
        }
    }

    SimulatedNetwork network{1, {.latency = 5ms}};
    Peer host{network.listen(), true, EncryptionOptions{key}};
    Peer client{network.connect(), false, EncryptionOptions{key}};
    Mailbox host_box{*host.encrypted};
    Mailbox client_box{*client.encrypted};
};

TEST(Encryption, AlteredReplayedReflectedAndStrayInputsAreDropped) {
    Pair pair;
    Pair other;
    Random random{1};
    for (int number = 0; number < 300; ++number) {
        for (const Mailbox* box : {&pair.client_box, &pair.host_box, &other.client_box}) {
            box->send(Channel::input, number, 20);
        }
        const Bytes genuine = pair.client.wire.sent.back().second;
        ASSERT_EQ(genuine.size(), 20U + 30);
        // With a sequence number that is still to come, so that only its tag can give it away.
        Bytes altered = genuine;
        altered[9] ^= std::byte{0x40};
        altered[random.below(altered.size())] ^= std::byte(1U << random.below(4U));
        Bytes cut = altered;
        cut.resize(random.below(cut.size()));
        Bytes short_record{altered.begin(), altered.begin() + 13 + number % 17};
        short_record[12] = std::byte(number % 17);
        Bytes clear_alert{genuine.begin(), genuine.begin() + 15};
        std::ranges::copy(to_bytes(std::array<std::uint8_t, 15>{21, 0xfe, 0xfd, 0, std::uint8_t(number % 3),
                                                                0, 0, 1, 0, 0, 0, 0, 2, 2, 40}),
                          clear_alert.begin());
        // The alert again, after a whole record or inside one whose version is wrong.
        Bytes nested{genuine.begin(), genuine.begin() + (number % 2 == 0 ? 50 : 13)};
        nested.insert(nested.end(), clear_alert.begin(), clear_alert.end());
        if (number % 2 != 0) {
            nested[2] = std::byte{0};
            nested[12] = std::byte{15};
        }
        Bytes noise(random.below(1164U));
        std::ranges::generate(noise, [&] { return std::byte(random.next()); });
        for (const Bytes& forged :
             {genuine, altered, cut, short_record, clear_alert, nested, noise,
              pair.host.wire.sent.back().second, other.client.wire.sent.back().second}) {
            pair.client.wire.inner.send(pair.client.wire.last, Channel::input, forged);
        }
        pair.pump(10ms);
    }
    pair.pump(50ms);
    EXPECT_EQ(pair.host_box.numbers(Channel::input), first_numbers(300));
    EXPECT_EQ(pair.host_box.events.size(), 301U);
}

TEST(Encryption, AForgeryOnAReliableChannelDeliversNothingAndClosesTheConnection) {
    for (const Channel channel : {Channel::control, Channel::transfer}) {
        for (int kind = 0; kind < 3; ++kind) {
            Pair pair;
            pair.host_box.send(channel, 2);
            pair.client_box.send(channel, 1);
            Bytes forged = (kind == 0 ? pair.host : pair.client).wire.sent.back().second;
            forged.back() ^= std::byte(kind == 1 ? 1 : 0);
            pair.client.wire.inner.send(pair.client.wire.last, channel, forged);
            pair.pump(100ms);
            EXPECT_THAT(pair.host_box.numbers(channel), testing::ElementsAre(1));
            EXPECT_TRUE(pair.host_box.disconnected());
        }
    }
}

/// A false host passes the first client's bytes on to a client that accepts connections, and back.
bool connects_through_a_false_host(std::size_t target) {
    SimulatedNetwork network{1};
    SimulatedTransport middle = network.listen();
    std::deque<Peer> clients;
    std::deque<Mailbox> boxes;
    Mailbox& seen = boxes.emplace_back(middle);
    const auto pump = [&] {
        network.advance(20ms);
        std::ranges::for_each(boxes, [&](Mailbox& box) { box.pump(network.now()); });
    };
    std::vector<ConnectionId> lines;
    for (std::size_t i = 0; i < 2; ++i) {
        boxes.emplace_back(
            clients.emplace_back(network.connect(), false, EncryptionOptions{key}).transport());
        pump(), pump(), pump();
        clients[i].transport().dial_support()->accept_connections();
        lines.push_back(std::ranges::find(seen.events.rbegin(), seen.events.rend(),
                                          TransportEvent::Kind::connected, &Received::kind)
                            ->connection);
    }
    const ConnectionId back =
        middle.dial_support()->dial(middle.dial_support()->address_of(lines[target])).value();
    for (std::size_t round = 0, next = 0; round < 20; ++round) {
        for (pump(); round > 2 && next < seen.events.size(); ++next) {
            if (const Received& event = seen.events[next];
                event.kind == TransportEvent::Kind::message && event.connection != lines[1]) {
                middle.send(event.connection == back ? lines[0] : back, event.channel, event.bytes);
            }
        }
    }
    return boxes[1].connected();
}

TEST(Encryption, APeersHandshakeCannotBeTurnedBackOnItself) {
    EXPECT_FALSE(connects_through_a_false_host(0));
    EXPECT_TRUE(connects_through_a_false_host(1)); // Whoever has the key is as good as the host.
}

TEST(Encryption, HandshakesThatNeverEndTakeBoundedMemoryAndAreClosed) {
    Match match;
    match.host(EncryptionOptions{key});
    const Bytes hello = Pair{}.client.wire.sent.at(0).second;
    std::deque<SimulatedTransport> ends;
    std::deque<Mailbox> strangers;
    const auto pump = [&] {
        match.run_frame();
        for (Mailbox& stranger : strangers) {
            const bool was_connected = stranger.connected();
            stranger.pump(match.network.now());
            stranger.connected() && !was_connected
                ? stranger.transport.send(stranger.connection(), Channel::control, hello)
                : void();
        }
    };
    const auto still_open = [&] { return std::ranges::count(strangers, false, &Mailbox::disconnected); };
    const std::size_t before = mallinfo2().uordblks;
    while (match.network.now() < 1s) {
        for (int count = 0; count < 20 && strangers.size() < 600; ++count) {
            strangers.emplace_back(ends.emplace_back(match.network.connect()));
        }
        pump();
    }
    RecordProperty("bytes", int(mallinfo2().uordblks - before));
    EXPECT_LT(mallinfo2().uordblks - before, 16U << 20U);
    EXPECT_EQ(still_open(), 128);
    EXPECT_EQ(match.end_of(match.join(EncryptionOptions{key})), "the match finished on tick 60");

    Pair pair;
    SimulatedTransport end = pair.network.connect();
    Mailbox silent{end};
    for (int second = 0; second < 33; ++second) {
        silent.pump(pair.network.now());
        pair.pump(1s);
    }
    EXPECT_TRUE(silent.disconnected());
    EXPECT_FALSE(pair.client_box.disconnected());
}

TEST(Encryption, TheHostCanMigrate) {
    Match match{{.latency = 40ms}};
    Peer& host = match.host(EncryptionOptions{key},
                            {.match = {.players = 4, .end_tick = Tick{200}}, .migrate_host = true});
    const std::array clients{&match.join(EncryptionOptions{key}), &match.join(EncryptionOptions{key}),
                             &match.join(EncryptionOptions{key})};
    while (host.session->world().tick() < Tick{60}) {
        match.run_frame();
    }
    host.wire.inner.kill();
    host.session.reset();
    for (const Peer* client : clients) {
        EXPECT_EQ(match.end_of(*client), "the match finished on tick 200");
        EXPECT_EQ(hash(client->session->world()), hash(clients[0]->session->world()));
    }
}

TEST(Credentials, AreReadAsPeoplePasteThemAndRefusedWithTheReason) {
    const std::string digits = to_string(key);
    std::string spaced = " 0X";
    for (const char digit : digits) {
        spaced += std::string{char(std::toupper(digit))} + (spaced.size() % 3 == 1 ? ":" : "");
    }
    EXPECT_EQ(*parse_key(spaced + "\r\n"), key);
    EXPECT_EQ(parse_key(digits + "0").error().message, "the key has 65 hexadecimal digits, but needs 64");
    EXPECT_THAT(parse_key("hunter2").error().message, HasSubstr("not a hexadecimal digit"));

    SimulatedNetwork network{1};
    SimulatedTransport end = network.listen();
    const std::string pem = generate_certificate().pem;
    const std::string others = generate_certificate().pem;
    const std::size_t split = pem.find("-----BEGIN PRIVATE");
    const auto error = [&](const EncryptionOptions& options) {
        return EncryptedTransport::host(end, options).error().message;
    };
    EXPECT_THAT(error({}), HasSubstr("needs a key or a certificate"));
    EXPECT_THAT(error({key, Certificate{pem}}), HasSubstr("not both"));
    EXPECT_THAT(error({.certificate = Certificate{pem.substr(0, split)}}),
                HasSubstr("no unencrypted private key"));
    EXPECT_THAT(error({.certificate = Certificate{others + pem.substr(split)}, .pinned = {"12"}}),
                HasSubstr("a fingerprint has 2"));
    EXPECT_THAT(error({.certificate = Certificate{pem.substr(0, split) + others}}),
                HasSubstr("of another certificate"));
    EXPECT_THAT(EncryptedTransport::join(end, {.certificate = Certificate{pem}}).error().message,
                HasSubstr("fingerprint of its host"));
}

TEST(EncryptionPage, AKeyWrapsATransport) {
    SimulatedNetwork network{1};
    SimulatedTransport enet = network.listen();
    const std::string text = to_string(key);
    const Game game = test_game::make_game({});
    const retick::Result<retick::SharedKey> shared = retick::parse_key(text);
    auto secure = retick::EncryptedTransport::host(enet, {.key = *shared}); // or join, on a client
    auto session = retick::Session::host(*secure, game);
    EXPECT_EQ(session->state(), SessionState::waiting);
}

} // namespace encryption_test

// A peer that sends rubbish, floods or says nothing is dropped with a reason, while the others play on.
#include "net/support/match_harness.hpp"
#include "protocol/packet_header.hpp"

#include <retick/core/random.hpp>

#include <gmock/gmock.h>

namespace limits_test {

using namespace rig;
using namespace retick::detail;
using Kind = Notice::Kind;
using testing::HasSubstr;

/// Keeps the header of an input packet, and gives it a body of these numbers.
Packet with_body(const Packet& genuine, const std::vector<std::uint64_t>& numbers) {
    WireReader in{genuine.bytes};
    WireWriter out;
    write_header(read_header(in).value(), out);
    for (const std::uint64_t number : numbers) {
        out.varint(number);
    }
    return {Channel::input, {out.written().begin(), out.written().end()}};
}

// The pieces of a body. A slot's runs start on the sender's own tick.
constexpr std::uint64_t no_runs = 0;
constexpr std::uint64_t runs = 1;
constexpr std::uint64_t repeats(std::uint64_t length) {
    return length << 3U | 4U;
}

/// Players 0, 1 and 2 and a spectator, a second into their match.
struct Limits : testing::Test {
    Limits() {
        rig.host({.match = {.players = 3, .end_tick = Tick{250}}, .local = {.timeout = 2s}});
        for (const int players : {1, 1, 0}) {
            const Node& node = rig.join({.local_players = players});
            rig.run_until([&] { return node->state() != SessionState::connecting; });
        }
        EXPECT_TRUE(rig.run_to(rig[3], 60));
    }

    static void forge_inputs(Node& node, const std::vector<std::uint64_t>& body) {
        node.tap.edit = [&node, body](Packet& packet) {
            if (packet.channel == Channel::input) {
                node.tap.inject(with_body(packet, body));
            }
            return packet.channel != Channel::input;
        };
    }

    void expect_dropped(const Node& culprit, EndReason reason, const std::string& words) {
        ASSERT_TRUE(rig.finishes({&culprit}));
        EXPECT_EQ(culprit.reason(), reason);
        EXPECT_THAT(culprit.message(), HasSubstr(words));
        EXPECT_EQ(rig[0].notices_of(Kind::peer_left).at(0).reason, reason);
    }

    Rig rig{good_network};
};

TEST_F(Limits, RubbishOnAReliableChannel) {
    rig[1].tap.inject({Channel::control, std::vector<std::byte>(40, std::byte{0xEE})});
    expect_dropped(rig[1], EndReason::protocol_error, "malformed");
}

TEST_F(Limits, RubbishOnTheInputChannel) {
    rig[1].tap.inject({Channel::input, std::vector<std::byte>(40)});
    expect_dropped(rig[1], EndReason::protocol_error, "header");
}

TEST_F(Limits, AMessageThatOnlyAHostSends) {
    rig[1].tap.inject(packet_of(message::Grant{Tick{5}}));
    expect_dropped(rig[1], EndReason::protocol_error, "out of turn");
}

TEST_F(Limits, ARequestForAStateThatIsNotDue) {
    rig[3].tap.inject(packet_of(message::WantState{}));
    expect_dropped(rig[3], EndReason::protocol_error, "out of turn");
}

TEST_F(Limits, AStateThatNobodyAskedFor) {
    rig[1].tap.inject(packet_of(message::StateBegin{1000}));
    expect_dropped(rig[1], EndReason::protocol_error, "out of turn");
}

TEST_F(Limits, AnInputForAnotherPeersPlayer) {
    forge_inputs(rig[1], {no_runs, no_runs, runs, repeats(20)});
    expect_dropped(rig[1], EndReason::protocol_error, "not its own");
}

TEST_F(Limits, AnInputFromASpectator) {
    forge_inputs(rig[3], {runs, repeats(20), no_runs, no_runs});
    expect_dropped(rig[3], EndReason::protocol_error, "not its own");
}

TEST_F(Limits, AnInputTooFarAhead) {
    forge_inputs(rig[1], {no_runs, runs, repeats(max_input_lead + 20), no_runs});
    expect_dropped(rig[1], EndReason::over_limit, "too far ahead");
}

TEST_F(Limits, AFlood) {
    rig[1].tap.edit = [&](const Packet& packet) {
        for (int copies = 0; packet.channel == Channel::input && copies < 200; ++copies) {
            rig[1].tap.inject(packet);
        }
        return true;
    };
    expect_dropped(rig[1], EndReason::over_limit, "too many messages");
}

TEST_F(Limits, APeerThatIsHeardButGivesNoInputs) {
    forge_inputs(rig[1], {});
    expect_dropped(rig[1], EndReason::timed_out, "held up the match");
}

TEST_F(Limits, ConnectionsThatSayNothingNeitherStayNorBarTheDoor) {
    for (std::size_t i = 0; i < 3 * max_pending_connections; ++i) {
        Node& mute = rig.add(rig.network.connect());
        mute.after_update = [&mute] {
            while (mute.tap.poll({})) {
            }
            mute.tap.flush({});
        };
        rig.run_for(5ms);
    }
    rig.run_for(100ms);
    rig.join({.local_players = 0});
    ASSERT_TRUE(rig.finishes());

    std::map<EndReason, std::size_t> refusals;
    for (const Notice& notice : rig[0].notices_of(Kind::peer_refused)) {
        ++refusals[notice.reason.value()];
    }
    EXPECT_EQ(refusals[EndReason::over_limit], 2 * max_pending_connections + 1);
    EXPECT_EQ(refusals[EndReason::timed_out], max_pending_connections - 1);
}

TEST(Messages, ThatAreTooLargeEndTheConnectionAtEitherEnd) {
    for (const std::size_t receiver : {0U, 1U}) {
        Rig rig{good_network};
        ASSERT_TRUE(rig.run_to(rig.fill({}), 5));
        rig[receiver].tap.forged_arrival.resize(max_message_size + 1);
        rig.run_for(200ms);
        EXPECT_EQ(rig[1].reason(), EndReason::over_limit);
        EXPECT_THAT(rig[1].message(), HasSubstr("too large"));
        EXPECT_EQ(rig[0]->state(), SessionState::running);
    }
}

TEST(LateInputs, OfTheTickBeforeAJoinersStateStillShowThatAPlayerLeft) {
    Rig rig{good_network};
    Node& host = rig.host({.match = {.end_tick = Tick{200}}, .local_players = 0, .start_with = 1});
    Node& leaver = rig.join();
    ASSERT_TRUE(rig.run_to(host, 30));
    leaver.crash();
    rig.run_for(500ms);

    // The state is of the tick on which the leaver will go. No entry reaches the joiner until it has guessed.
    host.tap.edit = [](Packet& packet) {
        packet = packet.channel == Channel::input ? with_body(packet, {no_runs, no_runs}) : packet;
        return true;
    };
    const Node& late = rig.join();
    ASSERT_TRUE(rig.run_until([&] { return late->world().tick() > host->confirmed_world().tick(); }));
    ASSERT_TRUE(host->kick(leaver->local_peer()));
    rig.run_for(100ms);
    host.tap.edit = {};
    EXPECT_TRUE(rig.finishes({&leaver}));
}

TEST(Hashes, ThatTheHostNeverAnswersEndTheJoinersMatch) {
    Rig rig{good_network};
    rig.keeps_records = false;
    Node& host = rig.fill({.tick_rate = 1000, .prediction_window = 120});
    host.tap.edit = [](const Packet& packet) { return packet.channel != Channel::transfer; };
    ASSERT_TRUE(rig.run_until([&] { return rig[1].is_over(); }));
    EXPECT_EQ(rig[1].reason(), EndReason::over_limit);
    EXPECT_LT(rig[1]->world().tick().value, 2 * max_lag + 200);
}

TEST(Hashes, FarAheadOfTheHostAreRefused) {
    Rig rig{good_network};
    rig.fill({});
    rig[1].tap.edit = [](const Packet& packet) { return packet.channel != Channel::transfer; };
    ASSERT_TRUE(rig.run_to(rig[0], 5));
    for (std::int64_t tick = 0; tick < 900; tick += 30) {
        rig[1].tap.inject(packet_of(message::Checksum{Tick{tick}, {}}));
    }
    rig.run_for(200ms);
    EXPECT_THAT(rig[0].notices_of(Kind::peer_left).at(0).message, HasSubstr("hash too far ahead"));
}

TEST(StateRequests, APeerThatDesyncsOverAndOverIsDropped) {
    Rig rig{good_network};
    rig.host({.match = {.hash_interval = 1, .resync = true}});
    Game game = test_game::make_game({});
    game.step = [](World&, const StepContext<test_game::Input>&) {};
    const Node& joiner = rig.join({}, game);
    ASSERT_TRUE(rig.run_until([&] { return joiner.is_over(); }, 5s));
    EXPECT_EQ(joiner.reason(), EndReason::over_limit);
    EXPECT_GE(joiner.notices_of(Kind::resynced).size(), 4U);
    EXPECT_EQ(rig[0]->state(), SessionState::running);
}

TEST(StateRequests, AStateOverTheJoinersLimitIsRefused) {
    Rig rig{good_network, {.rocks = 1000}};
    rig.host({.start_with = 1});
    const Node& late = rig.join({.local = {.max_state_size = 1000}});
    ASSERT_TRUE(rig.run_until([&] { return late.is_over(); }, 1s));
    EXPECT_EQ(late.reason(), EndReason::over_limit);
    EXPECT_THAT(late.message(), HasSubstr("over the limit of 1000"));
}

TEST(Texts, FromAnotherPeerLoseTheirControlCharacters) {
    Rig rig{good_network};
    rig.fill({});
    ASSERT_TRUE(rig.run_to(rig[1], 5));
    rig[0].tap.inject(packet_of(message::Bye{{EndReason::kicked, "\x1b[2Jbye\n"}}));
    rig.run_for(100ms);
    EXPECT_EQ(rig[1].message(), "?[2Jbye?");
}

/// Damages, drops or repeats one in `rarity` of the messages that `node` sends.
void garble(Node& node, Random& random, std::uint64_t rarity) {
    node.tap.edit = [&node, &random, rarity](Packet& packet) {
        if (random.next() % (packet.channel == Channel::input ? 10 * rarity : rarity) != 0) {
            return true;
        }
        std::byte& victim = packet.bytes[random.next() % packet.bytes.size()];
        switch (random.next() % 6) {
        case 0:
            packet.bytes.pop_back();
            break;
        case 1:
            node.tap.inject(packet);
            break;
        case 2:
            return false;
        case 3:
            victim = static_cast<std::byte>(random.next());
            break;
        default:
            victim ^= std::byte{1} << random.next() % 8;
        }
        return true;
    };
}

TEST(Garbling, NeverStopsTheProgramAndNeverEndsAnHonestHostsMatch) {
    const std::uint64_t first = from_environment("RETICK_FIRST_SEED", 1);
    for (std::uint64_t seed = first; seed < first + from_environment("RETICK_MATCHES", 200); ++seed) {
        SCOPED_TRACE("to repeat: RETICK_FIRST_SEED=" + std::to_string(seed) + " RETICK_MATCHES=1");
        Random random{seed};
        Rig rig{good_network, {.change_every = 2, .rocks = 100}, seed};
        rig.keeps_records = false;
        const LocalOptions local{.timeout = 1s, .track_entities = true};
        rig.host({.match = {.players = 3, .hash_interval = 9, .end_tick = Tick{120}, .resync = seed % 4 < 2},
                  .start_with = 1 + static_cast<int>(seed % 3 == 0),
                  .local = local});
        rig.join_faulty(Tick{40}, {.local = local});
        rig.join({.local = local});
        const bool is_host_honest = seed % 2 == 0;
        garble(rig[is_host_honest ? 1 : 0], random, 5 + seed % 30);
        rig.run_out(10s);
        if (is_host_honest) {
            EXPECT_EQ(rig[2].reason(), EndReason::finished) << rig[2].message();
        }
    }
}

} // namespace limits_test

// A peer that floods, garbles or withholds its messages is dropped with a reason, while the others play on.
#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

#include <gmock/gmock.h>

namespace bad_peer_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

TEST(Floods, AreCutOffWhileTheOthersPlayOn) {
    Rig rig{good_network};
    ASSERT_TRUE(rig.run_to(rig.fill({.players = 3, .end_tick = Tick{250}}), 60));
    rig[1].tap.edit = [&](const Packet& packet) {
        for (int copies = 0; packet.channel == Channel::input && copies < 200; ++copies) {
            rig[1].tap.inject(packet);
        }
        return true;
    };
    ASSERT_TRUE(rig.finishes({&rig[1]}));
    EXPECT_EQ(rig[1].reason(), EndReason::over_limit);
    EXPECT_THAT(rig[1].message(), HasSubstr("too many messages"));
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

TEST(Checksums, ThatTheHostNeverAnswersEndTheClientsMatch) {
    Rig rig{good_network};
    rig.keeps_records = false;
    Node& host = rig.fill({});
    host.tap.edit = [](const Packet& packet) { return packet.channel != Channel::transfer; };
    ASSERT_TRUE(rig.run_until([&] { return rig[1].is_over(); }, 280s));
    EXPECT_EQ(rig[1].reason(), EndReason::over_limit);
    EXPECT_LT(rig[1]->world().tick().value, 16'384 + 200);
}

TEST(StateRequests, APeerThatDesyncsOverAndOverIsDropped) {
    Rig rig{good_network};
    rig.host({.match = {.hash_interval = 1, .resync = true}});
    Game game = test_game::make_game({});
    game.step = [](World&, const StepContext<test_game::Input>&) {};
    const Node& client = rig.join({}, game);
    ASSERT_TRUE(rig.run_until([&] { return client.is_over(); }, 5s));
    EXPECT_EQ(client.reason(), EndReason::over_limit);
    EXPECT_GE(client.notices_of(Kind::resynced).size(), 4U);
    EXPECT_EQ(rig[0]->state(), SessionState::running);
}

TEST(StateRequests, AStateOverTheClientsLimitIsRefused) {
    Rig rig{good_network, {.rocks = 1000}};
    rig.host({.start_with = 1});
    const Node& late = rig.join({.local = {.max_state_size = 1000}});
    ASSERT_TRUE(rig.run_until([&] { return late.is_over(); }, 1s));
    EXPECT_EQ(late.reason(), EndReason::over_limit);
    EXPECT_THAT(late.message(), HasSubstr("over the limit of 1000"));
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

TEST(Garbling, LeavesNoPeerStuckAndNeverEndsTheMatchOfAnHonestHostAndClient) {
    const std::uint64_t first = from_environment("RETICK_FIRST_SEED", 1);
    for (std::uint64_t seed = first; seed < first + from_environment("RETICK_MATCHES", 200); ++seed) {
        SCOPED_TRACE("to repeat: RETICK_FIRST_SEED=" + std::to_string(seed) + " RETICK_MATCHES=1");
        Random random{seed};
        Rig rig{good_network, {.change_every = 2, .rocks = 100}, seed};
        rig.keeps_records = false;
        const LocalOptions local{.timeout = 1s, .track_entities = true};
        const Node& host = rig.host(
            {.match = {.players = 3, .hash_interval = 9, .end_tick = Tick{120}, .resync = seed % 4 < 2},
             .start_with = 1 + static_cast<int>(seed % 3 == 0),
             .local = local});
        Node& faulty = rig.join_faulty(Tick{40}, {.local = local});
        const Node& honest = rig.join({.local = local});
        const bool is_host_honest = seed % 2 == 0;
        garble(is_host_honest ? faulty : rig[0], random, 5 + seed % 30);

        // The longest wait is the host's minute for a client that is heard but does not finish.
        const auto is_host_done = [&] { return host.is_over() || host->state() == SessionState::waiting; };
        ASSERT_TRUE(
            rig.run_until([&] { return faulty.is_over() && honest.is_over() && is_host_done(); }, 75s))
            << host.message() << "; " << faulty.message() << "; " << honest.message();
        if (is_host_honest) {
            EXPECT_EQ(honest.reason(), EndReason::finished) << honest.message();
        }
        if (is_host_honest || host.is_over()) {
            EXPECT_EQ(host.reason(), EndReason::finished) << host.message();
        }
        if (honest.reason() == EndReason::finished) {
            EXPECT_EQ(hash(honest->world()), hash(host->world()));
        }
    }
}

} // namespace bad_peer_test

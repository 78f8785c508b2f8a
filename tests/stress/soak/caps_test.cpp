// What a bad peer claims or withholds is refused within a cap on the heap and on the match's time.
#include "net/support/forged_packet.hpp"
#include "stress/soak/heap.hpp"

#include <retick/snapshot/save.hpp>

namespace caps_test {

using namespace rig;

constexpr std::size_t megabyte = 1'000'000;

struct Caps : testing::Test {
    Caps() { rig.keeps_records = false; }

    /// How far the heap rises, between updates, until `node` has ended.
    std::size_t growth_until_end_of(const Node& node, Time limit) {
        const std::size_t before = soak::heap_in_use();
        std::size_t most = before;
        EXPECT_TRUE(rig.run_until(
            [&] {
                most = std::max(most, soak::heap_in_use());
                return node.is_over();
            },
            limit));
        return most - before;
    }

    /// The state that `node` sends is announced with this size, and only its first chunk ever comes.
    static void announce_state(Node& node, std::uint64_t size) {
        node.tap.edit = [size](Packet& packet) {
            if (auto chunk = chunk_in(packet)) {
                const std::array<std::byte, detail::chunk_size> bytes{};
                chunk->body = detail::StateChunk{size, 0, bytes};
                packet = packet_of(*chunk);
            }
            return true;
        };
    }

    Rig rig{good_network};
};

TEST_F(Caps, AStateThatIsOnlyAnnouncedTakesNoMemory) {
    announce_state(rig.host({.start_with = 1, .local = {.desync_memory = 0}}), 200 * megabyte);
    Node& late = rig.join();
    late.after_update = [&] {
        if (late->join_progress().total_bytes == 200 * megabyte) {
            late->leave();
        }
    };
    EXPECT_LT(growth_until_end_of(late, 1s), 2 * megabyte);
    EXPECT_EQ(late.reason(), EndReason::left);
}

TEST_F(Caps, AClientsStateMustBeAboutTheSizeOfTheHosts) {
    const Node& host = rig.host({});
    Node& liar = rig.join_faulty(Tick{5});
    announce_state(liar, 5 * megabyte);
    EXPECT_LT(growth_until_end_of(liar, 2s), 4 * megabyte);
    EXPECT_EQ(liar.reason(), EndReason::over_limit);
    EXPECT_EQ(host->state(), SessionState::running);
}

TEST_F(Caps, ASmallStateThatWouldDecompressPastTheLimitIsRefused) {
    rig.rules.rocks = 50'000;
    Game game = test_game::make_game(rig.rules);
    for (std::uint32_t index = 1; index <= 50'000; ++index) {
        game.world.get<test_game::Rock>({index, 1}) = {};
    }
    constexpr std::size_t limit = 100'000;
    if (world_to_bytes(game.world)->size() > limit) {
        GTEST_SKIP() << "this build does not compress";
    }
    rig.host({.start_with = 1}, game);
    const Node& late = rig.join({.local = {.max_state_size = limit}}, game);
    ASSERT_TRUE(rig.run_until([&] { return late.is_over(); }, 1s));
    EXPECT_EQ(late.reason(), EndReason::over_limit);
    EXPECT_EQ(late->join_progress().received_bytes, late->join_progress().total_bytes);
}

TEST_F(Caps, ASpectatorThatStopsAcknowledgingCostsTheHostABoundedHeap) {
    rig.host({.match = {.players = 1, .tick_rate = 1000}, .local = {.desync_memory = megabyte}});
    Node& spectator = rig.join({.local_players = 0, .local = {.desync_memory = 0}});
    ASSERT_TRUE(rig.run_to(spectator, 500));
    spectator.tap.edit = [stuck = Packet{}](Packet& packet) mutable {
        stuck = stuck.bytes.empty() && packet.channel == Channel::input ? packet : stuck;
        packet = stuck;
        return !packet.bytes.empty();
    };
    EXPECT_LT(growth_until_end_of(spectator, 145s), 12 * megabyte);
    EXPECT_EQ(spectator.reason(), EndReason::fell_behind);
}

TEST_F(Caps, AFloodIsCutOffWithinASecond) {
    const Node& host = rig.fill({}, {.desync_memory = 0});
    Node& flooder = rig[1];
    ASSERT_TRUE(rig.run_to(flooder, 30));
    flooder.tap.edit = [&](const Packet& packet) {
        for (int copies = 0; packet.channel == Channel::input && copies < 500; ++copies) {
            flooder.tap.inject(packet);
        }
        return true;
    };
    EXPECT_LT(growth_until_end_of(flooder, 1s), 2 * megabyte);
    EXPECT_EQ(flooder.reason(), EndReason::over_limit);
    EXPECT_EQ(host->state(), SessionState::running);
}

TEST_F(Caps, AStreamOfSilentConnectionsLeavesTheHeapFlat) {
    const Node& host = rig.host({.match = {.players = 1}, .local = {.desync_memory = 0}});
    const auto knock = [&](int count) {
        for (; count > 0; --count) {
            SimulatedTransport mute = rig.network.connect();
            for (int frame = 0; frame < 4; ++frame) {
                while (mute.poll({})) {
                }
                mute.flush({});
                rig.run_for(17ms);
            }
            mute.kill();
        }
        EXPECT_GT(std::exchange(rig[0].notices, {}).size(), 50U);
        return soak::heap_in_use();
    };
    const std::size_t before = knock(200);
    EXPECT_LT(knock(1000), before + megabyte / 2);
    EXPECT_EQ(host->state(), SessionState::running);
}

} // namespace caps_test

// A thin uplink, with the default options: state transfers yield to inputs, and use what is left.
#include "net/support/watched_players.hpp"

#include <gmock/gmock.h>

namespace congestion_test {

using namespace rig;

constexpr NetworkConditions at_80_ms{.latency = 40ms};
constexpr Rules large_world{.rocks = 100'000}; // 1.6 MB that do not compress
constexpr std::uint64_t megabit = 1'000'000;

Uplink uplink_of(std::uint64_t bits_per_second, Time queue) {
    return {bits_per_second,
            static_cast<std::size_t>(bits_per_second / 8 * std::uint64_t(queue / 1ms) / 1000)};
}

/// Eight players who started with the same world, and a free slot.
struct Match : Rig {
    explicit Match(const Rules& game_rules, const NetworkConditions& conditions = at_80_ms)
        : Rig(conditions, game_rules) {
        keeps_records = false;
        host({.match = {.players = 9}, .start_with = 8});
        for (int client = 0; client < 7; ++client) {
            join();
        }
        EXPECT_TRUE(run_to(nodes[0], 120));
    }

    /// How long it takes until they all run.
    Time join_late(int count, int players) {
        const Time began = network.now();
        for (int client = 0; client < count; ++client) {
            join({.local_players = players});
        }
        const auto is_running = [](const Node& node) { return node->state() == SessionState::running; };
        EXPECT_TRUE(run_until([&] { return std::ranges::all_of(nodes, is_running); }))
            << nodes.back().message();
        return network.now() - began;
    }
};

void expect_unharmed(const WatchedPlayers& players, const std::string& name, Time took) {
    SCOPED_TRACE(name);
    players.record(name);
    testing::Test::RecordProperty(name + "_milliseconds", std::to_string(took / 1ms));
    EXPECT_GE(players.speed(), 0.99);
    EXPECT_LT(players.stalled_share(), 0.05);
}

TEST(ThinUplink, ALateJoinOnOneMegabitSlowsNobody) {
    for (const Time queue : {30ms, 1000ms}) {
        Match match{large_world};
        match[0].tap.wire.set_uplink(uplink_of(megabit, queue));
        const WatchedPlayers players{match, 8};
        const Time took = match.join_late(1, 1);
        expect_unharmed(players, "queue_" + std::to_string(queue / 1ms), took);
        EXPECT_LT(took, 30s) << "the line alone needs about 18";
    }
}

TEST(ThinUplink, EightSpectatorsOnFiveMegabitsSlowNobody) {
    Match match{large_world};
    match[0].tap.wire.set_uplink(uplink_of(5 * megabit, 1s));
    const WatchedPlayers players{match, 8};
    const Time took = match.join_late(8, 0);
    expect_unharmed(players, "spectators", took);
    EXPECT_LT(took, 35s) << "the line alone needs about 24";
}

TEST(ThinUplink, ADipIsOverWithinFiveSeconds) {
    for (const bool is_analog : {false, true}) {
        Match match{{.analog_inputs = is_analog}};
        SimulatedTransport& wire = match[0].tap.wire;
        wire.set_uplink({});
        const std::uint64_t before = wire.traffic().wire_bytes;
        match.run_for(2s);
        const Uplink usual = uplink_of((wire.traffic().wire_bytes - before) / 2 * 8 * 14 / 10, 1s);
        wire.set_uplink({usual.bits_per_second / 20, usual.queue_bytes});
        match.run_for(1s);
        wire.set_uplink(usual);

        Time recovered_after{};
        for (const Time end_of_dip = match.network.now(); match.network.now() - end_of_dip < 15s;) {
            const WatchedPlayers players{match, 8};
            match.run_for(500ms);
            recovered_after =
                players.stalled_share() > 0 ? match.network.now() - end_of_dip : recovered_after;
        }
        RecordProperty(is_analog ? "analog_milliseconds" : "buttons_milliseconds",
                       std::to_string(recovered_after / 1ms));
        EXPECT_GT(recovered_after, 0s);
        EXPECT_LE(recovered_after, 5s);
        const WatchedPlayers players{match, 8};
        match.run_for(10s);
        EXPECT_GE(players.speed(), 0.99);
    }
}

/// The host's uplink falls to 20 kbit/s for 4 s. Returns how long after that a player last stalls.
Time stall_after_dip(std::size_t queue_bytes, double loss, std::size_t command_size, std::uint64_t seed) {
    Rig rig{{.latency = 40ms, .loss = loss}, {}, seed};
    Node& host = rig.fill({.players = 4, .end_tick = Tick{1000}});
    const auto play_half_a_second = [&] {
        if (command_size != 0) {
            rig.send_host_command(host, command_size);
        }
        Time last_stall{};
        for (int i = 0; i < 5; ++i) {
            const WatchedPlayers players{rig, 4};
            rig.run_for(100ms);
            last_stall = players.stalled_share() > 0.5 ? rig.network.now() : last_stall;
        }
        return last_stall;
    };
    const auto play = [&](std::uint64_t bits_per_second, int seconds) {
        host.tap.wire.set_uplink({bits_per_second, queue_bytes});
        const Time began = rig.network.now();
        Time last_stall = began;
        for (int i = 0; i < 2 * seconds; ++i) {
            last_stall = std::max(last_stall, play_half_a_second());
        }
        return last_stall - began;
    };
    play(2 * megabit, 3);
    play(20'000, 4);
    const Time stall = play(2 * megabit, 8);
    EXPECT_TRUE(rig.finishes());
    EXPECT_EQ(rig.commands_confirmed(host), host.host_commands_sent);
    return stall;
}

TEST(ThinUplink, SmallCommandsOfTheHostDoNotProlongADip) {
    for (const std::size_t command_size : {0U, 16U, 100U}) {
        Time longest{};
        for (const std::size_t queue_bytes : {2000U, 4000U, 8000U, 16'000U}) {
            for (std::uint64_t seed = 1; seed <= 4; ++seed) {
                const double loss = seed > 2 ? 0.02 : 0;
                longest = std::max(longest, stall_after_dip(queue_bytes, loss, command_size, seed));
            }
        }
        RecordProperty("milliseconds_with_" + std::to_string(command_size), std::to_string(longest / 1ms));
        EXPECT_LE(longest, command_size < 100 ? 600ms : 1500ms) << command_size;
    }
}

TEST(ThinUplink, AJoinThatCannotFinishIsRefusedEarly) {
    Rig rig{at_80_ms, large_world};
    rig.keeps_records = false;
    Node& host = rig.host({.start_with = 1});
    host.tap.wire.set_uplink(uplink_of(megabit / 10, 500ms));
    const Node& late = rig.join();
    ASSERT_TRUE(rig.run_until([&] { return late.is_over(); }, 15s));
    EXPECT_EQ(late.reason(), EndReason::fell_behind);
    EXPECT_THAT(late.message(), testing::HasSubstr("too slow to join"));
}

TEST(ThinUplink, AJoinThatNeedsMostOfTheTimeThatItHasIsNotRefused) {
    Rig rig{at_80_ms, large_world};
    rig.keeps_records = false;
    Node& host = rig.host({.start_with = 1});
    host.tap.wire.set_uplink(uplink_of(megabit / 5, 500ms));
    const Node& late = rig.join();
    EXPECT_TRUE(rig.run_until([&] { return late->state() == SessionState::running; }, 130s))
        << late.message();
}

TEST(FastUplink, AHundredThousandEntitiesCrossInSeconds) {
    for (const auto& [loss, limit] : {std::pair{0.0, 3500ms}, {0.05, 6000ms}}) {
        Time slowest{};
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            Rig rig{{.latency = 50ms, .jitter = loss > 0 ? 10ms : 0ms, .loss = loss}, large_world, seed};
            rig.keeps_records = false;
            ASSERT_TRUE(rig.run_to(rig.host({.start_with = 1}), 30));
            const Time began = rig.network.now();
            const Node& late = rig.join();
            ASSERT_TRUE(rig.run_until([&] { return late->state() == SessionState::running; }));
            slowest = std::max(slowest, rig.network.now() - began);
        }
        RecordProperty(loss > 0 ? "lossy_milliseconds" : "lossless_milliseconds",
                       std::to_string(slowest / 1ms));
        EXPECT_LT(slowest, limit);
    }
}

TEST(ThinUplink, ThatTheInputsAloneOverflowSlowsTheMatchButStarvesNoClient) {
    for (const std::size_t queue_bytes : {4000U, 16'000U}) {
        Rig rig{{.latency = 40ms}, {.change_every = 1, .large_inputs = true}};
        rig.fill({.players = 12, .end_tick = Tick{90}});
        ASSERT_TRUE(rig.run_to(rig[0], 10));
        rig[0].tap.wire.set_uplink({1'200'000, queue_bytes});
        EXPECT_TRUE(rig.finishes());
    }
}

} // namespace congestion_test

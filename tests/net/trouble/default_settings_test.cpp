// How a match with the default settings feels, beside players who are far, jittery or gone.
#include "net/support/watched_players.hpp"

#include <numeric>

namespace default_settings_test {

using namespace rig;

constexpr NetworkConditions at_80_ms{.latency = 40ms, .jitter = 5ms};

std::uint64_t replaced_inputs(const Node& host) {
    return std::accumulate(host->stats().replaced_inputs.begin(), host->stats().replaced_inputs.end(),
                           std::uint64_t{0});
}

void start(Rig& rig, MatchSettings match) {
    match.end_tick = Tick{20 * std::int64_t{match.tick_rate}};
    rig.host({.match = match});
    for (int player = 1; player < match.players; ++player) {
        rig.admit(rig.join());
    }
    ASSERT_TRUE(rig.run_to(rig[0], match.tick_rate));
}

TEST(DefaultSettings, RunAtFullSpeedAtEveryTickRateOnPredictionAlone) {
    for (const int rate : {20, 30, 60, 120, 240}) {
        SCOPED_TRACE(rate);
        Rig rig{{.latency = 62'500us, .jitter = 10ms, .loss = 0.01}};
        start(rig, {.players = 4, .tick_rate = rate});
        rig.run_for(2s);
        const WatchedPlayers players{rig, 4};
        rig.run_for(10s);
        players.record("at_125_ms_and_" + std::to_string(rate) + "_hz");
        EXPECT_GT(players.speed(), 0.99);
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node->input_delay(), (rate + 29) / 30);
        }
    }
}

TEST(DefaultSettings, OneFarOrJitteryPlayerSlowsNobodyAndLosesNoInput) {
    for (const NetworkConditions& link :
         {NetworkConditions{.latency = 200ms}, {.latency = 100ms, .jitter = 100ms, .loss = 0.05}}) {
        Rig rig{at_80_ms};
        start(rig, {.players = 4});
        rig[3].tap.wire.set_conditions(link);
        rig.run_for(4s);
        {
            const WatchedPlayers players{rig, 3};
            rig.run_for(10s);
            players.record(link.loss == 0 ? "beside_400_ms" : "beside_jitter");
            EXPECT_GT(players.speed(), 0.99);
        }
        EXPECT_TRUE(rig.finishes());
        EXPECT_EQ(replaced_inputs(rig[0]), 0U);
    }
}

TEST(DefaultSettings, APlayerWhoCrashesOrFreezesStopsTheOthersOnlyUntilItIsReportedAsInterrupted) {
    for (const bool comes_back : {false, true}) {
        Rig rig{at_80_ms};
        start(rig, {.players = 3});
        {
            const WatchedPlayers players{rig, 2};
            comes_back ? void(rig[2].next_frame += 3s) : rig[2].crash();
            rig.run_for(7s);
            players.record(comes_back ? "beside_a_freeze" : "beside_a_crash");
            EXPECT_LT(players.longest_still(), 450ms);
        }
        const std::uint64_t replaced = replaced_inputs(rig[0]);
        EXPECT_TRUE(comes_back ? rig.finishes() : rig.finishes({&rig[2]}));
        EXPECT_EQ(replaced_inputs(rig[0]), replaced);
    }
}

TEST(DefaultSettings, NoInputIsReplacedInADuelInLockstepOrWhenTheHostIsCutOff) {
    const auto replaced_in_outage = [](const MatchSettings& match, std::size_t peer) {
        Rig rig{at_80_ms};
        start(rig, match);
        rig[peer].tap.wire.set_conditions(outage);
        rig.run_for(2s);
        rig[peer].tap.wire.set_conditions(at_80_ms);
        EXPECT_TRUE(rig.finishes());
        return replaced_inputs(rig[0]);
    };
    EXPECT_EQ(replaced_in_outage({.players = 2}, 1), 0U);
    EXPECT_EQ(replaced_in_outage({.players = 3, .prediction_window = 0}, 1), 0U);
    EXPECT_EQ(replaced_in_outage({.players = 4}, 0), 0U);
}

} // namespace default_settings_test

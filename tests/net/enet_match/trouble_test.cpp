// The troubles of docs/guide/delay.md, over the real ENet.
#include "enet_match.hpp"

namespace enet_trouble_test {

using namespace enet_match;

constexpr NetworkConditions at_80_ms{.latency = 40ms};
constexpr test_game::Rules large_world{.rocks = 100'000}; // 1.6 MB that do not compress

Uplink with_a_queue_of_a_second(std::uint64_t bits_per_second) {
    return {bits_per_second, bits_per_second / 8};
}

Feel recorded_feel(const Match& match, const std::string& name) {
    const Feel feel = match.feel();
    testing::Test::RecordProperty(name, "speed " + std::to_string(100 * feel.speed) + "%, longest still " +
                                            std::to_string(feel.longest_still / 1ms) + " ms, stalled " +
                                            std::to_string(100 * feel.stalled_share) + "%");
    return feel;
}

/// Seven players are watched while the eighth has the trouble, in rollback and in lockstep.
void expect_the_others_unharmed(const std::function<void(Match&, Peer&)>& trouble) {
    for (const bool is_lockstep : {false, true}) {
        Match match{at_80_ms,
                    {},
                    {.match = {.players = 8,
                               .prediction_window = is_lockstep ? 0 : 8,
                               .input_delay = is_lockstep ? 8 : 2,
                               .replace_late_inputs = true,
                               .adaptive_delay = true}}};
        match.join(7);
        ASSERT_LT(match.run_until_all_play(), 3s);
        match.run_for(2s);
        match.watch(7);
        trouble(match, match.peers.back());
        const Feel feel = recorded_feel(match, is_lockstep ? "lockstep" : "rollback");
        EXPECT_GE(feel.speed, 0.99);
        EXPECT_LE(feel.longest_still, 100ms);
    }
}

TEST(OneBadPeer, At400Milliseconds) {
    expect_the_others_unharmed([](Match& match, Peer& bad) {
        match.line.set_conditions(bad.transport, {.latency = 200ms});
        match.run_for(15s);
        EXPECT_EQ(bad.session.state(), SessionState::running);
    });
}

TEST(OneBadPeer, ThatFreezes) {
    expect_the_others_unharmed([](Match& match, Peer& bad) {
        for (int freeze = 0; freeze < 3; ++freeze) {
            bad.frozen_until = match.line.now() + 500ms;
            match.run_for(5s);
        }
        EXPECT_EQ(bad.session.state(), SessionState::running);
    });
}

TEST(OneBadPeer, ThatCrashes) {
    expect_the_others_unharmed([](Match& match, Peer& bad) {
        bad.frozen_until = Time::max();
        match.run_for(10s);
        EXPECT_EQ(match.peers[0].session.roster().size(), 7U);
    });
}

void expect_an_unfelt_join(std::uint64_t bits_per_second, int clients, int players_each) {
    Match match{at_80_ms, large_world, {.match = {.players = 9}, .start_with = 8, .max_spectators = 8}};
    match.join(7);
    ASSERT_LT(match.run_until_all_play(), 3s);
    match.run_for(2s);
    match.line.set_uplink(with_a_queue_of_a_second(bits_per_second));
    match.watch(8);
    match.join(clients, {.local_players = players_each});
    const Time took = match.run_until_all_play();
    testing::Test::RecordProperty("milliseconds", std::to_string(took / 1ms));
    const Feel feel = recorded_feel(match, "players");
    EXPECT_LT(took, 40s);
    EXPECT_GE(feel.speed, 0.99);
    EXPECT_LT(feel.stalled_share, 0.05);
}

TEST(ThinUplink, ALateJoinOnOneMegabitSlowsNobody) {
    expect_an_unfelt_join(1'000'000, 1, 1);
}

TEST(ThinUplink, EightSpectatorsOnFiveMegabitsSlowNobody) {
    expect_an_unfelt_join(5'000'000, 8, 0);
}

std::uint64_t bytes_a_second_of_the_host(Match& match) {
    const std::uint64_t before = match.line.wire_bytes();
    match.run_for(4s);
    return (match.line.wire_bytes() - before) / 4;
}

TEST(ThinUplink, ADipIsOverWithinFiveSeconds) {
    Match match{at_80_ms, {}, {.match = {.players = 8}}};
    match.join(7);
    ASSERT_LT(match.run_until_all_play(), 3s);
    const Uplink usual = with_a_queue_of_a_second(bytes_a_second_of_the_host(match) * 8 * 14 / 10);
    match.line.set_uplink({usual.bits_per_second / 20, usual.queue_bytes});
    match.run_for(1s);
    match.line.set_uplink(usual);

    Time recovered_after{};
    for (const Time end_of_dip = match.line.now(); match.line.now() - end_of_dip < 15s;) {
        match.watch(8);
        match.run_for(500ms);
        recovered_after = match.feel().stalled_share > 0 ? match.line.now() - end_of_dip : recovered_after;
    }
    RecordProperty("milliseconds", std::to_string(recovered_after / 1ms));
    EXPECT_GT(recovered_after, 0s);
    EXPECT_LT(recovered_after, 5s);
    match.watch(8);
    match.run_for(10s);
    EXPECT_GE(match.feel().speed, 0.99);
}

TEST(FastUplink, AHundredThousandEntitiesCrossInSeconds) {
    for (const auto& [loss, limit] : {std::pair{0.0, 3500ms}, {0.05, 6000ms}}) {
        Match match{
            {.latency = 50ms, .jitter = loss > 0 ? 10ms : 0ms, .loss = loss}, large_world, {.start_with = 1}};
        match.run_for(500ms);
        match.join(1);
        const Time took = match.run_until_all_play();
        RecordProperty(loss > 0 ? "lossy_milliseconds" : "lossless_milliseconds", std::to_string(took / 1ms));
        EXPECT_LT(took, limit);
    }
}

TEST(Bandwidth, OfSixteenPlayersWithAnalogInput) {
    Match match{{.latency = 50ms}, {.analog_inputs = true}, {.match = {.players = 16}}};
    match.join(15);
    ASSERT_LT(match.run_until_all_play(), 3s);
    match.run_for(1s);
    match.watch(16);
    const std::uint64_t bytes = bytes_a_second_of_the_host(match);
    RecordProperty("host_bytes_a_second", std::to_string(bytes));
    EXPECT_LT(bytes, 220'000U);
    EXPECT_GE(match.feel().speed, 0.99);
}

} // namespace enet_trouble_test

// Whatever is cut or lost around a migration, there is one match, and what was confirmed stays so.
#include "net/support/migrating_match.hpp"

#include <gmock/gmock.h>

namespace consensus_test {

using namespace rig;
using Kind = Notice::Kind;

std::ptrdiff_t count_finished(const Rig& rig) {
    return std::ranges::count_if(rig.nodes,
                                 [](const Node& node) { return node.reason() == EndReason::finished; });
}

TEST(Consensus, AHostThatLeavesOnItsLastWorldLeavesThatWorldBehind) {
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        SCOPED_TRACE(seed);
        Rig rig{{.latency = 45ms, .jitter = 10ms}, {}, seed};
        Node& host = rig.host({.match = {.end_tick = Tick{60}}, .lobby = true, .migrate_host = true});
        const Node& client = rig.admit(rig.join());
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_to(host, 60));
        host->leave();
        ASSERT_TRUE(rig.run_until([&] { return host.is_over() && client->is_host(); }));
        rig.run_for(1s);
        EXPECT_EQ(hash(client->confirmed_world()), hash(host->confirmed_world()));
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(Consensus, AHostThatIsNotHeardCannotShrinkTheVoters) {
    enum class Fate { leaves, is_kicked, crashes };
    for (const Fate fate : {Fate::leaves, Fate::is_kicked, Fate::crashes}) {
        for (int later = 0; later <= 1500; later += 250) {
            SCOPED_TRACE(std::to_string(static_cast<int>(fate)) + " after " + std::to_string(later) + " ms");
            MigratingMatch match{
                3, at_80_ms, 1, {.match = {.replace_late_inputs = true}, .local = {.timeout = 2s}}};
            match[0].tap.wire.set_conditions(outage, at_80_ms);
            match.run_for(std::chrono::milliseconds{later});
            match[2].after_update = {};
            if (fate == Fate::leaves) {
                match[2]->leave();
            } else if (fate == Fate::is_kicked) {
                void(match[0]->kick(PeerId{2}));
            } else {
                match[2].crash();
            }
            match.run_for(std::chrono::milliseconds{3000 - later});
            match[0].tap.wire.set_conditions(at_80_ms);
            ASSERT_TRUE(match.run_out());
            EXPECT_TRUE(match.agrees());
            EXPECT_GT(count_finished(match), 0);
            EXPECT_FALSE(match[1]->is_host() && match[0]->is_host() &&
                         match[0].reason() == EndReason::finished);
        }
    }
}

TEST(Consensus, AfterAnySplitOneSidePlaysOn) {
    for (const int players : {3, 4, 5}) {
        for (unsigned sides = 2; sides < 1U << players; sides += 2) {
            SCOPED_TRACE(std::to_string(players) + " players, split by the bits of " + std::to_string(sides));
            MigratingMatch match{players, at_80_ms, sides, {.match = {.replace_late_inputs = true}}};
            for (std::size_t i = 0; i < match.nodes.size(); ++i) {
                match[i].tap.wire.set_partition(static_cast<int>(sides >> i & 1U));
            }
            ASSERT_TRUE(match.run_out());
            const bool do_others_win = 2 * std::popcount(sides) >= players;
            for (std::size_t i = 0; i < match.nodes.size(); ++i) {
                const bool plays_on = ((sides >> i & 1U) != 0) == do_others_win;
                EXPECT_EQ(match[i].reason(), plays_on ? EndReason::finished : EndReason::cut_off)
                    << i << match[i].message();
            }
            EXPECT_TRUE(match.agrees());
        }
    }
}

TEST(Consensus, AHostThatHearsNothingStepsDownAndTheOthersElect) {
    MigratingMatch match{4};
    match[0].tap.wire.set_conditions(at_80_ms, outage);
    match.run_for(6s);
    EXPECT_EQ(match[0].reason(), EndReason::cut_off);
    match.expect_only_lost({&match[0]});
}

TEST(Consensus, ASuccessorThatMissedANewcomerKeepsIt) {
    for (const int present : {2, 3}) {
        for (int later = 600; later <= 2400; later += 200) {
            SCOPED_TRACE(std::to_string(present) + " players, and a crash after " + std::to_string(later) +
                         " ms");
            MigratingMatch match{
                present + 1, at_80_ms, 1, {.match = {.replace_late_inputs = true}, .start_with = present}};
            match[1].tap.wire.set_conditions(outage);
            const Node& newcomer = match.admit(match.join());
            ASSERT_TRUE(match.run_until([&] { return newcomer->state() == SessionState::running; }));
            match.run_for(std::chrono::milliseconds{later});
            match[0].crash();
            match[1].tap.wire.set_conditions(at_80_ms);
            EXPECT_TRUE(match.finishes({&match[0]}));
            // Its first input is about 650 ms ahead. Before that, it joins the new host late again.
            EXPECT_LE(newcomer.fresh_starts, later < 800 ? 2 : 1);
            EXPECT_EQ(match[1]->roster().back().peer, newcomer->local_peer());
            // With no third player, only the newcomer has the ticks that the successor missed.
            EXPECT_EQ(match[1]->host_peer(), present == 2 ? newcomer->local_peer() : PeerId{1});
        }
    }
}

TEST(Consensus, TheMatchSurvivesOneLossAfterAnother) {
    MigratingMatch match{5, at_80_ms, 1, {.match = {.replace_late_inputs = true}}};
    for (const std::size_t lost : {4U, 3U, 0U}) {
        match[lost].crash();
        match.run_for(1s);
    }
    match.expect_only_lost({&match[0], &match[3], &match[4]});
}

TEST(Consensus, ANewHostRunsAtFullSpeedAfterAPause) {
    MigratingMatch match{3};
    ASSERT_TRUE(match[0]->set_paused(true));
    match.run_for(5s);
    match[0].crash();
    ASSERT_TRUE(match.run_until([&] { return match[1]->is_host() && match[1]->set_paused(false); }));
    match.run_for(2s);
    const Tick before = match[1]->world().tick();
    match.run_for(5s);
    EXPECT_NEAR(static_cast<double>(match[1]->world().tick() - before), 300, 2);
}

} // namespace consensus_test

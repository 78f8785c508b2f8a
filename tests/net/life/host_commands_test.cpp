// Commands that the host gives on its own behalf.
#include "net/support/match_harness.hpp"

#include <retick/snapshot/replay.hpp>

#include <gmock/gmock.h>

namespace host_commands_test {

using namespace rig;

using testing::HasSubstr;

struct Loadout {
    PlayerId player;
};
RETICK_STRUCT(Loadout, player);

TEST(HostCommands, ReachEveryPeerOnceOnOneTickInEveryMode) {
    for (const int window : {0, 8}) {
        for (const int own_players : {0, 1}) {
            Rig rig{bad_network};
            Node& host = rig.host({.match = {.players = 3,
                                             .prediction_window = window,
                                             .input_delay = 8 - window,
                                             .end_tick = Tick{500}},
                                   .local_players = own_players,
                                   .start_with = 2});
            rig.send_host_command(host, 768);
            rig.send_host_command(host, 768);
            while (rig.nodes.size() + std::size_t(own_players) < 3) {
                rig.join();
            }
            for (std::size_t i = 0; i < 30; ++i) {
                rig.run_for(150ms);
                rig.send_host_command(host, i * 25);
                if (i == 15) {
                    rig.join({.local_players = 0});
                }
            }
            ASSERT_TRUE(rig.finishes());
            EXPECT_EQ(rig.commands_confirmed(host), 32U);
            EXPECT_FALSE(rig[1].confirmed.at(Tick{}).inputs.host_commands().empty());
        }
    }
}

TEST(HostCommands, CauseNoStallAndNoRollbackInLockstep) {
    Rig rig{{.latency = 40ms}};
    Node& host = rig.fill({.players = 3, .prediction_window = 0, .input_delay = 8, .end_tick = Tick{400}});
    ASSERT_TRUE(rig.run_to(host, 30));
    for (int i = 0; i < 20; ++i) {
        rig.send_host_command(host, 100);
        rig.run_for(200ms);
    }
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(rig.commands_confirmed(host), 20U);
    for (const Node& node : rig.nodes) {
        EXPECT_EQ(node->stats().stalled_frames, 0U);
        EXPECT_EQ(node->stats().rollbacks, 0U);
    }
}

TEST(HostCommands, GivenOnAdmissionComeNoLaterThanThatPlayer) {
    Rig rig{{.latency = 1ms}};
    HostOptions options{.match = {.players = 3, .input_delay = 40, .end_tick = Tick{300}}, .start_with = 2};
    options.admit = [&](const Applicant& applicant) -> std::optional<std::string> {
        EXPECT_TRUE(rig[0]->send_host_command(Loadout{*applicant.players.begin()}));
        return std::nullopt;
    };
    rig.host(options);
    ASSERT_TRUE(rig.run_to(rig.join({.local = {.input_delay = 0}}), 60));
    rig.join();
    ASSERT_TRUE(rig.finishes());
    PlayerSet equipped = PlayerSet::first(1);
    for (const auto& [tick, record] : rig[0].confirmed) {
        for (const Command command : record.inputs.host_commands()) {
            equipped.insert(command.as<Loadout>().value().player);
        }
        ASSERT_TRUE((record.inputs.players() - equipped).empty()) << tick.value;
    }
    EXPECT_EQ(equipped, PlayerSet::first(3));
}

/// Has `admit` give each player a command of `size` bytes, each of which is that player's index.
HostOptions equipping(Rig& rig, HostOptions options, std::size_t size) {
    options.admit = [&rig, size](const Applicant& applicant) -> std::optional<std::string> {
        for (const PlayerId player : applicant.players) {
            EXPECT_TRUE(rig[0]->send_host_command(std::vector(size, std::byte{player.index})));
        }
        return std::nullopt;
    };
    return options;
}

/// How many of the players after the host's own gave an input before their command.
int count_unequipped(const Node& host, int players) {
    PlayerSet equipped = PlayerSet::first(1);
    PlayerSet unequipped;
    PlayerSet played;
    for (const auto& [tick, record] : host.confirmed) {
        for (const Command command : record.inputs.host_commands()) {
            equipped.insert(PlayerId{std::to_integer<std::uint8_t>(command.bytes().back())});
        }
        unequipped = unequipped | (record.inputs.players() - equipped);
        played = played | record.inputs.players();
    }
    EXPECT_EQ(played, PlayerSet::first(players));
    return unequipped.size();
}

TEST(HostCommands, GivenOnAdmissionBeforeTheStartAllApplyOnTheFirstTick) {
    for (const std::size_t size : {200U, 9000U}) {
        Rig rig{bad_network};
        const Node& host = rig.host(equipping(rig, {.match = {.players = 8, .end_tick = Tick{120}}}, size));
        while (rig.nodes.size() < 8) {
            rig.join();
        }
        ASSERT_TRUE(rig.run_out());
        EXPECT_EQ(count_unequipped(host, 8), 0) << size;
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node.reason(), EndReason::finished) << node.message();
            EXPECT_EQ(std::ranges::distance(node.confirmed.at(Tick{}).inputs.host_commands()), 7);
        }
    }
}

TEST(HostCommands, LargeOnesGivenOnAdmissionComeNoLaterThanALateJoiner) {
    for (const int tick_rate : {10, 60}) {
        for (const bool is_paused : {false, true}) {
            Rig rig{good_network};
            Node& host = rig.host(equipping(
                rig,
                {.match = {.players = 5, .tick_rate = tick_rate, .end_tick = Tick{300}}, .start_with = 1},
                16'000));
            ASSERT_TRUE(rig.run_to(host, 20));
            ASSERT_TRUE(host->set_paused(is_paused));
            const Node& late = rig.join({.local_players = 4});
            rig.run_for(2s);
            ASSERT_TRUE(host->set_paused(false));
            ASSERT_TRUE(rig.run_out());
            EXPECT_EQ(late.reason(), EndReason::finished) << late.message();
            EXPECT_EQ(count_unequipped(host, 5), 0) << tick_rate << " ticks a second, paused: " << is_paused;
        }
    }
}

TEST(HostCommands, AreRecordedInReplays) {
    Rig rig{good_network};
    Node& host = rig.fill({.end_tick = Tick{200}});
    for (int i = 0; i < 100; ++i) {
        rig.send_host_command(host, 700); // more than the first tick takes
    }
    ASSERT_TRUE(rig.run_to(host, 1));
    for (int i = 0; i < 3; ++i) {
        rig.send_host_command(host, 20);
        rig.run_for(700ms);
    }
    ASSERT_TRUE(rig.finishes());

    const std::string path = testing::TempDir() + "host_commands_" + std::to_string(system_entropy());
    World world = test_game::make_world({});
    Simulation simulation = test_game::make_simulation({});
    ReplayWriter writer = *ReplayWriter::create(path, simulation);
    writer.start(world);
    for (const auto& [tick, record] : rig[1].confirmed) {
        simulation.step(world, record.inputs);
        writer.record(record.inputs, world);
    }
    ASSERT_TRUE(writer.finish());
    {
        ReplayPlayer player = *ReplayPlayer::open(path, world.schema(), simulation);
        for (const auto& [tick, record] : host.confirmed) {
            ASSERT_TRUE(player.step());
            ASSERT_EQ(player.inputs(), record.inputs);
        }
        EXPECT_EQ(hash(player.world()), hash(host->world()));
    }
    std::filesystem::remove(path);
}

TEST(HostCommands, AreTheHostsAloneAndLimited) {
    Rig rig{good_network};
    Node& host = rig.fill({});
    ASSERT_TRUE(rig.run_to(host, 5));
    EXPECT_THAT(rig[1]->send_host_command(Loadout{}).error().message, HasSubstr("only the host"));
    EXPECT_EQ(host->send_host_command(std::vector<std::byte>(max_large_command_size + 1)).error().code,
              ErrorCode::too_large);
    for (int i = 0; i < 200; ++i) {
        rig.send_host_command(host, 768);
    }
    EXPECT_EQ(host.host_commands_sent, 85U);
    host->leave();
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(rig.commands_confirmed(host), 85U);
    EXPECT_EQ(rig[1].confirmed.size(), host.confirmed.size());
}

} // namespace host_commands_test

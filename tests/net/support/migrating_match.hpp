// A running match whose host can migrate.
#pragma once

#include "net/support/match_harness.hpp"

namespace rig {

inline constexpr NetworkConditions at_80_ms{.latency = 40ms};

/// A match that is two seconds old, in which each player keeps giving commands until tick 500.
struct MigratingMatch : Rig {
    explicit MigratingMatch(int players, const NetworkConditions& conditions = at_80_ms,
                            std::uint64_t seed = 1, HostOptions options = {})
        : Rig(conditions, {}, seed) {
        options.match.players = players;
        options.match.end_tick = Tick{700};
        options.migrate_host = true;
        host(options);
        for (int player = options.local_players; player < options.start_with.value_or(players); ++player) {
            admit(join());
        }
        EXPECT_TRUE(run_to(nodes[0], 120));
        for (Node& node : nodes) {
            node.after_update = [this, &node, frames = 0]() mutable {
                if (++frames % 5 == 0 && node->world().tick() < Tick{500} && !node->local_players().empty()) {
                    send_command(node, *node->local_players().begin(), std::size_t(frames % 300));
                }
            };
        }
        run_for(std::chrono::milliseconds{200 + seed * 37 % 100});
    }

    /// The time until every peer that is there, but for `lost`, has a new host and confirms new ticks.
    Time time_to_play_on(const Node& lost) {
        const Time began = network.now();
        const Tick past = lost->world().tick() + 3;
        EXPECT_TRUE(run_until(
            [&] {
                return std::ranges::all_of(nodes, [&](const Node& node) {
                    return &node == &lost || !node.is_there() ||
                           (node->host_peer() != lost->local_peer() && node->confirmed_world().tick() > past);
                });
            },
            20s));
        return network.now() - began;
    }

    /// The others finish, lose no command, and never leave in the eyes of the step.
    void expect_only_lost(std::initializer_list<const Node*> lost) {
        ASSERT_TRUE(finishes(lost));
        PlayerSet gone;
        for (const Node* node : lost) {
            gone = gone | (*node)->local_players();
        }
        for (const Node& node : nodes) {
            if (std::ranges::find(lost, &node) != lost.end() || node->local_players().empty()) {
                continue;
            }
            EXPECT_EQ(commands_confirmed(node), node.commands_sent.at(*node->local_players().begin()));
            PlayerSet left;
            for (const Notice& notice : node.notices_of(Notice::Kind::players_left)) {
                left = left | notice.players;
            }
            EXPECT_EQ(left, gone);
            EXPECT_EQ(node.fresh_starts, 1);
        }
    }
};

} // namespace rig

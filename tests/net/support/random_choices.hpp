// What the random matches draw their networks, games and peers from.
#pragma once

#include "net/support/feature_counts.hpp"
#include "net/support/fleet.hpp"
#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

namespace rig {

class RandomChoices {
public:
    explicit RandomChoices(std::uint64_t seed) : random_(seed) {}

    int pick(int least, int most) {
        return least + static_cast<int>(random_.next() % std::uint64_t(most - least + 1));
    }
    std::size_t draw_command_size() { return std::size_t(one_in(3) ? pick(769, 16'384) : pick(0, 768)); }
    Time pick_ms(int least, int most) { return std::chrono::milliseconds{pick(least, most)}; }
    bool one_in(int count) { return pick(1, count) == 1; }
    double sometimes(int most_percent) { return one_in(2) ? pick(0, most_percent) / 100.0 : 0; }

    NetworkConditions draw_conditions() {
        return {.latency = pick_ms(0, 120),
                .jitter = pick_ms(0, 40),
                .loss = sometimes(25),
                .duplication = sometimes(10),
                .bursts = sometimes(2),
                .reordering = sometimes(20),
                .outage_interval = one_in(5) ? 4s : 0s,
                .outage_length = pick_ms(50, 700)};
    }

    Rules draw_rules() {
        return {.change_every = pick(0, 7),
                .large_inputs = one_in(12),
                .rocks = one_in(8) ? 300 : 0,
                .start = Tick{one_in(4) ? (std::int64_t{1} << 32) - 50 : 0},
                .analog_inputs = one_in(5),
                .has_fleet = true,
                .pools = one_in(4) ? PoolLayout::packed : PoolLayout::by_entity,
                .culls = one_in(4),
                .asks_if_predicted = one_in(6)};
    }

    LocalOptions draw_local() {
        return {.input_delay = one_in(2) ? std::optional{pick(0, 10)} : std::nullopt,
                .timeout = 30s,
                .track_entities = one_in(4),
                .desync_memory = one_in(4) ? 0U : 1U << 20U};
    }

    /// Gives the peer a frame rate and a clock of its own, and has its players send commands.
    Node& give_quirks(Rig& rig, Node& node) {
        node.frame = one_in(3) ? pick_ms(7, 45) : node.frame;
        node.clock_rate = 1 + pick(-20, 20) / 1000.0;
        node.clock_offset = pick_ms(0, 100'000);
        node.after_update = [this, &rig, &node] { send_commands(rig, node); };
        return node;
    }

private:
    /// The ships are those of the predicted world, so a rollback may lose them.
    void send_commands(Rig& rig, Node& node) {
        if (node->state() != SessionState::running) {
            return;
        }
        const World& world = node->world();
        const std::span<const StableId> ships =
            world.read(world.singleton<test_game::Logbook>().newest_ships);
        const auto draw_ship = [&] {
            return ships[std::size_t(pick(0, static_cast<int>(ships.size()) - 1))];
        };
        for (const PlayerId player : node->local_players()) {
            if (!ships.empty() && one_in(20)) {
                void(node->send_command(player, test_game::Follow{draw_ship(), draw_ship()}));
            }
            if (one_in(150 * node->settings().players)) {
                rig.send_command(node, player, std::size_t(pick(769, 16'384)));
            }
        }
    }

    Random random_;
};

/// Every peer's notices, for the report of a failure.
inline std::string history_of(const Rig& rig) {
    std::string text;
    for (const Node& node : rig.nodes) {
        for (const Notice& notice : node.notices) {
            text += "\n" + std::to_string(static_cast<int>(node->local_peer())) + ": " + notice.message;
        }
    }
    return text;
}

/// Plays `Match{seed}` for RETICK_MATCHES seeds from RETICK_FIRST_SEED on, and checks that the matches used
/// every feature of the game.
template <class Match>
void play_random_matches(std::uint64_t usual_count) {
    const std::uint64_t first = from_environment("RETICK_FIRST_SEED", 1);
    FeatureCounts features;
    for (std::uint64_t seed = first; seed < first + from_environment("RETICK_MATCHES", usual_count); ++seed) {
        SCOPED_TRACE("to repeat: RETICK_FIRST_SEED=" + std::to_string(seed) + " RETICK_MATCHES=1");
        Match match{seed};
        EXPECT_TRUE(match.play()) << history_of(match.rig());
        features.add(match.rig());
    }
    features.expect_all_used();
}

} // namespace rig

#include "net/support/feature_counts.hpp"

#include "net/support/fleet.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <set>

namespace rig {
namespace {

using test_game::Logbook;
using test_game::Ship;

/// Whether there are several ships, and the address of each follows from its entity's index.
bool has_ships_by_entity(const World& world) {
    int ships = 0;
    std::set<std::uintptr_t> pool_starts;
    for (const StableId id : world.read(world.singleton<Logbook>().newest_ships)) {
        if (const Entity ship = find_entity(world, id)) {
            ++ships;
            pool_starts.insert(reinterpret_cast<std::uintptr_t>(&world.get<Ship>(ship)) -
                               ship.index * sizeof(Ship));
        }
    }
    return ships >= 8 && pool_starts.size() == 1;
}

std::map<std::string_view, bool> features_of(const Node& node, Tick start) {
    const World& world = node->confirmed_world();
    const auto& logbook = world.singleton<Logbook>();
    const bool has_rolled_back = node->stats().rollbacks != 0;
    const bool was_sent_a_world = node.confirmed.begin()->first > start + 30;
    return {{"pools by entity, with rollbacks", has_ships_by_entity(world) && has_rolled_back},
            {"lists that grow and shrink, with rollbacks", logbook.trails_cut != 0 && has_rolled_back},
            {"subtrees that are destroyed, with rollbacks", logbook.convoys_sunk != 0 && has_rolled_back},
            {"ships in a late joiner's world", logbook.convoys_sunk != 0 && was_sent_a_world},
            {"stable ids that find their entity", logbook.orders_obeyed != 0},
            {"stable ids that find none", logbook.orders_for_no_ship != 0},
            {"keyed events that are corrected", node.events.corrections() != 0},
            {"large commands", !logbook.last_large_command.empty()}};
}

} // namespace

void FeatureCounts::add(const Rig& rig) {
    std::map<std::string_view, bool> used;
    for (const Node& node : rig.nodes) {
        if (node.confirmed.empty() || !node->has_world()) {
            continue;
        }
        for (const auto& [feature, is_used] : features_of(node, rig.rules.start)) {
            used[feature] = used[feature] || is_used;
        }
    }
    for (const auto& [feature, is_used] : used) {
        counts_[feature] += is_used ? 1 : 0;
    }
    ++matches_;
}

void FeatureCounts::expect_all_used() const {
    const int least = matches_ / 30;
    EXPECT_TRUE(least == 0 || !counts_.empty()) << "no peer confirmed a tick";
    for (const auto& [feature, count] : counts_) {
        std::cout << count << " of " << matches_ << " matches had " << feature << '\n';
        EXPECT_GE(count, least) << "too few matches had " << feature;
    }
}

} // namespace rig

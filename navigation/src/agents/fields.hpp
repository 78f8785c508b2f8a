// Guides the agents that follow flow fields.
//
// A goal has three fields. The first leads to it from nearby. Each other leads from further off to a
// landmark, which lies well within the field before it, and stays the same while the goal moves within a
// block. So a goal that moves has its large fields built again only seldom.
#pragma once

#include "agents/walker.hpp"

namespace retick::detail {

class Fields {
public:
    /// Each has a goal.
    void guide(const Map& map, std::span<Walker* const> walkers);

private:
    struct Goal {
        std::uint64_t key; // of its node, and of the size and the region of those who seek it
        Cell end;
        std::array<FlowField*, 3> fields{};
    };

    Goal& goal_of(const Walker& walker);
    FlowField& field_of(const Map& map, const Layer& layer, Goal& goal, std::size_t level);
    void guide_one(const Map& map, Walker& walker);

    std::vector<Goal> goals_;
    std::vector<std::uint32_t> slots_; // a hash table of those, from 1
    std::vector<std::unique_ptr<FlowField>> taken_;
};

} // namespace retick::detail

// Guides the agents that follow paths, and serves their searches within the budget.
#pragma once

#include "agents/walker.hpp"

namespace retick::detail {

class Routes {
public:
    /// Each has a goal, and they are in the order of their indices.
    void guide(World& world, Map& map, std::span<Walker* const> walkers, int tick_rate);

private:
    /// Those with no path come first, and then those that have waited longest.
    struct Request {
        bool has_path;
        std::int64_t asked;
        Walker* walker;
    };

    void review(World& world, const Map& map, Walker& walker, int tick_rate);
    void serve(World& world, Map& map);
    /// Returns whether it has its answer.
    bool serve_one(World& world, Map& map, NavigationState& state, const Walker& walker);

    std::vector<Request> requests_;
    std::vector<Cell> corners_;
};

} // namespace retick::detail

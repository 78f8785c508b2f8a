// An agent within one step.
#pragma once

#include "world/map.hpp"

namespace retick::detail {

/// Its speeds are for one tick.
struct Walker {
    Entity entity;
    Agent agent; // a copy, which is written back if it changes
    const Layer* layer;
    Spot placed; // by its Transform
    Spot at;     // the same, out of any wall
    Spot goal;
    Cell node;
    std::int64_t radius, wall_radius, pace, reach;
    bool is_in_the_open; // no wall is within its reach in this tick
    bool is_free;        // it lies in no wall
    bool has_turn;       // to look along its way, which is what costs

    // What its path or its field says.
    bool has_way;
    Spot end; // the nearest place to its goal that it can reach
    Spot aim; // where it goes straight to for now

    Spot last_move;
    Spot wanted;
    std::int64_t patience; // the ticks in which it would go its radius at a third of its speed
    bool is_slow;
    std::uint32_t arrivals; // how many have stopped at its goal

    // What the crowd makes of that.
    Spot move;
    bool is_jostled;
    bool touches_arrived, is_near_arrived; // of those with its goal that are nearer to it

    [[nodiscard]] bool has_stopped() const {
        return agent.status == AgentStatus::arrived || agent.status == AgentStatus::unreachable;
    }
    /// Whether those who have arrived leave a gap in the circle of its reach.
    [[nodiscard]] bool has_room_in_reach() const {
        return 2 * (arrivals + std::int64_t{1}) * radius < 5 * reach;
    }
    /// Whether it is as near to its end as that many could stand.
    [[nodiscard]] bool is_in_huddle() const {
        return !has_room_in_reach() &&
               (end - at).is_within(reach + radius + radius * floor_root(std::int64_t{arrivals} * 96) / 8);
    }
    /// Whether a straight line is free for its whole width, and crosses only plain ground.
    [[nodiscard]] bool can_cut_to(Spot to) const {
        return fits_to(to) && layer->cells().plain().is_clear(at, to, 0);
    }
    [[nodiscard]] bool fits_to(Spot to) const {
        return layer->cells().open().is_clear(at, to, wall_radius - wall_slack / 2);
    }
};

} // namespace retick::detail

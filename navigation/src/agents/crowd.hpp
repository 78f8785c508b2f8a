// Turns the moves that agents want into ones that keep them apart, and out of the walls.
#pragma once

#include "agents/walker.hpp"

namespace retick::detail {

/// `Agent::Memory::squeeze` goes up to this.
inline constexpr std::int64_t full_squeeze = 4096;

class Crowd {
public:
    /// Each agent reads only what the others were before this, so they can be spread over a scheduler.
    void steer(std::span<Walker> walkers, Scheduler* scheduler, int tick_rate);

private:
    /// What the others see of an agent.
    struct Member {
        std::int32_t x, y, radius;
        std::int32_t move_x, move_y;
        std::int32_t wanted_x, wanted_y;
        std::int32_t goal_x, goal_y;
        std::uint32_t walker;
        std::uint16_t squeeze;
        bool has_stopped, avoids;
    };
    class Steering;

    void index(std::span<const Walker> walkers);
    [[nodiscard]] std::int64_t square_at(std::int64_t position) const {
        return position * per_square_ >> 40U;
    }
    [[nodiscard]] std::uint32_t bucket_of(std::int64_t column, std::int64_t row) const {
        return static_cast<std::uint32_t>((row & (side_ - 1)) * side_ + (column & (side_ - 1)));
    }

    // The plane is cut into squares, and wrapped around a table of buckets.
    std::int64_t square_ = 0;
    std::int64_t per_square_ = 0; // with 40 fraction bits
    std::int64_t side_ = 0;
    std::int64_t largest_radius_ = 0;
    std::vector<std::uint32_t> ends_;    // of each bucket's members, after a 0
    std::vector<std::uint32_t> buckets_; // for each walker
    std::vector<Member> members_;
    std::vector<std::array<std::int32_t, 2>> places_; // theirs again, closer together
};

} // namespace retick::detail

// Optimal reciprocal collision avoidance: each neighbour and each wall rules out half of the plane of
// velocities, and the agent takes what is left nearest to the one that it wants.
#pragma once

#include "grid/spot.hpp"

#include <array>

namespace retick::detail {

class Orca {
public:
    static constexpr std::size_t most_neighbours = 6;

    /// It keeps clear for `horizon` ticks.
    Orca(Spot velocity, std::int64_t horizon) : velocity_(velocity), horizon_(horizon) {}

    /// Up to four, before the neighbours. `normal` is a direction out of the wall.
    void add_wall(Spot normal, std::int64_t gap);
    /// The most pressing come first. One that `gives_way` does half of the avoiding.
    void add_neighbour(Spot offset, Spot its_velocity, std::int64_t radii, bool gives_way);

    /// It drops a limit that those before it leave no room for.
    [[nodiscard]] Spot choose(Spot wanted, std::int64_t pace);

private:
    /// A velocity has at least `least` along `normal`.
    struct Limit {
        Spot normal;
        std::int64_t least = 0;
    };

    Spot velocity_;
    std::int64_t horizon_;
    std::array<Limit, 4 + most_neighbours> limits_;
    std::size_t count_ = 0;
};

} // namespace retick::detail

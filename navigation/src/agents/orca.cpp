#include "agents/orca.hpp"

namespace retick::detail {

void Orca::add_wall(Spot normal, std::int64_t gap) {
    limits_[count_++] = {normal, -std::max<std::int64_t>(gap, 0)};
}

void Orca::add_neighbour(Spot offset, Spot its_velocity, std::int64_t radii, bool gives_way) {
    const std::int64_t distance = offset.length();
    if (distance == 0) {
        return;
    }
    const Spot towards = offset.direction(distance);
    const Spot closing = velocity_ - its_velocity;
    // The velocities that collide form a cone, whose tip the horizon rounds off. This finds the nearest way
    // out of it.
    Spot normal = -towards;
    std::int64_t lack = -normal.part_of(closing);
    if (distance > radii) {
        const Spot from_tip = closing - offset / horizon_;
        const std::int64_t apart = from_tip.length();
        if (apart != 0 && from_tip.direction(apart).part_of(offset) < -radii) {
            normal = from_tip.direction(apart);
            lack = radii / horizon_ - apart;
        } else {
            const Spot side = towards.turned().part_of(from_tip) > 0 ? towards.turned() : -towards.turned();
            const std::int64_t sine = radii * one_cell / distance;
            normal = side.times(floor_root(one_cell * one_cell - sine * sine)) - towards.times(sine);
            lack = -normal.part_of(closing);
        }
    }
    limits_[count_++] = {normal, normal.part_of(velocity_) + (gives_way ? lack / 2 : lack)};
}

Spot Orca::choose(Spot wanted, std::int64_t pace) {
    Spot chosen = wanted;
    for (std::size_t i = 0; i < count_; ++i) {
        Limit& limit = limits_[i];
        if (limit.normal.part_of(chosen) >= limit.least) {
            continue;
        }
        // The best velocity now lies on this limit's line, from `low` to `high` along it.
        const Spot foot = limit.normal.times(limit.least);
        const Spot along = limit.normal.turned();
        std::int64_t high =
            std::abs(limit.least) <= pace ? floor_root(pace * pace - limit.least * limit.least) : -1;
        std::int64_t low = -high;
        for (std::size_t earlier = 0; earlier < i && low <= high; ++earlier) {
            const std::int64_t gain = limits_[earlier].normal.part_of(along);
            const std::int64_t lack = limits_[earlier].least - limits_[earlier].normal.part_of(foot);
            if (gain > 0) {
                low = std::max(low, lack * one_cell / gain);
            } else if (gain < 0 || lack > 0) {
                high = gain < 0 ? std::min(high, lack * one_cell / gain) : low - 1;
            }
        }
        if (low <= high) {
            chosen = foot + along.times(std::clamp(along.part_of(wanted), low, high));
        } else {
            limit = {};
        }
    }
    return chosen;
}

} // namespace retick::detail

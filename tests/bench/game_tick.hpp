// An ordinary game tick: its components, its seven systems, and the aged population that it runs on.
#pragma once

#include <retick/core/component.hpp>
#include <retick/core/random.hpp>

#include <bit>
#include <optional>
#include <vector>

namespace bench::game {

// Every entity has these four.
struct Place {
    float x, y, z;
};
struct Bounds {
    float left, bottom, right, top;
};
struct Vitals { // padded
    std::int32_t points;
    std::int16_t regeneration;
    bool shielded;
};
struct Team {
    std::uint8_t id;
};
// Each of these three is on a random three quarters.
struct Motion {
    float x, y, z;
};
struct Heading {
    float angle, turn;
};
struct Weapon { // padded
    std::uint16_t cooldown;
    std::uint8_t recoil;
};
RETICK_COMPONENT(Place, x, y, z);
RETICK_COMPONENT(Bounds, left, bottom, right, top);
RETICK_COMPONENT(Vitals, points, regeneration, shielded);
RETICK_COMPONENT(Team, id);
RETICK_COMPONENT(Motion, x, y, z);
RETICK_COMPONENT(Heading, angle, turn);
RETICK_COMPONENT(Weapon, cooldown, recoil);

/// Names the components of a system, in the order of its parameters.
template <class... Components>
struct Over {};

struct Steer : Over<Heading> {
    void operator()(Heading& heading) const {
        heading.angle += heading.turn;
        if (heading.angle > 3.14F) {
            heading.angle -= 6.28F;
        }
    }
};
struct Accelerate : Over<Motion, const Heading> {
    void operator()(Motion& motion, const Heading& heading) const {
        motion.x = motion.x * 0.99F + heading.angle * 0.1F;
        motion.y = motion.y * 0.99F + heading.turn;
    }
};
struct Move : Over<Place, const Motion> {
    void operator()(Place& place, const Motion& motion) const {
        place.x += motion.x * 0.016F;
        place.y += motion.y * 0.016F;
        place.z += motion.z * 0.016F;
    }
};
struct Bounce : Over<Motion, const Place> {
    void operator()(Motion& motion, const Place& place) const {
        if (place.z < 0 || place.z > 100) {
            motion.z = -motion.z;
        }
    }
};
struct Enclose : Over<Bounds, const Place> {
    void operator()(Bounds& bounds, const Place& place) const {
        bounds = {place.x - 1, place.y - 1, place.x + 1, place.y + 1};
    }
};
struct Regenerate : Over<Vitals> {
    void operator()(Vitals& vitals) const {
        vitals.points = std::min(vitals.points + vitals.regeneration, 1000);
    }
};
struct Fire : Over<Weapon, Vitals, const Team> {
    void operator()(Weapon& weapon, Vitals& vitals, const Team& team) const {
        if (--weapon.cooldown == 0) {
            weapon.cooldown = static_cast<std::uint16_t>(30 + team.id);
            vitals.points -= vitals.shielded ? weapon.recoil / 2 : weapon.recoil;
        }
    }
};

template <class... Systems>
struct Scenario {
    std::uint32_t moving_percent;
};

inline constexpr Scenario<Steer, Accelerate, Move, Bounce, Enclose, Regenerate, Fire> whole_tick{75};
/// Only the systems that need Motion, which few entities have.
inline constexpr Scenario<Accelerate, Move, Bounce> few_movers{2};

/// The components of one entity.
struct Unit {
    Place place;
    Vitals vitals;
    Team team;
    std::optional<Motion> motion;
    std::optional<Heading> heading;
    std::optional<Weapon> weapon;
};

inline Unit draw_unit(retick::Random& random, std::uint32_t moving_percent) {
    const auto real = [&](std::uint32_t limit) {
        return static_cast<float>(1 + random.below(limit * 100)) / 100;
    };
    const auto small = [&](std::uint32_t limit) {
        return static_cast<std::uint8_t>(1 + random.below(limit));
    };
    Unit unit{
        {real(1000), real(1000), real(99)}, {random.below(1000), small(3), random.below(4) == 0}, {small(4)}};
    if (random.below(100U) < moving_percent) {
        unit.motion = Motion{real(10), real(10), real(10)};
    }
    if (random.below(4) != 0) {
        unit.heading = Heading{real(3), real(1) / 10};
    }
    if (random.below(4) != 0) {
        unit.weapon = Weapon{small(30), small(100)};
    }
    return unit;
}

/// Creates `count` units, and then destroys and replaces four times as many at random. Returns their handles.
auto populate_aged(std::uint32_t count, std::uint32_t moving_percent, auto create, auto destroy) {
    retick::Random random{1};
    std::vector<decltype(create(Unit{}))> handles(count);
    for (auto& handle : handles) {
        handle = create(draw_unit(random, moving_percent));
    }
    for (std::uint32_t i = 0; i < 4 * count; ++i) {
        auto& victim = handles[random.below(count)];
        destroy(victim);
        victim = create(draw_unit(random, moving_percent));
    }
    return handles;
}

/// Is summed over entities. Every system's result reaches these three components.
inline std::uint64_t checksum(const Place& place, const Bounds& bounds, const Vitals& vitals) {
    std::uint64_t sum = static_cast<std::uint32_t>(vitals.points);
    for (const float number : {place.x, place.y, place.z, bounds.left, bounds.top}) {
        sum = sum * 1'000'003 + std::bit_cast<std::uint32_t>(number);
    }
    return sum;
}

} // namespace bench::game

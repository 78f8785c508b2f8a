// How a bot flies. It runs inside the step, so every peer steers it alike.
#include "arena/systems.hpp"

namespace arena {
namespace {

constexpr int rock_sight = 200;
constexpr int rock_too_close = 80;
constexpr int firing_range = 480;

/// Keeps the candidate with the lowest cost.
struct Choice {
    Entity target;
    Fixed cost = Fixed::max();

    void consider(Entity candidate, Fixed candidate_cost) {
        if (candidate_cost < cost) {
            *this = {candidate, candidate_cost};
        }
    }
};

Entity choose_target(const World& world, const Context& context, Entity self, Vec2 from) {
    Choice choice;
    context.scratch().each_touching(from, rock_sight, [&](Entity rock) {
        const Fixed distance = length(world.get<const Position>(rock).at - from);
        choice.consider(rock, distance < rock_too_close ? distance : 5 * distance);
    });
    const Filters& filters = context.assets().filters();
    world.each(filters.flying_ships,
               [&](Entity other, const Ship&, const Position& position, const Velocity&) {
                   if (other != self && !world.has<Shielded>(other)) {
                       choice.consider(other, length(position.at - from));
                   }
               });
    return choice.target;
}

} // namespace

Input autopilot(const World& world, const Context& context, Entity ship, Input bot) {
    const Vec2 from = world.get<const Position>(ship).at;
    const Entity target = choose_target(world, context, ship, from);
    Vec2 aim = context.assets().field() / 2 - from;
    if (target) {
        aim = world.get<const Position>(target).at - from;
        aim += world.get<const Velocity>(target).per_tick * (length(aim) / bullet_speed);
    }
    const Vec2 nose = rotate(Vec2{1, 0}, world.get<const Ship>(ship).heading);
    const Fixed error = atan2(cross(nose, aim), dot(nose, aim)) + bot.turn * 0.003_fx;
    const Fixed distance = length(aim);
    return {.turn = static_cast<std::int8_t>(clamp(error * 500, -full_turn, full_turn).to_int()),
            .thrust = bot.thrust && abs(error) < 1 && distance > rock_too_close + ship_radius,
            .fire = bot.fire && target && abs(error) < 0.9_fx && distance < firing_range};
}

} // namespace arena

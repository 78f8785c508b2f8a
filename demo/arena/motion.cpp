// Movement, bouncing off the walls, and expiry.
#include "arena/systems.hpp"

namespace arena {
namespace {

void move_between_walls(Fixed& position, Fixed& velocity, Fixed far_wall) {
    position += velocity;
    if (position < 0 || position > far_wall) {
        position = clamp(position, 0, far_wall);
        velocity = -velocity;
    }
}

} // namespace

void move(World& world, const Context& context, Movers movers) {
    const Vec2 field = context.assets().field();
    world.each(movers, [field](Position& position, Velocity& velocity) {
        move_between_walls(position.at.x, velocity.per_tick.x, field.x);
        move_between_walls(position.at.y, velocity.per_tick.y, field.y);
    });
}

void expire(World& world, const Context& context, Lifetimes expiring) {
    world.each(expiring, [&](Entity entity, const Lifetime& lifetime) {
        if (lifetime.ends <= context.tick()) {
            world.destroy(entity);
        }
    });
}

Vec2 random_point(Random& random, Vec2 field) {
    return {random.fraction() * field.x, random.fraction() * field.y}; // Braces fix the order of the draws.
}

Vec2 random_direction(Random& random) {
    return rotate(Vec2{1, 0}, random.fraction() * 2 * retick::pi);
}

} // namespace arena

// Compiled by the `compile` benchmark, beside entt_filter.cpp.
#include <retick/core/world.hpp>

struct Position {
    std::int64_t x, y;
};
struct Velocity {
    std::int64_t x, y;
};
RETICK_COMPONENT(Position, x, y);
RETICK_COMPONENT(Velocity, x, y);

void move(retick::World& world, retick::Filter<Position, const Velocity> movers) {
    world.each(movers, [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
}

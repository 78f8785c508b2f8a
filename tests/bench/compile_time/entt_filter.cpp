// Compiled by the `compile` benchmark, beside retick_filter.cpp.
#include <entt/entity/registry.hpp>

struct Position {
    std::int64_t x, y;
};
struct Velocity {
    std::int64_t x, y;
};

void move(entt::registry& registry) {
    registry.view<Position, const Velocity>().each(
        [](Position& position, const Velocity& velocity) { position.x += velocity.x; });
}

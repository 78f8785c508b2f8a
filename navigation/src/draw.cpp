#include "world/map.hpp"

#include <retick/core/culling.hpp>

namespace retick {
namespace {

/// One line for each stretch along which a wall meets open ground.
void draw_walls(const detail::NavigationSetup& setup, const detail::BitGrid& open, bool in_columns,
                DebugDraw debug) {
    const detail::BitLines& lines = in_columns ? open.columns : open.rows;
    const auto [length, count] =
        in_columns ? std::pair{open.height, open.width} : std::pair{open.width, open.height};
    for (std::int32_t line = 0; line <= count; ++line) {
        const auto point = [&](std::int32_t at) {
            const detail::Spot spot{at * detail::one_cell, line * detail::one_cell};
            return setup.to_point(in_columns ? detail::Spot{spot.y, spot.x} : spot);
        };
        for (std::int32_t start = 0, at = 0; at <= length; ++at) {
            if (lines.test(at, line - 1) == lines.test(at, line)) {
                start != at ? debug.line(point(start), point(at), DebugColour::grey) : void();
                start = at + 1;
            }
        }
    }
}

DebugColour colour_of_status(AgentStatus status) {
    using enum DebugColour;
    return std::array{grey, yellow, white, green, red, red}[static_cast<std::size_t>(status) % 6];
}

} // namespace

void Navigation::draw(const World& world, DebugDraw debug) const {
    if (!debug) {
        return;
    }
    const detail::Map::Use map{world, setup()};
    draw_walls(*setup(), map->layer(1).open(), false, debug);
    draw_walls(*setup(), map->layer(1).open(), true, debug);
    world.each(world.schema().filter<const Agent, const Transform>(without<Culled>),
               [&](Entity entity, const Agent& agent, const Transform& place) {
                   debug.circle(place.position, agent.radius, colour_of_status(agent.status));
                   const detail::Route* const route = world.try_get<detail::Route>(entity);
                   if (route == nullptr || route->size == 0 || agent.status != AgentStatus::moving ||
                       agent.guidance != Guidance::path) {
                       return;
                   }
                   const detail::Layer& layer = map->layer(route->size);
                   Vec2 next = setup()->to_point(layer.centre_of(route->end));
                   for (const Cell corner : world.read(route->corners)) {
                       const Vec2 point = setup()->to_point(layer.centre_of(corner));
                       debug.line(point, std::exchange(next, point), DebugColour::blue);
                   }
                   debug.line(place.position, next, DebugColour::blue);
               });
}

} // namespace retick

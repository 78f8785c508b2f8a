#include "space/space.hpp"

#include <retick/core/reflection.hpp>

namespace retick {
namespace {

DebugColour colour_of_proxy(const World& world, const detail::Proxy& proxy) {
    const Body* const body = world.try_get<Body>(proxy.body);
    if (proxy.options.sensor || world.has<Character>(proxy.body)) {
        return proxy.options.sensor ? DebugColour::yellow : DebugColour::blue;
    }
    if (body == nullptr || body->type == BodyType::fixed || body->is_asleep()) {
        return DebugColour::grey;
    }
    return body->type == BodyType::dynamic ? DebugColour::white : DebugColour::green;
}

void draw_proxy(const World& world, const detail::Proxy& proxy, DebugDraw debug) {
    const detail::Convex& shape = proxy.shape;
    const DebugColour colour = colour_of_proxy(world, proxy);
    const Fixed radius = Fixed::from_raw(shape.radius);
    if (shape.count == 1) {
        debug.circle(proxy.centre(), radius, colour);
        return debug.line(proxy.centre(),
                          proxy.centre() + rotate(Vec2{radius, 0}, detail::place_of(world, proxy.body).angle),
                          colour);
    }
    InlineVector<Vec2, 7 * max_corners> outline;
    for (std::size_t i = 0; i < shape.count; ++i) {
        const Vec2 corner = proxy.position + from_raw(shape.corners[shape.next(i)].at);
        const Vec2 from = from_direction(shape.corners[i].normal);
        const Vec2 to = from_direction(shape.corners[shape.next(i)].normal);
        for (int part = 0; part <= (radius != 0 ? 6 : 0); ++part) {
            outline.push_back(
                radius != 0
                    ? corner + rotate(from * radius, abs(atan2(cross(from, to), dot(from, to))) * part / 6)
                    : corner);
        }
    }
    debug.polygon(outline, colour);
}

} // namespace

void Physics::draw(const World& world, DebugDraw debug) const {
    if (!debug) {
        return;
    }
    const detail::Space& space = detail::Space::of(world, setup_);
    space.ground().search(
        detail::Bounds{INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX}, [&](const detail::PlacedEdge& placed) {
            debug.line(placed.start, placed.start + from_raw(placed.edge->shape.corners[1].at),
                       placed.edge->options.one_way ? DebugColour::green : DebugColour::grey);
        });
    for (const Entity entity : entities_with(world)) {
        if (const detail::Proxy* const proxy = space.find(entity)) {
            draw_proxy(world, *proxy, debug);
        }
        if (const Joint* const joint = world.try_get<Joint>(entity)) {
            const Transform a = detail::place_of(world, joint->a);
            const Transform b = detail::place_of(world, joint->b);
            const Vec2 on_a = a.to_world(joint->anchor_a);
            const Vec2 on_b = b.to_world(joint->anchor_b);
            debug.path(std::array{joint->a ? a.position : on_a, on_a, on_b, joint->b ? b.position : on_b},
                       DebugColour::red);
        }
    }
}

} // namespace retick

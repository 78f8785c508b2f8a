#include "assets.hpp"

#include <retick/core/math.hpp>

namespace retick::c {
namespace {

void add_lines(std::vector<retick_debug_line>& lines, const DebugShape& shape) {
    const auto add = [&](Vec2 from, Vec2 to) {
        lines.push_back(
            {as<retick_vec2>(from), as<retick_vec2>(to), static_cast<std::uint32_t>(shape.colour)});
    };
    constexpr int circle_sides = 16;
    for (int side = 0; shape.kind == DebugShape::Kind::circle && side < circle_sides; ++side) {
        add(shape.points[0] + rotate(Vec2{shape.radius, 0}, 2 * pi * side / circle_sides),
            shape.points[0] + rotate(Vec2{shape.radius, 0}, 2 * pi * (side + 1) / circle_sides));
    }
    for (std::size_t i = 1; i < shape.points.size(); ++i) {
        add(shape.points[i - 1], shape.points[i]);
    }
    if (shape.kind == DebugShape::Kind::polygon && shape.points.size() > 2) {
        add(shape.points.back(), shape.points.front());
    }
}

} // namespace

void write_assets(const void* assets, detail::AssetSink sink) {
    detail::AssetWriter<detail::AssetRule::whatever_it_can> writer{sink};
    for (const Asset& asset : *static_cast<const std::vector<Asset>*>(assets)) {
        std::visit([&](const auto& kind) { writer.add(kind); }, *asset);
    }
}

Shape to_shape(const retick_shape* shape) {
    const retick_shape& given = need(shape, "the shape");
    detail::require_in_range("the number of a hull's corners", given.hull.length, 0, max_corners);
    Hull hull;
    for (const retick_vec2 corner : std::span{given.hull.corners}.first(given.hull.length)) {
        hull.corners.push_back(as<Vec2>(corner));
    }
    return given.hull.length != 0 ? Shape{hull, as<Fixed>(given.box.radius)} : Shape{as<Box>(given.box)};
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_asset_free(retick_asset* asset) {
    return guarded([&] { take_back(asset); });
}

retick_status retick_asset_draw(const retick_asset* asset, const retick_world* world,
                                const retick_debug_line** lines, size_t* count) {
    thread_local std::vector<retick_debug_line> drawn;
    return guarded([&] {
        DebugDrawing drawing;
        if (const auto* const physics = std::get_if<Physics>(shared_at(asset).asset.get())) {
            physics->draw(world_at(world), DebugDraw{&drawing});
        } else {
            asset_at<Navigation>(asset, "physics or navigation").draw(world_at(world), DebugDraw{&drawing});
        }
        drawn.clear();
        drawing.each([](const DebugShape& shape) { add_lines(drawn, shape); });
        give_all(lines, count, drawn);
    });
}

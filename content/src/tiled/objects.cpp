#include "tiled/objects.hpp"

#include <retick/core/math.hpp>

namespace retick::detail {
namespace {

/// Quarter turns are exact, so that turned walls still meet.
Vec2 turn_by_degrees(Vec2 v, Fixed degrees) {
    for (int quarters = round(degrees % 360 / 90).to_int() + 4; quarters > 0; --quarters) {
        v = {-v.y, v.x};
    }
    const Fixed rest = degrees % 360 - round(degrees % 360 / 90) * 90;
    return rest == 0 ? v : rotate(v, mul_div(rest, pi, 180));
}

} // namespace

void read_class(TiledReader& reader, const Node& node, std::string& type) {
    for (const char* member : {"type", "class"}) {
        if (auto given = reader.get<std::string>(node, member); !given.empty()) {
            type = std::move(given);
        }
    }
}

void TiledObject::read(TiledReader& reader, const Node& node, PropertyOwner owner) {
    using Kind = LevelShape::Kind;
    reader.read(node, "id", id);
    reader.read(node, "name", name);
    read_class(reader, node, type);
    reader.read(node, "visible", visible);
    reader.read(node, "gid", tile.bits);
    reader.read(node, "x", origin.x);
    reader.read(node, "y", origin.y);
    reader.read(node, "width", size.x);
    reader.read(node, "height", size.y);
    reader.read(node, "rotation", degrees);
    is_text = is_text || node.find("text") != nullptr;
    for (const auto& [member, its_kind] :
         {std::pair{"ellipse", Kind::ellipse}, {"capsule", Kind::capsule}, {"point", Kind::point}}) {
        kind = reader.get<bool>(node, member) ? its_kind : kind;
    }
    for (const auto& [member, its_kind] :
         {std::pair{"polygon", Kind::polygon}, {"polyline", Kind::polyline}}) {
        if (node.find(member) != nullptr) {
            kind = its_kind;
            points.clear();
            for (const Node& point : reader.items(node, member)) {
                points.push_back({reader.get<Fixed>(point, "x"), reader.get<Fixed>(point, "y")});
            }
        }
    }
    read_properties(reader, node, owner, properties);
}

std::uint64_t TiledObject::weight() const {
    std::uint64_t sum = 4 * part_overhead + name.size() + type.size() + 2 * points.size() * sizeof(Vec2);
    for (const auto& [property, value] : properties) {
        sum += part_overhead + property.size();
    }
    return sum;
}

LevelShape TiledObject::shape(Vec2 anchor, Vec2 offset, Fixed pixels_per_unit) const {
    using Kind = LevelShape::Kind;
    const auto place = [&](Vec2 own) {
        return (offset + origin + turn_by_degrees(own, degrees)) / pixels_per_unit;
    };
    const auto in_box = [&](Fixed x, Fixed y) {
        return place({(x - anchor.x) * size.x, (y - anchor.y) * size.y});
    };
    LevelShape result{.kind = kind, .position = place({}), .rotation = mul_div(degrees, pi, 180)};
    if (kind < Kind::point) {
        result.position = in_box(0.5_fx, 0.5_fx);
        result.size = size / pixels_per_unit;
    }
    if (kind == Kind::rectangle) {
        result.points = {in_box(0, 0), in_box(1, 0), in_box(1, 1), in_box(0, 1)};
    } else if (kind > Kind::point) {
        for (const Vec2 point : points) {
            result.points.push_back(place(point));
        }
    }
    return result;
}

} // namespace retick::detail

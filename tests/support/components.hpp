// Components and a schema that many tests share.
#pragma once

#include <retick/core/world.hpp>

#include <vector>

namespace support {

struct Position {
    std::int64_t x = 0, y = 0;
    bool operator==(const Position&) const = default;
};
RETICK_COMPONENT(Position, x, y);

struct Velocity {
    std::int64_t x = 0, y = 0;
};
RETICK_COMPONENT(Velocity, x, y);

/// Has padding.
struct Health {
    std::int32_t points = 100;
    bool shielded = false;
};
RETICK_COMPONENT(Health, points, shielded);

struct Dead {};
RETICK_COMPONENT(Dead);

struct Frozen {};
RETICK_COMPONENT(Frozen);

/// Has padding.
struct Score {
    std::uint8_t level = 1;
    std::int64_t points = 0;
};
RETICK_COMPONENT(Score, level, points);

/// One filter of each sort, and one group. Its pools are packed, but `builder` can make them by entity.
struct Scene {
    explicit Scene(std::uint32_t max_entities = 1000, retick::SchemaBuilder start = {})
        : builder(std::move(start)),
          schema(builder.components<Health, Frozen>().singletons<Score>().build(
              {.max_entities = max_entities, .pools = retick::PoolLayout::packed})) {}

    retick::SchemaBuilder builder;
    retick::Filter<> all = builder.filter<>();
    retick::Filter<Position> placed = builder.filter<Position>();
    retick::Filter<Health> living = builder.filter<Health>(retick::without<Dead>);
    retick::Filter<Dead> dead = builder.filter<Dead>();
    retick::Group<Position, const Velocity> moving =
        builder.group<Position, const Velocity>(retick::without<Frozen>);
    retick::Schema schema;
};

/// The members of a filter or group, in the order of its loop.
inline std::vector<retick::Entity> members(const retick::World& world, auto selection) {
    std::vector<retick::Entity> result;
    for (const auto& member : world.each(selection)) {
        result.push_back(std::get<0>(member));
    }
    return result;
}

} // namespace support

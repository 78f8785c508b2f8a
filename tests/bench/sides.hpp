// The components of the benchmarks, and one interface for retick and for EnTT, so that a workload is written
// once.
#pragma once

#include "harness.hpp"

#include <retick/core/random.hpp>
#include <retick/core/world.hpp>

#ifdef RETICK_BENCH_ENTT
#include <entt/entity/registry.hpp>
#endif

namespace bench {

struct Position {
    std::int64_t x, y;
};
RETICK_COMPONENT(Position, x, y);

struct Velocity {
    std::int64_t x, y;
};
RETICK_COMPONENT(Velocity, x, y);

struct Health {
    std::int32_t points, armour;
};
RETICK_COMPONENT(Health, points, armour);

struct Frozen {};
RETICK_COMPONENT(Frozen);

inline const Sizes scaling_sizes{1'000, 10'000, 100'000, 1'000'000};

inline constexpr auto advance = [](Position& position, const Velocity& velocity) {
    position.x += velocity.x;
    position.y += velocity.y;
};

/// Is summed over entities, so that their order does not matter.
inline std::uint64_t checksum(const Position& position) {
    return static_cast<std::uint64_t>(position.x) * (static_cast<std::uint64_t>(position.y) | 1U);
}

/// Two small random numbers.
template <class Pair>
Pair draw(retick::Random& random) {
    return {random.below(1000), random.below(1000)};
}

/// `Movers` is a Filter or a Group: the entities with Position and Velocity that are not Frozen.
template <template <class...> class Movers, retick::PoolLayout Pools = retick::PoolLayout::packed>
struct RetickSide {
    using Entity = retick::Entity;

    explicit RetickSide(std::uint32_t entities, retick::SchemaBuilder builder = {})
        : movers(declare(builder)),
          world(builder.components<Health>().build({.max_entities = entities, .pools = Pools})) {}

    static Movers<Position, const Velocity> declare(retick::SchemaBuilder& builder) {
        if constexpr (std::is_same_v<Movers<>, retick::Group<>>) {
            return builder.group<Position, const Velocity>(retick::without<Frozen>);
        } else {
            return builder.filter<Position, const Velocity>(retick::without<Frozen>);
        }
    }

    Entity create(auto... components) { return world.create(components...); }
    void destroy(Entity entity) { world.destroy(entity); }
    void destroy(std::span<const Entity> entities) { world.destroy_many(entities); }
    void freeze(Entity entity) { world.add<Frozen>(entity); }
    void thaw(Entity entity) { world.remove<Frozen>(entity); }
    [[nodiscard]] const Position& position(Entity entity) const { return world.get<Position>(entity); }
    void each_mover(auto function) { world.each(movers, function); }

    Movers<Position, const Velocity> movers;
    retick::World world;
};

using RetickFilter = RetickSide<retick::Filter>;
using RetickGroup = RetickSide<retick::Group>;
using RetickByEntity = RetickSide<retick::Filter, retick::PoolLayout::by_entity>;

#ifdef RETICK_BENCH_ENTT

/// Holds on to the storages, which spares EnTT a lookup by type on every call.
template <bool Grouped, class... Excluded>
struct EnttSide {
    using Entity = entt::entity;

    explicit EnttSide(std::uint32_t /*entities*/) {
        use<Position, Velocity, Excluded...>();
        static_cast<void>(movers());
    }

    auto movers() {
        if constexpr (Grouped) {
            return registry.group<Position, const Velocity>(entt::get<>, entt::exclude<Excluded...>);
        } else {
            return registry.view<Position, const Velocity>(entt::exclude<Excluded...>);
        }
    }

    Entity create(auto... components) {
        const Entity entity = registry.create();
        (storage<decltype(components)>().emplace(entity, components), ...);
        return entity;
    }
    void destroy(Entity entity) { registry.destroy(entity); }
    void destroy(std::span<const Entity> entities) { registry.destroy(entities.begin(), entities.end()); }
    void freeze(Entity entity) { storage<Frozen>().emplace(entity); }
    void thaw(Entity entity) { storage<Frozen>().erase(entity); }
    [[nodiscard]] const Position& position(Entity entity) const { return storage<Position>().get(entity); }
    void each_mover(auto function) { movers().each(function); }

    template <class T>
    [[nodiscard]] entt::storage_for_t<T>& storage() const {
        return *std::get<entt::storage_for_t<T>*>(storages);
    }

    /// Only the storages that a case uses are made, since a destroy visits them all.
    template <class... Ts>
    void use() {
        ((std::get<entt::storage_for_t<Ts>*>(storages) = &registry.storage<Ts>()), ...);
    }

    entt::registry registry;
    std::tuple<entt::storage_for_t<Position>*, entt::storage_for_t<Velocity>*, entt::storage_for_t<Health>*,
               entt::storage_for_t<Frozen>*>
        storages;
};

#endif

/// 70% of the entities have Velocity and 10% are Frozen. Four times the population is then replaced at
/// random.
template <class Side>
std::vector<typename Side::Entity> populate_aged(Side& side, std::uint32_t count, bool with_frozen = true) {
    retick::Random random{1};
    const auto spawn = [&] {
        const auto position = draw<Position>(random);
        const auto entity =
            random.below(10) < 7 ? side.create(position, draw<Velocity>(random)) : side.create(position);
        if (with_frozen && random.below(10) == 0) {
            side.freeze(entity);
        }
        return entity;
    };
    std::vector<typename Side::Entity> entities(count);
    for (auto& entity : entities) {
        entity = spawn();
    }
    for (std::uint32_t i = 0; i < 4 * count; ++i) {
        auto& victim = entities[random.below(count)];
        side.destroy(victim);
        victim = spawn();
    }
    return entities;
}

template <class Side>
std::uint64_t checksum(const Side& side, const std::vector<typename Side::Entity>& entities) {
    std::uint64_t sum = 0;
    for (const auto entity : entities) {
        sum += checksum(side.position(entity));
    }
    return sum;
}

} // namespace bench

// Queries, beside trying every collider.
#include "lab.hpp"

#include <retick/snapshot/history.hpp>

#include <thread>

namespace query_test {

using namespace lab;

struct Solid {
    Entity entity;
    Shape shape;
    Transform at;
};

/// Among `entities`, in the order of their indices.
std::vector<Solid> solids(const World& world, std::vector<Entity> entities, const QueryFilter& filter) {
    std::sort(entities.begin(), entities.end());
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
    std::vector<Solid> all;
    for (const Entity entity : entities) {
        const Collider* const collider = world.try_get<Collider>(entity);
        if (collider != nullptr && entity != filter.ignore && (collider->options.layer & filter.mask) != 0 &&
            (filter.sensors || !collider->options.sensor)) {
            all.push_back(
                {entity, {world.get<Hull>(entity), collider->shape.radius}, world.get<Transform>(entity)});
        }
    }
    return all;
}

void expect_right(const Physics& physics, const World& world, const std::vector<Entity>& entities,
                  Random& random) {
    const QueryFilter filter{1 + random.below(3U), entities[random.below(entities.size())],
                             random.below(2) == 0};
    const Shape shape = random.below(2) == 0 ? Shape{} : any_shape(random, 3);
    const Transform from{within(random, 15), between(random, -3, 3)};
    const Vec2 way = within(random, 30);
    std::pair<Fixed, Entity> first{2, {}};
    std::pair<Fixed, Entity> nearest{6, {}};
    std::vector<Entity> overlapping;
    for (const Solid& solid : solids(world, entities, filter)) {
        const std::optional<CastHit> hit = cast(shape, from, way, solid.shape, solid.at);
        first = std::min(first, {hit ? hit->fraction : 3, solid.entity});
        nearest =
            std::min(nearest, {max(separation(solid.shape, solid.at, {}, from).distance, 0), solid.entity});
        if (separation(solid.shape, solid.at, shape, from).distance < 0) {
            overlapping.push_back(solid.entity);
        }
    }
    const std::optional<Hit> hit = physics.shape_cast(world, shape, from, way, filter);
    EXPECT_EQ(hit ? hit->entity : Entity{}, first.second);
    EXPECT_NEAR((hit ? hit->fraction : 2).to_double(), first.first.to_double(), 1e-5);
    const std::optional<Nearest> near = physics.nearest(world, from.position, 6, filter);
    EXPECT_EQ(near ? near->entity : Entity{}, nearest.second);
    std::vector<Entity> found;
    for (const Entity entity : physics.overlap(world, shape, from, filter)) {
        found.push_back(entity);
    }
    EXPECT_EQ(found, overlapping);
}

TEST(Queries, AreRightAfterAnyChangeStepOrRollback) {
    for (const PoolLayout layout : {PoolLayout::by_entity, PoolLayout::packed}) {
        Random random{1};
        const Physics physics;
        World world{physics_schema({.pools = layout})};
        std::vector<World> past{world};
        std::vector<Entity> entities;
        for (int round = 0; round < 900 && !HasFailure(); ++round) {
            SCOPED_TRACE(round);
            const Entity any = entities.empty() ? Entity{} : entities[random.below(entities.size())];
            switch (world.has<Collider>(any) ? random.below(9) : 0) {
            case 0:
                entities.push_back(
                    add_shape(world, {within(random, 15)}, any_shape(random, 1),
                              {.layer = 1 + random.below(3U), .sensor = random.below(6) == 0}));
                break;
            case 1:
                random.below(2) == 0 ? world.destroy(any) : void(world.remove<Collider>(any));
                break;
            case 2:
                world.set(any, Transform{within(random, 15), between(random, -3, 3)});
                break;
            case 3:
                world.get<Collider>(any).shape.radius += 0.5_fx;
                break;
            case 4:
                world.set(any, Body{.velocity = within(random, 30), .spin = 3});
                break;
            case 5:
                past.push_back(world);
                break;
            case 6:
                world = past[past.size() - 1 - random.below(std::min<std::size_t>(past.size(), 3))];
                break;
            default:
                physics.step(world, Rate{});
            }
            expect_right(physics, round % 5 == 0 ? past.back() : world, entities, random);
        }
    }
}

TEST(Queries, SeeAWriteThroughAReferenceThatWasTakenBeforeTheLastQuery) {
    Lab lab;
    const Entity box = lab.add({}, crate);
    const World snapshot = lab.world;
    Transform& place = lab.world.get<Transform>(box);
    EXPECT_TRUE(lab.physics.raycast(lab.world, {0, -5}, {0, 10}));
    place.position.x = 9;
    EXPECT_FALSE(lab.physics.raycast(lab.world, {0, -5}, {0, 10}));
    EXPECT_TRUE(lab.physics.raycast(snapshot, {0, -5}, {0, 10}));
}

TEST(Queries, ABlastHitsAPlayerWhomARollbackMovedIntoItsRadius) {
    Lab lab{{}};
    History history{16};
    const Entity player = lab.add({100, 0}, Circle{8});
    const auto is_hit_on_tick_200 = [&] {
        while (lab.world.tick() < Tick{200}) {
            history.save(lab.world);
            lab.run();
        }
        return !lab.physics.overlap(lab.world, Circle{50}, {}).is_free();
    };
    EXPECT_FALSE(is_hit_on_tick_200());
    ASSERT_TRUE(history.restore(Tick{190}, lab.world));
    lab.world.get<Body>(player).velocity = {-300, 0};
    EXPECT_TRUE(is_hit_on_tick_200());
}

TEST(Queries, ALoopOverAThousandOverlapsMayDestroyThem) {
    Lab lab;
    std::vector<Entity> all;
    all.reserve(1000);
    for (int i = 0; i < 1000; ++i) {
        all.push_back(lab.world.create(Transform{{i % 30, i / 30}}, Collider{crate}));
    }
    std::size_t next = 0;
    for (const Entity entity : lab.physics.overlap(lab.world, Circle{100}, {})) {
        ASSERT_EQ(entity, all.at(next));
        lab.world.destroy_many(std::span{all}.subspan(std::exchange(next, next + 2), 2));
    }
    EXPECT_EQ(next, 1000U);
}

TEST(Queries, ThreadsShareAConstWorld) {
    Lab lab;
    Random random{1};
    std::vector<Entity> entities(100);
    std::generate(entities.begin(), entities.end(),
                  [&] { return add_shape(lab.world, {within(random, 15)}, any_shape(random, 1)); });
    const auto ask = [&](std::uint64_t seed) {
        Random own{seed};
        for (int i = 0; i < 30; ++i) {
            expect_right(lab.physics, lab.world, entities, own);
        }
    };
    std::thread other{ask, 1};
    ask(2);
    other.join();
}

} // namespace query_test

// The worlds that PastStates rebuilds, against whole copies of them.
#include "match/desync/past_states.hpp"
#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/history.hpp>

namespace past_states_test {

using namespace rig;
using namespace retick::detail;
using test_game::Bullet;
using test_game::Health;
using test_game::Rock;

struct Marked {};
struct Large {
    std::array<std::uint32_t, 300> values{};
};
RETICK_COMPONENT(Marked);
RETICK_COMPONENT(Large, values);

struct Scene {
    Scene() {
        SchemaBuilder builder;
        builder.components<Health, Bullet, Rock, Large, Marked>();
        wounded = builder.filter<Health, Marked>();
        static_cast<void>(builder.group<Bullet, Rock>());
        world.emplace(builder.build({.max_entities = 3000}));
    }

    /// Mostly a few changes, and now and then so many that columns gain or lose whole pages.
    void step() {
        const std::uint64_t kind = random.next() % 8;
        for (std::uint64_t count = random.next() % (kind < 2 ? 900 : 12); count > 0; --count) {
            change(kind < 2 ? kind : random.next() % 7);
        }
        world->set_tick(world->tick() + 1);
    }

    void change(std::uint64_t kind) {
        const auto value = static_cast<std::uint32_t>(random.next() % 1000);
        if (kind == 0 || alive.empty()) {
            if (alive.size() < 3000) {
                alive.push_back(world->create(Health{1}, Rock{value, 0}));
            }
            return;
        }
        Entity& entity = alive[random.next() % alive.size()];
        if (kind == 1) {
            world->destroy(entity);
            entity = alive.back();
            alive.pop_back();
        } else if (kind == 2) {
            world->set(entity, Bullet{{}, value, 1});
        } else if (kind == 3) {
            world->set(entity, Large{{value}});
        } else if (kind == 4) {
            world->set(entity, Marked{});
        } else if (kind == 5) {
            world->remove<Rock>(entity);
        } else {
            world->get<Health>(entity).points += 1;
        }
    }

    [[nodiscard]] int count_wounded(const World& of) const {
        int count = 0;
        of.each(wounded, [&](const Health&) { ++count; });
        return count;
    }

    Filter<Health, Marked> wounded;
    std::optional<World> world;
    std::vector<Entity> alive;
    Random random{7};
};

TEST(PastStates, RebuildsEveryTickThatItKeeps) {
    for (const std::size_t budget : {std::size_t{0}, std::size_t{30'000}, std::size_t{64} << 20U}) {
        Scene scene;
        PastStates past{budget};
        History all{400};
        all.save(*scene.world);
        std::int64_t most_kept = 0;
        for (Tick tick; tick < Tick{300}; ++tick) {
            scene.step();
            all.save(*scene.world);
            const World& newest = *all.find(tick + 1);
            past.add({*all.find(tick), {}, newest, false});
            past.drop_before(tick - 40);

            const Tick oldest = past.oldest(newest);
            most_kept = std::max(most_kept, newest.tick() - oldest);
            EXPECT_FALSE(past.world_at(oldest - 1, newest));
            if (tick.value % 20 != 0) {
                continue;
            }
            const std::vector<Hash> hashes = past.hashes(oldest, 100, newest);
            ASSERT_EQ(std::ssize(hashes), newest.tick() - oldest + 1);
            for (Tick kept = oldest; kept <= newest.tick(); ++kept) {
                ASSERT_EQ(hashes[static_cast<std::size_t>(kept - oldest)], hash(*all.find(kept)));
            }
            EXPECT_EQ(scene.count_wounded(past.world_at(oldest, newest).value()),
                      scene.count_wounded(*all.find(oldest)));
        }
        EXPECT_EQ(most_kept == 0, budget == 0);
        EXPECT_EQ(most_kept == 41, budget > 30'000);
    }
}

TEST(PastStates, BringsBackAPageThatTheStepEmptiedInAPoolByEntity) {
    World world{
        SchemaBuilder{}.components<Rock>().build({.max_entities = 10, .pools = PoolLayout::by_entity})};
    const Entity rock = world.create(Rock{12'345, 67'890});
    const World before = world;
    world.destroy(rock);
    world.set_tick(Tick{1});

    PastStates past{1U << 20U};
    past.add({before, {}, world, false});
    EXPECT_EQ(hash(past.world_at(Tick{0}, world).value()), hash(before));
}

} // namespace past_states_test

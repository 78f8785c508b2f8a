// A component's release hook: when it runs, and what it finds.
#include "support/layouts.hpp"

#include <retick/core/component.hpp>
#include <retick/core/parallel.hpp>
#include <retick/core/release.hpp>

#include <gmock/gmock.h>

namespace release_hook_test {

using namespace retick;
using testing::ElementsAre;
using testing::IsEmpty;

struct Anchor {
    int ropes = 0;
    List<int> marks;
};
RETICK_COMPONENT(Anchor, ropes, marks);

struct Cuts {
    List<int> numbers;
    int marks_seen = 0;
};
RETICK_COMPONENT(Cuts, numbers, marks_seen);

struct Rope {
    int number = 0;
    Entity anchor;

    static void retick_release(ReleaseContext world, Entity entity);
};
RETICK_COMPONENT(Rope, number, anchor);

void Rope::retick_release(ReleaseContext world, Entity entity) {
    const Rope& rope = world.get<const Rope>(entity);
    Cuts& cuts = world.singleton<Cuts>();
    EXPECT_TRUE(world.edit(cuts.numbers).push_back(world.alive(rope.anchor) ? rope.number : -rope.number));
    if (auto* anchor = world.try_get<Anchor>(rope.anchor)) {
        --anchor->ropes;
    }
    if (world.has<Anchor>(entity)) {
        cuts.marks_seen += static_cast<int>(world.get<const Anchor>(entity).marks.size());
    }
}

struct ReleaseHook : testing::TestWithParam<PoolLayout> {
    Entity tie(int number) {
        ++world.get<Anchor>(anchor).ropes;
        return world.create(Rope{number, anchor});
    }
    [[nodiscard]] std::vector<int> cuts() const {
        const std::span<const int> numbers = world.read(world.singleton<Cuts>().numbers);
        return {numbers.begin(), numbers.end()};
    }

    SchemaBuilder builder;
    Filter<const Rope> ropes = builder.filter<const Rope>();
    World world{builder.components<Anchor>().singletons<Cuts>().build({.pools = GetParam()})};
    Entity anchor = world.create(Anchor{});
};
INSTANTIATE_TEST_SUITE_P(Both, ReleaseHook, support::both_layouts, support::layout_name);

TEST_P(ReleaseHook, RunsOnceForEachWayInWhichAValueGoes) {
    world.remove<Rope>(tie(1));
    world.destroy(tie(2));
    world.destroy_many(std::array{tie(3), tie(4)});
    const Entity kept = tie(5);
    ++world.get<Anchor>(anchor).ropes;
    world.set(kept, Rope{6, anchor});
    world.clear<Rope>();
    EXPECT_EQ(world.get<Anchor>(anchor).ropes, 0);
    tie(7);
    world.clear();
    EXPECT_THAT(cuts(), ElementsAre(1, 2, 3, 4, 5, 6, 7));
}

TEST_P(ReleaseHook, DoesNotRunForAnEntityWithoutTheValueOrForACopy) {
    const Entity other = world.create();
    EXPECT_FALSE(world.remove<Rope>(other));
    world.set(other, Rope{1, anchor});
    world.destroy(world.create(Anchor{}));
    const World saved = world;
    tie(2);
    world = saved;
    EXPECT_THAT(cuts(), IsEmpty());
}

TEST_P(ReleaseHook, RunsAtOnceInsideALoopAndNotAgainWhenItEnds) {
    tie(1);
    tie(2);
    world.each(ropes, [&](Entity entity, const Rope& rope) {
        world.destroy(entity);
        EXPECT_EQ(world.get<Anchor>(anchor).ropes, 2 - rope.number);
    });
    EXPECT_THAT(cuts(), ElementsAre(1, 2));
}

TEST_P(ReleaseHook, RunsForTheChangesThatAParallelLoopDefers) {
    tie(1);
    tie(2);
    EXPECT_TRUE(parallel_each(world, ropes, [](Entity entity, const Rope&, DeferredChanges& changes) {
        changes.remove<Rope>(entity);
    }));
    EXPECT_THAT(cuts(), ElementsAre(1, 2));
}

TEST_P(ReleaseHook, FindsTheEntitiesOfABulkDestroyDeadOnlyIfTheyCameEarlier) {
    world.destroy_many(std::array{tie(1), anchor, tie(2)});
    EXPECT_THAT(cuts(), ElementsAre(1, -2));
}

TEST_P(ReleaseHook, FindsTheListsOfItsEntityWhole) {
    ASSERT_TRUE(world.edit(world.get<Anchor>(anchor).marks).resize(3));
    world.add(anchor, Rope{1, anchor});
    world.destroy(anchor);
    EXPECT_EQ(world.singleton<Cuts>().marks_seen, 3);
}

} // namespace release_hook_test

// A copy skips the pages of a pool that hold no value, so it must leave their bytes alone too.
#include <retick/core/world.hpp>

#include <gtest/gtest.h>

namespace emptied_page_test {

using namespace retick;

// None of these sizes divides a cache line.
struct Small {
    std::array<std::int32_t, 3> values{};
};
RETICK_COMPONENT(Small, values);
struct Middle {
    std::array<std::int32_t, 6> values{};
};
RETICK_COMPONENT(Middle, values);
struct Large {
    std::array<std::int32_t, 10> values{};
};
RETICK_COMPONENT(Large, values);

template <class T>
void expect_undone_at_each_page() {
    SchemaBuilder builder;
    builder.components<T>();
    World world{builder.build({.max_entities = 2048})};
    std::vector<Entity> entities(2048);
    while (const Entity entity = world.create(T{{7}})) {
        entities.at(entity.index) = entity;
    }
    World copy = world;
    const World before = world;
    for (std::size_t first = 64; first <= 1024; first *= 2) {
        world = before;
        copy = before;
        world.get<T>(entities[first - 1]).values[0] = 1; // the last of the page before
        const World between = world;
        for (std::size_t i = first; i < 2 * first; ++i) {
            world.get<T>(entities[i]).values[0] = 2;
            world.remove<T>(entities[i]);
        }
        copy = world;
        copy = between;
        EXPECT_EQ(std::as_const(copy).get<T>(entities[first]).values[0], 7) << sizeof(T) << " at " << first;
    }
}

TEST(EmptiedPage, ComesBackWholeFromAnOlderCopy) {
    expect_undone_at_each_page<Small>();
    expect_undone_at_each_page<Middle>();
    expect_undone_at_each_page<Large>();
}

} // namespace emptied_page_test

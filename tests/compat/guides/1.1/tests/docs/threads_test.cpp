// The code in docs/guide/threads.md that is not from the example.
#include "support/components.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/save.hpp>

#include <gtest/gtest.h>

#include <future>

namespace docs_threads_test {

using support::Position;

TEST(ThreadsPage, OneThreadSavesAWorldWhileAnotherDrawsIt) {
    const support::Scene scene;
    retick::World world{scene.schema};
    world.create(Position{3, 4});
    const auto placed = scene.placed;
    std::int64_t drawn = 0;
    const auto draw = [&](const Position& position) { drawn += position.x; };

    const retick::World& shared = world;
    auto saving = std::async(std::launch::async, [&] { return retick::world_to_bytes(shared); });
    shared.each(placed, draw);
    const auto bytes = saving.get(); // before anything changes the world

    retick::World loaded{scene.schema};
    ASSERT_TRUE(retick::world_from_bytes(*bytes, loaded));
    EXPECT_EQ(hash(loaded), hash(world));
    EXPECT_EQ(drawn, 3);
}

} // namespace docs_threads_test

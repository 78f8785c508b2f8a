#include "support/components.hpp"

#include <dlfcn.h>
#include <gmock/gmock.h>

namespace plugin_test {

using namespace retick;
using namespace support;

TEST(Plugin, AComponentAddedInALibraryWithHiddenVisibilityIsSeenByTheProgram) {
    const std::unique_ptr<void, int (*)(void*)> library{dlopen(PLUGIN_PATH, RTLD_NOW | RTLD_LOCAL), dlclose};
    ASSERT_NE(library, nullptr) << dlerror();
    const auto declare_types =
        reinterpret_cast<void (*)(SchemaBuilder&)>(dlsym(library.get(), "declare_types"));
    const auto wound = reinterpret_cast<void (*)(World&, Entity)>(dlsym(library.get(), "wound"));

    SchemaBuilder builder;
    declare_types(builder);
    const auto fallen = builder.filter<Position, Health, Dead>();
    World world{builder.build()};
    const Entity entity = world.create(Position{42});
    wound(world, entity);

    EXPECT_EQ(world.get<Health>(entity).points, 42);
    EXPECT_THAT(members(world, fallen), testing::ElementsAre(entity));
}

} // namespace plugin_test

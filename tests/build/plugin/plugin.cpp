// A shared library that hides all its symbols but these two, and so shares no template statics with the
// program.
#include "support/components.hpp"

using namespace support;

extern "C" [[gnu::visibility("default")]] void declare_types(retick::SchemaBuilder& builder) {
    builder.components<Dead, Health>();
}

extern "C" [[gnu::visibility("default")]] void wound(retick::World& world, retick::Entity entity) {
    world.add(entity, Health{static_cast<std::int32_t>(world.get<Position>(entity).x)});
    world.add<Dead>(entity);
}

// A world: components, a tag, a singleton, filters and systems. Sparks fly, and burn out.
#include <retick/core/systems.hpp>
#include <retick/core/vec.hpp>

#include <iostream>

using namespace retick::literals;

// Components are plain structs. One line gives each a stable name and lists its fields.
struct Body {
    retick::Vec2 position, velocity;
};
struct Fuse {
    int ticks_left = 0;
};
struct Stuck {}; // No fields, so it is a tag: one bit for each entity.
struct Tally {
    int burnt_out = 0;
};
RETICK_COMPONENT(Body, position, velocity);
RETICK_COMPONENT(Fuse, ticks_left);
RETICK_COMPONENT(Stuck);
RETICK_COMPONENT(Tally, burnt_out);

void fly(retick::World& world, retick::Filter<Body> flying) {
    world.each(flying, [](Body& body) { body.position += body.velocity; });
}

void burn(retick::World& world, retick::Filter<Fuse> burning) {
    for (auto [entity, fuse] : world.each(burning)) {
        if (--fuse.ticks_left == 0) {
            world.destroy(entity); // A loop may create and destroy entities.
            ++world.singleton<Tally>().burnt_out;
        }
    }
}

int main() {
    // The schema says what a world can hold. A filter registers the components that it names.
    retick::SchemaBuilder builder;
    builder.singletons<Tally>();
    retick::Systems<> systems;
    systems.add("fly", fly, builder.filter<Body>(retick::without<Stuck>));
    systems.add("burn", burn, builder.filter<Fuse>());

    retick::World world{builder.build({.max_entities = 100})};
    const retick::Entity fast = world.create(Body{.velocity = {1.5_fx, 0}}, Fuse{60});
    const retick::Entity stuck = world.create(Body{.velocity = {0, 1}}, Stuck{});
    const retick::Entity brief = world.create(Body{}, Fuse{3});

    for (int tick = 0; tick < 10; ++tick) {
        systems.run(world);
    }

    const retick::Vec2 reached = world.get<const Body>(fast).position;
    std::cout << "the fast spark is at " << reached << '\n';
    std::cout << world.singleton<const Tally>().burnt_out << " burnt out, " << world.size() << " are left\n";

    const bool as_expected = reached == retick::Vec2{15, 0} && !world.alive(brief) &&
                             world.get<const Body>(stuck).position == retick::Vec2{};
    return as_expected ? 0 : 1;
}

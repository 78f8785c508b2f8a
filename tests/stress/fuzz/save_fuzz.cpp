// Loads a save into the game's own schema, as a game and a state transfer do.
#include "file_input.hpp"

namespace {

/// Whatever handles and links a file had, they must bear growing, freeing and another save.
void use_lists(std::span<const std::byte> file) {
    using namespace retick;
    static const support::ListScene scene;
    World world{scene.schema};
    if (!world_from_bytes(file, world, {Migration{}.drop_unmatched(), fuzz::file_limits})) {
        return;
    }
    world.each(scene.routes, [&](support::Route& route) { world.edit(route.stops).resize(20); });
    each_parent_first(world, scene.all, [&](Entity entity) {
        if (entity.index % 2 == 1) {
            destroy_subtree(world, entity);
        }
    });
    World again{scene.schema};
    detail::require(world_from_bytes(*world_to_bytes(world, {.compress = false}), again) &&
                        hash(again) == hash(world),
                    "a world with lists does not save and load");
}

} // namespace

std::vector<fuzz::Bytes> fuzz::seeds() {
    return save_seeds();
}

void fuzz::run(std::span<const std::byte> input) {
    static const sample::Game game;
    retick::World world = game.world();
    const retick::Hash before = hash(world);
    const Bytes file = file_from(input);
    use_lists(file);
    if (world_from_bytes(file, world, {.limits = file_limits})) {
        retick::detail::require(files::survives_use(game, world), "the loaded world is not sound");
    } else {
        retick::detail::require(hash(world) == before, "a failed load changed the world");
    }
}

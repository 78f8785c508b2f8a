// Loads a save into the game's own schema, as a game and a state transfer do.
#include "file_input.hpp"

std::vector<fuzz::Bytes> fuzz::seeds() {
    return save_seeds();
}

void fuzz::run(std::span<const std::byte> input) {
    static const sample::Game game;
    retick::World world = game.world();
    const retick::Hash before = hash(world);
    if (world_from_bytes(file_from(input), world, {.limits = file_limits})) {
        retick::detail::require(files::survives_use(game, world), "the loaded world is not sound");
    } else {
        retick::detail::require(hash(world) == before, "a failed load changed the world");
    }
}

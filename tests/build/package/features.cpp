// Prints the version and the optional parts. It calls into each, so it links only if their libraries do.
#include <retick/core/version.hpp>
#include <retick/net/enet_transport.hpp>
#include <retick/snapshot/save.hpp>

#include <cstdio>

static_assert(RETICK_VERSION >= 10000);

int main() {
    std::printf("%d.%d.%d", RETICK_VERSION_MAJOR, RETICK_VERSION_MINOR, RETICK_VERSION_PATCH);
#ifdef RETICK_WITH_ENET
    if (retick::EnetTransport::listen("127.0.0.1", 0)) {
        std::printf(" enet");
    }
#endif
    retick::World world{retick::SchemaBuilder{}.build()};
    for (int i = 0; i < 1000; ++i) {
        world.create();
    }
    if (world_to_bytes(world)->size() < world_to_bytes(world, {.compress = false})->size()) {
        std::printf(" zstd");
    }
    std::printf("\n");
}

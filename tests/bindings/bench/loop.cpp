// Adds a velocity to a position, for 100,000 entities of which all or three in four move. For each case it
// prints the best round's nanoseconds for one entity, and the hash. The files beside it do the same in other
// languages.
#include <retick/core/world.hpp>
#include <retick/snapshot/hash.hpp>

#include <chrono>
#include <cstdio>

struct Position {
    std::int64_t x, y;
};
struct Velocity {
    std::int64_t x, y;
};
RETICK_COMPONENT(Position, x, y);
RETICK_COMPONENT(Velocity, x, y);

int main() {
    for (const int moving : {4, 3}) {
        retick::SchemaBuilder builder;
        const auto movers = builder.filter<Position, const Velocity>();
        retick::World world{builder.build({.max_entities = 100'000, .pools = retick::PoolLayout::by_entity})};
        for (int i = 0; i < 100'000; ++i) {
            const retick::Entity entity = world.create(Position{});
            if (i % 4 < moving) {
                world.set(entity, Velocity{i, 1});
            }
        }
        std::chrono::duration<double, std::nano> best{1e18};
        for (int round = 0; round < 10; ++round) {
            const auto start = std::chrono::steady_clock::now();
            for (int i = 0; i < 200; ++i) {
                world.each(movers, [](Position& position, const Velocity& velocity) {
                    position.x += velocity.x;
                    position.y += velocity.y;
                });
            }
            best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
        }
        std::printf("%.2f %s\n", best.count() / 200 / (25000 * moving),
                    to_string(retick::hash(world)).c_str());
    }
}

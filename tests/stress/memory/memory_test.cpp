#include "stress/memory/counted_heap.hpp"
#include "support/components.hpp"
#include "support/layouts.hpp"
#include "support/many_components.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gtest/gtest.h>

#include <algorithm>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace memory_test {

using namespace retick;
using namespace support;

void step(World& world, const Scene& scene) {
    Random random{1, static_cast<std::uint64_t>(world.tick().value)};
    int lost = 0;
    world.each(scene.moving, [&](Entity entity, Position& position, const Velocity& velocity) {
        position.x += velocity.x;
        if (random.below(100) == 0) {
            world.add<Dead>(entity);
            world.each(scene.dead, [&](Entity) { ++world.singleton<Score>().points; });
        }
    });
    world.each(scene.living, [](Health& health) { ++health.points; });
    for (auto [entity] : world.each(scene.dead)) {
        world.destroy(entity);
        ++lost;
    }
    for (; lost > 0; --lost) {
        world.create(Position{}, Velocity{1, 1}, Health{});
    }
    world.set_tick(world.tick() + 1);
}

using Allocations = testing::TestWithParam<PoolLayout>;
INSTANTIATE_TEST_SUITE_P(Layouts, Allocations, both_layouts, layout_name);

TEST_P(Allocations, ATickASaveARestoreAndAHashMakeNoneAfterWarmingUp) {
    const Scene scene;
    World world{scene.builder.build({.max_entities = 10'000, .pools = GetParam()})};
    std::vector<Entity> entities(3000);
    world.create_many(entities, Position{}, Velocity{1, 1}, Health{});
    History history{4};
    history.save(world);
    const auto play = [&](int frames) {
        const std::size_t before = counted_heap::heap.allocations;
        for (int frame = 0; frame < frames; ++frame) {
            const Tick start = world.tick();
            for (int tick = 0; tick < 3; ++tick) {
                step(world, scene);
                history.save(world);
            }
            EXPECT_TRUE(history.restore(start + 1, world));
            EXPECT_EQ(hash(world), hash(*history.find(start + 1)));
        }
        return counted_heap::heap.allocations - before;
    };
    EXPECT_GT(play(100), 0U);
    EXPECT_EQ(play(200), 0U);
}

TEST(Memory, LiveBytesStayWithinTheValuesPlusEightForEachPoolPlus48ForEachEntity) {
    constexpr std::size_t count = 10'000;
    World world{Scene{count, with_many_components<100>()}.schema};
    std::vector<Entity> entities(count);
    world.create_many(entities, Position{}, Velocity{}, Health{}, Dead{});
    constexpr std::size_t values = sizeof(Position) + sizeof(Velocity) + sizeof(Health);
    EXPECT_GT(world.live_bytes(), count * values);
    EXPECT_LE(world.live_bytes(), count * (values + 8 + 8 + 8 + 48));
}

#ifdef __linux__

/// Maps its memory afresh, so that the kernel can say which pages were touched.
class MappingAllocator : public Allocator {
public:
    void* allocate(std::size_t size, std::size_t /*alignment*/) override {
        void* memory =
            mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        madvise(memory, size, MADV_NOHUGEPAGE);
        return mappings_.emplace(memory, size).first->first;
    }
    void deallocate(void* memory, std::size_t size, std::size_t /*alignment*/) noexcept override {
        mappings_.erase(memory);
        munmap(memory, size);
    }

    [[nodiscard]] std::size_t resident_bytes() const {
        const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
        std::size_t total = 0;
        for (const auto& [memory, size] : mappings_) {
            std::vector<unsigned char> pages((size + page - 1) / page);
            EXPECT_EQ(mincore(memory, size, pages.data()), 0);
            total += page * static_cast<std::size_t>(
                                std::ranges::count_if(pages, [](auto flags) { return flags & 1; }));
        }
        return total;
    }

private:
    std::map<void*, std::size_t> mappings_;
};

TEST(Memory, UnusedRoomIsNeverTouched) {
    MappingAllocator allocator;
    World world{Scene{1'000'000, with_many_components<100>()}.schema, {.allocator = &allocator}};
    std::vector<Entity> entities(1000);
    world.create_many(entities, Position{}, Velocity{}, Health{});
    const World copy = world;
    EXPECT_EQ(hash(world), hash(copy));
    EXPECT_GT(world.block().size(), 1'000'000'000U);
    EXPECT_GT(allocator.resident_bytes(), 2 * world.live_bytes());
    EXPECT_LT(allocator.resident_bytes(),
              2 * (world.live_bytes() + 72 * static_cast<std::size_t>(sysconf(_SC_PAGESIZE))));
}

#endif

} // namespace memory_test

// Copies and hashes by change tracking, beside plain vectors, over far more snapshots than a line's version
// can count.
#include <retick/core/random.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <map>

namespace tracking_test {

using namespace retick;

// One for each way in which lines lie: as cache lines, across them, several to a page, and one to a page.
struct Small {
    std::array<std::uint32_t, 2> words;
};
struct Uneven {
    std::array<std::uint32_t, 5> words;
};
struct Large {
    std::array<std::uint32_t, 35> words;
};
struct Huge {
    std::array<std::uint32_t, 1100> words;
};
RETICK_COMPONENT(Small, words);
RETICK_COMPONENT(Uneven, words);
RETICK_COMPONENT(Large, words);
RETICK_COMPONENT(Huge, words);

/// A world, and the number that fills each of its values.
template <class T>
struct Twins {
    using Numbers = std::vector<std::pair<Entity, std::uint32_t>>;

    static T filled(std::uint32_t number) {
        T value{};
        value.words.fill(number);
        return value;
    }

    static bool agree(const World& world, const Numbers& numbers) {
        return world.size() == numbers.size() && std::ranges::all_of(numbers, [&](const auto& entry) {
                   const T* value = world.try_get<T>(entry.first);
                   return value != nullptr && value->words == filled(entry.second).words;
               });
    }

    void grow(std::size_t count, Random& random) {
        for (; count > 0 && numbers.size() < world.schema().max_entities(); --count) {
            const std::uint32_t number = random.below(1'000'000'000U);
            numbers.emplace_back(world.create(filled(number)), number);
        }
    }

    /// Destroys a run of values. At the end of a pool that leaves the lines before it as they were, and
    /// elsewhere it leaves a gap in a pool by entity.
    void shrink(std::size_t count, std::size_t kept_after) {
        for (; count > 0 && numbers.size() > kept_after; --count) {
            const auto victim = numbers.end() - static_cast<std::ptrdiff_t>(kept_after + 1);
            world.destroy(victim->first);
            numbers.erase(victim);
        }
    }

    /// Among the last `reach` values.
    void write(std::size_t count, std::size_t reach, Random& random) {
        for (; count > 0 && !numbers.empty(); --count) {
            auto& [entity, number] =
                numbers.rbegin()[static_cast<std::ptrdiff_t>(random.below(std::min(reach, numbers.size())))];
            number = random.below(1'000'000'000U);
            world.get<T>(entity) = filled(number);
        }
    }

    World world;
    Numbers numbers;
};

Hash hash_with_nothing_cached(const World& world, World& scratch) {
    std::memcpy(scratch.writable_block().data(), world.block().data(), world.block().size());
    return hash(scratch);
}

template <class T>
void diverge_grow_and_shrink(PoolLayout pools) {
    constexpr std::uint32_t population = 10'000 / sizeof(T) + 4;
    const Schema schema =
        SchemaBuilder{}.components<T>().build({.max_entities = 2 * population, .pools = pools});
    Random random{sizeof(T)};
    std::vector<Twins<T>> worlds(3, {World{schema}, {}});
    worlds[0].grow(population, random);
    World scratch{schema};
    History history{3};
    std::map<std::int64_t, typename Twins<T>::Numbers> saved;

    for (int round = 0; round < 3'000; ++round) {
        Twins<T>& twins = worlds[random.below(worlds.size())];
        const Tick tick{random.below(3)};
        const std::size_t some =
            1 + random.below(random.below(8) == 0 ? population / 2 : population / 50 + 1);
        if (const int choice = random.below(10); choice == 0) {
            twins.grow(some, random);
        } else if (choice == 1) {
            twins.shrink(twins.numbers.size() > population / 2 ? some : 0,
                         random.below(2) == 0 ? 0 : random.below(population));
        } else if (choice < 4) {
            twins.write(random.below(3U), choice == 2 ? population : some, random);
        } else if (choice < 7) {
            twins = worlds[random.below(worlds.size())];
        } else if (choice < 9) {
            twins.world.set_tick(tick);
            history.save(twins.world);
            saved[tick.value] = twins.numbers;
            ASSERT_TRUE(twins.agree(*history.find(tick), twins.numbers)) << "round " << round;
        } else if (history.restore(tick, twins.world)) {
            twins.numbers = saved.at(tick.value);
        }
        ASSERT_TRUE(twins.agree(twins.world, twins.numbers)) << "round " << round;
        if (random.below(4) == 0) {
            ASSERT_EQ(hash(twins.world), hash_with_nothing_cached(twins.world, scratch)) << "round " << round;
        }
    }
}

// Saves that touch many megabytes go around the cache, by code of their own.
template <class T>
void save_a_very_large_world(PoolLayout pools) {
    constexpr std::uint32_t population = 7'000'001 / sizeof(T);
    Random random{1};
    Twins<T> twins{World{SchemaBuilder{}.components<T>().build({.max_entities = population, .pools = pools})},
                   {}};
    twins.grow(population, random);
    History history{1};
    for (const std::size_t writes : {0U, 5'000U, 5'000U}) {
        twins.write(writes, population, random);
        history.save(twins.world);
        EXPECT_TRUE(twins.agree(*history.find(twins.world.tick()), twins.numbers));
    }
}

template <class T>
class Tracking : public testing::Test {};
using Sizes = testing::Types<Small, Uneven, Large, Huge>;
TYPED_TEST_SUITE(Tracking, Sizes, );

TYPED_TEST(Tracking, AgreesWithFullCopiesAsPackedWorldsDivergeGrowAndShrink) {
    diverge_grow_and_shrink<TypeParam>(PoolLayout::packed);
}

TYPED_TEST(Tracking, AgreesWithFullCopiesAsWorldsByEntityDivergeGrowAndShrink) {
    diverge_grow_and_shrink<TypeParam>(PoolLayout::by_entity);
}

TYPED_TEST(Tracking, KeepsAVeryLargeWorldWhole) {
    save_a_very_large_world<TypeParam>(PoolLayout::packed);
}

TEST(TrackingByEntity, KeepsAVeryLargeWorldWhole) {
    save_a_very_large_world<Large>(PoolLayout::by_entity);
}

} // namespace tracking_test

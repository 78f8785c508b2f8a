#include "support/layouts.hpp"
#include "support/list_types.hpp"
#include "support/shuffling_scheduler.hpp"

#include <retick/core/parallel.hpp>
#include <retick/core/random.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>

#include <gmock/gmock.h>

namespace list_test {

using namespace retick;
using namespace support;
using detail::ListHandle;

struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;
};
RETICK_STRUCT(Cell, x, y);

struct Path {
    List<Cell> cells;
};
RETICK_COMPONENT(Path, cells);

template <class T>
ListHandle handle_of(const List<T>& list) {
    ListHandle handle;
    std::memcpy(static_cast<void*>(&handle), &list, sizeof handle);
    return handle;
}

TEST(List, TakesTheLowestFreeBlockAndIsRefusedOnlyIfThereIsNone) {
    constexpr std::size_t lines = std::size_t{150} * 64; // more than two groups of pages
    World world{SchemaBuilder{}.components<Path>().build({.max_list_bytes = lines * 64})};
    std::vector<bool> used(lines);
    std::vector<Entity> owners;
    Random random{1};
    int refusals = 0;
    for (int round = 0; round < 2500; ++round) {
        if (random.below(5) < 2 && !owners.empty()) {
            std::swap(owners[random.below(owners.size())], owners.back());
            const ListHandle block = handle_of(world.get<Path>(owners.back()).cells);
            std::fill_n(used.begin() + block.first, block.lines, false);
            world.destroy(owners.back());
            owners.pop_back();
            continue;
        }
        const std::size_t wanted = 1 + random.below(std::size_t{1} << random.below(9U));
        const std::size_t size = wanted <= 64 ? std::bit_ceil(wanted) : (wanted + 63) / 64 * 64;
        const auto is_free = [&](std::size_t first) {
            return std::none_of(used.begin() + std::ptrdiff_t(first),
                                used.begin() + std::ptrdiff_t(first + size), std::identity{});
        };
        std::size_t first = 0;
        while (first + size <= lines && (used[first] || !is_free(first))) {
            first += std::min<std::size_t>(size, 64);
        }
        owners.push_back(world.create(Path{}));
        List<Cell>& list = world.get<Path>(owners.back()).cells;
        ASSERT_EQ(world.edit(list).reserve(wanted * 16), first + size <= lines);
        if (first + size <= lines) {
            ASSERT_EQ(handle_of(list), (ListHandle{0, std::uint32_t(first), std::uint32_t(size)}));
            std::fill_n(used.begin() + std::ptrdiff_t(first), size, true);
        } else {
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 10);
}

TEST(List, GrowsIntoTheLowestRoomThatCountsItsOwnBlockAsFree) {
    for (const std::size_t pages : {3U, 40U, 700U}) {
        World world{SchemaBuilder{}.components<Path>().build({.max_list_bytes = pages * 4096})};
        std::vector<Entity> owners(12);
        world.create_many(owners, Path{});
        Random random{pages};
        int refusals = 0;
        for (int round = 0; round < 1500; ++round) {
            const Entity owner = owners[random.below(owners.size())];
            if (random.below(3) == 0) {
                world.set(owner, Path{});
            }
            std::vector<ListHandle> others;
            others.reserve(owners.size());
            for (const Entity other : owners) {
                others.push_back(other != owner ? handle_of(world.get<Path>(other).cells) : ListHandle{});
            }
            std::ranges::sort(others, {}, &ListHandle::first);
            List<Cell>& list = world.get<Path>(owner).cells;
            const ListHandle before = handle_of(list);
            const std::size_t wanted = before.lines + 1 + random.below(1 + (pages * 16 >> random.below(8U)));
            const std::size_t size = wanted <= 64 ? std::bit_ceil(wanted) : (wanted + 63) / 64 * 64;
            const std::size_t step = std::min<std::size_t>(size, 64);
            std::size_t first = 0;
            for (const ListHandle other : others) {
                if (other.lines != 0 && other.first < first + size) {
                    first = std::max(first, (other.first + other.lines + step - 1) / step * step);
                }
            }
            const bool fits = first + size <= pages * 64;
            ASSERT_EQ(world.edit(list).reserve(wanted * 16), fits);
            ASSERT_EQ(handle_of(list),
                      (fits ? ListHandle{0, std::uint32_t(first), std::uint32_t(size)} : before));
            refusals += fits ? 0 : 1;
        }
        EXPECT_GT(refusals, 100);
    }
}

TEST(List, ThatDoesNotFitChangesNothing) {
    const ListScene scene{PoolLayout::packed, 4096};
    World world = scene.world();
    const Hash before = hash(world);
    const auto layer = world.edit(world.singleton<Terrain>().layers[1]);
    EXPECT_FALSE(layer.resize(4000));
    EXPECT_FALSE(layer.resize(~std::size_t{0}));
    EXPECT_FALSE(layer.reserve(~std::size_t{0}));
    EXPECT_FALSE(layer.append(std::vector<std::uint8_t>(3000)));
    EXPECT_EQ(hash(world), before);
}

class Lists : public testing::TestWithParam<PoolLayout> {};
INSTANTIATE_TEST_SUITE_P(Both, Lists, both_layouts, layout_name);

TEST_P(Lists, OfFiveThousandPathsTakeUnderOneMebibyteAndGoWithTheirEntities) {
    World world{SchemaBuilder{}.components<Path>().build({.pools = GetParam()})};
    Random random{1};
    for (int unit = 0; unit < 5000; ++unit) {
        const auto path = world.edit(world.get<Path>(world.create(Path{})).cells);
        for (int cells = random.between(0, 40); cells > 0; --cells) {
            ASSERT_TRUE(path.push_back({}));
        }
    }
    RecordProperty("bytes", int(world.live_bytes()));
    EXPECT_LT(world.live_bytes(), 1U << 20U);
    world.clear();
    EXPECT_LT(world.live_bytes(), 150'000U);
}

TEST_P(Lists, AreHashedAsTheManualDefines) {
    const auto h = [](const auto&... parts) {
        std::vector<std::byte> bytes;
        (std::ranges::copy(to_bytes(parts), std::back_inserter(bytes)), ...);
        return hash_bytes(bytes).value;
    };
    const auto fnv = [](std::string_view name) { return detail::hash_name(name); };
    World world = ListScene{GetParam()}.world();
    ASSERT_TRUE(world.edit(world.singleton<Terrain>().layers[0]).resize(16'384 + 2, 5));

    using Handle = std::array<std::uint32_t, 3>;
    std::array<std::uint8_t, 16'384> whole{};
    whole.fill(5);
    std::array<std::uint8_t, 70> small{};
    small.fill(9);
    std::uint64_t chunk = h(Handle{16'386, 64, 320}, Handle{70, 4, 2});
    for (const std::uint64_t part : {h(whole), h(whole[0], whole[1]), h(small)}) {
        chunk = h(chunk, part);
    }
    EXPECT_EQ(hash<Terrain>(world).value, h(fnv("Terrain"), h(), h(chunk)));

    const std::uint64_t squads = h(h(std::uint8_t{3}, Handle{}, std::uint8_t{4}, Handle{3, 2, 1}),
                                   h(std::array<std::uint16_t, 3>{500, 500, 500}));
    const std::uint64_t army = h(h(Handle{2, 1, 1}), squads);
    EXPECT_EQ(hash<Army>(world).value,
              GetParam() == PoolLayout::packed
                  ? h(fnv("Army"), h(h(1U)), h(army))
                  : h(fnv("Army"), h(h(std::uint64_t{2})), h(std::uint64_t{0}, army)));
}

TEST_P(Lists, CanBeWrittenInAParallelLoopAndGrownByItsDeferredCalls) {
    const ListScene scene{GetParam()};
    const auto play = [&](Scheduler* scheduler) {
        World world{scene.schema, {.scheduler = scheduler}};
        for (int i = 0; i < 3000; ++i) {
            world.edit(world.get<Route>(world.create(Route{})).stops).resize(2);
        }
        parallel_each(world, scene.routes, [&world](Entity entity, Route& route, DeferredChanges& later) {
            world.edit(route.stops)[0].target = entity;
            world.edit(route.stops).pop_back();
            later.call([](World& whole,
                          Entity own) { whole.edit(whole.get<Route>(own).stops).resize(own.index % 9); },
                       entity);
            entity.index % 7 == 0 ? later.set(entity, Route{true}) : later.create(Army{});
        });
        EXPECT_EQ(world.read(world.get<Route>({8, 1}).stops)[0].target, (Entity{8, 1}));
        return hash(world);
    };
    ShufflingScheduler scheduler{4, 2};
    EXPECT_EQ(play(nullptr), play(&scheduler));
}

TEST(List, DifferencesNameTheElementOrElseTheBlock) {
    const ListScene scene;
    const World first = scene.world();
    World second = first;
    second.edit(second.edit(second.get<Army>({1, 1}).squads)[1].members)[2] = 7;
    second.edit(second.get<Route>({0, 1}).stops).pop_back();
    EXPECT_EQ(to_string(diff(first, second)),
              "entity 1, Army.squads[1].members[2]: 500 in the first, 7 in the second\n"
              "entity 0, Route.stops: length 2 in the first, length 1 in the second");
    second = first;
    second.edit(second.singleton<Terrain>().layers[1]).reserve(200);
    EXPECT_EQ(
        to_string(diff(first, second)),
        "the block of Terrain.layers[1]: 128 bytes at 256 in the first, 256 bytes at 256 in the second");
}

TEST(ListDeathTest, MisuseIsNamed) {
    const ListScene scene;
    World world = scene.world();
    World other = world;
    Route& route = world.get<Route>({0, 1});
    EXPECT_DEATH(world.edit(route.stops)[2], "index 2 is outside a List of size 2");
    EXPECT_DEATH(world.edit(route.stops).erase(1, 2), "2 elements from position 1 are outside");
    EXPECT_DEATH((void)other.read(route.stops), "does not lie in this world");
    EXPECT_DEATH(world.create(std::move(route)), "a new Route holds a List that was taken from a world");
    EXPECT_DEATH(world.each(scene.routes,
                            [&](Entity entity, Route& own) {
                                world.destroy(entity);
                                world.edit(own.stops).push_back({});
                            }),
                 "cannot grow once its component is removed");
    EXPECT_DEATH(
        parallel_each(world, scene.routes, [&world](Route& own) { world.edit(own.stops).push_back({}); }),
        "growing a List");
}

TEST(ListDeathTest, CheckingWritesFindsAnEditorThatWasKeptPastASnapshot) {
    const ListScene scene;
    const World world = scene.world();
    World checked{scene.schema, {.check_writes = true}};
    checked = world;
    const auto stops = checked.edit(checked.get<Route>({0, 1}).stops);
    (void)hash(checked);
    stops[1].kind = 9;
    EXPECT_DEATH((void)hash(checked), "Route of entity 0");
}

} // namespace list_test

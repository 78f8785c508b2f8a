// NaNs differ between processors in their sign and payload, and nothing that compares worlds may show that.
#include "support/layouts.hpp"

#include <retick/core/inline_vector.hpp>
#include <retick/core/list.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/snapshot/detail/other_hashes.hpp>
#include <retick/snapshot/diff.hpp>

#include <gtest/gtest.h>

#include <bit>

namespace nan_test {

using namespace retick;

struct Point {
    float x = 0, y = 0;
};
RETICK_COMPONENT(Point, x, y);

struct Mixed {
    std::uint8_t kind = 0;
    double mass = 0;
    std::array<Point, 2> ends{};
    InlineVector<float, 3> few{};
    List<float> many{};
};
RETICK_COMPONENT(Mixed, kind, mass, ends, few, many);

/// Has `value` in the place numbered `where`.
World world_with(PoolLayout pools, int where, float value) {
    SchemaBuilder builder;
    register_stable_ids(builder);
    World world{builder.components<Point, Mixed>().build({.pools = pools})};
    world.create();
    const Entity entity = world.create(Point{}, Mixed{});
    Mixed& mixed = world.get<Mixed>(entity);
    mixed.few.resize(2);
    world.edit(mixed.many).resize(5000);
    mixed.mass = where == 0 ? value : 0;
    const std::array<float*, 6> places{
        nullptr,       &world.get<Point>(entity).y, &mixed.ends[1].x,
        &mixed.few[1], &world.edit(mixed.many)[7],  &world.edit(mixed.many)[4999]};
    if (float* const place = places.at(static_cast<std::size_t>(where))) {
        *place = value;
    }
    assign_stable_id(world, entity);
    return world;
}

using Nans = testing::TestWithParam<PoolLayout>;
INSTANTIATE_TEST_SUITE_P(Both, Nans, support::both_layouts, support::layout_name);

TEST_P(Nans, AllHashAlikeAndAsTheQuietOneAlwaysDid) {
    for (int where = 0; where < 6; ++where) {
        SCOPED_TRACE(where);
        const auto with_bits = [&](std::uint32_t bits) {
            return world_with(GetParam(), where, std::bit_cast<float>(bits));
        };
        const World quiet = with_bits(0x7FC0'0000);
        EXPECT_EQ(hash(quiet), detail::hash_with_nan_bits(with_bits(0x7FC0'0000)));
        for (const std::uint32_t bits : {0xFFC0'0000U, 0x7FC0'1234U}) {
            EXPECT_EQ(hash(with_bits(bits)), hash(quiet));
            EXPECT_NE(detail::hash_with_nan_bits(with_bits(bits)), hash(quiet));
            EXPECT_TRUE(diff(with_bits(bits), quiet).empty());
        }
        EXPECT_NE(hash(with_bits(0x7F80'0000)), hash(quiet)); // infinity
    }
}

} // namespace nan_test

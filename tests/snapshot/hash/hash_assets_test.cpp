#include <retick/core/fixed.hpp>
#include <retick/snapshot/hash_assets.hpp>

#include <gtest/gtest.h>

#include <cstring>
#include <deque>
#include <map>
#include <numeric>
#include <set>

namespace hash_assets_test {

using namespace retick;

struct Tile {
    bool solid = false;
    std::int32_t height = 0;
};
RETICK_STRUCT(Tile, solid, height);

struct Level {
    std::string name = "dunes";
    std::vector<std::vector<Tile>> rows{{{true, 1}}, {{false, 2}, {false, 3}}};
    std::map<std::string, Fixed> speeds{{"tank", 2}};
    std::optional<std::int16_t> time_limit;
    std::vector<bool> open{true, false};

    [[nodiscard]] auto hashed_fields() const { return std::tie(name, rows, speeds, time_limit, open); }
};

TEST(HashAssets, ChangesWithEveryPartAndWithWhereAPartEnds) {
    const std::vector<void (*)(Level&)> changes{[](Level&) {},
                                                [](Level& level) { level.name += 's'; },
                                                [](Level& level) { level.rows[1][1].height = 4; },
                                                [](Level& level) {
                                                    level.rows = {{{true, 1}, {false, 2}}, {{false, 3}}};
                                                },
                                                [](Level& level) { level.speeds["tank"] = 3; },
                                                [](Level& level) { level.time_limit = 0; },
                                                [](Level& level) { level.open[1] = true; }};
    std::set<std::uint64_t> hashes;
    for (const auto change : changes) {
        Level level;
        change(level);
        hashes.insert(hash_assets(level).value);
    }
    EXPECT_EQ(hashes.size(), changes.size());
    EXPECT_NE(hash_assets("ab", "c"), hash_assets("a", "bc"));
}

TEST(HashAssets, IgnoresPaddingAndTheKindOfContainer) {
    Level padded;
    std::memset(static_cast<void*>(padded.rows[0].data()), 0xFF, sizeof(Tile));
    padded.rows[0][0].solid = true;
    padded.rows[0][0].height = 1;
    EXPECT_EQ(hash_assets(padded), hash_assets(Level{}));

    std::vector<std::uint16_t> heights(70'000);
    std::iota(heights.begin(), heights.end(), std::uint16_t{0});
    EXPECT_EQ(hash_assets(heights), hash_assets(std::deque(heights.begin(), heights.end())));
}

TEST(HashAssets, IsThatOfTheSpecifiedStream) {
    const std::array<std::uint8_t, 15> stream{2, 0, 0, 0, 0, 0, 0, 0, 'h', 'i', 1, 7, 0, 0, 0};
    const std::array<std::uint64_t, 2> chain{0, hash_bytes(std::as_bytes(std::span{stream})).value};
    EXPECT_EQ(hash_assets("hi", Tile{true, 7}), hash_bytes(std::as_bytes(std::span{chain})));
}

} // namespace hash_assets_test

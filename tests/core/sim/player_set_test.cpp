// Sets of up to 64 players, against std::set.
#include <retick/core/bytes.hpp>
#include <retick/core/player.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

namespace player_set_test {

using namespace retick;
using Model = std::set<PlayerId>;

struct Team {
    bool is_ready = false;
    PlayerSet members;
};
RETICK_STRUCT(Team, is_ready, members);

static_assert(PlayerSet::first(0).empty() && PlayerSet::first(33).mask() == 0x1'FFFF'FFFF);
static_assert(PlayerSet::first(max_player_slots).size() == 64);

TEST(PlayerSet, AgreesWithAStandardSet) {
    std::mt19937 random{1};
    PlayerSet sets[2];
    Model models[2];
    for (int change = 0; change < 1000; ++change) {
        const PlayerId player{static_cast<std::uint8_t>(random() % max_player_slots)};
        const auto which = random() % 2;
        ASSERT_EQ(sets[which].contains(player), models[which].contains(player));
        if (random() % 2 == 0) {
            sets[which].insert(player);
            models[which].insert(player);
        } else {
            sets[which].erase(player);
            models[which].erase(player);
        }
        std::vector<PlayerId> either, both, only_first;
        std::ranges::set_union(models[0], models[1], std::back_inserter(either));
        std::ranges::set_intersection(models[0], models[1], std::back_inserter(both));
        std::ranges::set_difference(models[0], models[1], std::back_inserter(only_first));
        ASSERT_TRUE(std::ranges::equal(sets[0] | sets[1], either));
        ASSERT_TRUE(std::ranges::equal(sets[0] & sets[1], both));
        ASSERT_TRUE(std::ranges::equal(sets[0] - sets[1], only_first));
        ASSERT_EQ(sets[which].size(), std::ssize(models[which]));
    }
    EXPECT_FALSE(PlayerSet::first(max_player_slots).contains(PlayerId{64}));
}

TEST(PlayerSet, IsAFieldOfEightBytes) {
    const PlayerSet members = PlayerSet::from_mask(0x8000'0000'0001'0002);
    const std::vector<std::byte> bytes = to_bytes(Team{true, members});
    ASSERT_EQ(bytes.size(), 9U);
    EXPECT_EQ(bytes[1], std::byte{0x02});
    EXPECT_EQ(bytes[8], std::byte{0x80});
    EXPECT_EQ(from_bytes<Team>(bytes).value().members, members);
}

TEST(PlayerSetDeathTest, ASlotPastTheLastIsMisuse) {
    PlayerSet set;
    EXPECT_DEATH(set.insert(PlayerId{64}), "index is 64, but must be from 0 to 63");
}

} // namespace player_set_test

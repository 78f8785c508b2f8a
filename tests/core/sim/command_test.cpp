// Commands that are given as structs.
#include <retick/core/entity.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/tick_inputs.hpp>

#include <gmock/gmock.h>

namespace command_test {

using namespace retick;

struct Train {
    std::uint8_t kind = 3;
};
struct Sell {
    std::uint8_t kind = 0;
};
struct Surrender {};
struct March {
    bool queued = false;
    InlineVector<Entity, 40> units;
};
RETICK_STRUCT(Train, kind);
RETICK_STRUCT(Sell, kind);
RETICK_STRUCT(Surrender);
RETICK_STRUCT(March, queued, units);

template <class T>
std::vector<std::byte> sent(const T& command) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    EXPECT_TRUE(inputs.add_command({}, command));
    const auto bytes = (*inputs.commands({}).begin()).bytes();
    return {bytes.begin(), bytes.end()};
}

TEST(Command, IsReadOnlyAsTheTypeThatItWasGivenAs) {
    const auto train = sent(Train{7});
    EXPECT_EQ(Command{train}.as<Train>().value_or(Train{}).kind, 7);
    EXPECT_FALSE(Command{train}.as<Sell>());
    EXPECT_FALSE(Command{train}.as<Surrender>());
    EXPECT_TRUE(Command{sent(Surrender{})}.as<Surrender>());
    EXPECT_FALSE(Command{sent(Surrender{})}.as<Sell>());
}

TEST(Command, LeavesOutTheZerosAtItsEnd) {
    March march{.queued = true};
    march.units.push_back({5, 1});
    const auto bytes = sent(march);
    EXPECT_EQ(bytes.size(), 4U + 1 + 4 + 5);
    EXPECT_THAT(Command{bytes}.as<March>().value_or(March{}).units, testing::ElementsAre(Entity{5, 1}));
    EXPECT_EQ(Command{sent(Train{0})}.as<Train>().value_or(Train{}).kind, 0);
}

TEST(Command, KeepsTheBytesThatReplaysHold) {
    const std::array<std::uint8_t, 5> expected{0x69, 0xc4, 0x1d, 0x37, 7};
    EXPECT_THAT(sent(Train{7}), testing::ElementsAreArray(to_bytes(expected)));
}

TEST(Command, RefusesInvalidBytes) {
    std::vector<std::byte> bytes = sent(March{.queued = true});
    EXPECT_TRUE(Command{bytes}.as<March>());
    EXPECT_FALSE(Command{std::span{bytes}.first(3)}.as<March>());
    bytes.push_back(std::byte{41});
    EXPECT_FALSE(Command{bytes}.as<March>());

    bytes = sent(Train{7});
    bytes.push_back(std::byte{1});
    EXPECT_FALSE(Command{bytes}.as<Train>());
}

} // namespace command_test

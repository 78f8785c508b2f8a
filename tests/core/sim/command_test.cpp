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

struct Retreat {
    std::int32_t x = 0, y = 0;
};
RETICK_STRUCT(Retreat, x, y);

/// Never called.
bool is_retreat(Command command) {
    return command.as<Retreat>().has_value();
}

namespace reordered {
struct Retreat {
    std::int32_t y = 0, x = 0;
};
RETICK_STRUCT(Retreat, y, x);
} // namespace reordered

namespace retyped {
struct Retreat {
    float x = 0, y = 0;
};
RETICK_STRUCT(Retreat, x, y);
} // namespace retyped

struct OnlyInTheOtherBuild {};
RETICK_STRUCT(OnlyInTheOtherBuild);

template <class... Types>
std::optional<std::string> changed_in_build_with() {
    return detail::find_changed_command(
        std::array{detail::command_signature(detail::type_info_of<Types>)...});
}

TEST(CommandTypes, AChangeToTheFieldsIsFoundBeforeAnyCommandIsRead) {
    EXPECT_EQ((changed_in_build_with<Train, reordered::Retreat>()), "Retreat{x:i32,y:i32}");
    EXPECT_EQ((changed_in_build_with<retyped::Retreat, Sell>()), "Retreat{x:i32,y:i32}");
    EXPECT_EQ((changed_in_build_with<Train, Retreat, OnlyInTheOtherBuild>()), std::nullopt);
    EXPECT_EQ(detail::find_changed_command(detail::command_signatures()), std::nullopt);
}

TEST(CommandTypes, EitherOfTwoStructsOfOneNameMatchesWhileItsLibraryIsLoaded) {
    EXPECT_EQ((changed_in_build_with<retyped::Retreat, Retreat>()), std::nullopt);
    {
        const detail::CommandRegistration plugin{detail::type_info_of<retyped::Retreat>};
        EXPECT_EQ(changed_in_build_with<retyped::Retreat>(), std::nullopt);
    }
    EXPECT_NE(changed_in_build_with<retyped::Retreat>(), std::nullopt);
}

} // namespace command_test

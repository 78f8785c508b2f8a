// One tick's statuses, inputs and commands.
#include "sample_types.hpp"

#include <retick/core/tick_inputs.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

namespace tick_inputs_test {

using namespace retick;
using namespace sample_types;

TEST(TickInputs, CommandsShareOneTicksSizeLimitAndLastOneTick) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    EXPECT_TRUE(inputs.add_command({}, std::vector<std::byte>(700)));
    EXPECT_FALSE(inputs.add_command({}, std::vector<std::byte>(67)));
    EXPECT_TRUE(inputs.add_command({}, std::vector<std::byte>(64)));
    EXPECT_TRUE(inputs.add_command({}, {}));
    std::vector<std::size_t> sizes;
    for (const auto command : inputs.commands({})) {
        sizes.push_back(command.bytes().size());
    }
    EXPECT_THAT(sizes, testing::ElementsAre(700, 64, 0));

    const auto encoded = detail::CommandsAccess::encoded(inputs, {});
    for (std::size_t size = 0; size <= encoded.size(); ++size) {
        EXPECT_EQ(detail::are_one_ticks_commands(encoded.first(size)),
                  size == 0 || size == 702 || size == 768 || size == 770);
    }
    inputs.next_tick();
    EXPECT_TRUE(inputs.commands({}).empty());
}

TEST(TickInputs, HaveRoomForOneLargeCommandBesideTheSmallOnes) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    const auto add = [&](std::size_t size) { return inputs.add_command({}, std::vector<std::byte>(size)); };
    EXPECT_FALSE(add(max_large_command_size + 1));
    EXPECT_TRUE(add(700) && add(max_large_command_size) && add(66));
    EXPECT_FALSE(add(0) || add(max_command_size + 1));
    EXPECT_EQ(std::ranges::distance(inputs.commands({})), 3);
}

TEST(TickInputs, TheHostHasRoomOfItsOwnForCommandsThatLastOneTick) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    EXPECT_TRUE(inputs.add_command({}, std::vector<std::byte>(max_command_size)));
    EXPECT_TRUE(inputs.add_host_command(Bang{7}));
    EXPECT_FALSE(inputs.add_host_command(std::vector<std::byte>(max_large_command_size + 1)));
    TickInputs full = inputs;
    for (int i = 0; i < 4; ++i) {
        EXPECT_EQ(full.add_host_command(std::vector<std::byte>(max_large_command_size)), i < 3);
    }
    ASSERT_EQ(std::ranges::distance(inputs.host_commands()), 1);
    EXPECT_EQ((*inputs.host_commands().begin()).as<Bang>().value().loudness, 7);
    inputs.next_tick();
    EXPECT_TRUE(inputs.host_commands().empty());
}

TEST(TickInputs, APlayerOutsideTheMatchReadsAsAbsent) {
    for (const TickInputs& inputs : {TickInputs{}, TickInputs{2, 5}}) {
        const PlayerId stranger{200};
        EXPECT_EQ(inputs.status(stranger), PlayerStatus::absent);
        EXPECT_EQ(inputs.input<Stick>(stranger).turn, Stick{}.turn);
        EXPECT_TRUE(
            std::ranges::equal(inputs.input_bytes(stranger), std::vector<std::byte>(inputs.input_size())));
        EXPECT_TRUE(inputs.commands(stranger).empty());
    }
}

TEST(TickInputs, TheStatusesOfUpToSixtyFourPlayersMatchAPlainArray) {
    using enum PlayerStatus;
    std::mt19937 random{1};
    for (const int count : {1, 16, 17, max_player_slots}) {
        TickInputs inputs{count, 5};
        std::vector<PlayerStatus> model(static_cast<std::size_t>(count), absent);
        for (int change = 0; change < 500; ++change) {
            const PlayerId player{static_cast<std::uint8_t>(random() % model.size())};
            model[player.index] = static_cast<PlayerStatus>(random() % 4);
            inputs.set_status(player, model[player.index]);
            if (change % 40 == 0) {
                inputs.next_tick();
                for (PlayerStatus& status : model) {
                    status = is_playing(status) ? present : absent;
                }
            }
            for (const PlayerStatus status : {absent, joined, present, left}) {
                ASSERT_EQ(inputs.players(status).size(), std::ranges::count(model, status));
                for (const PlayerId found : inputs.players(status)) {
                    ASSERT_EQ(model.at(found.index), status);
                    ASSERT_EQ(inputs.status(found), status);
                }
            }
            ASSERT_EQ(inputs.players(), inputs.players(joined) | inputs.players(present));
        }
    }
}

TEST(TickInputs, ACommandCanBeRepeatedFromItsOwnBytes) {
    TickInputs inputs{1, 0};
    inputs.set_status({}, PlayerStatus::joined);
    inputs.add_command({}, Bang{7});
    while (inputs.add_command({}, (*inputs.commands({}).begin()).bytes())) {
    }
    int loudness = 0;
    for (const Command command : inputs.commands({})) {
        loudness += command.as<Bang>().value().loudness;
    }
    EXPECT_EQ(loudness, 7 * 110);
}

TEST(TickInputsDeathTest, MisuseGivesTheValues) {
    TickInputs inputs{2, 5};
    EXPECT_DEATH(inputs.set_status(PlayerId{2}, PlayerStatus::joined),
                 "no slot for player 2 in a match of 2");
    EXPECT_DEATH(inputs.set_input({}, Stick{}), "player 0 is not playing");
    EXPECT_DEATH(inputs.set_input({}, Bang{}), "an input of 2 bytes, but the match's input type has 5");
    EXPECT_DEATH(TickInputs(65, 5), "number of players is 65, but must be from 0 to 64");
    EXPECT_DEATH(TickInputs(2, 129), "at most 128 bytes, not 129");
}

} // namespace tick_inputs_test

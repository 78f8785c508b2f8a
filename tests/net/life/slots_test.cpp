// Who gets which slot.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace slots_test {

using namespace rig;

using testing::HasSubstr;

TEST(WantedSlots, AreGivenWhateverTheOrderOfArrival) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Rig rig{bad_network, {}, seed};
        Node& host = rig.host({.match = {.players = 4}, .wanted_slots = PlayerSet::from_mask(0b0100)});
        Node& first = rig.join({.wanted_slots = PlayerSet::from_mask(0b0010)});
        Node& second = rig.join({.local_players = 2, .wanted_slots = PlayerSet::from_mask(0b1001)});
        ASSERT_TRUE(rig.run_to(host, 5));
        EXPECT_EQ(host->local_players(), PlayerSet::from_mask(0b0100));
        EXPECT_EQ(first->local_players(), PlayerSet::from_mask(0b0010));
        EXPECT_EQ(second->local_players(), PlayerSet::from_mask(0b1001));
        EXPECT_TRUE(rig.agrees());
    }
}

TEST(WantedSlots, MayBeATeamOfWhichAnyWillDoButNoOtherSlot) {
    Rig rig{good_network};
    rig.host({.match = {.players = 4}});
    const JoinOptions blue{.wanted_slots = PlayerSet::from_mask(0b1100)};
    EXPECT_EQ(rig.admit(rig.join(blue))->local_players(), PlayerSet::from_mask(0b0100));
    EXPECT_EQ(rig.admit(rig.join(blue))->local_players(), PlayerSet::from_mask(0b1000));
    const Node& third = rig.admit(rig.join(blue));
    EXPECT_EQ(third.reason(), EndReason::full);
    EXPECT_THAT(third.message(), HasSubstr("no free slot for players 2, 3"));
    EXPECT_THAT(rig.admit(rig.join({.wanted_slots = PlayerSet::from_mask(0x100)})).message(),
                HasSubstr("player 8"));
}

TEST(WantedSlots, ThatAreTooFewOrOutsideTheMatchAreAnError) {
    SimulatedNetwork network{1};
    auto wire = network.listen();
    const Game game = test_game::make_game({});
    EXPECT_THAT(Session::join(wire, game, {.local_players = 2, .wanted_slots = PlayerSet::from_mask(1)})
                    .error()
                    .message,
                HasSubstr("wanted_slots has 1 slots, and local_players is 2"));
    EXPECT_THAT(Session::host(wire, game, {.wanted_slots = PlayerSet::from_mask(4)}).error().message,
                HasSubstr("wanted_slots has player 2, in a match of 2"));
}

TEST(Admission, AssignsSlotsAndThenJudgesThem) {
    Rig rig{good_network};
    HostOptions options{.match = {.players = 4}};
    options.assign_slots = [](const Applicant& applicant) {
        return applicant.profile.name == "guest" ? applicant.players : PlayerSet::from_mask(0b1000);
    };
    std::vector<Applicant> judged;
    options.admit = [&](const Applicant& applicant) -> std::optional<std::string> {
        judged.push_back(applicant);
        return applicant.players.contains(PlayerId{1}) ? std::optional{"slot 1 is reserved"} : std::nullopt;
    };
    rig.host(options);
    EXPECT_EQ(rig.admit(rig.join({.wanted_slots = PlayerSet::from_mask(0b0001)}))->local_players(),
              PlayerSet::from_mask(0b1000));
    EXPECT_EQ(judged.at(0).wanted_slots, PlayerSet::from_mask(0b0001));
    EXPECT_EQ(judged.at(0).free_slots, PlayerSet::from_mask(0b1110));
    EXPECT_EQ(rig.admit(rig.join()).reason(), EndReason::full);
    EXPECT_THAT(rig.admit(rig.join({.local = {.profile = {"guest"}}})).message(), HasSubstr("reserved"));
    EXPECT_EQ(judged.size(), 2U);
}

} // namespace slots_test

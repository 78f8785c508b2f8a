// With `replace_late_inputs` and `adaptive_delay`, one bad peer costs the others nothing.
#include "net/support/watched_players.hpp"

#include <gmock/gmock.h>

namespace late_inputs_test {

using namespace rig;
using Kind = Notice::Kind;
using test_game::Input;

constexpr NetworkConditions healthy{.latency = 40ms};
constexpr NetworkConditions far_away{.latency = 200ms};

struct Mode {
    const char* name;
    int window;
    int delay;
};
constexpr std::array modes{Mode{"rollback", 8, 2}, Mode{"lockstep", 0, 8}};

/// Eight players at 80 ms, two seconds into their match. The last is the one that will be in trouble.
struct Match : Rig {
    explicit Match(const Mode& mode, bool adaptive_delay = true, bool replace_late_inputs = true)
        : Rig(healthy) {
        fill({.players = 8,
              .prediction_window = mode.window,
              .input_delay = mode.delay,
              .replace_late_inputs = replace_late_inputs,
              .adaptive_delay = adaptive_delay});
        EXPECT_TRUE(run_to(nodes[0], 120));
    }

    [[nodiscard]] Node& bad() { return nodes[7]; }
    [[nodiscard]] std::uint64_t replaced(const Node& node) {
        return nodes[0]->stats().replaced_inputs.at((*node->local_players().begin()).index);
    }

    void expect_unharmed(const WatchedPlayers& others, const Mode& mode, const std::string& name = "") {
        SCOPED_TRACE(mode.name + name);
        others.record(mode.name + name);
        EXPECT_GE(others.speed(), 0.99);
        EXPECT_LE(others.longest_still(), 100ms);
        for (std::size_t peer = 0; peer < 7; ++peer) {
            EXPECT_EQ(replaced(nodes[peer]), 0U);
            EXPECT_EQ(nodes[peer]->input_delay(), mode.delay);
        }
        EXPECT_TRUE(agrees());
    }
};

TEST(OneBadPeer, At400MillisecondsSlowsNobodyAndSoonHasItsInputsApplied) {
    for (const Mode& mode : modes) {
        Match match{mode};
        const WatchedPlayers others{match, 7};
        match.bad().tap.wire.set_conditions(far_away);
        match.run_for(5s);
        const std::uint64_t replaced = match.replaced(match.bad());
        match.run_for(20s);
        match.expect_unharmed(others, mode);
        EXPECT_GT(replaced, 0U);
        EXPECT_LT(match.replaced(match.bad()) - replaced, 20U * 60 / 20);
        RecordProperty(std::string{mode.name} + "_replaced_after_5_s",
                       std::to_string(match.replaced(match.bad()) - replaced));
        RecordProperty(std::string{mode.name} + "_delay", match.bad()->input_delay());
    }
}

TEST(OneBadPeer, At400MillisecondsSlowsNobodyWithoutAdaptiveDelayEither) {
    for (const Mode& mode : modes) {
        Match match{mode, false};
        const WatchedPlayers others{match, 7};
        match.bad().tap.wire.set_conditions(far_away);
        match.run_for(15s);
        match.expect_unharmed(others, mode);
    }
}

TEST(OneBadPeer, ThatKeepsFreezingSlowsNobodyAndCatchesUp) {
    for (const Mode& mode : modes) {
        Match match{mode};
        const WatchedPlayers others{match, 7};
        for (int freeze = 0; freeze < 4; ++freeze) {
            match.bad().next_frame += 500ms;
            match.run_for(5s);
            EXPECT_NEAR(static_cast<double>(match.bad()->world().tick() - match[0]->world().tick()), 0, 3);
        }
        match.expect_unharmed(others, mode);
        EXPECT_LT(match.replaced(match.bad()), 4U * 45);
        EXPECT_EQ(match.bad()->input_delay(), mode.delay);

        const std::vector<Notice> told = match.bad().notices_of(Kind::inputs_replaced);
        ASSERT_EQ(told.size(), 4U);
        EXPECT_EQ(told[0].players, match.bad()->local_players());
    }
}

TEST(OneBadPeer, ThatCrashesSlowsNobody) {
    for (const Mode& mode : modes) {
        Match match{mode};
        const WatchedPlayers others{match, 7};
        match.bad().crash();
        match.run_for(10s);
        match.expect_unharmed(others, mode);
        EXPECT_EQ(match[1].notices_of(Kind::players_left).size(), 1U);
    }
}

TEST(OneBadPeer, WhoseUplinkIsCutSlowsNobodyAndIsCountedAlikeEverywhere) {
    for (const Mode& mode : modes) {
        Match match{mode};
        const WatchedPlayers others{match, 7};
        match.bad().tap.wire.set_conditions(outage, healthy);
        match.run_for(2s);
        match.bad().tap.wire.set_conditions(healthy);
        match.run_for(10s);
        match.expect_unharmed(others, mode);
        EXPECT_GT(match.replaced(match.bad()), 100U);

        EXPECT_EQ(match.bad()->stats().replaced_inputs, match[1]->stats().replaced_inputs);
    }
}

TEST(OneBadPeer, ThatHoldsItsPacketsBackToFakeAPingCannotMakeTheHostWait) {
    Match match{modes[0]};
    const WatchedPlayers others{match, 7};
    for (const Time latency : {70ms, 500ms, 1500ms}) {
        match.bad().tap.wire.set_conditions({.latency = latency}, healthy);
        match.run_for(6s);
    }
    match.expect_unharmed(others, modes[0]);
}

TEST(OneBadPeer, IsCorrectedByARollbackInLockstepToo) {
    Rig rig{healthy, {.change_every = 1}};
    rig.fill({.prediction_window = 0, .input_delay = 5, .end_tick = Tick{300}, .replace_late_inputs = true});
    ASSERT_TRUE(rig.run_to(rig[0], 60));
    rig[1].tap.wire.set_conditions(outage, healthy);
    rig.run_for(500ms);
    rig[1].tap.wire.set_conditions(healthy);
    ASSERT_TRUE(rig.finishes());
    EXPECT_GT(rig[1]->stats().rollbacks, 0U);
    EXPECT_EQ(rig[0]->stats().rollbacks, 0U);
}

TEST(OneBadPeer, ThatHearsOfItsFirstTickOnlyAfterThatHasPassedStillJoins) {
    Rig rig{healthy};
    Node& host = rig.host({.match = {.end_tick = Tick{400}, .replace_late_inputs = true}, .start_with = 1});
    const Node& late = rig.join();
    ASSERT_TRUE(rig.run_until([&] { return late->state() == SessionState::catching_up; }));
    std::vector<Packet> held;
    host.tap.edit = [&](const Packet& packet) {
        if (packet.channel == Channel::control) {
            held.push_back(packet);
        }
        return packet.channel != Channel::control;
    };
    rig.run_for(2s);
    host.tap.edit = {};
    for (const Packet& packet : held) {
        host.tap.inject(packet);
    }
    ASSERT_TRUE(rig.finishes());
    EXPECT_NEAR(static_cast<double>(host->stats().replaced_inputs[1]), 80, 20);
}

TEST(MostPeers, ThatCrashAtOnceDoNotStopTheRest) {
    Match match{modes[0]};
    const WatchedPlayers others{match, 2};
    for (std::size_t peer = 2; peer < 8; ++peer) {
        match[peer].crash();
    }
    match.run_for(10s);
    EXPECT_GE(others.speed(), 0.99);
    EXPECT_TRUE(match.agrees());
}

TEST(MostPeers, ThatAreLateAreWaitedFor) {
    Rig rig{healthy};
    rig.fill({.players = 6,
              .prediction_window = 0,
              .input_delay = 1,
              .end_tick = Tick{200},
              .replace_late_inputs = true});
    ASSERT_TRUE(rig.finishes());
    EXPECT_THAT(rig[0]->stats().replaced_inputs, testing::Each(0));
}

TEST(AdaptiveDelay, AloneSparesTheOthersOnceItHasRisenAndFallsAgainWithTheRoundTrip) {
    for (const Mode& mode : modes) {
        Match match{mode, true, false};
        match.bad().tap.wire.set_conditions(far_away);
        match.run_for(8s);
        {
            const WatchedPlayers everyone{match, 8};
            int changes = 0;
            for (int second = 0; second < 15; ++second) {
                const int delay = match.bad()->input_delay();
                match.run_for(1s);
                changes += match.bad()->input_delay() != delay ? 1 : 0;
            }
            match.expect_unharmed(everyone, mode);
            EXPECT_LE(changes, 1);
            // A round trip of 25 ticks, less what the window hides.
            EXPECT_NEAR(match.bad()->input_delay(), 26 - mode.window, 1);
        }
        match.bad().tap.wire.set_conditions(healthy);
        match.run_for(10s);
        EXPECT_LE(match.bad()->input_delay(), mode.delay + 1);
    }
}

TEST(AdaptiveDelay, StaysWithinTheGamesBounds) {
    Rig rig{far_away};
    rig.host({.match = {.players = 3, .replace_late_inputs = true, .adaptive_delay = true}});
    const Node& capped = rig.join({.local = {.max_adaptive_delay = 6}});
    const Node& patient = rig.join({.local = {.input_delay = 40}});
    rig.run_for(5s);
    EXPECT_EQ(capped->input_delay(), 6);
    EXPECT_EQ(patient->input_delay(), 40);
    EXPECT_TRUE(rig.agrees());
}

/// The host's confirmed inputs of a player who holds `move = 5` and then falls silent, from the first that is
/// replaced.
std::vector<int> moves_filled_in(Predictor replacer) {
    Rig rig{healthy};
    Game game = test_game::make_game({});
    game.input = [](PlayerId, Tick) { return Input{5}; };
    game.replacer = std::move(replacer);
    const Node& host = rig.host({.match = {.replace_late_inputs = true}}, game);
    Node& client = rig.join({}, game);
    EXPECT_TRUE(rig.run_to(host, 60));
    client.crash();
    rig.run_for(1s);
    std::vector<int> moves;
    for (Tick tick = host.notices_of(Kind::inputs_replaced).at(0).tick; moves.size() < 12; ++tick) {
        moves.push_back(std::to_integer<int>(host.confirmed.at(tick).inputs.input_bytes(PlayerId{1})[0]));
    }
    return moves;
}

TEST(Replacer, RepeatsTheLastInputBrieflyAndThenGoesNeutral) {
    EXPECT_THAT(moves_filled_in({}), testing::ElementsAre(5, 5, 5, 5, 5, 5, 5, 5, 5, 0, 0, 0));
}

TEST(Replacer, MayBeTheGamesOwn) {
    const auto count_on = [](PlayerId, const Input& last, int age) {
        return Input{static_cast<std::uint8_t>(last.move + age)};
    };
    EXPECT_THAT(moves_filled_in(count_on), testing::ElementsAre(6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17));
}

TEST(LateCommands, AreAppliedOnceAndInOrderEvenIfThePlayerThenLeaves) {
    for (const Mode& mode : modes) {
        Match match{mode, false};
        Node& late = match.bad();
        const PlayerId player = *late->local_players().begin();
        for (const NetworkConditions& link : {far_away, healthy, outage, healthy, far_away}) {
            late.tap.wire.set_conditions(link, healthy);
            for (const std::size_t size : {8U, 768U, 300U, 768U, 500U, 8U, 8U, 768U}) {
                match.send_command(late, player, size);
                match.run_for(40ms);
            }
        }
        late->leave();
        match.run_for(3s);
        EXPECT_EQ(late.reason(), EndReason::left);
        EXPECT_GT(match.replaced(late), 20U);
        EXPECT_EQ(match.commands_confirmed(late), 40U);
        EXPECT_TRUE(match.agrees());
    }
}

TEST(Confirmed, IsFinalOnAClientWhoseUplinkIsCut) {
    for (const int window : {0, 8}) {
        Rig rig{healthy, {.change_every = 1}};
        const Node& host = rig.fill({.prediction_window = window, .input_delay = 5}, {.timeout = 1s});
        ASSERT_TRUE(rig.run_to(host, 100));
        rig[1].tap.wire.set_conditions(outage, healthy);
        rig.run_for(3s);
        const Tick gone = host.notices_of(Kind::players_left).at(0).tick;
        EXPECT_GT(rig[1]->world().tick(), gone) << "it plays on with its own inputs";
        EXPECT_EQ(rig[1]->confirmed_world().tick(), gone);
        EXPECT_TRUE(rig.agrees());
    }
}

} // namespace late_inputs_test

// High tick rates: the limits scale, and a window that is too short is reported.
#include "net/support/watched_players.hpp"

#include <gmock/gmock.h>

namespace tick_rates_test {

using namespace rig;
using Kind = Notice::Kind;

constexpr NetworkConditions at_80_ms{.latency = 40ms};

/// The number that follows `words`.
int number_after(const std::string& text, const std::string& words) {
    return std::stoi(text.substr(text.rfind(words) + words.size()));
}

TEST(TickRates, AWindowThatIsTooShortRaisesANoticeWhoseAdviceRestoresFullSpeed) {
    for (const auto& [tick_rate, window] : {std::pair{120, 8}, {240, 8}, {60, 0}}) {
        SCOPED_TRACE(tick_rate);
        MatchSettings settings{.players = 4,
                               .tick_rate = tick_rate,
                               .prediction_window = window,
                               .input_delay = 2,
                               .adaptive_delay = false};
        Rig slow{at_80_ms};
        slow.fill(settings);
        slow.run_for(10s);
        for (const Node& node : slow.nodes) {
            ASSERT_EQ(node.notices_of(Kind::window_too_short).size(), 1U);
        }
        const std::string advice = slow[1].notices_of(Kind::window_too_short)[0].message;
        if (window > 0) {
            settings.prediction_window = number_after(advice, "Set prediction_window to ");
        } else {
            settings.input_delay = number_after(advice, "Set input_delay to ");
        }

        Rig advised{at_80_ms};
        ASSERT_TRUE(advised.run_to(advised.fill(settings), tick_rate));
        const WatchedPlayers players{advised, 4};
        advised.run_for(8s);
        EXPECT_GE(players.speed(), 0.99) << advice;
        EXPECT_THAT(advised[0].notices_of(Kind::window_too_short), testing::IsEmpty());
    }
}

TEST(TickRates, AnOutageOnLinksThatTheWindowCoversRaisesNoSuchNotice) {
    Rig rig{at_80_ms};
    ASSERT_TRUE(rig.run_to(rig.fill({.players = 4}), 60));
    rig[1].next_frame += 2s;
    rig.run_for(8s);
    EXPECT_THAT(rig[0].notices_of(Kind::window_too_short), testing::IsEmpty());
}

TEST(TickRates, TheLimitsOfDelayAndWindowAreTwoSecondsAtAnyRate) {
    for (const int tick_rate : {60, 240, 960}) {
        SimulatedNetwork network{1};
        SimulatedTransport transport = network.listen();
        const auto is_accepted = [&](int window, int delay) {
            return static_cast<bool>(Session::host(
                transport, test_game::make_game({}),
                {.match = {.tick_rate = tick_rate, .prediction_window = window, .input_delay = delay}}));
        };
        EXPECT_TRUE(is_accepted(2 * tick_rate, 2 * tick_rate));
        EXPECT_FALSE(is_accepted(2 * tick_rate + 1, 0));
        EXPECT_FALSE(is_accepted(0, 2 * tick_rate + 1));
    }
}

TEST(TickRates, AFarPlayerAndASlowLateJoinWorkAtAThousandTicksASecond) {
    Rig rig{{.latency = 150ms}, {.change_every = 100, .rocks = 20'000}};
    rig.keeps_records = false;
    Node& host =
        rig.host({.match = {.players = 3, .tick_rate = 1000, .prediction_window = 0, .input_delay = 400},
                  .start_with = 2});
    host.tap.wire.set_uplink({300'000});
    rig.join();
    ASSERT_TRUE(rig.run_to(host, 500));
    const Tick asked = host->world().tick();
    const Node& late = rig.join();
    ASSERT_TRUE(rig.run_until([&] { return late->state() == SessionState::running; })) << late.message();
    EXPECT_GT(host->world().tick() - asked, 8192) << "which is the limit at 60 ticks a second";
}

} // namespace tick_rates_test

// One match after another, on the same connections.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

#include <set>

namespace rematch_test {

using namespace rig;
using Kind = Notice::Kind;
using testing::HasSubstr;

bool all_have_finished(const Rig& rig, std::size_t matches) {
    return std::ranges::all_of(
        rig.nodes, [&](const Node& node) { return node.notices_of(Kind::finished).size() == matches; });
}

TEST(Rematch, FollowsWithOtherSettingsInputsAndWorlds) {
    Rig rig{bad_network, {.finish_from = Tick{40}}};
    Node& host = rig.host({.match = {.players = 3}, .lobby = true});
    rig.admit(rig.join({.local = {.track_entities = true}}));
    rig.admit(rig.join());
    rig.admit(rig.join({.local_players = 0}));
    const std::optional<RejoinToken> token = rig[1]->rejoin_token();
    std::set<std::uint64_t> event_ids;
    rig[1].after_update = [&] {
        for (const GameEvent& event : rig[1]->events()) {
            EXPECT_TRUE(event_ids.insert(event.id).second);
        }
    };

    const std::array<std::pair<Rules, MatchSettings>, 3> matches{
        {{{.large_inputs = true, .rocks = 50}, {.players = 5, .prediction_window = 0, .end_tick = Tick{20}}},
         {{.start = Tick{1000}, .analog_inputs = true, .finish_from = Tick{1030}},
          {.players = 3, .tick_rate = 30}},
         {{}, {.players = 3, .end_tick = Tick{45}, .replace_late_inputs = true}}}};
    for (std::size_t played = 0;; ++played) {
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_until([&] { return all_have_finished(rig, played + 1); }));
        EXPECT_TRUE(rig.agrees());
        for (const Node& node : rig.nodes) {
            EXPECT_EQ(node->state(), SessionState::waiting);
            EXPECT_EQ(hash(node->world()), hash(host->world()));
            EXPECT_EQ(node.notices_of(Kind::finished).back().tick, host->world().tick());
            EXPECT_EQ(node.notices_of(Kind::match_changed).size(), played);
        }
        if (played == matches.size()) {
            break;
        }
        EXPECT_THAT(host->start().error().message, HasSubstr("set_match"));
        rig.rules = matches.at(played).first;
        ASSERT_TRUE(rig.set_match(matches.at(played).second));
    }
    EXPECT_EQ(rig[1]->rejoin_token(), token);
    EXPECT_EQ(host.notices_of(Kind::peer_joined).size(), 3U);
    host->leave();
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(rig[1].reason(), EndReason::host_left);
}

TEST(Rematch, WithTheSameSettingsIsNotCutShortByTheLastFinish) {
    Rig rig{good_network, {.finish_from = Tick{20}}};
    Node& host = rig.host({.match = {.end_tick = Tick{90}}, .lobby = true});
    Node& client = rig.admit(rig.join());
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_until([&] { return all_have_finished(rig, 1); }));
    EXPECT_LT(client->world().tick(), Tick{90});
    EXPECT_EQ(client->settings().end_tick, Tick{90});
    rig.rules = {};
    ASSERT_TRUE(rig.set_match(host->settings()) && host->start());
    ASSERT_TRUE(rig.run_until([&] { return all_have_finished(rig, 2); }));
    EXPECT_EQ(client->world().tick(), Tick{90});
}

TEST(Rematch, MayAlsoBeNewSessionsOnTheSameTransports) {
    Rig rig{bad_network};
    const MatchSettings match{.players = 3, .end_tick = Tick{30}};
    rig.fill(match);
    rig[2].tap.wire.set_conditions({.latency = 300ms}); // so that one comes back while the host still closes
    int finishes = 0;
    for (Node& node : rig.nodes) {
        node.after_update = [&, matches = 0]() mutable {
            if (node.reason() == EndReason::finished && matches < 3) {
                ++finishes;
                if (++matches < 3) {
                    const Game game = test_game::make_game({.rocks = matches});
                    node.session = *(node->is_host() ? Session::host(node.tap, game, {.match = match})
                                                     : Session::join(node.tap, game));
                }
            }
        };
    }
    EXPECT_TRUE(rig.run_out());
    EXPECT_EQ(finishes, 9) << rig[1].message() << rig[2].message();
    EXPECT_EQ(hash(rig[1]->world()), hash(rig[0]->world()));
}

TEST(Rematch, OnATransportThatCannotDialAgainSaysWhatToDo) {
    struct Once final : Transport {
        std::optional<TransportEvent> poll(Time /*now*/) override {
            return std::exchange(event, std::nullopt);
        }
        void send(ConnectionId /*to*/, Channel /*channel*/, std::span<const std::byte> /*message*/) override {
        }
        void flush(Time /*now*/) override {}
        void disconnect(ConnectionId /*connection*/) override {}

        std::optional<TransportEvent> event =
            TransportEvent{TransportEvent::Kind::connected, ConnectionId{1}};
    } once;
    Session::join(once, test_game::make_game({}))->update(0s);
    Session second = *Session::join(once, test_game::make_game({}));
    second.update(0s);
    second.update(5s);
    EXPECT_THAT(second.ending()->message, HasSubstr("make a new transport"));
}

TEST(Rematch, IsNotHeldUpForLongByAClientThatIsHeardButNeverFinishes) {
    Rig rig{good_network};
    Node& host = rig.host({.match = {.end_tick = Tick{30}}, .lobby = true});
    Node& client = rig.admit(rig.join());
    client.tap.edit = [](Packet& packet) { return packet.channel != Channel::transfer; };
    ASSERT_TRUE(host->start());
    EXPECT_TRUE(rig.run_until([&] { return !host.notices_of(Kind::finished).empty(); }, 11s));
    EXPECT_THAT(host.notices_of(Kind::peer_left).at(0).message, HasSubstr("no further with finishing"));
}

struct Counter {
    std::int64_t steps = 0;
};
RETICK_COMPONENT(Counter, steps);

Game counting_game() {
    return {.world = World{SchemaBuilder{}.singletons<Counter>().build({.max_entities = 1})},
            .step = [](World& world, const StepContext<None>& context) {
                if (++world.singleton<Counter>().steps == 25) {
                    context.finish();
                }
            }};
}

TEST(Rematch, MayHaveAnotherSchemaWhichAClientWithOneGameCannotFollow) {
    Rig rig{good_network};
    Node& host = rig.host({.match = {.players = 3, .end_tick = Tick{10}}, .lobby = true});
    Node& flexible = rig.add(rig.network.connect());
    flexible.session = *Session::join(flexible.tap, [](const MatchSettings& settings) -> Result<Game> {
        return settings.game.empty() ? test_game::make_game({}) : counting_game();
    });
    Node& fixed = rig.admit(rig.join({}, test_game::make_game({})));
    for (std::size_t played = 1; played <= 2; ++played) {
        ASSERT_TRUE(host->start());
        ASSERT_TRUE(rig.run_until([&] { return all_have_finished(rig, played); }));
        ASSERT_TRUE(rig.set_match({.players = 3, .end_tick = Tick{10}}));
    }
    ASSERT_TRUE(host->set_match(counting_game(), {.players = 3, .game = to_bytes(true)}));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_until([&] { return flexible.notices_of(Kind::finished).size() == 3; }));
    EXPECT_EQ(flexible->world().singleton<Counter>().steps, 25);
    EXPECT_EQ(fixed.reason(), EndReason::wrong_schema);
}

TEST(Rematch, TakesInThoseWhoCameBetweenTheMatches) {
    Rig rig{bad_network};
    Node& host = rig.host({.match = {.players = 3, .end_tick = Tick{9000}, .paced = false}, .lobby = true});
    rig.keeps_records = false;
    Node& first = rig.admit(rig.join({.local = {.input_delay = 100}}));
    ASSERT_TRUE(host->set_input_delay(100) && host->start());
    EXPECT_THAT(first->set_match(test_game::make_game({}), {}).error().message, HasSubstr("only the host"));
    ASSERT_TRUE(rig.run_to(host, 10));
    EXPECT_THAT(rig.set_match({}).error().message, HasSubstr("before it starts"));
    ASSERT_TRUE(rig.run_until([&] { return all_have_finished(rig, 1); }));
    EXPECT_THAT(first->send_command(PlayerId{1}, to_bytes(true)).error().message,
                HasSubstr("between two matches"));

    Node& newcomer = rig.admit(rig.join());
    rig.run_for(70s);
    EXPECT_EQ(newcomer->state(), SessionState::waiting);
    EXPECT_EQ(first->roster().size(), 3U);
    ASSERT_TRUE(rig.set_match({.players = 3, .end_tick = Tick{30}}));
    ASSERT_TRUE(host->start());
    ASSERT_TRUE(rig.run_until([&] { return !newcomer.notices_of(Kind::finished).empty(); }));
    EXPECT_EQ(host.confirmed.at(Tick{}).inputs.players(), PlayerSet::first(3));
    EXPECT_EQ(hash(newcomer->world()), hash(host->world()));
}

} // namespace rematch_test

// Who is let in, and what a client that is not is told.
#include "net/support/match_harness.hpp"

#include <gmock/gmock.h>

namespace handshake_test {

using namespace rig;
using testing::HasSubstr;

struct Renamed {
    std::uint8_t steer = 0;
    bool fire = false;
};
RETICK_STRUCT(Renamed, steer, fire);

/// Expects both ends to learn why, and the host to go on waiting.
void expect_refusal(Rig& rig, const Node& client, EndReason reason, const std::string& words) {
    ASSERT_TRUE(rig.run_until([&] { return client.is_over(); }, 2s));
    rig.run_for(100ms);
    EXPECT_EQ(client.reason(), reason);
    EXPECT_THAT(client.message(), HasSubstr(words));
    const std::vector<Notice> refusals = rig[0].notices_of(Notice::Kind::peer_refused);
    ASSERT_FALSE(refusals.empty());
    EXPECT_THAT(refusals.back().message, HasSubstr(words));
    EXPECT_FALSE(rig[0].is_over());
}

TEST(Handshake, ARefusalSaysWhatDiffers) {
    Rig rig{good_network};
    rig.host({.match = {.end_tick = Tick{20}}, .local = {.game_version = "1.4"}});
    const JoinOptions same{.local = {.game_version = "1.4"}};

    Node& future = rig.join(same);
    future.tap.edit = [](Packet& hello) {
        hello.bytes.at(5) = std::byte{7};
        hello.bytes.resize(40); // a later version may say more
        return true;
    };
    expect_refusal(rig, future, EndReason::wrong_protocol,
                   "protocol version differs: 3 on the host, 7 on the client");

    expect_refusal(rig, rig.join({.local = {.game_version = "1.5"}}), EndReason::wrong_version,
                   R"("1.4" on the host, "1.5" on the client)");

    Game game = test_game::make_game({});
    game.world = World{SchemaBuilder{}.build({.max_entities = 1})};
    expect_refusal(rig, rig.join(same, game), EndReason::wrong_schema, "the schema");

    expect_refusal(rig, rig.join(same, test_game::make_game({.large_inputs = true})), EndReason::wrong_input,
                   "size differs: 2 on the host, 128 on the client");

    game = {.world = test_game::make_world({}),
            .step = [](World&, const StepContext<Renamed>&) {},
            .input = [](PlayerId, Tick) { return Renamed{}; }};
    expect_refusal(rig, rig.join(same, game), EndReason::wrong_input, "the input's name or fields");

    game = test_game::make_game({});
    game.world.create();
    expect_refusal(rig, rig.join(same, game), EndReason::wrong_world,
                   "the starting world's hash differs: " + to_string(hash(test_game::make_world({}))));

    const Node& right = rig.join(same);
    ASSERT_TRUE(rig.run_out());
    EXPECT_EQ(right.reason(), EndReason::finished);
}

TEST(Handshake, AClientMakesItsGameFromTheHostsSettings) {
    Rig rig{bad_network, {.rocks = 77}};
    rig.host({.match = {.tick_rate = 30,
                        .prediction_window = 3,
                        .input_delay = 4,
                        .end_tick = Tick{50},
                        .game = to_bytes(std::int32_t{77})}});
    Node& client = rig.add(rig.network.connect());
    client.session = *Session::join(client.tap, [](const MatchSettings& settings) {
        return test_game::make_game({.rocks = from_bytes<std::int32_t>(settings.game).value()});
    });
    EXPECT_FALSE(client->has_world());
    ASSERT_TRUE(rig.finishes());
    EXPECT_EQ(client->settings().tick_rate, 30);
    EXPECT_EQ(client->settings().prediction_window, 3);
    EXPECT_EQ(client->input_delay(), 4);
}

TEST(Handshake, AClientThatCannotMakeItsGameSaysWhy) {
    Rig rig{good_network};
    rig.host({});
    Node& client = rig.add(rig.network.connect());
    client.session = *Session::join(client.tap, [](const MatchSettings&) -> Result<Game> {
        return Error{ErrorCode::not_found, "no such map"};
    });
    expect_refusal(rig, client, EndReason::game_error, "no such map");
    EXPECT_FALSE(client->has_world());
}

TEST(Handshake, TheGameAdmitsOrRefusesByTheTicket) {
    Rig rig{good_network};
    std::vector<int> asked_for;
    rig.host(
        {.match = {.players = 3}, .admit = [&](const Applicant& applicant) -> std::optional<std::string> {
             asked_for.push_back(applicant.players.size());
             if (from_bytes<std::uint32_t>(applicant.ticket) == 1234U) {
                 return std::nullopt;
             }
             return "wrong password";
         }});
    expect_refusal(rig, rig.join({.ticket = to_bytes(std::uint32_t{1})}), EndReason::refused,
                   "wrong password");
    expect_refusal(rig, rig.join({.local_players = 0}), EndReason::refused, "wrong password");
    EXPECT_TRUE(rig.run_to(rig.join({.local_players = 2, .ticket = to_bytes(std::uint32_t{1234})}), 10));
    EXPECT_THAT(asked_for, testing::ElementsAre(1, 0, 2));
}

TEST(Handshake, AdmitIsToldTheIdAndTheSlotsThatTheClientGets) {
    Rig rig{good_network};
    Applicant seen;
    rig.host({.match = {.players = 3}, .admit = [&](const Applicant& applicant) {
                  seen = applicant;
                  return std::nullopt;
              }});
    const Node& client = rig.join({.local_players = 2});
    EXPECT_EQ(client->local_peer(), PeerId::none);
    ASSERT_TRUE(rig.run_to(client, 1));
    EXPECT_EQ(seen.peer, client->local_peer());
    EXPECT_EQ(seen.players, PlayerSet::from_mask(0b110));
}

TEST(Handshake, TheTimeThatAClientTakesToMakeItsGameIsNotTheHostsSilence) {
    Rig rig{good_network};
    rig.host({.local = {.timeout = 30s}});
    Node& client = rig.add(rig.network.connect());
    client.session = *Session::join(client.tap, [&](const MatchSettings&) -> Result<Game> {
        client.clock_offset += 10s;
        return test_game::make_game({});
    });
    EXPECT_TRUE(rig.run_to(client, 10)) << client.message();
}

TEST(Handshake, AFullMatchRefusesPlayersAndSpectatorsApart) {
    Rig rig{good_network};
    rig.host({.max_spectators = 1});
    expect_refusal(rig, rig.join({.local_players = 2}), EndReason::full, "too few free slots");
    rig.join({.local_players = 0});
    ASSERT_TRUE(rig.run_to(rig.join(), 10));
    expect_refusal(rig, rig.join(), EndReason::full, "too few free slots");
    expect_refusal(rig, rig.join({.local_players = 0}), EndReason::full, "spectator");
}

TEST(Handshake, AnAbsentHostIsReportedWithinSeconds) {
    Rig rig;
    const Node& client = rig.join();
    ASSERT_TRUE(rig.run_out(6s));
    EXPECT_EQ(client.reason(), EndReason::unreachable);
    EXPECT_EQ(client.notices_of(Notice::Kind::ended).size(), 1U);
}

TEST(Handshake, OneWhoGoesBeforeTheStartFreesItsSlotAndLeavesNoTrace) {
    Rig rig{good_network};
    rig.host({.match = {.players = 3, .end_tick = Tick{30}}});
    Node& early = rig.join();
    rig.run_for(1s);
    early.crash();
    rig.run_for(61s);
    rig.join({.local_players = 2});
    ASSERT_TRUE(rig.finishes({&early}));
    EXPECT_TRUE(rig[0].notices_of(Notice::Kind::players_left).empty());
}

TEST(Options, OutOfRangeAreRefusedByName) {
    SimulatedNetwork network{1};
    SimulatedTransport transport = network.listen();
    const auto hosting = [&](const HostOptions& options, const Game& game = test_game::make_game({})) {
        const Result<Session> session = Session::host(transport, game, options);
        return session ? "accepted" : session.error().message;
    };
    EXPECT_EQ(hosting({.match = {.players = 65}}), "players is 65, and must be from 1 to 64");
    EXPECT_THAT(hosting({.match = {.tick_rate = 0}}), HasSubstr("tick_rate"));
    EXPECT_THAT(hosting({.match = {.prediction_window = -1}}), HasSubstr("prediction_window"));
    EXPECT_THAT(hosting({.match = {.hash_interval = 0}}), HasSubstr("hash_interval"));
    EXPECT_THAT(hosting({.match = {.end_tick = Tick{0}}}), HasSubstr("end_tick"));
    EXPECT_THAT(hosting({.match = {.game = std::vector<std::byte>(901)}}), HasSubstr("settings"));
    EXPECT_THAT(hosting({.local_players = 3}), HasSubstr("local_players"));
    EXPECT_THAT(hosting({.local = {.input_delay = 121}}), HasSubstr("input_delay"));
    EXPECT_THAT(hosting({.local = {.timeout = 0s}}), HasSubstr("timeout"));

    Game game = test_game::make_game({});
    game.input = {};
    EXPECT_THAT(hosting({}, game), HasSubstr("needs an input function"));
    game.input = [](PlayerId, Tick) { return Renamed{}; };
    EXPECT_THAT(hosting({}, game),
                HasSubstr("returns Renamed{steer:u8,fire:bool}, but the step function takes Input"));

    EXPECT_FALSE(Session::join(transport, test_game::make_game({}), {.ticket = std::vector<std::byte>(901)}));
    EXPECT_FALSE(Session::host(transport, test_game::make_game({}))->set_input_delay(-1));
}

TEST(Options, TheLargestSettingsAndTicketFitTheirMessages) {
    const std::vector<std::byte> largest(max_attachment_size, std::byte{0xFF});
    const LocalOptions local{.game_version = std::string(64, 'v')};
    Rig rig{good_network, {.start = Tick{std::int64_t{1} << 60}}};
    rig.host({.match = {.end_tick = rig.rules.start + 10, .game = largest}, .local = local});
    const Node& client = rig.join({.ticket = largest, .local = local});
    const Node& stranger = rig.join({.ticket = largest, .token = RejoinToken{}, .local = local});
    ASSERT_TRUE(rig.finishes({&stranger}));
    EXPECT_EQ(client->settings().game, largest);
    EXPECT_EQ(stranger.reason(), EndReason::bad_token);
}

TEST(SessionDeathTest, ATransportMustOutliveIt) {
    SimulatedNetwork network{1, {}};
    const auto orphan = [&] {
        SimulatedTransport transport = network.listen();
        return *Session::host(transport, test_game::make_game({}));
    };
    EXPECT_DEATH(orphan().update(0s), "transport was destroyed before the session");
    EXPECT_DEATH(orphan(), "transport was destroyed before the session");
}

} // namespace handshake_test

// The code in docs/guide/matches.md.
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

#include <deque>

namespace matches_test {

using namespace std::chrono_literals;
using retick::Notice;
using retick::Session;

struct Loadout {
    retick::PlayerId player;
    std::int32_t armour = 0;
};
RETICK_STRUCT(Loadout, player, armour);

struct Score {
    std::int32_t points = 0;
    std::int32_t joins = 0;
    std::array<std::int32_t, 4> armour{};
};
RETICK_COMPONENT(Score, points, joins, armour);

retick::Game make_game(std::int32_t points_to_win = 120) {
    const auto step = [points_to_win](retick::World& world,
                                      const retick::StepContext<retick::None>& context) {
        auto& score = world.singleton<Score>();
        ++score.points;
        score.joins += context.joined().size();
        // clang-format off
        for (const retick::Command command : context.host_commands()) {
            if (const auto loadout = command.as<Loadout>()) {
                score.armour.at(loadout->player.index) = loadout->armour;
            }
        }
        if (score.points >= points_to_win) {
            context.finish();
        }
        // clang-format on
    };
    return {.world = retick::World{retick::SchemaBuilder{}.singletons<Score>().build()}, .step = step};
}

class Matches : public testing::Test {
protected:
    retick::SimulatedTransport& connect() { return ends.emplace_back(network.connect()); }

    /// Calls `frame` after each update of each session.
    void run(
        std::initializer_list<Session*> sessions, retick::Time duration,
        const std::function<void(Session&)>& frame = [](Session&) {}) {
        for (const retick::Time end = network.now() + duration; network.now() < end; network.advance(16ms)) {
            for (Session* session : sessions) {
                session->update(network.now());
                frame(*session);
            }
        }
    }

    static const Score& score_of(const Session& session) {
        return session.confirmed_world().singleton<Score>();
    }

    retick::SimulatedNetwork network{1, {.latency = 20ms}};
    std::deque<retick::SimulatedTransport> ends;
    retick::SimulatedTransport& listener = ends.emplace_back(network.listen());
};

TEST_F(Matches, GoFromTheLobbyToARematch) {
    const retick::Game game = make_game();
    retick::SimulatedTransport& dialler = connect();
    // clang-format off
    auto host = retick::Session::host(listener, game, {.match = {.players = 4}, .lobby = true});
    auto client = retick::Session::join(dialler, game, {.local = {.profile = {.name = "Blue"}}});
    // clang-format on

    std::string chat;
    int finishes = 0;
    const retick::Game next_map = make_game();
    const auto frame = [&](Session& session) {
        // clang-format off
        if (session.all_ready()) {
            (void)session.start();
        }
        for (const retick::PeerMessage& message : session.messages()) {
            chat += message.text.value_or("");
        }
        for (const retick::Notice& notice : session.notices()) {
            if (notice.kind == retick::Notice::Kind::finished && session.is_host()) {
                const retick::Result<> set = session.set_match(next_map, session.settings());
                // clang-format on
                EXPECT_TRUE(set);
                ++finishes;
            }
        }
    };
    run({&*host, &*client}, 1s, frame);
    ASSERT_EQ(host->roster().size(), 2U);
    EXPECT_EQ(host->roster()[1].profile.name, "Blue");
    EXPECT_EQ(client->state(), retick::SessionState::waiting);

    for (Session* each : {&*host, &*client}) {
        Session& session = *each;
        // clang-format off
        const retick::Result<> ready = session.set_ready(true);
        const retick::Result<> sent = session.send_message("good luck");
        // clang-format on
        EXPECT_TRUE(ready && sent);
    }
    run({&*host, &*client}, 1s, frame);
    EXPECT_EQ(chat, "good luckgood luck");

    ASSERT_TRUE(host->set_paused(true));
    run({&*host, &*client}, 5s, frame);
    EXPECT_EQ(client->world().tick(), host->paused_on());
    ASSERT_TRUE(host->set_paused(false));
    run({&*host, &*client}, 10s, frame);
    EXPECT_EQ(finishes, 1);
    EXPECT_EQ(client->state(), retick::SessionState::waiting);
}

TEST_F(Matches, TheHostAssignsSlotsAndVouchesForALoadout) {
    const retick::PlayerId own_slot{2};
    const auto armour_of = [](std::span<const std::byte> ticket) { return std::ssize(ticket) == 1 ? 50 : 0; };
    const auto slots_of = [&](std::span<const std::byte>) {
        return retick::PlayerSet::from_mask(1U << own_slot.index);
    };
    std::optional<Session> host;
    retick::HostOptions options{.match = {.players = 4}, .start_with = 2};
    // clang-format off
    options.assign_slots = [&](const retick::Applicant& applicant) { return slots_of(applicant.ticket); };
    options.admit = [&](const retick::Applicant& applicant) -> std::optional<std::string> {
        for (const retick::PlayerId player : applicant.players) {
            (void)host->send_host_command(Loadout{player, armour_of(applicant.ticket)});
        }
        return std::nullopt;
    };
    // clang-format on
    host = *Session::host(listener, make_game(), options);
    Session client = *Session::join(connect(), make_game(), {.ticket = retick::to_bytes(true)});
    run({&*host, &client}, 3s);
    EXPECT_TRUE(client.local_players().contains(own_slot));
    EXPECT_THAT(score_of(client).armour, testing::ElementsAre(0, 0, 50, 0));
    EXPECT_EQ(client.ending()->reason, retick::EndReason::finished);
}

TEST_F(Matches, ASaveIsResumed) {
    retick::Game game = make_game();
    retick::Simulation simulation = game.step;
    simulation.step(game.world, simulation.first_inputs(2));
    const std::vector<std::byte> save = *retick::world_to_bytes(game.world);
    game = make_game();
    retick::SimulatedTransport& dialler = connect();

    // clang-format off
    const auto loaded = retick::world_from_bytes(save, game.world);
    auto host = retick::Session::host(listener, game, {.send_world = true});
    auto client = retick::Session::join(dialler, make_game());
    // clang-format on
    ASSERT_TRUE(loaded);
    run({&*host, &*client}, 3s);
    EXPECT_EQ(score_of(*client).points, 120);
    EXPECT_EQ(score_of(*client).joins, 2);
}

TEST_F(Matches, AHostThatFrozeFindsItsSuccessor) {
    const retick::Game game = make_game(1000);
    // clang-format off
    auto host = retick::Session::host(listener, game, {.match = {.players = 3}, .migrate_host = true});
    // clang-format on
    Session first = *Session::join(connect(), game);
    Session second = *Session::join(connect(), game);
    run({&*host, &first, &second}, 1s);
    run({&first, &second}, 3s);
    run({&*host, &first, &second}, 2s);
    EXPECT_TRUE(first.is_host());
    EXPECT_EQ(host->state(), retick::SessionState::running);
    EXPECT_EQ(score_of(*host).joins, 3);
}

} // namespace matches_test

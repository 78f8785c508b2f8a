// Worlds and matches on separate threads share a schema and nothing else. Each must end as it does alone.
#include "net/support/test_game.hpp"

#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>
#ifdef RETICK_WITH_ENET
#include <retick/net/enet_transport.hpp>
#endif

#include <gtest/gtest.h>

#include <future>
#include <mutex>
#include <thread>

namespace threads_test {

using namespace retick;
using namespace std::chrono_literals;

constexpr test_game::Rules rules{.change_every = 2, .rocks = 50};
constexpr Tick end_tick{60};
constexpr int thread_count = 4;

struct Threads : testing::Test {
    /// Each call's world has the same schema.
    [[nodiscard]] Game game() const { return prototype; }

    const Game prototype = test_game::make_game(rules);
};

void step_offline(Game& game) {
    TickInputs inputs = game.step.first_inputs(2);
    if (game.world.tick() != rules.start) {
        inputs.next_tick();
    }
    for (const PlayerId player : inputs.players()) {
        inputs.set_input(player, test_game::input_of(rules, player, game.world.tick()));
    }
    game.step.step(game.world, inputs);
}

Hash offline_hash(Game game) {
    while (game.world.tick() < end_tick) {
        step_offline(game);
    }
    return hash(game.world);
}

/// Goes the long way round: each tick is undone and repeated, and some pass through a save.
Hash hash_with_detours(Game game) {
    History history{4};
    while (game.world.tick() < end_tick) {
        const Tick tick = game.world.tick();
        history.save(game.world);
        step_offline(game);
        const Hash first = hash(game.world);
        EXPECT_TRUE(history.restore(tick, game.world));
        step_offline(game);
        if (tick.value % 10 == 0) {
            World loaded{game.world.schema()};
            EXPECT_TRUE(world_from_bytes(*world_to_bytes(game.world), loaded));
            game.world = loaded;
        }
        EXPECT_TRUE(hash(game.world) == first);
    }
    return hash(game.world);
}

/// A spectator comes late, so that a state is transferred too.
Hash simulated_match(const Game& game, std::uint64_t seed) {
    SimulatedNetwork network{seed, {.latency = 30ms, .jitter = 10ms, .loss = 0.05}};
    std::array transports{network.listen(), network.connect(), network.connect()};
    const MatchSettings slow{.tick_rate = 20, .end_tick = end_tick}; // so that the spectator has time to join
    std::array sessions{*Session::host(transports[0], game, {.match = slow, .max_spectators = 1}),
                        *Session::join(transports[1], game),
                        *Session::join(transports[2], game, {.local_players = 0})};
    for (; sessions[0].ending() == nullptr && network.now() < 30s; network.advance(16ms)) {
        for (Session& session : std::span{sessions}.first(sessions[0].world().tick() > Tick{5} ? 3 : 2)) {
            session.update(network.now());
        }
    }
    EXPECT_GT(sessions[2].join_progress().total_bytes, 0U);
    return hash(sessions[1].confirmed_world());
}

void expect_all(std::vector<std::future<Hash>>& results, Hash expected) {
    for (std::future<Hash>& result : results) {
        EXPECT_EQ(to_string(result.get()), to_string(expected));
    }
}

TEST_F(Threads, WorldsOfOneSchemaAreIndependent) {
    std::vector<std::future<Hash>> results(thread_count);
    for (std::future<Hash>& result : results) {
        result = std::async(std::launch::async, hash_with_detours, game());
    }
    expect_all(results, offline_hash(game()));
}

TEST_F(Threads, ACopyHandedToAnotherThreadIsItsOwn) {
    Game playing = game();
    World drawn = playing.world;
    std::mutex guard;
    World handed = playing.world;
    Hash handed_hash = hash(handed);

    auto drawing = std::async(std::launch::async, [&] {
        while (drawn.tick() < end_tick) {
            std::unique_lock lock{guard};
            drawn = handed;
            const Hash expected = handed_hash;
            lock.unlock();
            EXPECT_TRUE(hash(drawn) == expected);
            drawn.get<test_game::Health>(test_game::statue).points += 1;
            EXPECT_FALSE(hash(drawn) == expected);
        }
    });
    while (playing.world.tick() < end_tick) {
        step_offline(playing);
        const Hash current = hash(playing.world);
        const std::lock_guard lock{guard};
        handed = playing.world;
        handed_hash = current;
    }
    drawing.get();
}

TEST_F(Threads, SimulatedMatchesAreIndependent) {
    std::vector<std::future<Hash>> results(thread_count);
    std::uint64_t seed = 0;
    for (std::future<Hash>& result : results) {
        result = std::async(std::launch::async, simulated_match, game(), ++seed);
    }
    expect_all(results, offline_hash(game()));
}

#ifdef RETICK_WITH_ENET
Hash play_in_real_time(Session session) {
    const auto start = std::chrono::steady_clock::now();
    for (Time now{}; session.ending() == nullptr && now < 60s; std::this_thread::sleep_for(1ms)) {
        now = std::chrono::duration_cast<Time>(std::chrono::steady_clock::now() - start);
        session.update(now);
    }
    return hash(session.confirmed_world());
}

/// Each thread also opens and closes its own transport.
Hash host_over_enet(const Game& game, Game clients_game) {
    const LocalOptions patient{.timeout = 30s};
    auto listener = EnetTransport::listen("127.0.0.1", 0);
    auto client = std::async(std::launch::async, [&, port = listener->port()] {
        auto dialler = EnetTransport::connect("127.0.0.1", port);
        return play_in_real_time(
            *Session::join(*dialler, std::move(clients_game), {.connect_timeout = 30s, .local = patient}));
    });
    const Hash own = play_in_real_time(
        *Session::host(*listener, game, {.match = {.end_tick = end_tick, .paced = false}, .local = patient}));
    EXPECT_TRUE(client.get() == own);
    return own;
}

TEST_F(Threads, EachPeerOfSeveralEnetMatchesMayHaveItsOwn) {
    std::vector<std::future<Hash>> results(thread_count);
    for (std::future<Hash>& result : results) {
        result = std::async(std::launch::async, host_over_enet, game(), game());
    }
    expect_all(results, offline_hash(game()));
}
#endif

} // namespace threads_test

// How much sessions allocate and hold.
#include "net/support/match_harness.hpp"
#include "stress/memory/counted_heap.hpp"

namespace session_memory_test {

using counted_heap::heap;
using namespace rig;

/// Leaves what the simulated network allocates out of the count.
class Uncounted final : public Transport {
public:
    explicit Uncounted(Transport& inner) : inner_(inner) {}

    std::optional<TransportEvent> poll(Time now) override {
        const Pause pause;
        return inner_.poll(now);
    }
    void send(ConnectionId connection, Channel channel, std::span<const std::byte> message) override {
        const Pause pause;
        inner_.send(connection, channel, message);
    }
    void flush(Time now) override {
        const Pause pause;
        inner_.flush(now);
    }
    void disconnect(ConnectionId connection) override { inner_.disconnect(connection); }

private:
    struct Pause {
        std::size_t before = heap.allocations;
        ~Pause() { heap.allocations = before; }
    };

    Transport& inner_;
};

TEST(SessionMemory, ASteadyUpdateAllocatesNothing) {
    SimulatedNetwork network{1, {.latency = 50ms}};
    std::array wires{network.listen(), network.connect(), network.connect()};
    std::array transports{Uncounted{wires[0]}, Uncounted{wires[1]}, Uncounted{wires[2]}};
    Game game = test_game::make_game({});
    game.input = [](PlayerId player, Tick tick) {
        return test_game::input_of({}, player, Tick{tick.value % 77});
    };
    const LocalOptions local{.track_entities = true};
    std::array sessions{*Session::host(transports[0], game, {.max_spectators = 1, .local = local}),
                        *Session::join(transports[1], game, {.local = local}),
                        *Session::join(transports[2], game, {.local_players = 0})};

    const auto allocations_in = [&](int frames) {
        std::size_t count = 0;
        for (int frame = 0; frame < frames; ++frame) {
            network.advance(16'667us);
            const std::size_t before = heap.allocations;
            for (Session& session : sessions) {
                session.update(network.now());
            }
            count += heap.allocations - before;
        }
        return count;
    };
    EXPECT_GT(allocations_in(6000), 0U);
    const std::uint64_t rollbacks = sessions[1].stats().rollbacks;
    EXPECT_EQ(allocations_in(3000), 0U);
    EXPECT_GT(sessions[1].stats().rollbacks, rollbacks + 300);
}

TEST(SessionMemory, TheStatesKeptForADesyncStayUnderTheirCapWhileASpectatorLags) {
    const auto bytes_held = [](std::size_t cap) {
        const std::size_t before = heap.bytes;
        Rig rig{good_network, {.rocks = 5000, .moving_rocks = 2000}};
        rig.keeps_records = false;
        rig.host({.match = {.players = 1}, .local = {.timeout = 1h, .desync_memory = cap}});
        Node& spectator = rig.join({.local_players = 0});
        EXPECT_TRUE(rig.run_to(spectator, 100));
        spectator.crash();
        rig.run_for(15s);
        return heap.bytes - before;
    };
    constexpr std::size_t cap = std::size_t{8} << 20U;
    const std::size_t for_states = bytes_held(cap) - bytes_held(0);
    EXPECT_GT(for_states, cap / 2);
    EXPECT_LE(for_states, cap);
}

TEST(SessionMemory, LockstepHoldsOnlyAFewCopiesOfAWorldThatMostlyStandsStill) {
    const Rules rules{.rocks = 50'000, .moving_rocks = 100};
    std::size_t before = heap.bytes;
    const World world = test_game::make_world(rules);
    const std::size_t one_world = heap.bytes - before;

    before = heap.bytes;
    Rig rig{good_network, rules};
    rig.keeps_records = false;
    ASSERT_TRUE(rig.run_to(rig.fill({.prediction_window = 0}), 200));
    // Each peer has the world that it simulates and two saved ones, which have a quarter to spare. The client
    // has
    // one more for each tick that the host has yet to rule on.
    EXPECT_LT((heap.bytes - before) / 2, one_world + 4 * world.live_bytes());
}

} // namespace session_memory_test

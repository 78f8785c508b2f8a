// How much sessions allocate and hold. RETICK_SOAK_MINUTES sets the length of the soak, in match time.
#include "memory/counted_heap.hpp"
#include "net/rig.hpp"

#include <retick/core/random.hpp>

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
    std::array sessions{*Session::host(transports[0], game, {.local = local}),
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
        Rig rig{good_network, {.rocks = 5000}};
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

TEST(SessionMemory, AStateThatIsOnlyAnnouncedTakesNone) {
    Rig rig{good_network};
    Node& host = rig.host({.start_with = 1});
    const Packet announcement = packet_of(detail::message::StateBegin{200'000'000});
    host.tap.edit = [&](Packet& packet) {
        if (packet.channel == Channel::transfer && packet.bytes[0] == announcement.bytes[0]) {
            packet = announcement;
            return true;
        }
        return packet.channel != Channel::transfer;
    };
    const Node& late = rig.join();
    const std::size_t before = heap.bytes;
    ASSERT_TRUE(rig.run_until([&] { return late->join_progress().total_bytes == 200'000'000; }));
    EXPECT_LT(heap.bytes, before + 1'000'000);
}

/// Four players, one of whom is cut off and comes back twice a minute.
class Soak {
public:
    Soak() {
        rig_.keeps_records = false;
        rig_.host({.match = {.players = 4}, .local = {.timeout = 3s}});
        for (int i = 0; i < 3; ++i) {
            rig_.join();
        }
        for (Node& node : rig_.nodes) {
            node.clock_offset = Time{(std::int64_t{1} << 32) - 10'000'000};
        }
        rig_.run_for(3s);
    }

    void play_a_minute() {
        for (int half = 0; half < 2; ++half) {
            Node& node = rig_[1 + random_.next() % 3];
            const RejoinToken token = node->rejoin_token().value();
            node.tap.wire.kill();
            node.session.reset();
            const Time away = std::chrono::milliseconds{random_.next() % 6000};
            rig_.run_for(away);
            node.tap.wire = rig_.network.connect();
            node.session = *Session::join(node.tap, test_game::make_game(rig_.rules), {.token = token});
            rig_.run_for(30s - away);
            check();
        }
    }

    [[nodiscard]] std::int64_t ticks() { return rig_[0]->world().tick() - rig_.rules.start; }

private:
    void check() {
        for (Node& node : rig_.nodes) {
            ASSERT_EQ(node->state(), SessionState::running) << node.message();
            ASSERT_EQ(node->desync(), nullptr);
            ASSERT_LT(rig_[0]->world().tick() - node->stats().agreed_tick.value(), 300);
            node.notices.clear();
        }
    }

    Rig rig_{bad_network, {.start = Tick{(std::int64_t{1} << 32) - 1000}}};
    Random random_{5};
};

TEST(SessionMemory, StaysFlatThroughASoakWithDropsAndRejoins) {
    const std::uint64_t minutes = from_environment("RETICK_SOAK_MINUTES", 10);
    Soak soak;
    std::array<std::size_t, 2> peaks{};
    for (std::uint64_t minute = 0; minute < minutes && !HasFailure(); ++minute) {
        soak.play_a_minute();
        std::size_t& peak = peaks[minute * 2 / minutes];
        peak = std::max(peak, heap.bytes);
    }
    RecordProperty("first_half_bytes", std::to_string(peaks[0]));
    RecordProperty("second_half_bytes", std::to_string(peaks[1]));
    RecordProperty("ticks", std::to_string(soak.ticks()));
    EXPECT_LT(peaks[1], peaks[0] + peaks[0] / 5);
    EXPECT_GT(soak.ticks(), static_cast<std::int64_t>(minutes) * 3000);
}

} // namespace session_memory_test

// One long match of four players on a bad network, whose clients keep dropping out and coming back.
// RETICK_SOAK_MINUTES sets its length, and scripts/soak runs it for a day.
#include "stress/soak/heap.hpp"
#include "stress/soak/oracle.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/random.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <cstdlib>
#include <iostream>

namespace soak_test {

using namespace soak;
using namespace std::chrono_literals;

constexpr NetworkConditions conditions{
    .latency = 40ms, .jitter = 10ms, .loss = 0.03, .duplication = 0.01, .bursts = 0.002, .reordering = 0.01};
constexpr std::int64_t ticks_per_minute = 3600;
constexpr Time frame{16'667};

// Within the first minute the tick passes 2^32, each clock passes a power of two or zero, and the aged
// indices run out of generations. Packet numbers start near their wrap by themselves.
constexpr test_game::Rules rules{.start = Tick{(std::int64_t{1} << 32) - 1000}};
constexpr std::array<Time, 4> clock_offsets{std::chrono::milliseconds{std::int64_t{1} << 32} - 10s,
                                            std::chrono::milliseconds{std::int64_t{1} << 31} - 20s,
                                            Time{std::int64_t{1} << 32} - 30s, -40s};
constexpr std::uint32_t aged_indices = 16;

/// The host keeps few states, so that its heap is at its fullest after the first drop and a leak stands out.
const LocalOptions local{.timeout = 2s, .track_entities = true, .desync_memory = 200'000};

auto generations_of(World& world) {
    return detail::Access::storage(world).column<std::uint32_t>(detail::generations_column);
}

Game aged_game() {
    Game game = test_game::make_game(rules);
    for (std::uint32_t i = 0; i < aged_indices; ++i) {
        generations_of(game.world).edit(game.world.create().index) = detail::last_generation - 20;
    }
    for (std::uint32_t index = 1; index <= aged_indices; ++index) {
        game.world.destroy({index, detail::last_generation - 20});
    }
    return game;
}

enum class Mishap : std::uint8_t { crash, leave, kick, freeze, outage, count };

struct Seat {
    std::optional<SimulatedTransport> transport;
    std::optional<Session> session;
    std::optional<RejoinToken> token;
    std::deque<Claim> claims;
    Time frozen_until{};
    std::optional<Time> outage_until;
};

class LongMatch {
public:
    explicit LongMatch(std::int64_t ticks) {
        HostOptions options{.match = {.players = 4, .end_tick = rules.start + ticks}, .local = local};
        options.local.interrupt_after = 2 * options.local.timeout; // so that no input is replaced
        options.entropy = [this] { return random_.next(); };
        options.local.on_confirmed = [this](const ConfirmedStep& step) { oracle.follow(step); };
        seats_[0].session = *Session::host(seats_[0].transport.emplace(network_.listen()), game_, options);
        for (Seat& seat : clients()) {
            join(seat);
        }
    }

    [[nodiscard]] Session& host() { return *seats_[0].session; }
    [[nodiscard]] std::span<Seat> clients() { return std::span{seats_}.subspan(1); }
    [[nodiscard]] Time now() const { return network_.now(); }

    void run_frame() {
        for (std::size_t index = 0; index < seats_.size(); ++index) {
            network_.advance(frame / seats_.size());
            if (Seat& seat = seats_[index]; now() >= seat.frozen_until) {
                update(seat, now() + clock_offsets[index]);
            }
        }
        for (const Notice& notice : host().notices()) {
            rejoins += notice.kind == Notice::Kind::players_joined && notice.tick != rules.start ? 1 : 0;
        }
    }

    /// The last client is mostly spared, so that its packet numbers go all the way round.
    void cause_mishap() {
        Seat& seat = clients()[random_.next() % 500 == 0 ? 2 : random_.next() % 2];
        const Time duration{random_.next() % 4'000'000}; // as often over the timeout as under it
        switch (static_cast<Mishap>(mishaps++ % static_cast<int>(Mishap::count))) {
        case Mishap::crash:
            seat.transport->kill();
            break;
        case Mishap::leave:
            seat.session->leave();
            break;
        case Mishap::kick:
            (void)host().kick(seat.session->local_peer());
            break;
        case Mishap::freeze:
            seat.frozen_until = now() + duration;
            break;
        default:
            seat.transport->set_conditions({.loss = 1});
            seat.outage_until = now() + duration;
        }
    }

    Oracle oracle{rules, aged_game().world};
    int mishaps = 0;
    int rejoins = 0;

private:
    void join(Seat& seat) {
        seat.session.reset();
        seat.claims.clear();
        JoinOptions options{.token = seat.token, .local = local};
        options.local.on_confirmed = [&seat](const ConfirmedStep& step) {
            seat.claims.push_back(claim_of(step));
        };
        seat.session = *Session::join(seat.transport.emplace(network_.connect()), game_, options);
    }

    void update(Seat& seat, Time clock) {
        Session& session = *seat.session;
        if (seat.outage_until && now() >= *seat.outage_until) {
            seat.transport->set_conditions(conditions);
            seat.outage_until.reset();
        }
        if (random_.next() % 200 == 0 && !session.local_players().empty()) {
            (void)session.send_command(*session.local_players().begin(),
                                       std::vector<std::byte>(random_.next() % 100));
        }
        session.update(clock);
        ASSERT_EQ(session.desync(), nullptr) << session.desync()->text;
        if (&seat == seats_.data()) {
            return;
        }
        oracle.judge(seat.claims);
        if (session.ending() != nullptr && session.ending()->reason != EndReason::finished) {
            come_back(seat);
        }
    }

    void come_back(Seat& seat) {
        const Ending ending = *seat.session->ending();
        ASSERT_THAT(ending.reason, testing::AnyOf(EndReason::left, EndReason::kicked, EndReason::timed_out,
                                                  EndReason::connection_lost))
            << ending.message;
        if (const auto token = seat.session->rejoin_token()) {
            seat.token = ending.reason == EndReason::kicked ? std::nullopt : token;
        }
        join(seat);
    }

    const Game game_ = aged_game();
    Random random_{1};
    SimulatedNetwork network_{1, conditions};
    std::array<Seat, 4> seats_;
};

/// The least and the most heap that was seen in one quarter of the match.
struct HeapRange {
    std::size_t least = SIZE_MAX;
    std::size_t most = 0;
};

void report(const LongMatch& match, std::int64_t ticks, std::span<const HeapRange> heap) {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << ticks << " ticks, " << match.mishaps << " mishaps, " << match.rejoins << " rejoins, "
              << match.oracle.judged() << " clients' steps checked\nheap in each quarter, in KiB:";
    for (const HeapRange& range : heap) {
        std::cout << "  " << range.least / 1024 << " to " << range.most / 1024;
    }
    std::cout << "\npeak resident memory " << usage.ru_maxrss << " KiB, processor time "
              << usage.ru_utime.tv_sec + usage.ru_stime.tv_sec << " s\n";
}

TEST(Soak, FourPlayersDropAndRejoinInFlatMemoryAndInSync) {
    const char* minutes = std::getenv("RETICK_SOAK_MINUTES");
    const std::int64_t ticks = (minutes != nullptr ? std::stoll(minutes) : 8) * ticks_per_minute;
    ASSERT_GE(ticks, 8 * ticks_per_minute) << "the heap takes some minutes to settle";
    LongMatch match{ticks};

    std::array<HeapRange, 4> heap;
    std::int64_t next_mishap = 600;
    while (match.host().ending() == nullptr && !HasFailure()) {
        ASSERT_LT(match.now(), 2 * ticks * frame) << "the match hangs";
        match.run_frame();
        const std::int64_t played = match.oracle.world().tick() - rules.start;
        if (played >= next_mishap && played < ticks - 600) {
            HeapRange& range = heap[static_cast<std::size_t>(4 * played / ticks)];
            range = {std::min(range.least, heap_in_use()), std::max(range.most, heap_in_use())};
            match.cause_mishap();
            next_mishap += 600;
        }
    }
    report(match, ticks, heap);

    ASSERT_FALSE(HasFailure());
    EXPECT_EQ(match.host().ending()->reason, EndReason::finished);
    for (const Seat& seat : match.clients()) {
        EXPECT_TRUE(hash(seat.session->confirmed_world()) == hash(match.oracle.world()));
    }
    EXPECT_GT(match.rejoins, match.mishaps / 2);
    EXPECT_GT(match.oracle.judged(), 5 * ticks / 2);
    EXPECT_LT(heap[3].least, heap[1].least + 100'000);
    EXPECT_LT(heap[3].most, heap[1].most + heap[1].most / 10);

    World last = match.oracle.world();
    std::uint32_t retired = 0;
    for (std::uint32_t index = 1; index <= aged_indices; ++index) {
        retired += generations_of(last)[index] == (detail::dead_bit | detail::last_generation) ? 1U : 0U;
    }
    EXPECT_GE(retired, aged_indices - 4) << "only a player's pawn can have kept an index from running out";
}

} // namespace soak_test

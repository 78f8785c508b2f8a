// The session's collaborators, each alone.
#include "connection/rtt_estimator.hpp"
#include "desync/checksum_schedule.hpp"
#include "host/slot_table.hpp"
#include "net/support/match_harness.hpp"
#include "protocol/input_codec.hpp"
#include "rollback/rollback_sim.hpp"
#include "rollback/time_sync.hpp"

#include <retick/core/random.hpp>

namespace parts_test {

using namespace rig;
using namespace retick::detail;
using test_game::Input;
using test_game::Shot;

TEST(Ring, BehavesAsADeque) {
    Random random{1};
    Ring<std::uint64_t, std::int64_t> ring{-5, 2};
    std::deque<std::uint64_t> model;
    for (std::uint64_t step = 0; step < 5000; ++step) {
        const auto count = static_cast<std::int64_t>(random.next() % (model.size() / 4 + 1));
        if (step % 8 == 0) {
            ring.drop_before(ring.begin() + count);
            model.erase(model.begin(), model.begin() + count);
        } else if (step % 37 == 0) {
            ring.drop_from(ring.end() - count);
            model.erase(model.end() - count, model.end());
        } else {
            model.push_back(ring.push() = step);
        }
        ASSERT_EQ(ring.end() - ring.begin(), std::ssize(model));
        for (std::int64_t key = ring.begin(); key < ring.end(); ++key) {
            ASSERT_EQ(ring[key], model[static_cast<std::size_t>(key - ring.begin())]);
        }
    }
}

TEST(Wire, NumbersSurviveAndOverlongOnesFail) {
    for (const std::int64_t value :
         {std::int64_t{0}, std::int64_t{-1}, std::int64_t{64}, INT64_MAX, INT64_MIN}) {
        WireWriter out;
        out.varint(zigzag(value));
        WireReader in{out.written()};
        EXPECT_EQ(unzigzag(in.varint(UINT64_MAX)), value);
        EXPECT_TRUE(in.ok() && in.at_end());
    }
    const std::vector<std::byte> endless(20, std::byte{0xFF});
    WireReader in{endless};
    EXPECT_EQ(in.varint(UINT64_MAX), 0U);
    EXPECT_FALSE(in.ok());
}

TEST(Wire, AMessageIsReadOnlyAtItsExactLength) {
    const std::vector<Message> samples{
        message::Hello{.game_version = "1.0"},
        message::Bye{{EndReason::full, "no room"}},
        message::Offer{{.end_tick = Tick{-7}, .game = to_bytes(std::uint32_t{9})}},
        message::Apply{.players = 2, .round_trip = 80ms, .token = RejoinToken{}, .ticket = to_bytes(true)},
        message::Welcome{PeerId{300}, PlayerSet{6}, PlayerSet{1}, 0xABCD, {}, true},
        message::CaughtUp{},
        message::HashList{Tick{1} + max_start_tick, std::vector<Hash>(max_listed_hashes, Hash{5})}};
    for (const Message& sample : samples) {
        std::vector<std::byte> bytes = packet_of(sample).bytes;
        EXPECT_EQ(packet_of(decode(bytes).value()).bytes, bytes);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_FALSE(decode(std::span{bytes}.first(size)));
        }
        bytes.push_back({});
        EXPECT_FALSE(decode(bytes));
    }
}

/// One packet's body, from `from` to `to`.
Fault carry(const InputLog& from, InputLog& to, const Authority& authority, SlotTicks next = {}) {
    WireWriter out;
    InputExchange{Tick{}}.write(from, from.slots(), Tick{1000}, Tick{}, next, out);
    WireReader in{out.written()};
    return InputExchange{Tick{}}.read(in, Tick{}, authority, to);
}

TEST(InputExchange, CopiesALogWhereverThePacketsStart) {
    Random random{2};
    InputLog from{3, type_info_of<Input>, Tick{}};
    InputLog to = from;
    for (int tick = 0; tick < 300; ++tick) {
        for (const PlayerId slot : from.slots()) {
            std::vector<std::byte> commands;
            if (random.next() % 10 == 0) {
                append_command(commands, std::vector<std::byte>(random.next() % 700, std::byte{3}));
            }
            const Input input = test_game::input_of({}, slot, Tick{tick});
            (tick / 20 + slot.index) % 4 == 0 ? from.push_absent(slot)
                                              : from.push(slot, to_bytes(input), commands);
        }
    }
    for (int packet = 0; packet < 5000 && to.complete() < Tick{300}; ++packet) {
        SlotTicks firsts;
        for (const PlayerId slot : from.slots()) {
            firsts[slot.index] =
                std::max(to.end(slot) + static_cast<std::int64_t>(random.next() % 9) - 5, Tick{});
        }
        ASSERT_FALSE(carry(from, to, {.is_host = true, .limit = Tick{1000}}, firsts));
    }
    for (const PlayerId slot : from.slots()) {
        for (Tick tick; tick < Tick{300}; ++tick) {
            const auto fields = [&](const InputLog& log) {
                return std::tie(log.at(slot, tick).playing, log.at(slot, tick).input,
                                log.at(slot, tick).commands);
            };
            ASSERT_EQ(fields(to), fields(from));
        }
    }
}

TEST(InputExchange, RefusesAnInvalidValueAndAJoinerThatEmptiesItsSlot) {
    const InputLog empty{1, type_info_of<Input>, Tick{}};
    const Authority joiner{.slots = PlayerSet{1}, .limit = Tick{100}};
    InputLog bad_bool = empty;
    bad_bool.push({}, std::array{std::byte{0}, std::byte{2}});
    InputLog absent = empty;
    absent.push_absent({});
    for (const InputLog* from : {&bad_bool, &absent}) {
        InputLog to = empty;
        EXPECT_EQ(carry(*from, to, joiner).value().reason, EndReason::protocol_error);
        EXPECT_EQ(to.complete(), Tick{});
    }
}

TEST(InputExchange, KeepsNoMoreOfTheHostsEntriesThanTheLimit) {
    InputLog from{1, type_info_of<Input>, Tick{}};
    InputLog to = from;
    for (int i = 0; i < 500; ++i) {
        from.push_absent({});
    }
    EXPECT_FALSE(carry(from, to, {.is_host = true, .limit = Tick{100}}));
    EXPECT_EQ(to.complete(), Tick{100});
}

TEST(LinkMeter, TakesNoOvertakenOrRepeatedPacketForALostOneAcrossTheWraps) {
    LinkMeter near{{}, 0xFFF0};
    LinkMeter far;
    for (Time now = 65s; now < 70s; now += 100ms) {
        const Probe first = near.next_probe(now);
        const Probe second = near.next_probe(now);
        EXPECT_TRUE(far.receive(second, now + 1030ms)); // its clock is a second ahead
        EXPECT_FALSE(far.receive(first, now + 1031ms));
        EXPECT_FALSE(far.receive(second, now + 1032ms));
        near.receive(far.next_probe(now + 1045ms), now + 75ms);
        near.settle();
        EXPECT_EQ(near.round_trip(), 60ms);
    }
    EXPECT_EQ(far.loss(), 0);
}

TEST(Pacer, ClosesAGapByAFewPercentAndLearnsADrift) {
    Pacer pacer{60};
    double ticks = 0;
    double target = -10;
    for (int frame = 0; frame < 2000; ++frame) {
        const double before = ticks + pacer.owed();
        pacer.pass(16'667us, 8);
        target += 0.98;
        ASSERT_NEAR(ticks + pacer.owed() - before, 1, Pacer::max_nudge + 0.001);
        pacer.steer({Steering::Kind::follow, ticks + pacer.owed() - target}, 8);
        for (; pacer.is_due(); pacer.spend()) {
            ++ticks;
        }
    }
    EXPECT_NEAR(ticks + pacer.owed(), target, 0.01);
}

TEST(CheckSchedule, HasTheFirstTickEachIntervalAndTheLast) {
    const CheckSchedule checks{Tick{-3}, 5, Tick{9}};
    std::vector<std::int64_t> ticks;
    for (std::int64_t check = 0; checks.has(check); ++check) {
        ticks.push_back(checks.tick_of(check).value);
        EXPECT_EQ(checks.check_from(checks.tick_of(check)), check);
    }
    EXPECT_EQ(ticks, (std::vector<std::int64_t>{-3, 2, 7, 9}));
    EXPECT_FALSE(checks.is_checked(Tick{8}));
}

TEST(Roster, HoldsASlotForItsTokenForAWhile) {
    Roster roster{3};
    const RejoinToken token{{std::byte{1}}};
    roster.take(PlayerSet{0b011}, token);
    roster.release(PlayerSet{0b011}, 10s);
    EXPECT_EQ(roster.find_free(1, 9s), PlayerSet{0b100});
    EXPECT_EQ(roster.find_free(2, 9s), std::nullopt);
    EXPECT_EQ(roster.find_free(2, 10s), PlayerSet{0b011});
    EXPECT_EQ(roster.slots_of(token), PlayerSet{0b011});
    EXPECT_TRUE(roster.slots_of({}).empty());
}

TEST(EventLedger, AnEventThatGoesAndComesBackIsRaisedOnceAndEqualOnesAreCounted) {
    const auto shots = [](std::initializer_list<std::uint32_t> places) {
        EventList list;
        for (const std::uint32_t x : places) {
            list.add(Shot{{}, x});
        }
        return list;
    };
    EventLedger ledger{Tick{}};
    ledger.record(Tick{}, shots({1, 1, 2}));
    ledger.record(Tick{}, shots({}));
    ledger.record(Tick{}, shots({3, 2, 1}));
    ledger.confirm_oldest();
    ledger.publish();
    EXPECT_EQ(ledger.delivered(EventStage::raised).size(), 4U);
    EXPECT_EQ(ledger.delivered(EventStage::confirmed).size(), 3U);
    ASSERT_EQ(ledger.delivered(EventStage::cancelled).size(), 1U);
    EXPECT_EQ(ledger.delivered(EventStage::cancelled)[0].as<Shot>()->x, 1U);
}

TEST(Timeline, SimulatesAgainOnlyFromTheFirstWrongGuess) {
    Timeline timeline{
        test_game::make_world({}), test_game::make_simulation({}), {}, {.on_confirmed = [](auto&) {}}};
    InputLog log{1, type_info_of<Input>, Tick{}};
    log.push({}, to_bytes(Input{1}));
    for (int i = 0; i < 6; ++i) {
        timeline.step(log);
    }
    log.push({}, to_bytes(Input{1}));
    EXPECT_EQ(timeline.reconcile(log), 0);
    log.push({}, to_bytes(Input{1}));
    log.push({}, to_bytes(Input{10}));
    EXPECT_EQ(timeline.reconcile(log), 3);
    EXPECT_EQ(timeline.confirmed(), Tick{4});
    EXPECT_EQ(timeline.world().get<test_game::Pawn>(Entity{1, 1}).x, 33U);
    EXPECT_EQ(timeline.confirmed_world().get<test_game::Pawn>(Entity{1, 1}).x, 13U);
}

} // namespace parts_test

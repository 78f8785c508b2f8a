// Carrying one input log into another, packet by packet.
#include "connection/input_receiver.hpp"
#include "connection/input_sender.hpp"
#include "net/support/match_harness.hpp"

#include <retick/core/random.hpp>

namespace input_codec_test {

using namespace rig;
using namespace retick::detail;
using test_game::Input;
using Bytes = std::vector<std::byte>;

const Authority from_host{.side = Side::host, .limit = Tick{100'000}};
const Authority from_client{.side = Side::client, .limit = Tick{100}};

InputLog empty_log(int players) {
    return {PlayerSet::first(players), type_info_of<Input>, Tick{}};
}

Bytes next_packet(InputSender& sender, bool is_congested = false) {
    WireWriter out;
    BitWriter bits{out};
    write_ack({}, Tick{}, bits);
    sender.write(Tick{100'000}, Tick{}, is_congested, bits);
    bits.finish();
    return {out.written().begin(), out.written().end()};
}

Outcome carry(const InputLog& from, InputLog& to, const Authority& authority, const RemoteLog& remote = {}) {
    InputSender sender{from, remote, remote.origin};
    const Bytes packet = next_packet(sender);
    return InputReceiver{to}.receive({packet, "the packet"}, Tick{}, authority);
}

/// What a receiver can tell of an entry.
auto contents(const InputEntry& entry) {
    return std::tuple{entry.kind == EntryKind::amended ? EntryKind::sampled : entry.kind,
                      Bytes{entry.input.begin(), entry.input.end()},
                      Bytes{entry.commands.begin(), entry.commands.end()}};
}

/// Adds a random entry to the host's log. Slot 0 is the receiver's own.
void add_entry(InputLog& log, InputLog& pending, PlayerId slot, Random& random) {
    Bytes commands;
    if (random.next() % 20 == 0) {
        append_command(commands, Bytes(random.next() % 769, std::byte{3}));
    }
    const Tick tick = log.end(slot);
    const Bytes input = to_bytes(test_game::input_of({.change_every = 1 + slot.index % 7}, slot, tick));
    const std::array kinds{EntryKind::absent, EntryKind::replaced, EntryKind::amended, EntryKind::sampled};
    const EntryKind kind =
        kinds.at(std::min<std::size_t>(Random{std::uint64_t(tick.value / 5), slot.index}.next() % 8, 3));
    kind == EntryKind::absent ? log.push_absent(slot) : log.push(slot, kind, input, commands);
    if (slot == PlayerId{}) {
        kind == EntryKind::sampled ? pending.push(slot, kind, input, commands)
                                   : pending.push(slot, EntryKind::sampled, to_bytes(Input{99}));
    }
}

TEST(InputStream, CopiesALogThroughLossRepeatsAndReordering) {
    for (const int players : {1, 3, 64}) {
        Random random{2};
        InputLog from = empty_log(players);
        InputLog to = from;
        InputLog pending = empty_log(1);
        InputSender sender{from, {.own_slots = PlayerSet::from_mask(1)}, Tick{}};
        InputReceiver receiver{to};
        Authority authority = from_host;
        authority.pending = &pending;

        const Tick end{200};
        std::vector<Bytes> in_flight;
        for (int frame = 0; frame < 20'000 && to.first_incomplete_tick() < end; ++frame) {
            for (const PlayerId slot : from.slots()) {
                for (std::uint64_t count = random.next() % 3; count > 0 && from.end(slot) < end; --count) {
                    add_entry(from, pending, slot, random);
                }
            }
            in_flight.push_back(next_packet(sender, random.next() % 4 == 0));
            std::swap(in_flight.back(), in_flight[random.next() % in_flight.size()]);
            for (std::uint64_t copies = random.next() % 3; in_flight.size() > 5 && copies > 0; --copies) {
                ASSERT_TRUE(receiver.receive({in_flight.back(), "the packet"}, Tick{}, authority));
            }
            in_flight.resize(std::min<std::size_t>(in_flight.size(), 5));
            sender.on_ack(receiver.ack(0.3), frame * 10ms, 100ms);
        }
        ASSERT_EQ(to.first_incomplete_tick(), end);
        for (const PlayerId slot : from.slots()) {
            for (Tick tick; tick < end; ++tick) {
                ASSERT_EQ(contents(to.at(slot, tick)), contents(from.at(slot, tick)));
            }
        }
    }
}

TEST(InputStream, PacketsDoNotGrowWhileAcknowledgementsAreHeldUp) {
    InputLog from = empty_log(16);
    InputSender sender{from, {}, Tick{}};
    std::size_t largest = 0;
    for (Tick tick; tick < Tick{200}; ++tick) {
        for (const PlayerId slot : from.slots()) {
            from.push(slot, EntryKind::sampled,
                      to_bytes(test_game::input_of({.change_every = 1}, slot, tick)));
        }
        largest = std::max(largest, next_packet(sender).size());
    }
    EXPECT_LE(largest, 130U);
}

TEST(InputStream, RefusesFromAClientAnInvalidValueAndTheEntriesThatAreTheHostsToWrite) {
    InputLog bad_bool = empty_log(1);
    bad_bool.push({}, EntryKind::sampled, std::array{std::byte{0}, std::byte{2}});
    InputLog absent = empty_log(1);
    absent.push_absent({});
    InputLog replaced = empty_log(1);
    replaced.push({}, EntryKind::replaced, to_bytes(Input{}));
    for (const InputLog* from : {&bad_bool, &absent, &replaced}) {
        InputLog to = empty_log(1);
        EXPECT_EQ(carry(*from, to, from_client).ending().reason, EndReason::protocol_error);
        EXPECT_EQ(to.first_incomplete_tick(), Tick{});
    }
}

TEST(InputStream, RefusesTheAcceptanceOfAnInputThatWasNeverSampled) {
    InputLog from = empty_log(1);
    from.push({}, EntryKind::sampled, to_bytes(Input{}));
    InputLog to = empty_log(1);
    const InputLog pending = empty_log(1);
    for (const InputLog* sampled : {&pending, static_cast<const InputLog*>(nullptr)}) {
        const Outcome outcome =
            carry(from, to, {Side::host, Tick{100}, sampled}, {.own_slots = PlayerSet::from_mask(1)});
        EXPECT_EQ(outcome.ending().reason, EndReason::protocol_error);
    }
}

TEST(InputStream, KeepsNoMoreOfTheHostsEntriesThanTheLimit) {
    InputLog from = empty_log(1);
    InputLog to = from;
    for (int i = 0; i < 500; ++i) {
        from.push_absent({});
    }
    EXPECT_TRUE(carry(from, to, {.side = Side::host, .limit = Tick{100}}));
    EXPECT_EQ(to.first_incomplete_tick(), Tick{100});
}

} // namespace input_codec_test

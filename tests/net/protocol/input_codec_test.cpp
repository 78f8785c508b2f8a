// Carrying one input log into another, packet by packet.
#include "net/support/match_harness.hpp"
#include "protocol/input_codec.hpp"

#include <retick/core/random.hpp>

namespace input_codec_test {

using namespace rig;
using namespace retick::detail;
using test_game::Input;

/// One packet's body, from `from` to `to`.
Outcome carry(const InputLog& from, InputLog& to, const Authority& authority, SlotTicks next = {}) {
    WireWriter out;
    InputCodec{Tick{}}.write(from, from.slots(), Tick{1000}, Tick{}, next, out);
    ByteReader in{out.written(), "the packet"};
    return InputCodec{Tick{}}.read(in, Tick{}, authority, to);
}

TEST(InputCodec, CopiesALogWhereverThePacketsStart) {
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
    for (int packet = 0; packet < 5000 && to.first_incomplete_tick() < Tick{300}; ++packet) {
        SlotTicks firsts;
        for (const PlayerId slot : from.slots()) {
            firsts[slot.index] =
                std::max(to.end(slot) + static_cast<std::int64_t>(random.next() % 9) - 5, Tick{});
        }
        ASSERT_TRUE(carry(from, to, {.side = Side::host, .limit = Tick{1000}}, firsts));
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

TEST(InputCodec, RefusesAnInvalidValueAndAClientThatEmptiesItsSlot) {
    const InputLog empty{1, type_info_of<Input>, Tick{}};
    const Authority client{.slots = PlayerSet{1}, .limit = Tick{100}};
    InputLog bad_bool = empty;
    bad_bool.push({}, std::array{std::byte{0}, std::byte{2}});
    InputLog absent = empty;
    absent.push_absent({});
    for (const InputLog* from : {&bad_bool, &absent}) {
        InputLog to = empty;
        EXPECT_EQ(carry(*from, to, client).ending().reason, EndReason::protocol_error);
        EXPECT_EQ(to.first_incomplete_tick(), Tick{});
    }
}

TEST(InputCodec, KeepsNoMoreOfTheHostsEntriesThanTheLimit) {
    InputLog from{1, type_info_of<Input>, Tick{}};
    InputLog to = from;
    for (int i = 0; i < 500; ++i) {
        from.push_absent({});
    }
    EXPECT_TRUE(carry(from, to, {.side = Side::host, .limit = Tick{100}}));
    EXPECT_EQ(to.first_incomplete_tick(), Tick{100});
}

} // namespace input_codec_test

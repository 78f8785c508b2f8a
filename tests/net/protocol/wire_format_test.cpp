// The bytes of protocol version 2, written out from docs/reference/protocol.md. Other builds depend on them.
#include "net/support/forged_packet.hpp"
#include "protocol/input_codec.hpp"
#include "protocol/packet_header.hpp"

namespace wire_format_test {

using namespace rig;
using namespace retick::detail;

std::string hex(std::span<const std::byte> bytes) {
    std::string text;
    for (const std::byte byte : bytes) {
        text += "0123456789abcdef"[std::to_integer<int>(byte) / 16];
        text += "0123456789abcdef"[std::to_integer<int>(byte) % 16];
    }
    return text;
}

std::string unspaced(std::string text) {
    std::erase(text, ' ');
    return text;
}

TEST(WireFormat, OfEveryMessageIsAsSpecified) {
    using namespace message;
    const std::vector<std::byte> blob{std::byte{0xAB}};
    const RejoinToken token{{std::byte{0xEE}}};
    const MatchSettings settings{3, 200, 8, 2, 30, Tick{-7}, true, false, blob};
    const std::vector<std::pair<Message, std::string>> samples{
        {Hello{2, "v"}, "00 5254434b 02 0176"},
        {Disconnect{{EndReason::full, "no"}}, "01 10 026e6f"},
        {MatchInfo{settings}, "02 03 c801 08 02 1e 010d 01 00 01ab"},
        {JoinRequest{{Hash{1}, Hash{2}, 3, Hash{4}}, 5, 6us, token, blob, true},
         "03 0100000000000000 0200000000000000 03 0400000000000000 05 06 "
         "01ee000000000000000000000000000000 01ab 01"},
        {JoinAccepted{PeerId{300}, PlayerSet{6}, PlayerSet{1}, 9, token, true, false},
         "04 ac02 06 01 09 ee000000000000000000000000000000 01 00"},
        {Start{1ms}, "05 e807"},
        {RequestState{}, "06"},
        {CaughtUp{}, "07"},
        {FirstInputTick{Tick{5}}, "08 0a"},
        {Leave{Tick{6}}, "09 0c"},
        {PeerEvent{PeerEvent::Type::resumed, PeerId{2}, PlayerSet{4}, EndReason::left}, "0a 03 02 04 01"},
        {Checksum{Tick{1}, Hash{0x0102}}, "0b 02 0201000000000000"},
        {HashList{Tick{2}, {Hash{3}}}, "0c 04 01 0300000000000000"},
        {ExchangeWorlds{Tick{3}, true}, "0d 06 01"},
        {Resynced{Tick{4}}, "0e 08"},
        {StateBegin{128}, "0f 8001"},
        {StateChunk{blob}, "10 ab"},
        {StateAck{7}, "11 07"},
        {CommandTypes{{{1, 2}}}, "12 01 01000000 02000000"}};
    ASSERT_EQ(samples.size(), std::variant_size_v<Message>);
    for (const auto& [sample, expected] : samples) {
        const Packet packet = packet_of(sample);
        EXPECT_EQ(hex(packet.bytes), unspaced(expected));
        const auto id = std::to_integer<int>(packet.bytes.at(0));
        EXPECT_EQ(packet.channel, id < 11 || id > 17 ? Channel::control : Channel::transfer);
    }
}

TEST(WireFormat, OfAnInputPacketIsAsSpecified) {
    InputLog log{2, type_info_of<test_game::Input>, Tick{}};
    std::vector<std::byte> commands;
    append_command(commands, std::array{std::byte{0xCD}});
    for (int tick = 0; tick < 3; ++tick) {
        log.push({}, to_bytes(test_game::Input{9, false}));
    }
    log.push({}, to_bytes(test_game::Input{9, true}), commands);
    log.push_absent({});

    WireWriter out;
    write_header({0x0102, {0x0304, 0x0506, 0x0708}, {.tick = 2, .fraction = 1, .moving = true}}, out);
    SlotTicks next{};
    InputCodec{Tick{}}.write(log, PlayerSet{1}, Tick{100}, Tick{2}, next, out);
    EXPECT_EQ(hex(out.written()), unspaced("bf 0201 0403 0605 0807 02" // the header
                                           "07 1a 01 09"               // from two ticks back, three alike
                                           "0b 02 01 03 0100cd"        // one byte changes, with a command
                                           "0d"                        // absent, and the last run
                                           "06"));                     // the other slot lacks tick 0
}

TEST(WireFormat, NumbersTheReasonsAsSpecified) {
    using enum EndReason;
    int expected = 0;
    for (const EndReason reason :
         {finished,        left,         host_left,   kicked,         unreachable, timed_out,
          connection_lost, fell_behind,  desync,      protocol_error, over_limit,  wrong_protocol,
          wrong_version,   wrong_schema, wrong_input, wrong_world,    full,        bad_token,
          refused,         game_error}) {
        EXPECT_EQ(static_cast<int>(reason), expected++);
    }
}

} // namespace wire_format_test

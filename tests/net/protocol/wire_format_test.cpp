// The bytes of protocol version 2, written out from docs/dev/protocol.md. Other builds depend on them.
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
    const MatchSettings settings{3,    200,   8,    2,    30,    Tick{-7},
                                 true, false, blob, true, false, PlayerSet::from_mask(5)};
    const HostRules rules{true, false, true, false, true, 2, 8, 1ms};
    const std::vector<std::pair<Message, std::string>> samples{
        {Hello{3, "v"}, "00 5254434b 03 0176"},
        {Disconnect{{EndReason::full, "no"}}, "01 10 026e6f"},
        {MatchInfo{settings, rules, 7, PlayerSet::from_mask(6)},
         "02 03 c801 08 02 1e 010d 01 00 01ab 01 00 05 01 00 01 00 01 02 08 e807 07 06"},
        {Application{5, PlayerSet::from_mask(9), token, blob, std::nullopt},
         "2a 05 09 01ee000000000000000000000000000000 01ab 00"},
        {JoinRequest{{Hash{1}, Hash{2}, 3, Hash{4}, Hash{5}, 6, 7, Hash{8}}, 9us, true, 10},
         "03 0100000000000000 0200000000000000 03 0400000000000000 0500000000000000 06 07 0800000000000000 "
         "09 01 0a"},
        {JoinAccepted{PeerId{300}, PlayerSet::from_mask(6), PeerId{1}, 9, token, MatchPhase::finished, false,
                      Tick{2}, Hash{3}, 5, 7},
         "04 ac02 06 01 09 ee000000000000000000000000000000 02 00 04 0300000000000000 05 07"},
        {Start{1ms}, "05 e807"},
        {RequestState{}, "06"},
        {CaughtUp{}, "07"},
        {FirstInputTick{Tick{5}}, "08 0a"},
        {Leave{Tick{6}}, "09 0c"},
        {PeerEvent{PeerEvent::Type::resumed, PeerId{2}, PlayerSet::from_mask(4), EndReason::left},
         "0a 03 02 04 01"},
        {Checksum{Tick{1}, Hash{0x0102}}, "0b 02 0201000000000000"},
        {HashList{Tick{2}, {Hash{3}}}, "0c 04 01 0300000000000000"},
        {ExchangeWorlds{Tick{3}, true}, "0d 06 01"},
        {Resynced{Tick{4}}, "0e 08"},
        {StateReceived{9}, "0f 09"},
        {CommandTypes{{{1, 2}}}, "10 01 01000000 02000000"},
        {InputTiming{-2, 5}, "11 03 05"},
        {WindowTooShort{20}, "12 14"},
        {SetProfile{{"n", blob}, 3}, "13 016e 01ab 03"},
        {RosterEntry{{PeerId{2}, PlayerSet::from_mask(4), {"n", blob}, {"h", 300}, true}, Hash{5}},
         "14 02 04 016e 01ab 0168 ac02 010500000000000000 01 00"},
        {UserMessage{PeerId{2}, true, false, blob, 3, PeerId{4}, PeerId{1}}, "15 02 01 00 01ab 03 0104 0101"},
        {HostCommands{Tick{3}, blob}, "16 06 01ab 00"},
        {HostCommandsReceived{Tick{3}}, "17 06"},
        {Pause{2, Tick{3}, 1ms, PeerId{4}}, "18 02 0106 e807 04"},
        {EndTick{Tick{4}, true}, "19 08 01"},
        {Finished{}, "1a"},
        {Successors{{PeerId{3}, PeerId{1}}}, "1b 02 03 01"},
        {SlotState{PlayerId{3}, true, 1ms, Hash{5}}, "1c 03 01 e807 010500000000000000"},
        {Follow{PeerId{2},
                token,
                3,
                4,
                MatchPhase::started,
                Tick{5},
                Tick{6},
                Tick{7},
                Tick{8},
                {9, {}, {}},
                1ms,
                true,
                10,
                11,
                PeerId{12},
                Hash{13},
                PeerId{14},
                Tick{1},
                {1, 2, Tick{3}},
                {4, {5, 6, Tick{7}}, {PeerId{8}}}},
         "1d 02 ee000000000000000000000000000000 03 04 0101 0a 0c 0e 10 09000000 e807 01 "
         "0a 0b 0c 0d00000000000000 0e 02 010206 04 05060e 0108"},
        {Electing{2, PeerId{3}}, "1e 02 03"},
        {Decline{4}, "1f 04"},
        {RequestLog{Tick{3}}, "20 06"},
        {LogPart{blob}, "21 01ab"},
        {LogEnd{Tick{4}}, "22 08"},
        {NewHost{2, {PeerId{3}}, true, 9, Tick{5}, Tick{6}, false, {7}, PeerId{8}},
         "23 02 0103 01 09 0a 0c 00 0107 08"},
        {Received{{1, 2}}, "2b 01 02"},
        {Resume{PeerId{1}, token, 2, {3, 4}, {5, 6}}, "2c 01 ee000000000000000000000000000000 02 0304 0506"},
        {Moved{PeerId{3}}, "24 03"},
        {Voters{2, {3, 4, Tick{5}}, {PeerId{6}, PeerId{1}}}, "25 02 03040a 020601"},
        {VotersReceived{2}, "26 02"},
        {Resign{}, "27"},
        {PartingInput{PlayerId{3}, Tick{4}, true, blob, {}}, "28 03 08 01 01ab 00"},
        {PartingCommands{blob}, "29 01ab"}};
    ASSERT_EQ(samples.size(), std::variant_size_v<Message>);
    for (const auto& [sample, expected] : samples) {
        const Packet packet = packet_of(sample);
        EXPECT_EQ(hex(packet.bytes), unspaced(expected));
        const auto id = std::to_integer<int>(packet.bytes.at(0));
        EXPECT_EQ(packet.channel, id < 11 || id > 15 ? Channel::control : Channel::transfer);
    }
}

/// The bytes that hold these bits, the first lowest, as hexadecimal.
std::string hex_of_bits(const std::string& text) {
    const std::string bits = unspaced(text);
    std::vector<std::byte> bytes((bits.size() + 7) / 8);
    for (std::size_t i = 0; i < bits.size(); ++i) {
        bytes[i / 8] |= static_cast<std::byte>(bits[i] - '0') << i % 8;
    }
    return hex(bytes);
}

TEST(WireFormat, OfAnInputPacketIsAsSpecified) {
    using test_game::Input;
    InputLog log{PlayerSet::first(3), type_info_of<Input>, Tick{}};
    std::vector<std::byte> commands;
    append_command(commands, std::array{std::byte{0xCD}});
    for (int tick = 0; tick < 3; ++tick) {
        log.push(PlayerId{0}, EntryKind::sampled, to_bytes(Input{9, false}));
        log.push(PlayerId{2}, tick < 2 ? EntryKind::sampled : EntryKind::replaced, to_bytes(Input{1, false}));
    }
    log.push(PlayerId{0}, EntryKind::sampled, to_bytes(Input{9, true}), commands);
    log.push_absent(PlayerId{0});

    WireWriter out;
    write_header({0x0102, {0x04, 0x0506, 0x0708}, {.tick = 2, .fraction = 1, .moving = true}}, out);
    BitWriter bits{out};
    write_ack(InputAck{Tick{3}, true, 3}, Tick{2}, bits);
    write_entries(log, {.own_slots = PlayerSet::from_mask(4)},
                  {{Tick{0}, Tick{0}, Tick{1}}, {Tick{5}, Tick{0}, Tick{3}}}, Tick{0}, Tick{2}, bits);
    bits.finish();
    EXPECT_EQ(hex(out.written()),
              unspaced("ff 0201 04 0605 0807 02") +
                  hex_of_bits("1 011 1 10"  // lacks the tick after the packet's, has a gap, wants 3 copies
                              "1 00100 1 1" // entries from two ticks back, and all before those were sent
                              "1 1"         // slot 0, from the first tick:
                              "0 011 0 1 10010000 0" // three alike, of which the first byte is 9
                              "111110 1 0 0 1 10000000 1100000000 10000000 00000000 10110011" // a command
                              "1110 1 1"         // absent, and the last run
                              "0"                // nothing of slot 1
                              "1 010"            // slot 2, from one tick later:
                              "110 1 0"          // one accepted
                              "11110 1 1 0 0")); // one replaced, by the same input
}

TEST(WireFormat, OfAStateTransferIsAsSpecified) {
    const std::array bytes{std::byte{0xAB}};
    EXPECT_EQ(hex(packet_of(TransferPacket{0x0102, 3, StateChunk{1081, 1, bytes}}).bytes),
              unspaced("40 0201 03 b908 01 ab"));
    EXPECT_EQ(hex(packet_of(TransferPacket{0x0102, 3, ChunkAck{5, 0x0106}}).bytes),
              unspaced("41 0201 03 05 0601"));
}

TEST(WireFormat, OfARepeatOfCommandsIsAsSpecified) {
    const std::vector bytes{std::byte{0xAB}};
    EXPECT_EQ(hex(packet_of(CommandPacket{0x0102, {{Tick{3}, bytes}, {Tick{5}, bytes}}}).bytes),
              unspaced("42 0201 06 01ab 0a 01ab"));
    EXPECT_EQ(hex(packet_of(CommandPacket{0x0102, {}, Tick{6}}).bytes), unspaced("43 0201 0c"));
}

TEST(WireFormat, NumbersTheReasonsAsSpecified) {
    using enum EndReason;
    int expected = 0;
    for (const EndReason reason :
         {finished,        left,         host_left,   kicked,         unreachable, timed_out,
          connection_lost, fell_behind,  desync,      protocol_error, over_limit,  wrong_protocol,
          wrong_version,   wrong_schema, wrong_input, wrong_world,    full,        bad_token,
          refused,         game_error,   cut_off,     host_replaced}) {
        EXPECT_EQ(static_cast<int>(reason), expected++);
    }
}

} // namespace wire_format_test

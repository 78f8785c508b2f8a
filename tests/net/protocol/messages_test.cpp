// Writing and reading the reliable messages.
#include "net/support/forged_packet.hpp"

namespace messages_test {

using namespace rig;
using namespace retick::detail;

TEST(Messages, NumbersSurviveAndOverlongOnesFail) {
    for (const std::int64_t value :
         {std::int64_t{0}, std::int64_t{-1}, std::int64_t{64}, INT64_MAX, INT64_MIN}) {
        WireWriter out;
        out.varint(zigzag(value));
        ByteReader in{out.written(), "the message"};
        EXPECT_EQ(unzigzag(read_varint(in, UINT64_MAX)), value);
        EXPECT_TRUE(in.finish());
    }
    const std::vector<std::byte> endless(20, std::byte{0xFF});
    ByteReader in{endless, "the message"};
    EXPECT_EQ(read_varint(in, UINT64_MAX), 0U);
    EXPECT_FALSE(in.ok());
}

TEST(Messages, AMessageIsReadOnlyAtItsExactLength) {
    const std::vector<Message> samples{
        message::Hello{.game_version = "1.0"},
        message::Disconnect{{EndReason::full, "no room"}},
        message::MatchInfo{{.prediction_window = 8,
                            .input_delay = 2,
                            .end_tick = Tick{-7},
                            .game = to_bytes(std::uint32_t{9})}},
        message::Application{
            .players = 2, .token = RejoinToken{}, .ticket = to_bytes(true), .game = GameSignature{}},
        message::JoinRequest{.round_trip = 80ms},
        message::JoinAccepted{
            PeerId{300}, PlayerSet::from_mask(6), PeerId{1}, 0xABCD, {}, MatchPhase::started},
        message::RosterEntry{{PeerId{2}, PlayerSet::from_mask(4), {"Zoë", to_bytes(true)}, {"host", 7}},
                             Hash{3}},
        message::Follow{.phase = MatchPhase::started, .pause = {1, Tick{2}}},
        message::CaughtUp{},
        message::HashList{Tick{1} + max_start_tick, std::vector<Hash>(max_listed_hashes, Hash{5})}};
    for (const Message& sample : samples) {
        std::vector<std::byte> bytes = packet_of(sample).bytes;
        EXPECT_EQ(packet_of(*decode(bytes)).bytes, bytes);
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            EXPECT_FALSE(decode(std::span{bytes}.first(size)));
        }
        bytes.push_back({});
        EXPECT_FALSE(decode(bytes));
    }
}

} // namespace messages_test

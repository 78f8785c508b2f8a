// A peer that breaks the protocol is dropped with a reason, while the others play on.
#include "net/support/forged_packet.hpp"
#include "net/support/watched_players.hpp"
#include "protocol/input_codec.hpp"
#include "protocol/packet_header.hpp"

#include <retick/snapshot/save.hpp>

#include <gmock/gmock.h>

namespace forged_messages_test {

using namespace rig;
using namespace retick::detail;
using Kind = Notice::Kind;
using testing::HasSubstr;

/// Keeps the header of an input packet. Its body acknowledges nothing, and then has what `write` gives.
Packet with_body(const Packet& genuine, const std::function<void(BitWriter&)>& write) {
    ByteReader in{genuine.bytes, "the packet"};
    WireWriter out;
    write_header(read_header(in), out);
    BitWriter bits{out};
    write_ack({}, Tick{}, bits);
    write(bits);
    bits.finish();
    return {Channel::input, {out.written().begin(), out.written().end()}};
}

/// For each of so many slots, `length` repeats from the sender's own tick.
std::function<void(BitWriter&)> repeats(int slot_count, int length) {
    return [=](BitWriter& out) {
        InputLog log{PlayerSet::first(slot_count), type_info_of<test_game::Input>, Tick{-1}};
        EntryRanges ranges{};
        for (const PlayerId slot : log.slots()) {
            while (log.end(slot) < Tick{length}) {
                log.push(slot, EntryKind::sampled, to_bytes(test_game::Input{}));
            }
            ranges.ends.at(slot.index) = Tick{length};
        }
        write_entries(log, {Tick{-1}}, ranges, {}, Tick{}, out);
    };
}

/// Players 0, 1 and 2 and a spectator, a second into their match.
struct BadClient : testing::Test {
    BadClient() {
        rig.host({.match = {.players = 3, .end_tick = Tick{250}}, .local = {.timeout = 2s}});
        for (const int players : {1, 1, 0}) {
            const Node& node = rig.join({.local_players = players});
            rig.run_until([&] { return node->state() != SessionState::connecting; });
        }
        EXPECT_TRUE(rig.run_to(rig[3], 60));
    }

    static void forge_inputs(Node& node, const std::function<void(BitWriter&)>& body) {
        node.tap.edit = [&node, body](Packet& packet) {
            if (packet.channel == Channel::input) {
                node.tap.inject(with_body(packet, body));
            }
            return packet.channel != Channel::input;
        };
    }

    void expect_dropped(const Node& culprit, EndReason reason, const std::string& words) {
        ASSERT_TRUE(rig.finishes({&culprit}));
        EXPECT_EQ(culprit.reason(), reason);
        EXPECT_THAT(culprit.message(), HasSubstr(words));
        EXPECT_EQ(rig[0].notices_of(Kind::peer_left).at(0).reason, reason);
    }

    Rig rig{good_network};
};

TEST_F(BadClient, RubbishOnAReliableChannel) {
    rig[1].tap.inject({Channel::control, std::vector<std::byte>(40, std::byte{0xEE})});
    expect_dropped(rig[1], EndReason::protocol_error, "malformed message: no message has the id 238");
}

TEST_F(BadClient, CommandsOfTheHostThatNeverEnd) {
    std::vector<std::byte> commands;
    append_command(commands, std::vector<std::byte>(max_command_size));
    for (int part = 0; part < 86; ++part) {
        rig[1].tap.inject(packet_of(message::HostCommands{Tick{}, commands, true}));
    }
    expect_dropped(rig[1], EndReason::over_limit, "over the limit of 65535 bytes");
}

TEST_F(BadClient, RubbishOnTheInputChannel) {
    rig[1].tap.inject({Channel::input, std::vector<std::byte>(40)});
    expect_dropped(rig[1], EndReason::protocol_error, "header");
}

TEST_F(BadClient, ARepeatOfCommandsThatOnlyAHostSends) {
    rig[1].tap.edit = [](Packet& packet) {
        if (packet.channel == Channel::input) {
            ByteReader in{packet.bytes, "the packet"};
            packet = packet_of(CommandPacket{read_header(in).tag, {{Tick{90}}}});
        }
        return true;
    };
    expect_dropped(rig[1], EndReason::protocol_error, "only the other end may send");
}

TEST_F(BadClient, AMessageThatOnlyAHostSends) {
    rig[1].tap.inject(packet_of(message::FirstInputTick{Tick{5}}));
    expect_dropped(rig[1], EndReason::protocol_error,
                   "unexpected FirstInputTick message while the client is playing");
}

TEST_F(BadClient, ARequestForAStateThatIsNotDue) {
    rig[3].tap.inject(packet_of(message::RequestState{}));
    expect_dropped(rig[3], EndReason::protocol_error, "unexpected RequestState");
}

TEST_F(BadClient, AReceiptForAStateThatWasNeverSent) {
    rig[1].tap.inject(packet_of(message::StateReceived{}));
    expect_dropped(rig[1], EndReason::protocol_error, "unexpected StateReceived");
}

TEST_F(BadClient, AChecksumOfTheWrongTick) {
    rig[1].tap.edit = [](Packet& packet) {
        if (const auto checksum = message_in<message::Checksum>(packet);
            checksum && checksum->tick == Tick{150}) {
            packet = packet_of(message::Checksum{Tick{180}, checksum->hash});
        }
        return true;
    };
    expect_dropped(rig[1], EndReason::protocol_error, "got a checksum for tick 180, expected tick 150");
}

TEST_F(BadClient, InputsForMorePlayersThanItHas) {
    forge_inputs(rig[1], repeats(3, 20));
    expect_dropped(rig[1], EndReason::protocol_error, "extra bytes");
}

TEST_F(BadClient, AnInputFromASpectator) {
    forge_inputs(rig[3], repeats(1, 20));
    expect_dropped(rig[3], EndReason::protocol_error, "when none were expected");
}

TEST_F(BadClient, AnInputTooFarAhead) {
    forge_inputs(rig[1], repeats(1, 512 + 20));
    expect_dropped(rig[1], EndReason::over_limit, "too far ahead");
}

TEST_F(BadClient, APeerThatIsHeardButGivesNoInputs) {
    forge_inputs(rig[1], write_no_entries);
    expect_dropped(rig[1], EndReason::timed_out, "held up the match");
}

TEST(LateInputs, OfTheTickBeforeALateJoinersStateStillShowThatAPlayerLeft) {
    Rig rig{good_network};
    Node& host = rig.host({.match = {.end_tick = Tick{200}}, .local_players = 0, .start_with = 1});
    Node& leaver = rig.join();
    ASSERT_TRUE(rig.run_to(host, 30));
    leaver.crash();
    rig.run_for(500ms);

    // The state is of the tick on which the leaver will go. No entry reaches the client until it has
    // predicted.
    const Node& late = rig.join();
    host.tap.edit = [&](Packet& packet) {
        if (packet.channel == Channel::input && !is_transfer_packet(packet.bytes)) {
            packet = with_body(packet,
                               late->state() < SessionState::catching_up ? write_no_entries : repeats(2, 0));
        }
        return true;
    };
    ASSERT_TRUE(rig.run_until([&] { return late->world().tick() > host->confirmed_world().tick(); }));
    ASSERT_TRUE(host->kick(leaver->local_peer()));
    rig.run_for(100ms);
    host.tap.edit = {};
    EXPECT_TRUE(rig.finishes({&leaver}));
}

TEST(FalsePings, DoNotMakeTheHostWaitOrReplaceTheOthersInputs) {
    for (const int added_milliseconds : {-80, 50, 3000, 30'000}) {
        Rig rig{{.latency = 40ms}};
        rig.fill({.players = 3, .replace_late_inputs = true, .adaptive_delay = true});
        Node& liar = rig[2];
        liar.tap.edit = [&](Packet& packet) {
            if (packet.channel == Channel::input) {
                ByteReader in{packet.bytes, "the packet"};
                PacketHeader header = read_header(in);
                if (header.ping.echo) {
                    header.ping.echo = static_cast<std::uint16_t>(*header.ping.echo - added_milliseconds);
                }
                WireWriter out;
                write_header(header, out);
                out.bytes(in.take(in.remaining()));
                packet.bytes.assign(out.written().begin(), out.written().end());
            }
            return true;
        };
        ASSERT_TRUE(rig.run_to(rig[0], 60));
        const WatchedPlayers honest{rig, 2};
        for (int freeze = 0; freeze < 4; ++freeze) {
            rig.run_for(2s);
            liar.next_frame += 1s;
        }
        EXPECT_GE(honest.speed(), 0.99) << added_milliseconds;
        EXPECT_LE(honest.longest_still(), 100ms);
        EXPECT_EQ(rig[0]->stats().replaced_inputs.at((*rig[1]->local_players().begin()).index), 0U);
    }
}

TEST(Checksums, FarAheadOfTheHostAreRefused) {
    Rig rig{good_network};
    rig.fill({});
    rig[1].tap.edit = [](const Packet& packet) { return packet.channel != Channel::transfer; };
    ASSERT_TRUE(rig.run_to(rig[0], 5));
    for (std::int64_t tick = 0; tick < 900; tick += 30) {
        rig[1].tap.inject(packet_of(message::Checksum{Tick{tick}, {}}));
    }
    rig.run_for(200ms);
    EXPECT_THAT(rig[0].notices_of(Kind::peer_left).at(0).message, HasSubstr("checksum too far ahead"));
}

TEST(Texts, FromAnotherPeerLoseTheirControlCharacters) {
    Rig rig{good_network};
    rig.fill({});
    ASSERT_TRUE(rig.run_to(rig[1], 5));
    rig[0].tap.inject(packet_of(message::Disconnect{{EndReason::kicked, "\x1b[2Jbye\n"}}));
    rig.run_for(100ms);
    EXPECT_EQ(rig[1].message(), "?[2Jbye?");
}

TEST(LateJoin, ABuildWithoutZstdIsSentAnUncompressedState) {
    Rig rig{good_network, {.rocks = 2000}};
    const Node& host = rig.host({.match = {.end_tick = Tick{200}}, .start_with = 1});
    ASSERT_TRUE(rig.run_to(host, 10));
    Node& plain = rig.join();
    plain.tap.edit = [](Packet& packet) {
        if (auto request = message_in<message::JoinRequest>(packet)) {
            request->reads_zstd = false;
            packet = packet_of(*request);
        }
        return true;
    };
    const Node& usual = rig.join({.local_players = 0});
    ASSERT_TRUE(rig.finishes());
    const auto size = [&](bool compress) {
        return static_cast<double>(world_to_bytes(host->world(), {.compress = compress})->size());
    };
    EXPECT_NEAR(static_cast<double>(plain->join_progress().total_bytes), size(false), 1000);
    EXPECT_NEAR(static_cast<double>(usual->join_progress().total_bytes), size(true), 1000);
}

struct March {
    std::int32_t goal = 0;
};
RETICK_STRUCT(March, goal);

namespace older {
struct March {
    std::int16_t goal = 0;
};
RETICK_STRUCT(March, goal);
} // namespace older

TEST(CommandTypes, WhoseFieldsDifferAreRefusedInTheHandshake) {
    Rig rig{good_network};
    Game game = test_game::make_game({});
    game.step = [](World&, const StepContext<test_game::Input>& context) {
        for (const Command command : context.commands({})) {
            EXPECT_TRUE(command.as<March>());
        }
    };
    rig.host({}, game);
    Node& old_build = rig.join({}, game);
    old_build.tap.edit = [](Packet& packet) {
        if (message_in<message::CommandTypes>(packet)) {
            packet = packet_of(message::CommandTypes{{command_signature(type_info_of<older::March>)}});
        }
        return true;
    };
    ASSERT_TRUE(rig.run_until([&] { return old_build.is_over(); }, 1s));
    EXPECT_EQ(old_build.reason(), EndReason::wrong_input);
    EXPECT_THAT(old_build.message(), HasSubstr("a command's fields differ: the host has March{goal:i32}"));
    EXPECT_TRUE(rig.run_to(rig.join({}, game), 5));
}

} // namespace forged_messages_test

// The reliable messages. docs/reference/protocol.md says when each is sent.
#pragma once

#include "protocol/limits.hpp"
#include "protocol/wire_io.hpp"

#include <retick/core/detail/reflect/command_types.hpp>
#include <retick/net/session_options.hpp>
#include <retick/net/session_reports.hpp>
#include <retick/snapshot/detail/zstd.hpp>
#include <retick/snapshot/hash.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace retick::detail {

/// What must be equal between two peers' games.
struct GameSignature {
    Hash schema;
    Hash input;
    std::uint32_t input_size = 0;
    Hash world;
};

struct MessageKind {
    std::uint8_t id; ///< The message's first byte.
    Channel channel;
    const char* name;
};

namespace message {

/// Hello's first fields and Disconnect keep their form in every version, so that any two builds can tell
/// each other that they differ.
struct Hello {
    static constexpr MessageKind kind{0, Channel::control, "Hello"};
    std::uint32_t protocol = protocol_version;
    std::string game_version;
};

struct Disconnect {
    static constexpr MessageKind kind{1, Channel::control, "Disconnect"};
    Ending ending;
};

struct MatchInfo {
    static constexpr MessageKind kind{2, Channel::control, "MatchInfo"};
    MatchSettings settings;
};

/// Comes before `JoinRequest`, from a client that reads any command struct.
struct CommandTypes {
    static constexpr MessageKind kind{16, Channel::control, "CommandTypes"};
    std::vector<CommandSignature> commands;
};

struct JoinRequest {
    static constexpr MessageKind kind{3, Channel::control, "JoinRequest"};
    GameSignature game;
    int players = 0;
    Time round_trip{};
    std::optional<RejoinToken> token;
    std::vector<std::byte> ticket;
    bool reads_zstd = has_zstd();
};

struct JoinAccepted {
    static constexpr MessageKind kind{4, Channel::control, "JoinAccepted"};
    PeerId peer{};
    PlayerSet players;
    PlayerSet host_players;
    std::uint16_t tag = 0;
    RejoinToken token;
    bool late = false;
    bool reads_zstd = has_zstd();
};

struct Start {
    static constexpr MessageKind kind{5, Channel::control, "Start"};
    Time wait{};
};

/// A late joiner is ready to be sent the confirmed world.
struct RequestState {
    static constexpr MessageKind kind{6, Channel::control, "RequestState"};
};

struct CaughtUp {
    static constexpr MessageKind kind{7, Channel::control, "CaughtUp"};
};

/// A late joiner gives its players' inputs from `tick` on.
struct FirstInputTick {
    static constexpr MessageKind kind{8, Channel::control, "FirstInputTick"};
    Tick tick;
};

/// The client gives no input for `tick` or later.
struct Leave {
    static constexpr MessageKind kind{9, Channel::control, "Leave"};
    Tick tick;
};

/// Tells the clients about one of them.
struct PeerEvent {
    static constexpr MessageKind kind{10, Channel::control, "PeerEvent"};
    enum class Type : std::uint8_t { joined, left, interrupted, resumed };

    Type type{};
    PeerId peer{};
    PlayerSet players;
    EndReason reason{};
};

/// What a client needs to know to adapt its delay. Both are in ticks.
struct InputTiming {
    static constexpr MessageKind kind{17, Channel::control, "InputTiming"};
    int deadline = 0;   ///< The host wants the input of tick T by the time that it simulates T plus this.
    int head_start = 0; ///< How long the others' inputs may take on their way down without stalling a client.

    friend bool operator==(InputTiming, InputTiming) = default;
};

struct WindowTooShort {
    static constexpr MessageKind kind{18, Channel::control, "WindowTooShort"};
    int needed_ticks = 0; ///< Of delay and window together.
};

// The messages about hashes and states depend on each other's order, so they share one channel.

/// From a client; the host answers each with its own.
struct Checksum {
    static constexpr MessageKind kind{11, Channel::transfer, "Checksum"};
    Tick tick;
    Hash hash;
};

/// The hashes of the consecutive ticks that a client has kept, after a checksum differed.
struct HashList {
    static constexpr MessageKind kind{12, Channel::transfer, "HashList"};
    Tick first;
    std::vector<Hash> hashes;
};

/// Both ends are to send their world of `tick`.
struct ExchangeWorlds {
    static constexpr MessageKind kind{13, Channel::transfer, "ExchangeWorlds"};
    Tick tick;
    bool is_first = false; ///< The tick before it is known to agree.
};

struct Resynced {
    static constexpr MessageKind kind{14, Channel::transfer, "Resynced"};
    Tick tick;
};

/// Every chunk of the state has arrived.
struct StateReceived {
    static constexpr MessageKind kind{15, Channel::transfer, "StateReceived"};
};

} // namespace message

/// The order here means nothing.
using Message =
    std::variant<message::Hello, message::Disconnect, message::MatchInfo, message::CommandTypes,
                 message::JoinRequest, message::JoinAccepted, message::Start, message::RequestState,
                 message::CaughtUp, message::FirstInputTick, message::Leave, message::PeerEvent,
                 message::Checksum, message::HashList, message::ExchangeWorlds, message::Resynced,
                 message::StateReceived, message::InputTiming, message::WindowTooShort>;

template <class T, class... Kinds>
concept IsOneOf = (std::is_same_v<T, Kinds> || ...);

[[nodiscard]] MessageKind kind_of(const Message& message);

void encode(const Message& message, WireWriter& out);

/// Fails unless the bytes are exactly one message with every field in range. Control characters in texts are
/// replaced, since a game may print them.
Result<Message> decode(std::span<const std::byte> bytes);

} // namespace retick::detail

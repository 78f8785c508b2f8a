// The reliable messages. docs/reference/protocol.md says when each is sent.
#pragma once

#include "protocol/wire_io.hpp"
#include "protocol/limits.hpp"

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
struct Fingerprint {
    Hash schema;
    Hash input;
    std::uint32_t input_size = 0;
    Hash world;
};

namespace message {

/// Hello's first fields and Bye keep their form in every version, so that any two builds can tell each other
/// that they differ.
struct Hello {
    std::uint32_t protocol = protocol_version;
    std::string game_version;
};
struct Bye {
    Ending ending;
};
struct Offer {
    MatchSettings settings;
};
struct Apply {
    Fingerprint game;
    int players = 0;
    Time round_trip{};
    std::optional<RejoinToken> token;
    std::vector<std::byte> ticket;
    bool reads_zstd = has_zstd();
};
struct Welcome {
    PeerId peer{};
    PlayerSet players;
    PlayerSet host_players;
    std::uint16_t tag = 0;
    RejoinToken token;
    bool late = false;
    bool reads_zstd = has_zstd();
};
struct Start {
    Time wait{};
};
struct WantState {};
struct CaughtUp {};
/// The joiner gives its players' inputs from `tick` on.
struct Grant {
    Tick tick;
};
/// The joiner gives no input for `tick` or later.
struct Leave {
    Tick tick;
};
/// Tells the joiners about one of them.
struct News {
    enum class Kind : std::uint8_t { joined, left, interrupted, resumed };

    Kind kind{};
    PeerId peer{};
    PlayerSet players;
    EndReason reason{};
};

/// From a joiner; the host answers each with its own.
struct Checksum {
    Tick tick;
    Hash hash;
};
struct HashList {
    Tick first;
    std::vector<Hash> hashes;
};
struct Inspect {
    Tick tick;
    bool is_first = false;
};
struct Resynced {
    Tick tick;
};
struct StateBegin {
    std::uint64_t size = 0;
};
struct StateChunk {
    std::span<const std::byte> bytes; ///< A view of the message that it was read from.
};
struct StateAck {
    std::uint64_t received = 0;
};

} // namespace message

/// A message's first byte is its index here.
using Message =
    std::variant<message::Hello, message::Bye, message::Offer, message::Apply, message::Welcome,
                 message::Start, message::WantState, message::CaughtUp, message::Grant, message::Leave,
                 message::News, message::Checksum, message::HashList, message::Inspect, message::Resynced,
                 message::StateBegin, message::StateChunk, message::StateAck>;

template <class T, class... Kinds>
concept IsOneOf = (std::is_same_v<T, Kinds> || ...);

/// Messages about hashes and states depend on each other's order, so they share the transfer channel.
[[nodiscard]] Channel channel_of(const Message& message) noexcept;

void encode(const Message& message, WireWriter& out);

/// Nothing unless the bytes are exactly one message with every field in range. Control characters in texts
/// are replaced, since a game may print them.
[[nodiscard]] std::optional<Message> decode(std::span<const std::byte> bytes);

} // namespace retick::detail

// The reliable messages. docs/dev/protocol.md says when each is sent.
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
    Hash assets{};
    std::uint32_t max_entities = 0;
    std::uint64_t max_list_bytes = 0; ///< 0 if no type has a list.
    Hash pool_capacities{};
};

/// The host's options that the clients need, since they change the protocol or outlast the host.
struct HostRules {
    bool send_world = false;
    bool lobby = false;
    bool migrate_host = false;
    bool has_admit = false;
    bool has_assign_slots = false;
    int start_with = 0;
    int max_spectators = 0;
    Time hold_slots_for{};

    /// Whether a client may be sent a second `MatchInfo`.
    [[nodiscard]] bool may_offer_again() const noexcept { return lobby || migrate_host || send_world; }

    friend bool operator==(const HostRules&, const HostRules&) = default;
};

/// Where a match stands, on one peer.
enum class MatchPhase : std::uint8_t { waiting, started, finished };

/// How far a log reaches. One of a later host comes before a longer one, whose last ticks that host may have
/// ruled on anew.
struct LogPosition {
    std::uint64_t epoch = 0;
    std::uint64_t match = 0;
    Tick end;

    friend auto operator<=>(const LogPosition&, const LogPosition&) = default;
};

/// A number of reliable messages, on `control` and on `transfer`.
using MessageCounts = std::array<std::uint64_t, 2>;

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

/// Offers a match: the first one, or to an admitted client the next.
struct MatchInfo {
    static constexpr MessageKind kind{2, Channel::control, "MatchInfo"};
    MatchSettings settings;
    HostRules rules{};
    std::uint64_t offer = 0;     ///< `JoinRequest` repeats it, so that the answer to an older offer is known.
    PlayerSet resumed_players{}; ///< Those in the host's starting world.
};

/// Comes before `Application`, from a client that reads any command struct.
struct CommandTypes {
    static constexpr MessageKind kind{16, Channel::control, "CommandTypes"};
    std::vector<CommandSignature> commands;
};

/// The host answers with `MatchInfo` only if it would admit this client.
struct Application {
    static constexpr MessageKind kind{42, Channel::control, "Application"};
    int players = 0;
    PlayerSet wanted_slots{};
    std::optional<RejoinToken> token{};
    std::vector<std::byte> ticket{};
    std::optional<GameSignature> game{}; ///< Unless the client needs the settings to make it.
};

struct JoinRequest {
    static constexpr MessageKind kind{3, Channel::control, "JoinRequest"};
    GameSignature game;
    Time round_trip{};
    bool reads_zstd = has_zstd();
    std::uint64_t offer = 0;
};

struct JoinAccepted {
    static constexpr MessageKind kind{4, Channel::control, "JoinAccepted"};
    PeerId peer{};
    PlayerSet players;
    PeerId host{};
    std::uint16_t tag = 0;
    RejoinToken token; ///< All zeros if the transport may not carry one.
    MatchPhase phase{};
    bool reads_zstd = has_zstd();
    Tick start{}; ///< With `world`, that of the host's starting world.
    Hash world{};
    std::uint64_t match_number = 0;
    std::uint64_t epoch = 0;
};

struct Start {
    static constexpr MessageKind kind{5, Channel::control, "Start"};
    Time wait{};
};

/// The client is ready to be sent the confirmed world.
struct RequestState {
    static constexpr MessageKind kind{6, Channel::control, "RequestState"};
};

/// It has loaded that world, and simulated what it had missed.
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

/// Tells the clients about one of them. `joined` is not sent, since a new `RosterEntry` says that.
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
    std::uint16_t tag = 0; ///< It may arrive after the match has changed.
};

// The lobby.

/// The client's own. The first comes before `JoinRequest`.
struct SetProfile {
    static constexpr MessageKind kind{19, Channel::control, "SetProfile"};
    PeerProfile profile;
    std::uint64_t ready_for = 0; ///< The number of the match that it is ready for, or 0.
};

/// Adds a peer to the roster, or replaces its entry.
struct RosterEntry {
    static constexpr MessageKind kind{20, Channel::control, "RosterEntry"};
    PeerInfo info;
    std::optional<Hash> token_digest{}; ///< With host migration.
};

struct UserMessage {
    static constexpr MessageKind kind{21, Channel::control, "UserMessage"};
    PeerId peer{}; ///< From the host: who sent it. To the host: who is to get it, if it is private.
    bool is_private = false;
    bool is_text = false;
    std::vector<std::byte> bytes;
    std::uint64_t number = 0; ///< Counts its sender's messages, so that one which is sent again is known.
    /// If it is sent again after a migration: the highest id in its sender's roster when it was first sent.
    std::optional<PeerId> repeated_for{};
    /// If its sender was a host that was replaced: the id under which it began to count.
    std::optional<PeerId> first_id{};
};

// The course of a match. The host sends no entries from the tick of one of these on, until the client has it.

struct HostCommands {
    static constexpr MessageKind kind{22, Channel::control, "HostCommands"};
    Tick tick;
    std::vector<std::byte> commands; ///< In the form of `append_pieces`.
    bool is_continued = false;       ///< The next has more for the same tick.
};

struct HostCommandsReceived {
    static constexpr MessageKind kind{23, Channel::control, "HostCommandsReceived"};
    Tick tick;
};

struct Pause {
    static constexpr MessageKind kind{24, Channel::control, "Pause"};
    std::uint64_t serial = 0; ///< Counts the changes, so that a new host can tell the latest.
    std::optional<Tick> tick; ///< Without one, the match goes on after `wait`.
    Time wait{};
    PeerId asked_by{};
};

/// The match ends sooner than its settings said.
struct EndTick {
    static constexpr MessageKind kind{25, Channel::control, "EndTick"};
    Tick tick;
    bool is_host_leaving = false;
};

/// In a lobby: the client has the host's last checksum, and sends nothing more about this match.
struct Finished {
    static constexpr MessageKind kind{26, Channel::control, "Finished"};
};

// Reconnecting. These two are not counted among a connection's messages.

/// Lets the other end forget these messages.
struct Received {
    static constexpr MessageKind kind{43, Channel::control, "Received"};
    MessageCounts counts{};
};

/// A client's first message on both reliable channels of a connection that replaces its last one.
struct Resume {
    static constexpr MessageKind kind{44, Channel::control, "Resume"};
    PeerId peer{};
    RejoinToken token;
    std::uint64_t attempt = 0; ///< Counts them, so that a late one cannot displace a newer connection.
    MessageCounts received{};
    MessageCounts resent_from{}; ///< The client's messages follow from these on.
};

// Host migration.

/// The clients that may stand for the next host, in order.
struct Successors {
    static constexpr MessageKind kind{27, Channel::control, "Successors"};
    std::vector<PeerId> peers;
};

/// The peers whose votes elect the next host. It is an entry of the log: that host must have the ticks before
/// it.
struct Voters {
    static constexpr MessageKind kind{37, Channel::control, "Voters"};
    std::uint64_t serial = 0; ///< Within an epoch, a later set has a higher one.
    LogPosition position;
    std::vector<PeerId> peers;
};

struct VotersReceived {
    static constexpr MessageKind kind{38, Channel::control, "VotersReceived"};
    std::uint64_t serial = 0;
};

/// The client's session has ended with no vote outstanding, so it will have no part in any election.
struct Resign {
    static constexpr MessageKind kind{39, Channel::control, "Resign"};
};

struct SlotState {
    static constexpr MessageKind kind{28, Channel::control, "SlotState"};
    PlayerId slot;
    bool is_taken = false;
    Time held_for{};
    std::optional<Hash> token_digest;
};

/// An entry that is not confirmed yet, of a player who has left in order with commands to apply. The next
/// host keeps it, though it lies past the tick at which it cuts its log.
struct PartingInput {
    static constexpr MessageKind kind{40, Channel::control, "PartingInput"};
    PlayerId slot;
    Tick tick;
    bool is_replaced = false;
    std::vector<std::byte> input;
    std::vector<std::byte> commands; ///< In the form of `append_pieces`.
};

/// A leaving host's own commands that have no tick yet, for the next host to give them one.
struct PartingCommands {
    static constexpr MessageKind kind{41, Channel::control, "PartingCommands"};
    std::vector<std::byte> commands; ///< In the form of `append_pieces`.
};

/// The first message to a successor: a vote. Its sender stands still until it is declined, or has a new host.
struct Follow {
    static constexpr MessageKind kind{29, Channel::control, "Follow"};
    PeerId peer{};
    RejoinToken token;
    std::uint64_t epoch = 0;
    std::uint64_t match_number = 0;
    std::optional<MatchPhase> phase; ///< None if it is still being given the match.
    Tick confirmed;
    Tick complete;    ///< The first tick that its log lacks for any slot.
    Tick first_input; ///< With `input_end`, the range of its pending inputs.
    Tick input_end;
    Pause pause;
    Time round_trip{};
    bool reads_zstd = has_zstd();

    std::uint64_t serial = 0;     ///< Counts its sender's votes.
    std::uint64_t next_epoch = 0; ///< The vote counts for this one only.
    PeerId candidate{};
    Hash candidate_digest{};    ///< Of that one's token. It shows a candidate that missed the voter's arrival
                                ///< that it is a member.
    PeerId last_id{};           ///< The highest that its sender has had in its roster.
    Tick oldest{};              ///< The first tick that its log still has.
    LogPosition acknowledged{}; ///< The furthest that it has ever told a host that it has.
    Voters voters{};
};

/// The successor is alive, and waits for more votes. A voter votes again if its vote was for an earlier
/// epoch, or after sending a `RosterEntry` for each peer that the successor has not heard of.
struct Electing {
    static constexpr MessageKind kind{30, Channel::control, "Electing"};
    std::uint64_t epoch = 0;
    PeerId last_id{};
};

/// The successor will never use this vote, or an earlier one of the same peer.
struct Decline {
    static constexpr MessageKind kind{31, Channel::control, "Decline"};
    std::uint64_t serial = 0;
};

/// The answer is a log's tail: `HostCommands` and `LogPart`s, and then `LogEnd`.
struct RequestLog {
    static constexpr MessageKind kind{32, Channel::control, "RequestLog"};
    Tick from;
};

struct LogPart {
    static constexpr MessageKind kind{33, Channel::control, "LogPart"};
    std::vector<std::byte> entries; ///< As in an input packet.
};

struct LogEnd {
    static constexpr MessageKind kind{34, Channel::control, "LogEnd"};
    Tick tick;
};

/// The successor has taken over. If the client's match had started, the tail of the new log came before this.
struct NewHost {
    static constexpr MessageKind kind{35, Channel::control, "NewHost"};
    std::uint64_t epoch = 0;
    std::vector<PeerId> roster; ///< Those who are still there.
    bool continues = false;     ///< Otherwise the client is offered the match anew.
    std::uint16_t tag = 0;
    Tick first_input;  ///< The client sends its inputs again from here on.
    Tick checked_from; ///< The checksums start again here.
    bool reads_zstd = has_zstd();
    /// For each of the client's players, the size of all that slot's commands in this match.
    std::vector<std::uint64_t> command_totals{};
    PeerId peer{}; ///< The client's id. Only the last host gets a new one.
};

/// To the old host, in case it is alive.
struct Moved {
    static constexpr MessageKind kind{36, Channel::control, "Moved"};
    PeerId host{};
};

} // namespace message

/// The order here means nothing.
using Message = std::variant<
    message::Hello, message::Disconnect, message::MatchInfo, message::CommandTypes, message::JoinRequest,
    message::JoinAccepted, message::Start, message::RequestState, message::CaughtUp, message::FirstInputTick,
    message::Leave, message::PeerEvent, message::Checksum, message::HashList, message::ExchangeWorlds,
    message::Resynced, message::StateReceived, message::InputTiming, message::WindowTooShort,
    message::SetProfile, message::RosterEntry, message::UserMessage, message::HostCommands,
    message::HostCommandsReceived, message::Pause, message::EndTick, message::Finished, message::Successors,
    message::SlotState, message::Follow, message::Electing, message::Decline, message::RequestLog,
    message::LogPart, message::LogEnd, message::NewHost, message::Moved, message::Voters,
    message::VotersReceived, message::Resign, message::PartingInput, message::PartingCommands,
    message::Application, message::Received, message::Resume>;

template <class T, class... Kinds>
concept IsOneOf = (std::is_same_v<T, Kinds> || ...);

[[nodiscard]] MessageKind kind_of(const Message& message);

void encode(const Message& message, WireWriter& out);

/// Fails unless the bytes are exactly one message with every field in range. Control characters in texts are
/// replaced, since a game may print them.
Result<Message> decode(std::span<const std::byte> bytes);

} // namespace retick::detail

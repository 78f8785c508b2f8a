// The protocol's version, and the limits that keep another peer from costing time or memory without bound.
// docs/reference/limits.md and docs/dev/hostile-peers.md list them.
#pragma once

#include <retick/net/session_options.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace retick::detail {

inline constexpr std::uint32_t protocol_version = 3;

/// With these two, no sum or difference of ticks from the wire can overflow.
inline constexpr std::int64_t max_start_tick = std::int64_t{1} << 60;
inline constexpr std::int64_t max_match_length = std::int64_t{1} << 48;

/// The limits that are counted in ticks. They grow with the tick rate, so that none is shorter in seconds
/// than at 60 ticks a second.
struct TickLimits {
    constexpr explicit TickLimits(int tick_rate) noexcept
        : scale((std::clamp(tick_rate, 1, max_tick_rate) + 59) / 60) {}

    int scale;
    int input_delay = max_input_delay * scale;
    int prediction_window = max_prediction_window * scale;
    /// How far past the host's tick a client's input or checksum may be.
    int input_lead = 512 * scale;
    /// How far past the host's tick a client simulates. With the longest delay, its inputs are within the
    /// lead.
    int simulation_lead = 256 * scale;
    /// How far past a peer's own tick it is sent inputs, and keeps them.
    int stream_lead = 2048 * scale;
    /// How far a client's acknowledgements and checksums may trail the host.
    int lag = 8192 * scale;
};

/// The room for entries in an input packet. The rest is for its header and its acknowledgement.
inline constexpr std::size_t max_entries_size = max_message_size - 64;
inline constexpr int max_input_packets_per_update = 4;
/// More at once would overflow the receiver's socket buffer.
inline constexpr int max_chunks_per_update = 64;
/// One player's commands that came too late for their tick, and wait on the host for another.
inline constexpr std::size_t max_late_command_bytes = std::size_t{1} << 20U;
inline constexpr int max_events_per_update = 4096;
/// At each step of the handshake there is room for all whom the options still admit, and for this many more.
inline constexpr std::size_t spare_connections = 128;
inline constexpr int max_spectator_count = 64;
/// A dedicated host, and a client for each slot and spectator.
inline constexpr std::size_t max_roster_size = 1 + max_player_slots + max_spectator_count;
/// A host wants at most 7 voters. It adds those that are missing before it removes those that it hears.
inline constexpr std::size_t max_voter_count = 32;
/// With this, the ids of a whole roster fit one message.
inline constexpr std::uint64_t max_peer_id = std::uint64_t{1} << 48U;
/// The inputs that pass between two peers when the host migrates.
inline constexpr std::size_t max_log_tail_size = std::size_t{32} << 20U;
/// The reliable messages of one channel that are kept until the other end says that it has them.
inline constexpr std::size_t max_kept_message_bytes = std::size_t{1} << 20U;
/// Keeps sums of times far from overflow.
inline constexpr Time max_option_time = std::chrono::hours{24 * 365};

/// An unpaced match sends more often than any clock allows for, so each tick earns packets too.
inline constexpr double input_packets_per_second = 2000;
inline constexpr double input_packets_per_tick = 2 * max_input_packets_per_update;
inline constexpr double input_packet_burst = 4000;
inline constexpr double state_requests_per_second = 1;
inline constexpr double state_request_burst = 4;
/// For a client's messages and changes of profile. One of either counts once more for each
/// `user_message_unit` bytes.
inline constexpr double user_messages_per_second = 10;
inline constexpr double user_message_burst = 20;
inline constexpr double profile_changes_per_second = 4;
inline constexpr double profile_change_burst = 8;
inline constexpr std::size_t user_message_unit = 256;
/// The host may send this many times as much.
inline constexpr double hosts_user_message_factor = 10;
/// Those that wait for a connection to the host.
inline constexpr std::size_t max_waiting_user_messages = 256;
/// With host migration, a client keeps what it has sent for twice its timeout, but no longer than this.
inline constexpr Time max_message_repeat_time = std::chrono::seconds{20};
/// What it can have sent in that time.
inline constexpr double max_repeated_user_messages = user_message_burst + 22 * user_messages_per_second;
inline constexpr std::size_t max_parting_inputs = 8192;

inline constexpr std::size_t max_version_size = 64;
inline constexpr std::size_t max_reason_size = 400;
inline constexpr std::size_t max_address_size = 255;
inline constexpr std::size_t max_listed_hashes = 128;
inline constexpr std::size_t max_listed_commands = 128;

/// The longest wait that the other end can ask for, or claim as its round trip.
inline constexpr Time max_claimed_time = std::chrono::seconds{4};

} // namespace retick::detail

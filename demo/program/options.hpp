// What the command line asks for.
#pragma once

#include "arena/arena.hpp"

#include <retick/net/network_conditions.hpp>
#include <retick/net/session_options.hpp>

#include <memory>
#include <optional>
#include <string>

namespace demo {

using retick::Tick;
using retick::Time;

inline constexpr int tick_rate = 60;

enum class ExitStatus : std::uint8_t { in_sync = 0, failed = 1, wrong_usage = 2 };

enum class Command : std::uint8_t { loopback, host, join, spectate, offline, simulate, synctest, replay };

/// How much worse a network is made.
struct Impairment {
    double rtt_ms = 0;
    double jitter_ms = 0;
    double loss_percent = 0;
    std::uint64_t uplink_kbit = 0; ///< The host's. 0 is unlimited.

    /// For each direction.
    [[nodiscard]] retick::NetworkConditions conditions() const {
        return {.latency = Time{static_cast<Time::rep>(rtt_ms * 500)},
                .jitter = Time{static_cast<Time::rep>(jitter_ms * 1000)},
                .loss = loss_percent / 100};
    }

    [[nodiscard]] retick::Uplink uplink() const { return {.bits_per_second = uplink_kbit * 1000}; }
};

struct SavedMatch;

struct Options {
    Command command = Command::loopback;

    arena::Settings settings;
    int players = 2;
    std::int64_t ticks = 600; ///< The tick on which the match ends.
    bool has_players = false; ///< With `has_ticks`: it was given, so a resumed match does not choose its own.
    bool has_ticks = false;
    bool rollback = false;
    bool fast = false;
    bool replace_late = false;
    bool adaptive_delay = true;
    bool dedicated = false; ///< The host has no player.
    std::optional<int> delay;
    std::optional<int> start_with;
    bool lobby = false; ///< The match starts on a key, and not once the players are there.
    bool migrate = false;
    std::string resume_file;
    std::shared_ptr<const SavedMatch> saved_match; ///< Once that file is loaded.

    std::string name;
    std::optional<int> slot;

    std::string address = "127.0.0.1"; ///< To bind, or to connect to.
    std::uint16_t port = 0;
    std::string key;
    std::string rooms; ///< The URL of a room server, in place of an address.
    std::string room;  ///< Its code. A host learns it before its session starts.
    std::optional<retick::RejoinToken> token;
    Time timeout = std::chrono::seconds{5};
    Impairment impairment;

    std::string record_file;
    std::string save_file;
    std::string replay_file;
    std::optional<std::int64_t> seek;
    std::optional<std::int64_t> corrupt_at;

    bool window = false;
    bool json = false;

    /// Of a command that runs them all: one for each player, and a dedicated host.
    [[nodiscard]] int peer_count() const { return players + (dedicated ? 1 : 0); }

    /// What IP, UDP and the transport add to an input packet.
    [[nodiscard]] std::size_t header_bytes() const { return !rooms.empty() ? 58 : key.empty() ? 38 : 68; }

    /// What does not fit the number of players or the match's length, if anything.
    [[nodiscard]] const char* conflict() const;

    /// For one of several peers that a single command runs. The first keeps the files, the window, the name
    /// and the impairment, which it applies to all its links; the last is the one to be corrupted.
    [[nodiscard]] Options for_peer(int index) const;
};

} // namespace demo

// What the peers of a session know of each other, and what they say to each other.
#pragma once

#include <retick/core/command.hpp>
#include <retick/core/player.hpp>
#include <retick/net/session_reports.hpp>
#include <retick/net/transport.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace retick {

/// These three are in bytes.
inline constexpr std::size_t max_peer_name_size = 64;
inline constexpr std::size_t max_peer_data_size = 256;
inline constexpr std::size_t max_peer_message_size = max_command_size;

/// What a peer says about itself. Nothing checks that it is true.
struct PeerProfile {
    std::string name{}; ///< It arrives as valid UTF-8, with `?` in place of control characters.
    /// The game's own, such as a character or a team: see `to_bytes`.
    std::vector<std::byte> data{};

    friend bool operator==(const PeerProfile&, const PeerProfile&) = default;
};

/// One entry of `Session::roster`.
struct PeerInfo {
    PeerId peer = PeerId::none;
    PlayerSet players; ///< None for a spectator or a dedicated host.
    PeerProfile profile;
    /// With `HostOptions::migrate_host`: where to join if this peer has become the host. Empty for the first
    /// host.
    PeerAddress address;
    bool is_ready = false;       ///< For the next match: see `Session::set_ready`.
    bool is_interrupted = false; ///< It has fallen silent, perhaps because it is loading.
};

/// A message of `Session::send_message`. One that was sent as a struct or as bytes is read as a command is.
struct PeerMessage : Command {
    PeerId from;
    bool is_private; ///< It was sent to this peer alone.
    /// If it was sent as text: valid UTF-8, with `?` in place of control characters.
    std::optional<std::string_view> text;
};

} // namespace retick

#include "program/drivers/player_words.hpp"

#include "program/drawing/palette.hpp"

namespace demo {

std::string name_of(const retick::PeerInfo& peer) {
    if (!peer.profile.name.empty()) {
        return peer.profile.name;
    }
    return peer.players.empty() ? "Guest " + std::to_string(static_cast<std::uint64_t>(peer.peer))
                                : colour_name(*peer.players.begin());
}

std::string words_for(const retick::Notice& notice, const std::string& name) {
    using retick::EndReason;
    switch (notice.kind) {
    case retick::Notice::Kind::peer_joined:
        return name + " joined";
    case retick::Notice::Kind::host_changed:
        return name + " is the host now";
    case retick::Notice::Kind::peer_left:
        if (notice.reason == EndReason::timed_out || notice.reason == EndReason::connection_lost) {
            return name + " lost the connection";
        }
        return name + " left";
    default:
        return "";
    }
}

std::string words_for(const retick::Ending& ending) {
    using enum retick::EndReason;
    switch (ending.reason) {
    case finished:
        return "";
    case left:
        return "You left the match.";
    case host_left:
        return "The host left.";
    case kicked:
        return "The host removed you, or you joined again somewhere else.";
    case unreachable:
        return "The host could not be reached. Their game may be asleep, or a network may block it.";
    case timed_out:
    case connection_lost:
        return "The connection to the host was lost.";
    case cut_off:
    case host_replaced:
        return "You lost touch with the other players. Check your connection.";
    case fell_behind:
        return "Your device or your connection could not keep up.";
    case desync:
        return "Your game no longer agrees with the host's.";
    case wrong_protocol:
    case wrong_version:
    case wrong_schema:
    case wrong_input:
    case wrong_world:
        return "The host has another version of the game.";
    case full:
        return "Every place is taken.";
    case bad_token:
    case refused:
        return "The host did not let you in.";
    default:
        return "The game has met an error.";
    }
}

} // namespace demo

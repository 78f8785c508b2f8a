// A client's place in the session.
#pragma once

#include "match/members/token_check.hpp"

#include <optional>
#include <string>

namespace retick::detail {

/// It belongs to the peer and not to its connection, so it moves whole when the peer comes to a new host.
struct Seat {
    PeerId id{};
    PlayerSet players;
    TokenCheck token;
    bool is_rejoining = false;
    bool is_successor = false;
    std::optional<std::string> kick_reason{}; ///< From `kick` until the next update carries it out.
};

} // namespace retick::detail

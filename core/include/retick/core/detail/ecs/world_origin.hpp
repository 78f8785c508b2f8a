// What a world remembers of the match that it comes from. It is copied, but it is not state and is not
// hashed.
#pragma once

#include <retick/core/player.hpp>

#include <array>
#include <memory>
#include <string>

namespace retick::detail {

/// For each slot, the name of the peer that had it last.
using PlayerNames = std::array<std::string, max_player_slots>;

struct WorldOrigin {
    PlayerSet players;
    /// That of the last step. It is 0 at the start of a match, and in a world that was loaded.
    int tick_rate = 0;
    std::shared_ptr<const PlayerNames> names{}; ///< Null if nobody had one.

    [[nodiscard]] std::string_view name_of(PlayerId player) const noexcept {
        return names != nullptr ? std::string_view{(*names)[player.index]} : std::string_view{};
    }
};

} // namespace retick::detail

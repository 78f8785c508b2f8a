// Who flies each ship. A score stays with whoever made it, though that player leaves and another takes the
// slot.
#pragma once

#include "arena/arena.hpp"

#include <retick/net/session.hpp>

#include <array>

namespace demo {

class Pilots {
public:
    /// After each update. The names of a match that has finished stay as they were.
    void update(const retick::Session& session, const arena::Arena& arena, bool has_finished);

    [[nodiscard]] std::span<const std::string> names() const { return names_; }
    /// The ship that this peer flies, or flew.
    [[nodiscard]] std::optional<retick::PlayerId> own() const { return own_; }

private:
    std::array<std::string, retick::max_player_slots> names_;
    std::optional<retick::PlayerId> own_;
};

/// The slots for a client. A late joiner takes one with a score only if there is no other, since that player
/// may come back.
retick::PlayerSet slots_for(const retick::Applicant& applicant, const retick::World& world,
                            const arena::Arena& arena);

} // namespace demo

// Gives the players of a resumed save their own slots again, and keeps newcomers out of them.
#pragma once

#include "match/members/slot_table.hpp"

#include <retick/core/detail/ecs/access.hpp>

namespace retick::detail {

/// A saved player is known by the name in its profile. With no saved players, each peer gets the lowest
/// slots.
class SavedSeats {
public:
    SavedSeats(PlayerSet saved, const World& world) : saved_(saved), origin_(Access::origin(world)) {}

    [[nodiscard]] PlayerSet owned_by(std::string_view name) const {
        return name.empty() ? PlayerSet{} : named(name);
    }
    /// Those that were saved under another name.
    [[nodiscard]] PlayerSet kept_from(std::string_view name) const {
        return saved_ - named({}) - owned_by(name);
    }

    /// Its own slots first, and those of another name last. A slot that was saved with no name may be
    /// anyone's: the host, which has the save, takes one before an unused slot, and a client after.
    [[nodiscard]] PlayerSet choose(PlayerSet free, int count, std::string_view name, bool is_host) const {
        PlayerSet chosen;
        for (const PlayerSet candidates :
             {owned_by(name), is_host ? named({}) : PlayerSet{}, free - saved_, named({}), free}) {
            chosen = chosen | lowest((candidates & free) - chosen, count - chosen.size());
        }
        return chosen;
    }

private:
    [[nodiscard]] PlayerSet named(std::string_view name) const {
        PlayerSet found;
        for (const PlayerId slot : saved_) {
            if (origin_.name_of(slot) == name) {
                found.insert(slot);
            }
        }
        return found;
    }

    PlayerSet saved_;
    WorldOrigin origin_;
};

} // namespace retick::detail

#include "program/drawing/ship_tracker.hpp"

namespace demo {

std::span<const retick::Entity> ShipTracker::update(const Scene& scene) {
    constexpr float longest_glide = 120; // A ship that was that far off has respawned.
    for (const retick::Correction& correction : scene.corrections) {
        for (auto& [ship, offset] : offsets_) {
            const auto* before = correction.before.try_get<arena::Position>(ship);
            const auto* after = correction.after.try_get<arena::Position>(ship);
            offset += before != nullptr && after != nullptr ? to_point(before->at - after->at) : Point{};
            offset = std::abs(offset) <= longest_glide ? offset : Point{};
        }
    }
    if (!flying_) {
        flying_.emplace(scene.arena.filters().flying_ships);
    }
    const retick::FilterChanges changes = flying_->update(scene.current);
    for (const retick::Entity ship : changes.left) {
        offsets_.erase(ship);
    }
    for (const retick::Entity ship : changes.entered) {
        offsets_[ship] = {};
    }
    return changes.entered;
}

void ShipTracker::advance(float seconds) {
    for (auto& [ship, offset] : offsets_) {
        offset *= std::exp(-12 * seconds);
    }
}

Point ShipTracker::offset(retick::Entity ship) const {
    const auto found = offsets_.find(ship);
    return found != offsets_.end() ? found->second : Point{};
}

} // namespace demo

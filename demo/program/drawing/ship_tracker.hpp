// Follows the flying ships from frame to frame: which have appeared, and how far rollbacks have moved them.
#pragma once

#include "program/drawing/canvas.hpp"
#include "program/drivers/driver.hpp"

#include <retick/core/filter_watcher.hpp>

#include <map>

namespace demo {

class ShipTracker {
public:
    /// Call it after each update. It returns the ships that have begun to fly.
    std::span<const retick::Entity> update(const Scene& scene);
    void advance(float seconds);

    /// What to add to a ship's position so that it glides to its corrected place, and does not jump.
    [[nodiscard]] Point offset(retick::Entity ship) const;

private:
    std::optional<retick::FilterWatcher> flying_;
    std::map<retick::Entity, Point> offsets_;
};

} // namespace demo

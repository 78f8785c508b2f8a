// Checks state that came from outside, and derives the rest of a world from it.
#pragma once

#include <retick/core/result.hpp>
#include <retick/core/world.hpp>

namespace retick::detail {

/// Finishes a world whose state was written straight into its columns, as a loader does: fills in what is
/// derived, and moves each group's members to the front of its pools if they are not there.
///
/// `world` was new, and only the columns that layout.hpp marks as state were filled, within their capacities.
/// Every index and count in them is checked. After an error the world is fit only to be destroyed or assigned
/// to.
[[nodiscard]] Result<> rebuild_indices(World& world);

} // namespace retick::detail

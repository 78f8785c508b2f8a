// Decides, before any value is touched, where each part of a saved world goes in a schema.
#pragma once

#include "migration/apply_rules.hpp"

#include <retick/snapshot/save.hpp>

namespace retick::detail {

struct LoadPlan {
    struct Move {
        const SavedColumn* column;
        std::optional<ComponentId> target;    // none if it is dropped or only extracted
        std::optional<Conversion> conversion; // none if the target keeps its default
    };

    std::vector<Move> moves; // for each column that is not empty
    LoadReport report;
};

/// Data with no place, and no rule that deals with it, is a `mismatch` error.
Result<LoadPlan> plan_load(const SavedWorld& saved, const Layout& layout, const MigratedWorld& migrated);

/// The first few items with commas between them, and the number of the rest.
[[nodiscard]] std::string list_briefly(std::span<const std::string> items);

} // namespace retick::detail

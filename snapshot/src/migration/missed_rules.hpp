// Tells a file that predates a rule, but in a form that the rule does not take, from one of a later build.
// Matching such a file by name would load its values unconverted.
#pragma once

#include "migration/type_rules.hpp"

namespace retick::detail {

/// Whether `place` could have become the type that `rule` takes, by changes that need no rule: wider numbers,
/// larger containers and new fields.
[[nodiscard]] bool could_precede(const TypeInfo& place, const MigrationRule& rule,
                                 const MigratedTypes& types);

/// Whether the result of the conversion `rule` could have become `place`, by such changes and those that the
/// other rules describe. `rule` is an element of `rules`.
[[nodiscard]] bool could_follow(const TypeInfo& place, const MigrationRule& rule,
                                std::span<const MigrationRule> rules);

} // namespace retick::detail

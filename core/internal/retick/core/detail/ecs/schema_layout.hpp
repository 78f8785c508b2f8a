// Checks a schema's declarations and lays them out.
#pragma once

#include <retick/core/detail/ecs/layout.hpp>
#include <retick/core/result.hpp>

namespace retick::detail {

/// The filters must name only the spec's pools and tags, and each type must be sound. All else is checked.
[[nodiscard]] Result<std::shared_ptr<const Layout>> make_layout(const SchemaSpec& spec);

/// Spells out a filter as it could have been declared, such as `group<Position, Velocity>(without<Dead>)`.
[[nodiscard]] std::string describe(const Layout& layout, const FilterLayout& filter);

/// Such as `by_entity<Position>`.
[[nodiscard]] std::string describe_by_entity(std::string_view name);

/// All that decides the order of the pools: the description of each group and of each pool by entity, in
/// ascending order.
[[nodiscard]] std::vector<std::string> describe_groups(const Layout& layout);

/// The same types and filters, with just those pools by entity that are so in `groups`, which is a result of
/// `describe_groups`.
[[nodiscard]] Result<std::shared_ptr<const Layout>> with_pools_of(const Layout& layout,
                                                                  std::span<const std::string> groups);

} // namespace retick::detail

// Finds what a person meant by a name.
#pragma once

#include <retick/core/result.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace retick::detail {

/// A person's text between quotes, made safe to show and cut short.
[[nodiscard]] std::string in_quotes(std::string_view text);

[[nodiscard]] std::string lower_case(std::string_view text);

/// A `not_found` error with the nearest of `names`. `what` is a noun, such as "field".
[[nodiscard]] Error unknown_name(std::span<const std::string_view> names, std::string_view wanted,
                                 std::string_view what);

/// The position of the one name that is `wanted`, apart from letter case and a namespace.
Result<std::size_t> match_loosely(std::span<const std::string_view> names, std::string_view wanted,
                                  std::string_view what);

/// The position of the item whose `name_of` is `wanted`, or else as `match_loosely`.
template <class Items, class NameOf>
Result<std::size_t> match_name(const Items& items, NameOf name_of, std::string_view wanted,
                               std::string_view what) {
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (name_of(items[i]) == wanted) {
            return i;
        }
    }
    std::vector<std::string_view> names(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
        names[i] = name_of(items[i]);
    }
    return match_loosely(names, wanted, what);
}

/// For items that have a member `name`.
template <class Items>
Result<std::size_t> match_name(const Items& items, std::string_view wanted, std::string_view what) {
    return match_name(
        items, [](const auto& item) { return std::string_view{item.name}; }, wanted, what);
}

} // namespace retick::detail

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/base/names.hpp>

#include <algorithm>
#include <numeric>

namespace retick::detail {
namespace {

/// Only this much of a name is shown, or counts towards its distance from another.
constexpr std::size_t longest_shown_name = 80;

std::string_view without_namespace(std::string_view name) {
    const std::size_t colons = name.rfind("::");
    return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

/// How many letters must be added, removed, replaced, or swapped with their neighbour.
std::size_t typing_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> last = row;
    std::vector<std::size_t> before_last = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        before_last.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], before_last[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::string in_quotes(std::string_view text) {
    const std::string_view shown = first_bytes(text, longest_shown_name);
    return '"' + printable(shown) + (shown.size() < text.size() ? "...\"" : "\"");
}

std::string lower_case(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

Error unknown_name(std::span<const std::string_view> names, std::string_view wanted, std::string_view what) {
    const auto comparable = [](std::string_view name) {
        return lower_case(without_namespace(name).substr(0, longest_shown_name));
    };
    const std::string typed = comparable(wanted);
    std::string hint = ", nor any other";
    std::size_t least = SIZE_MAX;
    for (const std::string_view name : names) {
        if (const std::size_t distance = typing_distance(typed, comparable(name)); distance < least) {
            least = distance;
            hint = ". The nearest is " + in_quotes(name);
        }
    }
    return {ErrorCode::not_found, "there is no " + std::string{what} + " " + in_quotes(wanted) + hint};
}

Result<std::size_t> match_loosely(std::span<const std::string_view> names, std::string_view wanted,
                                  std::string_view what) {
    const std::string lower = lower_case(wanted);
    const auto is_lower = [&](std::string_view name) {
        return name.size() == lower.size() && lower_case(name) == lower;
    };
    const auto matches = [&](std::string_view name) {
        return is_lower(name) || is_lower(without_namespace(name));
    };
    const auto found = std::find_if(names.begin(), names.end(), matches);
    if (found == names.end()) {
        return unknown_name(names, wanted, what);
    }
    if (const auto other = std::find_if(found + 1, names.end(), matches); other != names.end()) {
        return Error{ErrorCode::invalid_argument, "the " + std::string{what} + " " + in_quotes(wanted) +
                                                      " could be " + in_quotes(*found) + " or " +
                                                      in_quotes(*other)};
    }
    return static_cast<std::size_t>(found - names.begin());
}

} // namespace retick::detail

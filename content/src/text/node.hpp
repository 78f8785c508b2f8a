// A file as a tree of values. A number keeps its digits, so that it never passes through a float.
#pragma once

#include "text/load.hpp"

namespace retick::detail {

struct Node {
    enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

    Kind kind = Kind::null;
    Place place{};
    std::string name{}; // as a member of an object
    std::string text{}; // of a bool, a number or a string
    std::vector<Node> items{};

    [[nodiscard]] bool is_scalar() const noexcept { return kind != Kind::null && kind < Kind::array; }
    [[nodiscard]] const Node* find(std::string_view member) const noexcept;
    /// For an error, such as "an array".
    [[nodiscard]] std::string description() const;
};

/// JSON with comments. An array that is named `long_array` gives its whole numbers as its text, each with a
/// comma after it, in place of a node for each.
Result<Node> parse_json(Load& load, std::string_view text, Place start, std::string_view long_array = {});
Result<Node> read_json(Load& load, const std::filesystem::path& path, std::string_view long_array = {});

/// With its quotes. Nothing if the text is not UTF-8.
[[nodiscard]] std::optional<std::string> json_string(std::string_view text);

} // namespace retick::detail

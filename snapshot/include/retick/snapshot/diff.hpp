// Says how two worlds differ, down to the field.
#pragma once

#include <retick/core/world.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace retick {

struct Difference {
    /// Later versions may add kinds.
    enum class Kind : std::uint8_t {
        tick,
        entity,    ///< Whether it is alive, or its generation.
        component, ///< Only one side has it.
        value,     ///< A field, or the length of a vector or list.
        order,     ///< The same entities have the component, but its packed pool holds them in another order.
        reuse,     ///< The order in which new entities will get their indices.
        type,      ///< The two schemas declare the component differently.
        placement, ///< Where a list lies, or its capacity. Only the first such list is reported.
    };

    Kind kind = Kind::value;
    std::optional<std::uint32_t> entity; ///< Its index.
    std::string component;
    std::string field; ///< Such as `items[2].weight`.
    std::string first; ///< Each side's value, as text that is safe to print.
    std::string second;
};

struct Diff {
    std::vector<Difference> differences;
    std::uint64_t omitted = 0; ///< How many more there are.

    [[nodiscard]] bool empty() const noexcept { return differences.empty() && omitted == 0; }
};

/// For worlds whose types are declared and laid out alike, the result is empty exactly when their hashes
/// agree. Components match by name, so the worlds may be of different schemas.
[[nodiscard]] Diff diff(const World& first, const World& second, std::size_t max_differences = 20);

/// The words that follow each side's value.
struct DiffLabels {
    std::string_view first = "in the first";
    std::string_view second = "in the second";
};

/// Such as `entity 17, Health.points: 90 on the host, 80 on peer 1`. Names are escaped.
[[nodiscard]] std::string to_string(const Difference& difference, const DiffLabels& labels = {});

/// A line for each difference and one for those omitted, with no newline at the end.
[[nodiscard]] std::string to_string(const Diff& diff, const DiffLabels& labels = {});

} // namespace retick

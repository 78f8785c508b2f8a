// Marks dirty the lines that a loop is about to write, from the bits of its members.
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/detail/storage/column.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

static_assert(number(LineVersion::dirty) == 0xFF, "a line is marked by setting all the bits of its version");

/// Reads the bits as `Group`s, each of which covers as many lines as `Versions` has bytes. It has no branch,
/// and vectorises.
template <class Group, class Versions>
void mark_by_groups(std::span<const std::byte> bits, LineVersion* __restrict versions) {
    constexpr std::size_t bits_per_line = 8 * sizeof(Group) / sizeof(Versions);
    constexpr auto first_line = static_cast<Group>(~std::uint64_t{0} >> (64 - bits_per_line));
    for (std::size_t i = 0; i < bits.size() / sizeof(Group); ++i) {
        Group group = 0;
        Versions lines = 0;
        std::memcpy(&group, bits.data() + i * sizeof group, sizeof group);
        std::memcpy(&lines, versions + i * sizeof lines, sizeof lines);
        for (std::size_t line = 0; line < sizeof lines; ++line) {
            const bool is_written = (group & static_cast<Group>(first_line << (line * bits_per_line))) != 0;
            lines |= static_cast<Versions>(is_written ? 0xFFU << (8 * line) : 0U);
        }
        std::memcpy(versions + i * sizeof lines, &lines, sizeof lines);
    }
}

} // namespace

void mark_dirty_where(const ColumnMemory& column, std::span<const std::uint64_t> bits, std::uint32_t count) {
    const std::uint32_t shift = column.line_shift;
    const auto leading_zeros = static_cast<std::size_t>(
        std::find_if(bits.begin(), bits.end(), [](std::uint64_t word) { return word != 0; }) - bits.begin());
    LineVersion* const versions = column.line_versions + (leading_zeros * 64 >> shift);
    bits = bits.subspan(leading_zeros);
    if (shift == 0 || count < bits.size() / 2) {
        for_each_bit(bits, [=](std::uint32_t index) { versions[index >> shift] = LineVersion::dirty; });
        return;
    }
    // With two elements or more in a line, the column's pages cover whole words, up to the last set bit.
    const auto bytes = std::as_bytes(without_trailing_zeros(bits));
    switch (shift) {
    case 1:
        return mark_by_groups<std::uint8_t, std::uint32_t>(bytes, versions);
    case 2:
        return mark_by_groups<std::uint8_t, std::uint16_t>(bytes, versions);
    case 3:
        return mark_by_groups<std::uint8_t, std::uint8_t>(bytes, versions);
    case 4:
        return mark_by_groups<std::uint16_t, std::uint8_t>(bytes, versions);
    case 5:
        return mark_by_groups<std::uint32_t, std::uint8_t>(bytes, versions);
    default:
        return mark_by_groups<std::uint64_t, std::uint8_t>(bytes, versions);
    }
}

} // namespace retick::detail

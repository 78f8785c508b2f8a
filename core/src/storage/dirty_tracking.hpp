// Which snapshot last changed each line of a page, in a byte for each line.
//
// A page's version holds two snapshot numbers: the newest that found it dirty, and its base, which is at most
// 254 before. A line's version is the number of the snapshot that found that line dirty, minus the base. So
// in two pages with one base, lines of equal versions have equal bytes. When the difference no longer fits a
// byte, the page takes the snapshot as its new base, as if every line were dirty.
#pragma once

#include "base/sse2.hpp"

#include <retick/core/detail/storage/storage.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace retick::detail {

/// A bit for each line of a page.
using LineSet = std::uint64_t;

/// `count` is from 1 to 64.
constexpr LineSet first_lines(std::size_t count) {
    return ~LineSet{0} >> (64 - count);
}

/// The version of a page that has `snapshot` as its base and as its newest.
constexpr PageVersion base_version(std::uint64_t snapshot) {
    return PageVersion{snapshot << 8U};
}
constexpr std::uint64_t newest_of(PageVersion version) {
    return number(version) >> 8U;
}
constexpr std::uint64_t base_of(PageVersion version) {
    return newest_of(version) - (number(version) & 0xFFU);
}

using MostLines = std::integral_constant<std::size_t, page_bytes / line_bytes>;

/// Makes the number known at compile time where it is the usual one. Only large elements give fewer.
template <class Function>
void with_lines_per_page(const ColumnLayout& column, Function function) {
    if (column.lines_per_page() == MostLines::value) {
        function(MostLines{});
    } else {
        function(column.lines_per_page());
    }
}

/// A view of the line versions of one page.
template <class Count>
class PageLines {
public:
    PageLines(LineVersion* line_versions, Count count) : versions_(line_versions), count_(count) {}

    [[nodiscard]] bool any_dirty() const {
#ifdef RETICK_SSE2
        if constexpr (std::is_same_v<Count, MostLines>) {
            const auto* const parts = reinterpret_cast<const __m128i*>(versions_);
            const __m128i most =
                _mm_max_epu8(_mm_max_epu8(_mm_loadu_si128(parts), _mm_loadu_si128(parts + 1)),
                             _mm_max_epu8(_mm_loadu_si128(parts + 2), _mm_loadu_si128(parts + 3)));
            return _mm_movemask_epi8(_mm_cmpeq_epi8(most, _mm_set1_epi8(-1))) != 0;
        }
#endif
        std::uint8_t highest = 0;
        for (std::size_t line = 0; line < count_; ++line) {
            highest = std::max(highest, number(versions_[line]));
        }
        return LineVersion{highest} == LineVersion::dirty;
    }

    [[nodiscard]] LineSet dirty_lines() const {
        std::array<LineVersion, MostLines::value> dirty;
        dirty.fill(LineVersion::dirty);
        return lines_equal_to(dirty.data());
    }

    [[nodiscard]] LineSet lines_equal_to(const LineVersion* others) const {
        LineSet lines = 0;
        std::size_t line = 0;
#ifdef RETICK_SSE2
        for (; count_ - line >= sizeof(__m128i); line += sizeof(__m128i)) {
            const __m128i equal =
                _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(versions_ + line)),
                               _mm_loadu_si128(reinterpret_cast<const __m128i*>(others + line)));
            lines |= static_cast<LineSet>(static_cast<unsigned>(_mm_movemask_epi8(equal))) << line;
        }
#else
        for (; count_ - line >= sizeof(std::uint64_t); line += sizeof(std::uint64_t)) {
            std::array<std::uint64_t, 2> words{};
            std::memcpy(words.data(), versions_ + line, sizeof words[0]);
            std::memcpy(words.data() + 1, others + line, sizeof words[1]);
            lines |= zero_bytes(words[0] ^ words[1]) << line;
        }
#endif
        for (; line < count_; ++line) {
            lines |= LineSet{versions_[line] == others[line]} << line;
        }
        return lines;
    }

    /// Lowers each version to at most `limit`.
    void cap(std::uint8_t limit) const {
        for (std::size_t line = 0; line < count_; ++line) {
            versions_[line] = LineVersion{std::min(number(versions_[line]), limit)};
        }
    }

    void assign(const LineVersion* others) const { std::memcpy(versions_, others, count_); }

private:
    /// A bit for each byte that is zero, from the lowest up.
    static LineSet zero_bytes(std::uint64_t word) {
        constexpr std::uint64_t low_bits = 0x7F7F'7F7F'7F7F'7F7FU;
        const std::uint64_t high_bit_if_zero = ~(((word & low_bits) + low_bits) | word | low_bits);
        return high_bit_if_zero * 0x0002'0408'1020'4081U >> 56U;
    }

    LineVersion* versions_;
    Count count_;
};

/// Gives the dirty lines of a page that has some the version of a snapshot. `fresh` is that snapshot's
/// `base_version`.
template <class Count>
void commit_page(PageVersion& version, PageLines<Count> line_versions, LineSet live, PageVersion fresh) {
    // A page that has just become live has no version yet, and all its live lines are dirty.
    const bool keeps_base = (line_versions.dirty_lines() & live) != live &&
                            newest_of(fresh) - base_of(version) < number(LineVersion::dirty);
    const std::uint64_t offset = keeps_base ? newest_of(fresh) - base_of(version) : 0;
    line_versions.cap(static_cast<std::uint8_t>(offset));
    version = PageVersion{number(fresh) | offset};
}

} // namespace retick::detail

// Which snapshot last changed each line of a page, in a byte for each line.
//
// A page's stamp holds two snapshot numbers: the newest that found it changed, and its base, which is at most
// 254 before. A line's mark is the number of the snapshot that found that line changed, less the base. So
// between pages with one base, equal marks mean equal bytes. When a number no longer fits a mark, the page
// takes it as its new base, as if every line had changed.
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

/// The stamp of a page that has `snapshot` as its base and as its newest.
constexpr Stamp first_stamp(std::uint64_t snapshot) {
    return Stamp{snapshot << 8U};
}
constexpr std::uint64_t newest_of(Stamp stamp) {
    return number(stamp) >> 8U;
}
constexpr std::uint64_t base_of(Stamp stamp) {
    return newest_of(stamp) - (number(stamp) & 0xFFU);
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

/// A view of the marks of one page.
template <class Count>
class PageMarks {
public:
    PageMarks(Mark* marks, Count count) : marks_(marks), count_(count) {}

    [[nodiscard]] bool any_changed() const {
        std::uint8_t highest = 0;
        for (std::size_t line = 0; line < count_; ++line) {
            highest = std::max(highest, number(marks_[line]));
        }
        return Mark{highest} == Mark::changed;
    }

    [[nodiscard]] LineSet changed_lines() const {
        std::array<Mark, MostLines::value> changed;
        changed.fill(Mark::changed);
        return lines_equal_to(changed.data());
    }

    [[nodiscard]] LineSet lines_equal_to(const Mark* others) const {
        LineSet lines = 0;
        std::size_t line = 0;
#ifdef RETICK_SSE2
        for (; count_ - line >= sizeof(__m128i); line += sizeof(__m128i)) {
            const __m128i equal =
                _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(marks_ + line)),
                               _mm_loadu_si128(reinterpret_cast<const __m128i*>(others + line)));
            lines |= static_cast<LineSet>(static_cast<unsigned>(_mm_movemask_epi8(equal))) << line;
        }
#else
        for (; count_ - line >= sizeof(std::uint64_t); line += sizeof(std::uint64_t)) {
            std::array<std::uint64_t, 2> words{};
            std::memcpy(words.data(), marks_ + line, sizeof words[0]);
            std::memcpy(words.data() + 1, others + line, sizeof words[1]);
            lines |= zero_bytes(words[0] ^ words[1]) << line;
        }
#endif
        for (; line < count_; ++line) {
            lines |= LineSet{marks_[line] == others[line]} << line;
        }
        return lines;
    }

    /// Lowers each mark to at most `limit`.
    void cap(std::uint8_t limit) const {
        for (std::size_t line = 0; line < count_; ++line) {
            marks_[line] = Mark{std::min(number(marks_[line]), limit)};
        }
    }

    void assign(const Mark* others) const { std::memcpy(marks_, others, count_); }

private:
    /// A bit for each byte that is zero, from the lowest up.
    static LineSet zero_bytes(std::uint64_t word) {
        constexpr std::uint64_t low_bits = 0x7F7F'7F7F'7F7F'7F7FU;
        const std::uint64_t high_bit_if_zero = ~(((word & low_bits) + low_bits) | word | low_bits);
        return high_bit_if_zero * 0x0002'0408'1020'4081U >> 56U;
    }

    Mark* marks_;
    Count count_;
};

/// Gives the page's changed lines to the snapshot whose first stamp is `fresh`.
template <class Count>
void seal_page(Stamp& stamp, PageMarks<Count> marks, LineSet live, Stamp fresh) {
    if (!marks.any_changed()) {
        return;
    }
    // A page that has just come to life has no stamp yet, and all its live lines are changed.
    const bool keeps_base =
        (marks.changed_lines() & live) != live && newest_of(fresh) - base_of(stamp) < number(Mark::changed);
    const std::uint64_t offset = keeps_base ? newest_of(fresh) - base_of(stamp) : 0;
    marks.cap(static_cast<std::uint8_t>(offset));
    stamp = Stamp{number(fresh) | offset};
}

} // namespace retick::detail

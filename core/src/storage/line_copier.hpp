// Copies chosen lines of one column, in whichever way is fastest for how they lie.
#pragma once

#include "storage/dirty_tracking.hpp"
#include "storage/stream_copy.hpp"

#include <retick/core/detail/storage/bit_scan.hpp>

#include <bit>

namespace retick::detail {

/// It may copy other lines of the source too. In a column with gaps those are of the same page, since the
/// next may be one that the copy skips, and whose versions it keeps.
class LineCopier {
public:
    LineCopier(std::span<const std::byte> from, std::byte* to, const ColumnLayout& column, bool streaming)
        : from_(from), to_(to), line_size_(column.line_size()), page_size_(column.page_size()),
          streaming_(streaming), has_gaps_(column.presence.has_value()) {}

    void copy(std::size_t page, LineSet lines) {
        const std::size_t start = page * page_size_;
        if (line_size_ > cache_line) {
            copy_runs(start, lines);
            return;
        }
        const bool streams_lines = streaming_ && line_size_ == cache_line;
        // Within the caches a whole page is soon the cheaper; on the way to memory every line counts.
        const std::uint32_t most_single_lines = streams_lines ? 48 : 28;
        const LineSet inner = lines & inner_lines(start);
        if (count_bits(inner) > most_single_lines) {
            add_run(start, start + page_size_);
            return;
        }
        if (streams_lines) {
            copy_singly(start, inner, [](const std::byte* from, std::byte* to) { stream_line(from, to); });
        } else {
            copy_singly(start, inner,
                        [](const std::byte* from, std::byte* to) { std::memcpy(to, from, cache_line); });
        }
        if (inner != lines) {
            add_run(start + static_cast<std::size_t>(std::countr_zero(lines ^ inner)) * line_size_,
                    start + page_size_);
        }
    }

    void copy_rest(std::size_t first_page) { add_run(first_page * page_size_, from_.size()); }

    /// Copies the run that is still waiting for more.
    void finish() const {
        if (const std::size_t end = std::min(run_end_, from_.size()); run_begin_ < end) {
            const auto run = from_.subspan(run_begin_, end - run_begin_);
            if (streaming_) {
                stream_copy(run, to_ + run_begin_);
            } else {
                std::memcpy(to_ + run_begin_, run.data(), run.size());
            }
        }
    }

private:
    /// The lines of a page from which a whole cache line can be copied without passing the end.
    [[nodiscard]] LineSet inner_lines(std::size_t start) const {
        const std::size_t left =
            has_gaps_ ? std::min(from_.size() - start, page_size_) : from_.size() - start;
        if (left >= page_size_ + cache_line) {
            return ~LineSet{0};
        }
        return left < cache_line
                   ? 0
                   : first_lines(std::min((left - cache_line) / line_size_ + 1, MostLines::value));
    }

    /// Short runs would cost a wrongly predicted branch each, which is more than their bytes do.
    template <class Function>
    void copy_singly(std::size_t start, LineSet lines, Function copy_line) const {
        const std::byte* const from = from_.data() + start;
        std::byte* const to = to_ + start;
        for (const std::size_t line_size = line_size_; lines != 0; lines &= lines - 1) {
            const std::size_t offset = static_cast<std::size_t>(std::countr_zero(lines)) * line_size;
            copy_line(from + offset, to + offset);
        }
    }

    void copy_runs(std::size_t start, LineSet lines) {
        while (lines != 0) {
            const auto first = static_cast<std::size_t>(std::countr_zero(lines));
            const auto count = static_cast<std::size_t>(std::countr_one(lines >> first));
            add_run(start + first * line_size_, start + (first + count) * line_size_);
            lines ^= first_lines(count) << first;
        }
    }

    void add_run(std::size_t begin, std::size_t end) {
        if (begin != run_end_) {
            finish();
            run_begin_ = begin;
        }
        run_end_ = end;
    }

    std::span<const std::byte> from_;
    std::byte* to_;
    std::size_t line_size_;
    std::size_t page_size_;
    bool streaming_;
    bool has_gaps_;
    std::size_t run_begin_ = 0;
    std::size_t run_end_ = 0;
};

} // namespace retick::detail

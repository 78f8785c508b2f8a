// Turns the marks that writes leave into stamps, and copies between worlds by them.
#include "base/prefetch.hpp"
#include "storage/dirty_tracking.hpp"
#include "storage/line_copier.hpp"

#include <retick/core/detail/storage/storage.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {

std::span<Stamp> Storage::live_stamps(ColumnId id) const {
    return {sides_[number(id)].stamps, blocks_for(length(id), layout()[id].page_shift)};
}

Stamp Storage::begin_snapshot() const {
    if (fit_ == Fit::compact) {
        return Stamp::none; // nothing writes to it
    }
    const Stamp stamp = first_stamp(layout().snapshot_count.fetch_add(1, std::memory_order_relaxed) + 1);
    if (std::exchange(untracked_, false)) {
        for_each_live_column([&](ColumnId id) {
            const auto pages = live_stamps(id);
            std::fill(pages.begin(), pages.end(), stamp);
            std::memset(columns_[number(id)].marks, 0, pages.size() * layout()[id].lines_per_page());
        });
        return Stamp::none;
    }
    return stamp;
}

std::span<const Stamp> Storage::seal(ColumnId id, Stamp stamp) const {
    const auto pages = live_stamps(id);
    if (stamp != Stamp::none && !pages.empty()) {
        with_lines_per_page(layout()[id], [&](auto lines) {
            const std::size_t last = pages.size() - 1;
            Mark* const first_mark = columns_[number(id)].marks;
            for (std::size_t page = 0; page < last; ++page) {
                seal_page(pages[page], PageMarks{first_mark + page * lines, lines}, first_lines(lines),
                          stamp);
            }
            const LineSet live = first_lines(marks(id).size() - last * lines);
            seal_page(pages[last], PageMarks{first_mark + last * lines, lines}, live, stamp);
        });
    }
    return pages;
}

void Storage::copy_from(const Storage& source) {
    if (fit_ == Fit::compact) {
        make_room_for(source);
    }
    // With no live page, a world has nothing in common with another.
    if (std::exchange(untracked_, false)) {
        std::memset(block_.get(), 0, header_size_);
    }
    const Stamp our_stamp = begin_snapshot();
    const Stamp their_stamp = source.begin_snapshot();
    // The last copy is the guide to this one.
    const bool streaming = std::exchange(last_touched_, 0) >= streaming_threshold() && fit_ == Fit::compact;
    source.for_each_live_column([&](ColumnId id) {
        static_cast<void>(seal(id, our_stamp));
        static_cast<void>(source.seal(id, their_stamp));
        last_touched_ += copy_column(source, id, streaming);
    });
    if (streaming) {
        end_streaming();
    }
    std::memcpy(block_.get(), source.block_.get(), header_size_);
}

std::size_t Storage::copy_column(const Storage& source, ColumnId id, bool streaming) {
    const ColumnLayout& column = layout()[id];
    const std::span<const Stamp> their_stamps = source.live_stamps(id);
    const Mark* const their_marks = source.columns_[number(id)].marks;
    Stamp* const our_stamps = sides_[number(id)].stamps;
    Mark* const our_marks = columns_[number(id)].marks;
    const std::size_t shared = std::min(live_stamps(id).size(), their_stamps.size());
    const std::size_t added = their_stamps.size() - shared;
    std::size_t touched = added;
    LineCopier copier{source.bytes(id), columns_[number(id)].data, column, streaming};

    with_lines_per_page(column, [&](auto lines) {
        // A dead line has a mark, but need not have the bytes that go with it.
        if (const std::size_t our_lines = marks(id).size(); our_lines < source.marks(id).size()) {
            std::fill(our_marks + our_lines, our_marks + shared * lines, Mark::changed);
        }
        for (std::size_t page = 0; page < shared; ++page) {
            if (our_stamps[page] == their_stamps[page]) {
                continue;
            }
            if (const std::size_t coming = page + 4; streaming && coming < shared) {
                prefetch(our_marks + coming * lines);
                prefetch(columns_[number(id)].data + coming * column.page_size()); // to translate its address
            }
            const Mark* const theirs = their_marks + page * lines;
            const PageMarks ours{our_marks + page * lines, lines};
            const bool same_base = base_of(our_stamps[page]) == base_of(their_stamps[page]);
            copier.copy(page, first_lines(lines) ^ (same_base ? ours.lines_equal_to(theirs) : 0));
            ours.assign(theirs);
            our_stamps[page] = their_stamps[page];
            ++touched;
        }
        if (added != 0) {
            std::copy_n(&their_stamps[shared], added, our_stamps + shared);
            std::copy_n(their_marks + shared * lines, added * lines, our_marks + shared * lines);
            copier.copy_rest(shared);
        }
    });
    copier.finish();
    return touched * column.page_size();
}

} // namespace retick::detail

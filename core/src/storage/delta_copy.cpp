// Gives dirty lines their versions, and copies the lines whose versions differ between two worlds.
#include "storage/dirty_tracking.hpp"
#include "storage/line_copier.hpp"

#include <retick/core/detail/storage/storage.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {

std::span<PageVersion> Storage::live_page_versions(ColumnId id) const {
    return {metadata_[number(id)].page_versions, blocks_for(length(id), layout()[id].page_shift)};
}

void Storage::track_new_pages(ColumnId id) const {
    const auto pages = live_page_versions(id);
    std::uint32_t& tracked = metadata_[number(id)].tracked_pages;
    if (tracked < pages.size()) {
        std::fill(pages.data() + tracked, pages.data() + pages.size(), PageVersion::none);
        // Growing has marked the live lines, but not the rest of the last page.
        LineVersion* const lines = columns_[number(id)].line_versions;
        std::fill(lines + line_versions(id).size(), lines + pages.size() * layout()[id].lines_per_page(),
                  LineVersion::dirty);
        tracked = static_cast<std::uint32_t>(pages.size());
    }
}

PageVersion Storage::begin_snapshot() const {
    if (fit_ == Fit::compact) {
        return PageVersion::none; // nothing writes to it
    }
    const PageVersion version =
        base_version(layout().snapshot_count.fetch_add(1, std::memory_order_relaxed) + 1);
    if (std::exchange(untracked_, false)) {
        for_each_live_column([&](ColumnId id) {
            track_new_pages(id);
            const auto pages = live_page_versions(id);
            std::fill(pages.begin(), pages.end(), version);
            std::memset(columns_[number(id)].line_versions, 0, pages.size() * layout()[id].lines_per_page());
        });
        return PageVersion::none;
    }
    for (const ColumnId singleton : layout().small_singletons) {
        columns_[number(singleton)].line_versions[0] = LineVersion::dirty;
    }
    return version;
}

std::span<const PageVersion> Storage::commit_dirty(ColumnId id, PageVersion version,
                                                   const std::vector<bool>* only) const {
    const auto pages = live_page_versions(id);
    if (version != PageVersion::none && !pages.empty()) {
        track_new_pages(id);
        const ColumnLayout& column = layout()[id];
        with_lines_per_page(column, [&, first_line = columns_[number(id)].line_versions](auto lines) {
            const auto commit = [&](std::size_t page, std::size_t live_lines) {
                if (const PageLines page_lines{first_line + page * lines, lines};
                    page_lines.any_dirty() && (only == nullptr || (page < only->size() && (*only)[page]))) {
                    commit_page(pages[page], page_lines, first_lines(live_lines), version);
                }
            };
            if (column.presence) {
                for_each_occupied_block(bits(*column.presence), column.page_shift,
                                        [&](std::size_t page) { commit(page, lines); });
                return;
            }
            const std::size_t last = pages.size() - 1;
            for (std::size_t page = 0; page < last; ++page) {
                commit(page, lines);
            }
            commit(last, line_versions(id).size() - last * lines);
        });
    }
    return pages;
}

std::size_t Storage::copy_from(const Storage& source) {
    if (fit_ == Fit::compact) {
        reserve_for(source);
        full_copy_is_current_ = false;
    }
    // With no live page, a world has nothing in common with another.
    if (std::exchange(untracked_, false)) {
        std::memset(block_.get(), 0, header_size_);
    }
    const PageVersion our_version = begin_snapshot();
    const PageVersion their_version = source.begin_snapshot();
    // The size of the last copy predicts the size of this one.
    const bool streaming = std::exchange(last_touched_, 0) >= streaming_threshold && fit_ == Fit::compact;
    source.for_each_live_column([&](ColumnId id) {
        static_cast<void>(source.commit_dirty(id, their_version));
        if (layout()[id].presence) {
            track_new_pages(id);
            last_touched_ += copy_column_with_gaps(source, id, streaming);
        } else {
            static_cast<void>(commit_dirty(id, our_version));
            last_touched_ += copy_column(source, id, streaming);
        }
        std::uint32_t& tracked = metadata_[number(id)].tracked_pages;
        tracked = std::max(tracked, static_cast<std::uint32_t>(source.live_page_versions(id).size()));
    });
    if (streaming) {
        end_streaming();
    }
    std::memcpy(block_.get(), source.block_.get(), header_size_);
    return last_touched_;
}

std::size_t Storage::copy_column(const Storage& source, ColumnId id, bool streaming) {
    const ColumnLayout& column = layout()[id];
    const std::span<const PageVersion> their_pages = source.live_page_versions(id);
    const LineVersion* const their_lines = source.columns_[number(id)].line_versions;
    PageVersion* const our_pages = metadata_[number(id)].page_versions;
    LineVersion* const our_lines = columns_[number(id)].line_versions;
    const std::size_t shared = std::min(live_page_versions(id).size(), their_pages.size());
    const std::size_t added = their_pages.size() - shared;
    std::size_t touched = added;
    LineCopier copier{source.bytes(id), columns_[number(id)].data, column, streaming};

    with_lines_per_page(column, [&](auto lines) {
        // A line past our length has a version, but may not have that version's bytes.
        if (const std::size_t live_lines = line_versions(id).size();
            live_lines < source.line_versions(id).size()) {
            std::fill(our_lines + live_lines, our_lines + shared * lines, LineVersion::dirty);
        }
        for (std::size_t page = 0; page < shared; ++page) {
            if (our_pages[page] == their_pages[page]) {
                continue;
            }
            const LineVersion* const theirs = their_lines + page * lines;
            const PageLines ours{our_lines + page * lines, lines};
            const bool same_base = base_of(our_pages[page]) == base_of(their_pages[page]);
            copier.copy(page, first_lines(lines) ^ (same_base ? ours.lines_equal_to(theirs) : 0));
            ours.assign(theirs);
            our_pages[page] = their_pages[page];
            ++touched;
        }
        if (added != 0) {
            std::copy_n(&their_pages[shared], added, our_pages + shared);
            std::copy_n(their_lines + shared * lines, added * lines, our_lines + shared * lines);
            copier.copy_rest(shared);
        }
    });
    copier.finish();
    return touched * column.page_size();
}

std::size_t Storage::copy_column_with_gaps(const Storage& source, ColumnId id, bool streaming) {
    const ColumnLayout& column = layout()[id];
    const PageVersion* const their_pages = source.metadata_[number(id)].page_versions;
    const LineVersion* const their_lines = source.columns_[number(id)].line_versions;
    PageVersion* const our_pages = metadata_[number(id)].page_versions;
    LineVersion* const our_lines = columns_[number(id)].line_versions;
    std::size_t touched = 0;
    LineCopier copier{source.bytes(id), columns_[number(id)].data, column, streaming};

    // Our new pages hold nothing yet. A dirty line equals none of theirs.
    if (length(id) < source.length(id)) {
        static_cast<void>(raw_column(id).edit(length(id), source.length(id)));
        std::fill(our_pages + live_page_versions(id).size(), our_pages + source.live_page_versions(id).size(),
                  PageVersion::none);
    }
    const bool is_only_copied_to = fit_ == Fit::compact; // so a page with a version has no dirty line
    with_lines_per_page(column, [&](auto lines) {
        for_each_occupied_block(source.bits(*column.presence), column.page_shift, [&](std::size_t page) {
            if (is_only_copied_to && our_pages[page] == their_pages[page]) {
                return;
            }
            const LineVersion* const theirs = their_lines + page * lines;
            const PageLines ours{our_lines + page * lines, lines};
            LineSet equal = ours.lines_equal_to(theirs);
            if (equal != 0 && base_of(our_pages[page]) != base_of(their_pages[page])) {
                equal = 0;
            }
            if (equal != first_lines(lines)) {
                copier.copy(page, first_lines(lines) ^ equal);
                ours.assign(theirs);
                our_pages[page] = their_pages[page];
                ++touched;
            }
        });
    });
    copier.finish();
    return touched * column.page_size();
}

} // namespace retick::detail

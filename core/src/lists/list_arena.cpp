// Each page has a bit for each line in use, and a level: how many sizes of block, from one line up, it has
// room for. Each group of 64 pages has the highest of their levels, so a search reads a byte for each 256
// KiB. A block of whole pages is found by EmptyPages.
#include "lists/empty_pages.hpp"

#include <retick/core/detail/lists/list_arena.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>

namespace retick::detail {
namespace {

constexpr std::uint8_t empty_page_level = 7;
constexpr std::uint32_t pages_in_group = 64;

/// From a bit at the start of each free block of `1 << order` lines, the same for blocks twice as large.
constexpr std::uint64_t pair_up(std::uint64_t free_blocks, std::size_t order) {
    constexpr std::array<std::uint64_t, 6> aligned{0x5555'5555'5555'5555U, 0x1111'1111'1111'1111U,
                                                   0x0101'0101'0101'0101U, 0x0001'0001'0001'0001U,
                                                   0x0000'0001'0000'0001U, 1};
    return free_blocks & free_blocks >> (1U << order) & aligned[order];
}

std::uint8_t level_of(std::uint64_t used) {
    std::uint64_t free_blocks = ~used;
    unsigned level = free_blocks != 0 ? 1 : 0;
    for (std::size_t order = 0; order + 1 < empty_page_level; ++order) {
        free_blocks = pair_up(free_blocks, order);
        level += free_blocks != 0 ? 1 : 0;
    }
    return static_cast<std::uint8_t>(level);
}

/// The first of `levels` that is above `level`, or their number, which is a multiple of 8.
std::uint32_t first_above(std::span<const std::uint8_t> levels, std::uint8_t level) {
    constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101U;
    for (std::uint32_t from = 0; from < levels.size(); from += 8) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &levels[from], sizeof eight);
        if (const std::uint64_t above = (eight + each_byte * (0x7FU - level)) & each_byte * 0x80;
            above != 0) {
            return from + static_cast<std::uint32_t>(std::countr_zero(above)) / 8;
        }
    }
    return static_cast<std::uint32_t>(levels.size());
}

} // namespace

/// The pages past the end are empty, and have a level of 0.
std::uint32_t ListArena::first_page_above(std::uint8_t level) const {
    const auto groups = storage_.column<std::uint8_t>(columns_.group_levels).elements();
    const std::uint32_t group = first_above(groups, level);
    if (group == groups.size()) {
        return page_count();
    }
    const std::uint32_t first = group * pages_in_group;
    const auto pages = storage_.column<std::uint8_t>(columns_.page_levels).elements();
    return first + first_above(pages.subspan(first, pages_in_group), level);
}

std::optional<std::uint32_t> ListArena::find(std::uint64_t lines) const {
    const auto used = storage_.column<std::uint64_t>(columns_.used);
    std::uint32_t first = 0;
    if (lines < list_page_lines) {
        const auto order = static_cast<std::uint8_t>(std::countr_zero(lines));
        const std::uint32_t page = first_page_above(order);
        std::uint64_t free_blocks = page < used.size() ? ~used[page] : ~std::uint64_t{0};
        for (std::size_t smaller = 0; smaller < order; ++smaller) {
            free_blocks = pair_up(free_blocks, smaller);
        }
        first = page * list_page_lines + static_cast<std::uint32_t>(std::countr_zero(free_blocks));
    } else {
        first = EmptyPages{storage_}.find(static_cast<std::uint32_t>(
                    std::min<std::uint64_t>(lines, max_list_lines) / list_page_lines)) *
                list_page_lines;
    }
    return first + lines <= storage_.layout()[columns_.lines].capacity ? std::optional{first} : std::nullopt;
}

bool ListArena::can_grow(ListHandle block, std::uint64_t lines) const {
    if (lines <= block.lines || find(lines)) {
        return true;
    }
    if (block.lines == 0) {
        return false;
    }
    // Only the room around the block itself is left.
    const auto used = storage_.column<std::uint64_t>(columns_.used);
    std::uint32_t first = block.first / list_page_lines;
    if (lines < list_page_lines) {
        const std::uint64_t around = (std::uint64_t{1} << lines) - 1;
        const std::uint64_t own = ((std::uint64_t{1} << block.lines) - 1) << (block.first % lines);
        return (used[first] >> (block.first % list_page_lines / lines * lines) & around) == own;
    }
    if (block.lines < list_page_lines && count_bits(used[first]) != block.lines) {
        return false;
    }
    std::uint32_t end = blocks_for(block.first + block.lines, 6);
    const auto is_enough = [&] { return std::uint64_t{end - first} * list_page_lines >= lines; };
    for (; !is_enough() && first != 0 && used[first - 1] == 0; --first) {
    }
    for (; !is_enough() && end < used.size() && used[end] == 0; ++end) {
    }
    end = end < used.size() ? end : storage_.layout()[columns_.used].capacity;
    return is_enough();
}

bool ListArena::is_within_capacity(ListHandle block) const {
    return std::uint64_t{block.first} + block.lines <= storage_.layout()[columns_.lines].capacity;
}

void ListArena::set_level(std::uint32_t page, std::uint8_t level) const {
    const auto pages = storage_.column<std::uint8_t>(columns_.page_levels);
    const auto groups = storage_.column<std::uint8_t>(columns_.group_levels);
    const std::uint32_t group = page / pages_in_group;
    if (pages[page] == level) {
        return;
    }
    const std::uint8_t before = std::exchange(pages.edit(page), level);
    if (level < before && before == groups[group]) {
        for (const std::uint8_t other :
             std::span<const std::uint8_t, pages_in_group>{&pages[group * pages_in_group], pages_in_group}) {
            level = std::max(level, other);
        }
        groups.edit(group) = level;
    } else if (level > groups[group]) {
        groups.edit(group) = level;
    }
}

void ListArena::flip(ListHandle block) const {
    const auto used = storage_.column<std::uint64_t>(columns_.used);
    bool has_whole_page = false;
    for (std::uint32_t line = block.first; line < block.first + block.lines; line += list_page_lines) {
        const std::uint64_t bits = ~std::uint64_t{0} >> (64 - std::min(block.lines, list_page_lines))
                                                            << (line % list_page_lines);
        const std::uint64_t now = used.edit(line / list_page_lines) ^= bits;
        set_level(line / list_page_lines, level_of(now));
        has_whole_page = (now & ~bits) == 0;
    }
    if (has_whole_page) {
        EmptyPages{storage_}.update(block.first / list_page_lines,
                                    (block.first + block.lines - 1) / list_page_lines);
    }
}

void ListArena::claim(ListHandle block) const {
    const std::uint32_t pages = blocks_for(block.first + block.lines, 6);
    if (const std::uint32_t before = page_count(); pages > before) {
        storage_.raw_column(columns_.lines).grow((pages - before) * list_page_lines);
        storage_.column<std::uint64_t>(columns_.used).extend(pages, 0);
        storage_.column<std::uint8_t>(columns_.page_levels).extend(blocks_for(pages, 6) * pages_in_group, 0);
        storage_.column<std::uint8_t>(columns_.group_levels).extend(blocks_for(pages, 9) * 8, 0);
        for (std::uint32_t page = before; page < pages; ++page) {
            set_level(page, empty_page_level);
        }
    }
    flip(block);
}

void ListArena::release(ListHandle block) const {
    // C++ cannot copy a list, but other languages can.
    const auto used = storage_.column<std::uint64_t>(columns_.used);
    const std::uint32_t page = block.first / list_page_lines;
    require(block.lines == 0 ||
                (page < used.size() && (used[page] >> (block.first % list_page_lines) & 1U) != 0),
            "a list was freed twice, because a value that holds it was assigned to another");
    flip(block);
}

void ListArena::release_all(const TypeInfo& type, std::span<std::byte> values) const {
    for_each_list(type, values, [&](const TypeInfo& list, std::byte* at) {
        const ListHandle handle = handle_at(at);
        if (list.element->has_lists) {
            release_all(*list.element, edit(handle, 0, std::size_t{handle.size} * list.element->size));
        }
        release(handle);
        put_handle(at, freed_list);
    });
}

void ListArena::trim() const {
    const auto used = storage_.column<std::uint64_t>(columns_.used);
    while (used.size() != 0 && used[used.size() - 1] == 0) {
        set_level(used.size() - 1, 0);
        used.pop();
        storage_.raw_column(columns_.lines).shrink(list_page_lines);
    }
}

std::span<std::byte> ListArena::edit(ListHandle list, std::size_t offset, std::size_t size) const {
    if (size == 0) {
        return {};
    }
    const auto line_of = [&](std::size_t byte) {
        return list.first + static_cast<std::uint32_t>(byte / list_line_bytes);
    };
    return storage_.raw_column(columns_.lines)
        .edit(line_of(offset), line_of(offset + size - 1) + 1)
        .subspan(offset % list_line_bytes, size);
}

} // namespace retick::detail

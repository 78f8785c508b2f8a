#include "format/list_contents.hpp"

#include <retick/core/detail/reflect/packing.hpp>

namespace retick::detail {
namespace {

bool is_valid_handle(const TypeInfo& list, ListHandle handle) {
    if (handle.lines == 0) {
        return handle == ListHandle{};
    }
    const std::uint64_t bytes = std::uint64_t{handle.lines} * list_line_bytes;
    return block_lines_for(bytes) == handle.lines &&
           handle.first % std::min(handle.lines, list_page_lines) == 0 &&
           std::uint64_t{handle.first} + handle.lines <= max_list_lines &&
           std::uint64_t{handle.size} * list.element_room <= bytes;
}

} // namespace

void SavedLists::read(ByteReader& in, const TypeInfo& type, ByteView values) {
    for_each_list(type, values, [&](const TypeInfo& list, const std::byte* at) {
        const auto handle = number_at<ListHandle>(at);
        if (!in.ok() || handle == ListHandle{}) {
            return;
        }
        if (!is_valid_handle(list, handle)) {
            return in.refuse("has a list of " + std::to_string(handle.size) +
                             " elements that cannot lie in " + std::to_string(handle.lines) +
                             " lines from line " + std::to_string(handle.first));
        }
        const ByteView elements = in.take(std::uint64_t{handle.size} * list.element->packed_size);
        if (!is_valid_packed(*list.element, elements)) {
            return in.refuse("has a list with a bool, a length or unused capacity that is not valid");
        }
        blocks_.push_back({handle, elements});
        read(in, *list.element, elements);
    });
}

void SavedLists::finish(ByteReader& in) {
    std::sort(blocks_.begin(), blocks_.end(),
              [](const Block& a, const Block& b) { return a.handle.first < b.handle.first; });
    const auto overlap =
        std::adjacent_find(blocks_.begin(), blocks_.end(), [](const Block& a, const Block& b) {
            return a.handle.first + a.handle.lines > b.handle.first;
        });
    if (overlap != blocks_.end()) {
        in.refuse("has two lists on line " + std::to_string(overlap[1].handle.first));
    }
}

ByteView SavedLists::elements(ListHandle handle) const {
    if (handle.size == 0) {
        return {};
    }
    return std::partition_point(blocks_.begin(), blocks_.end(),
                                [&](const Block& block) { return block.handle.first < handle.first; })
        ->elements;
}

std::uint64_t SavedLists::arena_bytes() const {
    return blocks_.empty()
               ? 0
               : (std::uint64_t{blocks_.back().handle.first} + blocks_.back().handle.lines) * list_line_bytes;
}

} // namespace retick::detail

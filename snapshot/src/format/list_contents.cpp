#include "format/list_contents.hpp"

#include "format/record_reader.hpp"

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

bool SavedLists::claim(ListHandle block) {
    end_ = std::max(end_, block.first + block.lines);
    used_.resize((end_ + list_page_lines - 1) / list_page_lines);
    const std::uint64_t bits = ~std::uint64_t{0} >> (64 - std::min(block.lines, list_page_lines))
                                                        << (block.first % list_page_lines);
    for (std::uint32_t line = block.first; line < block.first + block.lines; line += list_page_lines) {
        std::uint64_t& page = used_[line / list_page_lines];
        if ((std::exchange(page, page | bits) & bits) != 0) {
            return false;
        }
    }
    return true;
}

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
        if (!claim(handle)) {
            return in.refuse("has two lists on line " + std::to_string(handle.first));
        }
        if (handle.size != 0 && (blocks_.size() + 1) * list_line_bytes > limit_) {
            return in.refuse("has lists that take more than the limit of " + std::to_string(limit_) +
                                 " bytes" + raise_max_data_size,
                             ErrorCode::too_large);
        }
        const ByteView elements = in.take(std::uint64_t{handle.size} * list.element->packed_size);
        if (!is_valid_packed(*list.element, elements)) {
            return in.refuse("has a list with a bool, a length or unused capacity that is not valid");
        }
        if (handle.size != 0) {
            blocks_.push_back({handle.first, static_cast<std::uint32_t>(elements.size()), elements.data()});
        }
        read(in, *list.element, elements);
    });
}

void SavedLists::finish() {
    std::sort(blocks_.begin(), blocks_.end(),
              [](const Block& a, const Block& b) { return a.first < b.first; });
    used_ = {};
}

ByteView SavedLists::elements(ListHandle handle) const {
    if (handle.size == 0) {
        return {};
    }
    const Block& found = *std::partition_point(
        blocks_.begin(), blocks_.end(), [&](const Block& block) { return block.first < handle.first; });
    return {found.elements, found.size};
}

} // namespace retick::detail

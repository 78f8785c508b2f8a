#include "migration/loading_lists.hpp"

#include "format/record_reader.hpp"

#include <retick/core/detail/lists/list_arena.hpp>

namespace retick::detail {

// A handle that was made here has elements but no lines, and its `first` counts the made lists.

ByteView LoadingLists::elements(ListHandle handle) const {
    return handle.lines == 0 && handle.size != 0 ? made_[handle.first].bytes() : saved_->elements(handle);
}

ByteView LoadingLists::elements(const TypeInfo& sequence, ByteView value) const {
    return sequence.kind == TypeKind::list ? elements(handle_at(value.data()))
                                           : inline_elements(sequence, value);
}

Result<LoadingLists::Made> LoadingLists::make(const TypeInfo& list, std::uint32_t size) {
    if (size == 0) {
        return Made{};
    }
    const std::uint64_t bytes = std::uint64_t{size} * list.element->packed_size;
    if (made_bytes_ += std::max<std::uint64_t>(bytes, list_line_bytes); made_bytes_ > limit_) {
        return Error{ErrorCode::too_large, "the converted lists are past the limit of " +
                                               std::to_string(limit_) + " bytes" + raise_max_data_size};
    }
    auto memory = Payload::allocate(static_cast<std::size_t>(bytes));
    if (!memory) {
        return memory.error();
    }
    const ListHandle handle{size, static_cast<std::uint32_t>(made_.size()), 0};
    return Made{handle, made_.emplace_back(std::move(*memory)).bytes()};
}

Result<> LoadingLists::place(Storage& storage, const TypeInfo& type, std::span<std::byte> values) const {
    const ListArena arena{storage};
    Result<> result;
    for_each_list(type, values, [&](const TypeInfo& list, std::byte* at) {
        ListHandle handle = handle_at(at);
        if (!result || handle == ListHandle{}) {
            return;
        }
        const ByteView packed = elements(handle);
        if (!made_.empty()) {
            const std::uint64_t lines = block_lines_for(std::uint64_t{handle.size} * list.element_room);
            const std::uint32_t first = lines != 0 ? arena.find(lines).value_or(max_list_lines) : 0;
            handle = {handle.size, first,
                      static_cast<std::uint32_t>(std::min<std::uint64_t>(lines, max_list_lines))};
        }
        if (!arena.is_within_capacity(handle)) {
            const std::uint64_t capacity = storage.layout()[storage.layout().lists->lines].capacity;
            result =
                Error{ErrorCode::too_large,
                      "the saved world's lists need more room than the schema's max_list_bytes, which is " +
                          std::to_string(capacity * list_line_bytes)};
            return;
        }
        arena.claim(handle);
        put_handle(at, handle);
        if (handle.size != 0) {
            const std::span<std::byte> memory =
                arena.edit(handle, 0, std::size_t{handle.size} * list.element->size);
            unpack(*list.element, packed, memory);
            result = place(storage, *list.element, memory);
        }
    });
    return result;
}

Result<> LoadingLists::place(Storage& storage) const {
    Result<> result;
    for (std::uint32_t i = 0; i < storage.layout().components.size(); ++i) {
        const ComponentId id{i};
        if (const TypeInfo& type = *storage.layout()[id].info.type; type.has_lists) {
            for_each_value(storage, id, [&](std::uint32_t position, ByteView value) {
                if (result) {
                    result = place(storage, type,
                                   {storage.raw_column(values_column(id)).edit(position), value.size()});
                }
            });
        }
    }
    return result;
}

} // namespace retick::detail

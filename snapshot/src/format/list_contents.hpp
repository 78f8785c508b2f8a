// The elements of the lists in a saved world, which follow its components.
#pragma once

#include "format/type_codec.hpp"

#include <retick/core/detail/lists/list_handle.hpp>

namespace retick::detail {

class SavedLists {
public:
    /// Lists that have elements count as a line each towards `limit`, in bytes.
    explicit SavedLists(std::size_t limit) : limit_(limit) {}

    /// Takes from `in` the elements of each list in `values`, which are valid values of a type from the file.
    /// It refuses blocks that overlap.
    void read(ByteReader& in, const TypeInfo& type, ByteView values);
    /// Call it after the last `read`.
    void finish();

    /// The packed elements of a handle that was read.
    [[nodiscard]] ByteView elements(ListHandle handle) const;
    /// Up to the end of the last block.
    [[nodiscard]] std::uint64_t arena_bytes() const { return std::uint64_t{end_} * list_line_bytes; }

private:
    struct Block {
        std::uint32_t first;
        std::uint32_t size;
        const std::byte* elements;
    };

    /// False if any of its lines is in use.
    bool claim(ListHandle block);

    std::size_t limit_;
    std::vector<Block> blocks_;       // those with elements; in the order of their places, once finished
    std::vector<std::uint64_t> used_; // a bit for each line
    std::uint32_t end_ = 0;
};

} // namespace retick::detail

// The elements of the lists in a saved world, which follow its components.
#pragma once

#include "format/type_codec.hpp"

#include <retick/core/detail/lists/list_handle.hpp>

namespace retick::detail {

class SavedLists {
public:
    /// Takes from `in` the elements of each list in `values`, which are valid values of a type from the file.
    void read(ByteReader& in, const TypeInfo& type, ByteView values);
    /// Call it after the last `read`. It refuses blocks that overlap.
    void finish(ByteReader& in);

    /// The packed elements of a handle that was read.
    [[nodiscard]] ByteView elements(ListHandle handle) const;
    /// Up to the end of the last block.
    [[nodiscard]] std::uint64_t arena_bytes() const;

private:
    struct Block {
        ListHandle handle;
        ByteView elements;
    };

    std::vector<Block> blocks_; // in the order of their places, once finished
};

} // namespace retick::detail

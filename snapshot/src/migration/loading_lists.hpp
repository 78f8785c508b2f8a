// The lists of a world that is being loaded: those of the file, and those that conversions have made.
#pragma once

#include "format/list_contents.hpp"
#include "io/payload.hpp"

#include <retick/core/detail/storage/storage.hpp>

namespace retick::detail {

/// Until `place` has run, a handle in a loaded value refers to this, and not to an arena.
class LoadingLists {
public:
    struct Made {
        ListHandle handle;
        std::span<std::byte> elements; // packed, and not initialised
    };

    /// `saved` must outlive this. Conversions may make `limit` bytes in all.
    LoadingLists(const SavedLists& saved, std::size_t limit) : saved_(&saved), limit_(limit) {}

    /// The packed elements in use, of a packed array, vector, string or list.
    [[nodiscard]] ByteView elements(const TypeInfo& sequence, ByteView value) const;

    Result<Made> make(const TypeInfo& list, std::uint32_t size);

    /// Copies the lists of all the world's values into its arena. They keep their saved places unless any was
    /// converted.
    Result<> place(Storage& storage) const;

private:
    Result<> place(Storage& storage, const TypeInfo& type, std::span<std::byte> values) const;
    [[nodiscard]] ByteView elements(ListHandle handle) const;

    const SavedLists* saved_;
    std::size_t limit_;
    std::uint64_t made_bytes_ = 0;
    std::vector<Payload> made_;
};

} // namespace retick::detail

// The record that holds a world's state.
#pragma once

#include "format/list_contents.hpp"
#include "format/schema_record.hpp"

#include <retick/core/world.hpp>

namespace retick::detail {

struct SavedColumn : SavedComponent {
    std::uint32_t count = 0; // of the entities that have it; 1 for a singleton
    ByteView members;        // a pool's differences between indices, or a tag's bits
    ByteView values;

    /// In the order of the values. A singleton has none.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;
};

/// Its sizes and values are checked, but not yet its indices.
struct SavedWorld {
    std::shared_ptr<const SavedSchema> schema;
    Payload payload; // what the views point into
    Tick tick;
    ByteView generations;
    ByteView free;
    std::vector<SavedColumn> columns;
    SavedLists lists{0};
    WorldOrigin origin{};

    [[nodiscard]] std::uint32_t index_count() const {
        return static_cast<std::uint32_t>(generations.size() / 4);
    }
};

[[nodiscard]] Bytes encode_world(const World& world);

Result<SavedWorld> read_world_record(const RecordReader& reader, const RecordHeader& record,
                                     const std::optional<RecordHeader>& players,
                                     std::shared_ptr<const SavedSchema> schema);

} // namespace retick::detail

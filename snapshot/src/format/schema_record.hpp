// The record that describes a file's components.
#pragma once

#include "format/record_reader.hpp"
#include "format/type_codec.hpp"

#include <retick/core/schema.hpp>

namespace retick::detail {

struct SavedComponent {
    const TypeInfo* type; // has the component's name
    Role role;
};

struct SavedSchema {
    SavedTypes types;
    std::vector<SavedComponent> components;
    std::vector<std::string> groups;
};

/// Refuses a schema that could not be read back.
Result<Bytes> encode_schema(const Schema& schema);
Result<std::shared_ptr<const SavedSchema>> read_schema_record(RecordReader& reader);

} // namespace retick::detail

// Turns packed values of a saved type into packed values of the current type.
#pragma once

#include "migration/loading_lists.hpp"

#include <retick/snapshot/migration.hpp>

namespace retick::detail {

inline bool is_integer(const TypeInfo& type) {
    return type.kind == TypeKind::signed_integer || type.kind == TypeKind::unsigned_integer;
}

struct Conversion {
    enum class Kind : std::uint8_t { copy, integer, widen_float, fields, elements, by_rule };

    Kind kind;
    const TypeInfo* from;
    const TypeInfo* to;
    std::string path{}; // for errors
    const MigrationRule* rule = nullptr;
    std::size_t from_offset = 0; // within the structs that hold them
    std::size_t to_offset = 0;
    std::vector<Conversion> parts{}; // for each field that has a source, the element, or a rule's argument
    Bytes default_element{};         // what each element of a vector or list starts from

    /// `target` holds its default beforehand. A value that does not fit is an error.
    Result<> apply(ByteView source, std::span<std::byte> target, LoadingLists& lists) const;
};

/// The packed form of `T{}`.
[[nodiscard]] Bytes default_value(const TypeInfo& type);

} // namespace retick::detail

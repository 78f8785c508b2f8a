// The parts of a value in memory: their defaults, and the paths that name them.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>
#include <retick/core/result.hpp>

namespace retick::detail {

/// Gives consecutive values their default.
void write_defaults(const TypeInfo& type, std::span<std::byte> values);

/// A field's name, or else an element's index.
struct PathStep {
    std::string_view field;
    std::size_t index = 0;
};

/// Takes the first step off a path such as `slots[2].ammo`, which is not empty.
Result<PathStep> take_step(std::string_view& path);

/// The position of the field or the element, in a value that has `count` parts.
Result<std::size_t> find_part(const TypeInfo& type, std::size_t count, PathStep step);

/// Calls `visit(offset)` for each Entity in a value. It does not go into lists.
template <class Visitor>
void for_each_entity_field(const TypeInfo& type, std::size_t offset, const Visitor& visit) {
    if (type.kind == TypeKind::entity) {
        visit(offset);
    } else if ((type.kind == TypeKind::array || type.kind == TypeKind::vector) &&
               contains(type, TypeKind::entity)) {
        for (std::size_t i = 0; i < type.count; ++i) {
            for_each_entity_field(*type.element, offset + type.items_offset + i * type.element->size, visit);
        }
    }
    for (const FieldInfo& field : type.fields) {
        for_each_entity_field(*field.type, offset + field.offset, visit);
    }
}

} // namespace retick::detail

#include "format/type_codec.hpp"

#include <retick/core/component.hpp>
#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/lists/list_arena.hpp>

namespace retick::detail {
namespace {

constexpr int max_type_depth = 16;
constexpr std::size_t max_saved_types = 100'000;
constexpr std::size_t max_saved_fields = 256;
constexpr std::size_t max_name_size = 255;

bool has_size_byte(TypeKind kind) {
    return kind == TypeKind::signed_integer || kind == TypeKind::unsigned_integer ||
           kind == TypeKind::floating;
}

std::uint64_t read_scalar_size(ByteReader& in, TypeKind kind) {
    if (!has_size_byte(kind)) {
        return kind == TypeKind::boolean ? 1 : 8;
    }
    const unsigned size = in.number<std::uint8_t>();
    if (!std::has_single_bit(size) || size > 8 || (kind == TypeKind::floating && size < 4)) {
        in.refuse("has a number of " + std::to_string(size) + " bytes");
    }
    return size;
}

} // namespace

void append_type(Bytes& out, const TypeInfo& type) {
    append_number<std::uint8_t>(out, type.kind);
    if (has_size_byte(type.kind)) {
        append_number<std::uint8_t>(out, type.packed_size);
    } else if (type.kind == TypeKind::structure) {
        append_text(out, type.name);
        append_number<std::uint32_t>(out, type.fields.size());
        for (const FieldInfo& field : type.fields) {
            append_text(out, field.name);
            append_type(out, *field.type);
        }
    } else if (type.kind == TypeKind::list) {
        append_type(out, *type.element);
    } else if (type.element != nullptr) {
        append_number<std::uint32_t>(out, type.count);
        if (type.kind != TypeKind::string) {
            append_type(out, *type.element);
        }
    }
}

bool same_shape(const TypeInfo& a, const TypeInfo& b) {
    return a.kind == b.kind && a.packed_size == b.packed_size && a.count == b.count &&
           (a.element == nullptr || same_shape(*a.element, *b.element)) &&
           std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(),
                      [](const FieldInfo& x, const FieldInfo& y) {
                          return x.name == y.name && same_shape(*x.type, *y.type);
                      });
}

ByteView elements_in(const Storage& storage, const TypeInfo& sequence, ByteView value, Bytes& buffer) {
    return sequence.kind == TypeKind::list
               ? packed_elements(storage, sequence, handle_at(value.data()), buffer)
               : inline_elements(sequence, value);
}

TypeInfo& SavedTypes::read_type(ByteReader& in) {
    return read(in, 1).type;
}

std::string_view SavedTypes::read_name(ByteReader& in) {
    return names_.emplace_back(as_text(in.take(in.count(max_name_size, "bytes in a name"))));
}

SavedTypes::Measured SavedTypes::read(ByteReader& in, int depth) {
    Measured result{types_.emplace_back()};
    TypeInfo& type = result.type;
    type.kind = in.number<TypeKind>();
    if (depth > max_type_depth) {
        in.refuse("nests types past the limit of " + std::to_string(max_type_depth) + " deep",
                  ErrorCode::too_large);
    } else if (types_.size() > max_saved_types) {
        in.refuse("is past the limit of " + std::to_string(max_saved_types) + " fields",
                  ErrorCode::too_large);
    } else if (type.kind > TypeKind::list) {
        in.refuse("has the unknown kind of field " + std::to_string(static_cast<unsigned>(type.kind)) +
                      ", which needs a newer build",
                  ErrorCode::unsupported);
    } else if (type.kind == TypeKind::structure) {
        read_fields(in, depth, result);
    } else if (type.kind == TypeKind::list) {
        read_list(in, depth, result);
    } else if (type.kind >= TypeKind::array) {
        read_elements(in, depth, result);
    } else {
        result.size = read_scalar_size(in, type.kind);
    }

    if (result.size > max_value_size) {
        in.refuse("has a type of " + std::to_string(result.size) + " bytes, and the limit is 1 GiB a value",
                  ErrorCode::too_large);
    } else if (result.parts > max_type_depth * (result.size + 4)) {
        // Empty structs take no bytes, so without this a few bytes could stand for any amount of work.
        in.refuse("has a type with too many empty parts: " + std::to_string(result.parts) + " parts in " +
                      std::to_string(result.size) + " bytes",
                  ErrorCode::too_large);
    }
    if (!in.ok()) {
        return {type};
    }
    type.packed_size = static_cast<std::uint32_t>(result.size);
    type.size = std::max(type.packed_size, 1U);
    type.dense = type.packed_size != 0;
    return result;
}

void SavedTypes::read_fields(ByteReader& in, int depth, Measured& structure) {
    structure.type.name = read_name(in);
    std::vector<FieldInfo>& fields = fields_.emplace_back();
    for (std::uint32_t left = in.count(max_saved_fields, "fields in a struct"); left > 0 && in.ok(); --left) {
        const std::string_view name = read_name(in);
        if (std::any_of(fields.begin(), fields.end(),
                        [&](const FieldInfo& other) { return other.name == name; })) {
            in.refuse("has two fields named " + escape(name));
        }
        const Measured field = read(in, depth + 1);
        fields.push_back({name, static_cast<std::uint32_t>(structure.size), &field.type});
        structure.size += field.size;
        structure.parts += field.parts;
        structure.type.has_lists |= field.type.has_lists;
    }
    structure.type.fields = fields;
}

void SavedTypes::read_elements(ByteReader& in, int depth, Measured& sequence) {
    TypeInfo& type = sequence.type;
    type.count = in.count(max_value_size / 4, "elements in a container");
    type.items_offset = static_cast<std::uint32_t>(length_prefix(type));
    const Measured element = type.kind == TypeKind::string
                                 ? Measured{types_.emplace_back(type_info_of<char>), 1}
                                 : read(in, depth + 1);
    type.element = &element.type;
    sequence.size = type.items_offset + type.count * element.size;
    sequence.parts += std::max(type.count, 1U) * element.parts;
    type.has_lists = element.type.has_lists;
    if (type.has_lists && type.kind != TypeKind::array) {
        in.refuse("has a list inside an inline vector");
    }
}

void SavedTypes::read_list(ByteReader& in, int depth, Measured& list) {
    const Measured element = read(in, depth + 1);
    const std::uint64_t room = in.ok() ? natural_layout(element.type).size : 0;
    if (element.size == 0) {
        in.refuse("has a list whose elements have no bytes");
    } else if (room > max_value_size) {
        in.refuse("has a list whose elements take more than 1 GiB each", ErrorCode::too_large);
    }
    list.size = sizeof(ListHandle);
    list.type.element = &element.type;
    list.type.has_lists = true;
    list.type.element_room = static_cast<std::uint32_t>(room);
}

} // namespace retick::detail

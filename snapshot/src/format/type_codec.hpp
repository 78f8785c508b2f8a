// Descriptions of types, to and from the form that they have in files.
#pragma once

#include "io/byte_io.hpp"

#include <retick/core/detail/reflect/scalar_text.hpp>

#include <deque>

namespace retick::detail {

class Storage;

inline constexpr std::uint64_t max_value_size = std::uint64_t{1} << 30U;

void append_type(Bytes& out, const TypeInfo& type);

/// Whether packed values of one type mean the same as the other. The names of structs do not count.
[[nodiscard]] bool same_shape(const TypeInfo& a, const TypeInfo& b);

/// Owns types that were read from a file. Their form in memory is the packed one, and no two share a part, so
/// a pointer to a type also identifies one field or element of a component.
class SavedTypes {
public:
    SavedTypes() = default;
    SavedTypes(const SavedTypes&) = delete;
    SavedTypes& operator=(const SavedTypes&) = delete;

    /// The result is valid only if `in.ok()` afterwards. Walking a value of it then takes time in
    /// proportion to the value's size.
    TypeInfo& read_type(ByteReader& in);
    std::string_view read_name(ByteReader& in);

private:
    /// A type, and how many values make up one of its values, itself included.
    struct Measured {
        TypeInfo& type;
        std::uint64_t size = 0;
        std::uint64_t parts = 1;
    };

    Measured read(ByteReader& in, int depth);
    void read_fields(ByteReader& in, int depth, Measured& structure);
    void read_elements(ByteReader& in, int depth, Measured& sequence);
    void read_list(ByteReader& in, int depth, Measured& list);

    std::deque<TypeInfo> types_;
    std::deque<std::vector<FieldInfo>> fields_;
    std::deque<std::string> names_;
};

// Views of packed values.

/// A vector, a string or a list starts with its length.
[[nodiscard]] constexpr std::size_t length_prefix(const TypeInfo& sequence) {
    return sequence.kind == TypeKind::array ? 0 : sizeof(std::uint32_t);
}

[[nodiscard]] inline std::uint32_t length_of(const TypeInfo& sequence, ByteView value) {
    return sequence.kind == TypeKind::array ? sequence.count : number_at<std::uint32_t>(value.data());
}

template <class Byte>
[[nodiscard]] std::span<Byte> value_at(const TypeInfo& type, std::span<Byte> values, std::size_t i) {
    return values.subspan(i * type.packed_size, type.packed_size);
}

/// The packed elements in use, of a packed array, vector or string.
[[nodiscard]] inline ByteView inline_elements(const TypeInfo& sequence, ByteView value) {
    return value.subspan(length_prefix(sequence),
                         std::size_t{length_of(sequence, value)} * sequence.element->packed_size);
}

/// The same, or of a list in `storage`. `buffer` may be resized to hold them.
[[nodiscard]] ByteView elements_in(const Storage& storage, const TypeInfo& sequence, ByteView value,
                                   Bytes& buffer);

/// Calls `visit(field, offset)`, with the offset in the packed form.
template <class Visitor>
void for_each_field(const TypeInfo& structure, Visitor visit) {
    std::size_t offset = 0;
    for (const FieldInfo& field : structure.fields) {
        visit(field, offset);
        offset += field.type->packed_size;
    }
}

} // namespace retick::detail

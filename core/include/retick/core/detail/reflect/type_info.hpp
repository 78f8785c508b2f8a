// Recursive descriptions of types, from which values are hashed, saved, sent and compared.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string_view>

static_assert(std::endian::native == std::endian::little,
              "retick hashes and stores values as they lie in memory, so it needs a little-endian target");

namespace retick::detail {

/// The numbers are stored in files.
enum class TypeKind : std::uint8_t {
    boolean = 0,
    signed_integer = 1,   // of 1, 2, 4 or 8 bytes; an enum is described as its underlying integer
    unsigned_integer = 2, // also `char`, whose sign differs between platforms
    floating = 3,         // of 4 or 8 bytes
    fixed = 4,
    entity = 5,
    structure = 6,
    array = 7,
    vector = 8, // a std::uint32_t length at offset 0, then room for `count` elements at `items_offset`
    string = 9, // as a vector of bytes
    list = 10,  // a ListHandle
};

struct TypeInfo;

struct FieldInfo {
    std::string_view name;
    std::uint32_t offset = 0;
    const TypeInfo* type = nullptr;
};

struct Enumerator {
    std::string_view name;
    std::int64_t value = 0;
};

/// A value has two forms: the one in memory, and the packed one, which is the same on every platform.
/// packing.hpp converts between them.
struct TypeInfo {
    TypeKind kind = TypeKind::structure;
    std::string_view name{}; // empty for a type that cannot be a component by itself
    std::uint32_t size = 0;
    std::uint32_t alignment = 1;
    std::uint32_t packed_size = 0;
    bool dense = false; // the two forms are the same bytes

    std::span<const FieldInfo> fields{}; // of a structure

    const TypeInfo* element = nullptr; // of an array, vector, string or list
    std::uint32_t count = 0;           // its length or capacity; 0 for a list
    std::uint32_t items_offset = 0;

    void (*construct)(void* memory) = nullptr; // writes the default value; null means all zero

    bool has_lists = false;         // it is a list, or has one at any depth
    std::uint32_t element_room = 0; // of a list: the bytes of its block that each element counts for

    std::span<const Enumerator> enumerators{}; // of a declared enum; they are in no hash and no file

    std::span<const std::byte>
        default_bytes{}; // in place of `construct`, for a type that is made at run time

    [[nodiscard]] constexpr bool has_default() const {
        return construct != nullptr || !default_bytes.empty();
    }
};

/// Whether the type is of this kind, or has a part that is.
constexpr bool contains(const TypeInfo& type, TypeKind kind) {
    bool found = type.kind == kind || (type.kind >= TypeKind::array && contains(*type.element, kind));
    for (const FieldInfo& field : type.fields) {
        found = found || contains(*field.type, kind);
    }
    return found;
}

/// Has a member `static constexpr TypeInfo info`. describe.hpp defines it for the built-in and the declared
/// types, and the library's own value types specialise it.
template <class T>
struct Describe;

template <class T>
inline constexpr const TypeInfo& type_info_of = Describe<T>::info;

template <class T>
void construct_default(void* memory) {
    ::new (memory) T{};
}

template <class T>
constexpr TypeInfo scalar_info(TypeKind kind, std::string_view name = {}) {
    return {.kind = kind,
            .name = name,
            .size = sizeof(T),
            .alignment = alignof(T),
            .packed_size = sizeof(T),
            .dense = true};
}

template <class T>
constexpr TypeInfo structure_info(std::string_view name, std::span<const FieldInfo> fields) {
    TypeInfo info{.kind = TypeKind::structure,
                  .name = name,
                  .size = sizeof(T),
                  .alignment = alignof(T),
                  .dense = true,
                  .fields = fields,
                  .construct = &construct_default<T>};
    for (const FieldInfo& field : fields) {
        info.dense = info.dense && field.type->dense && field.offset == info.packed_size;
        info.packed_size += field.type->packed_size;
        info.has_lists = info.has_lists || field.type->has_lists;
    }
    info.dense = info.dense && info.packed_size == info.size;
    return info;
}

template <class T>
constexpr TypeInfo array_info(const TypeInfo& element, std::uint32_t count) {
    return {.kind = TypeKind::array,
            .size = sizeof(T),
            .alignment = alignof(T),
            .packed_size = element.packed_size * count,
            .dense = element.dense && std::size_t{element.size} * count == sizeof(T),
            .element = &element,
            .count = count,
            .has_lists = element.has_lists};
}

/// For a vector or a string.
template <class T>
constexpr TypeInfo container_info(TypeKind kind, const TypeInfo& element, std::uint32_t capacity,
                                  std::uint32_t items_offset) {
    return {.kind = kind,
            .size = sizeof(T),
            .alignment = alignof(T),
            .packed_size = std::uint32_t{sizeof(std::uint32_t)} + element.packed_size * capacity,
            .element = &element,
            .count = capacity,
            .items_offset = items_offset};
}

} // namespace retick::detail

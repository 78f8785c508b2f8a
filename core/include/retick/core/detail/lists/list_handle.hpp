// What a List holds, and how to find the lists in a value of any type.
#pragma once

#include <retick/core/detail/reflect/type_info.hpp>

#include <bit>

namespace retick::detail {

/// The arena is counted in lines of this many bytes, so no two lists share a dirty mark.
inline constexpr std::size_t list_line_bytes = 64;
inline constexpr std::uint32_t list_page_lines = 64;
inline constexpr std::uint32_t max_list_lines = std::uint32_t{1} << 25U;

/// All three numbers are state: where lists lie decides whether another one fits.
struct ListHandle {
    std::uint32_t size = 0;  // in elements
    std::uint32_t first = 0; // the block's first line; 0 if it has none
    std::uint32_t lines = 0;

    friend constexpr bool operator==(ListHandle, ListHandle) = default;
};

/// The handle in a component that was removed. It reads as empty, and cannot grow.
inline constexpr ListHandle freed_list{.first = max_list_lines};

/// A block is a power of two of lines within one page, or else whole pages.
constexpr std::uint64_t block_lines_for(std::uint64_t bytes) {
    const std::uint64_t lines = (bytes + list_line_bytes - 1) / list_line_bytes;
    if (lines > list_page_lines) {
        return (lines + list_page_lines - 1) / list_page_lines * list_page_lines;
    }
    return lines == 0 ? 0 : std::bit_ceil(lines);
}

struct NaturalLayout {
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;

    constexpr void append(NaturalLayout part, std::uint64_t count = 1) {
        size = (size + part.alignment - 1) / part.alignment * part.alignment + part.size * count;
        alignment = part.alignment > alignment ? part.alignment : alignment;
    }
};

/// The layout of a type whose fields lie in the order listed, with each number aligned to its size. An
/// element is allotted this size, and not `sizeof`, so that an arena fills alike on every platform.
constexpr NaturalLayout natural_layout(const TypeInfo& type) {
    if (type.kind == TypeKind::entity || type.kind == TypeKind::list) {
        return {type.packed_size, 4};
    }
    if (type.kind < TypeKind::structure) {
        return {type.packed_size, type.packed_size};
    }
    NaturalLayout whole;
    if (type.kind == TypeKind::structure) {
        for (const FieldInfo& field : type.fields) {
            whole.append(natural_layout(*field.type));
        }
    } else {
        whole.append(type.kind == TypeKind::array ? NaturalLayout{} : NaturalLayout{4, 4});
        whole.append(natural_layout(*type.element), type.count);
    }
    whole.append({0, whole.alignment});
    return {whole.size == 0 ? 1 : whole.size, whole.alignment};
}

/// Calls `visit(const TypeInfo& list, Byte* handle)` for each list in `values`, in the order of the packed
/// form. It does not go into their elements.
template <class Byte, class Visitor>
void for_each_list(const TypeInfo& type, std::span<Byte> values, const Visitor& visit) {
    for (std::size_t at = 0; type.has_lists && at < values.size(); at += type.size) {
        if (type.kind == TypeKind::list) {
            visit(type, &values[at]);
        } else if (type.kind == TypeKind::array) {
            for_each_list(*type.element, values.subspan(at, type.size), visit);
        }
        for (const FieldInfo& field : type.fields) {
            if (field.type->has_lists) {
                for_each_list(*field.type, values.subspan(at + field.offset, field.type->size), visit);
            }
        }
    }
}

} // namespace retick::detail

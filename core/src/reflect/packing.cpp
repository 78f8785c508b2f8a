#include "reflect/flat_packer.hpp"

#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/failure.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

constexpr std::size_t length_size = sizeof(std::uint32_t);

std::uint32_t read_length(const std::byte* container) {
    std::uint32_t length = 0;
    std::memcpy(&length, container, length_size);
    return length;
}

/// The same part of consecutive values. Converting part by part across many values walks the type once, not
/// once per value.
template <class Byte>
struct Strided {
    Byte* first;
    std::size_t stride;

    Byte* operator[](std::size_t i) const { return first + i * stride; }
    Strided operator+(std::size_t offset) const { return {first + offset, stride}; }
};
using Source = Strided<const std::byte>;
using Target = Strided<std::byte>;

void copy_each(Source from, Target to, std::size_t count, std::size_t size) {
    const auto copy = [&](auto known_size) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(to[i], from[i], known_size);
        }
    };
    if (from.stride == size && to.stride == size) {
        std::memcpy(to.first, from.first, count * size);
    } else if (size == 1) {
        copy(std::integral_constant<std::size_t, 1>{});
    } else if (size == 2) {
        copy(std::integral_constant<std::size_t, 2>{});
    } else if (size == 4) {
        copy(std::integral_constant<std::size_t, 4>{});
    } else if (size == 8) {
        copy(std::integral_constant<std::size_t, 8>{});
    } else {
        copy(size);
    }
}

/// Converts `count` values: to the packed form if `Packing`, and else from it.
template <bool Packing>
void convert(const TypeInfo& type, Source from, Target to, std::size_t count) {
    const auto source = [](std::size_t in_memory, std::size_t packed) {
        return Packing ? in_memory : packed;
    };
    const auto target = [](std::size_t in_memory, std::size_t packed) {
        return Packing ? packed : in_memory;
    };

    if (count == 0 || type.packed_size == 0) {
        return;
    }
    if (type.dense) {
        copy_each(from, to, count, type.size);
        return;
    }
    if (type.kind == TypeKind::structure) {
        std::size_t packed_offset = 0;
        for (const FieldInfo& field : type.fields) {
            convert<Packing>(*field.type, from + source(field.offset, packed_offset),
                             to + target(field.offset, packed_offset), count);
            packed_offset += field.type->packed_size;
        }
        return;
    }

    const TypeInfo& element = *type.element;
    const std::size_t prefix = type.kind == TypeKind::array ? 0 : length_size;
    for (std::size_t i = 0; i < count; ++i) {
        const Source source_items{from[i] + source(type.items_offset, prefix),
                                  source(element.size, element.packed_size)};
        const Target target_items{to[i] + target(type.items_offset, prefix),
                                  target(element.size, element.packed_size)};
        const std::uint32_t length = prefix == 0 ? type.count : read_length(from[i]);
        require_in_range("an inline container's memory was overwritten: its length", length, 0, type.count);
        std::memcpy(to[i], from[i], prefix);
        convert<Packing>(element, source_items, target_items, length);
        std::fill(target_items[length], target_items[type.count], std::byte{0});
    }
}

bool needs_validation(const TypeInfo& type) {
    switch (type.kind) {
    case TypeKind::boolean:
    case TypeKind::vector:
    case TypeKind::string:
        return true;
    case TypeKind::array:
        return needs_validation(*type.element);
    default:
        return std::any_of(type.fields.begin(), type.fields.end(),
                           [](const FieldInfo& field) { return needs_validation(*field.type); });
    }
}

bool is_valid_value(const TypeInfo& type, std::span<const std::byte> packed) {
    switch (type.kind) {
    case TypeKind::boolean:
        return packed[0] <= std::byte{1};
    case TypeKind::array:
        return is_valid_packed(*type.element, packed);
    case TypeKind::vector:
    case TypeKind::string: {
        const std::uint32_t length = read_length(packed.data());
        if (length > type.count) {
            return false;
        }
        const auto items = packed.subspan(length_size);
        const std::size_t used = std::size_t{length} * type.element->packed_size;
        const auto unused = items.subspan(used);
        return is_valid_packed(*type.element, items.first(used)) &&
               std::all_of(unused.begin(), unused.end(), [](std::byte byte) { return byte == std::byte{0}; });
    }
    default:
        for (const FieldInfo& field : type.fields) {
            if (!is_valid_value(*field.type, packed.first(field.type->packed_size))) {
                return false;
            }
            packed = packed.subspan(field.type->packed_size);
        }
        return true;
    }
}

[[noreturn]] void fail_value_count(const TypeInfo& type, std::size_t memory_bytes, std::size_t packed_bytes) {
    fail("cannot convert between " + std::to_string(packed_bytes) + " packed bytes and " +
         std::to_string(memory_bytes) + " bytes in memory: one " + signature(type) + " takes " +
         std::to_string(type.packed_size) + " and " + std::to_string(type.size));
}

std::size_t value_count(const TypeInfo& type, std::size_t memory_bytes, std::size_t packed_bytes) {
    const std::size_t count = memory_bytes / type.size;
    if (memory_bytes != count * type.size || packed_bytes != count * type.packed_size) [[unlikely]] {
        fail_value_count(type, memory_bytes, packed_bytes);
    }
    return count;
}

} // namespace

void pack(const TypeInfo& type, std::span<const std::byte> values, std::span<std::byte> packed) {
    constexpr std::size_t worth_planning = 16;
    const std::size_t count = value_count(type, values.size(), packed.size());
    if (const auto packer = !type.dense && count >= worth_planning ? FlatPacker::make(type) : std::nullopt) {
        packer->pack(values, packed);
    } else {
        convert<true>(type, {values.data(), type.size}, {packed.data(), type.packed_size}, count);
    }
}

std::span<std::byte> pack_where(const TypeInfo& type, std::span<const std::byte> values,
                                std::span<const std::uint64_t> bits, std::span<std::byte> buffer) {
    if (const auto packer = FlatPacker::make(type)) {
        return buffer.first(packer->pack_where(values, bits, buffer));
    }
    std::size_t size = 0;
    for_each_bit(bits, [&](std::size_t i) {
        pack(type, values.subspan(i * type.size, type.size), buffer.subspan(size, type.packed_size));
        size += type.packed_size;
    });
    return buffer.first(size);
}

void unpack(const TypeInfo& type, std::span<const std::byte> packed, std::span<std::byte> values) {
    convert<false>(type, {packed.data(), type.packed_size}, {values.data(), type.size},
                   value_count(type, values.size(), packed.size()));
}

bool is_valid_packed(const TypeInfo& type, std::span<const std::byte> packed) {
    if (type.packed_size == 0) {
        return packed.empty();
    }
    if (packed.size() % type.packed_size != 0) {
        return false;
    }
    if (needs_validation(type)) {
        for (; !packed.empty(); packed = packed.subspan(type.packed_size)) {
            if (!is_valid_value(type, packed.first(type.packed_size))) {
                return false;
            }
        }
    }
    return true;
}

// `schema_hash` is made of this text, so it may never change.
std::string signature(const TypeInfo& type) {
    const auto with_bits = [&](const char* letter) { return letter + std::to_string(type.size * 8); };
    switch (type.kind) {
    case TypeKind::boolean:
        return "bool";
    case TypeKind::signed_integer:
        return with_bits("i");
    case TypeKind::unsigned_integer:
        return with_bits("u");
    case TypeKind::floating:
        return with_bits("f");
    case TypeKind::fixed:
        return "fixed";
    case TypeKind::entity:
        return "entity";
    case TypeKind::array:
        return "array<" + signature(*type.element) + "," + std::to_string(type.count) + ">";
    case TypeKind::vector:
        return "vector<" + signature(*type.element) + "," + std::to_string(type.count) + ">";
    case TypeKind::string:
        return "string<" + std::to_string(type.count) + ">";
    case TypeKind::list:
        return "list<" + signature(*type.element) + ">";
    case TypeKind::structure:
        break;
    }
    std::string text = std::string{type.name} + "{";
    for (const FieldInfo& field : type.fields) {
        text.append(&field == type.fields.data() ? "" : ",").append(field.name).append(":");
        text.append(signature(*field.type));
    }
    return text + "}";
}

} // namespace retick::detail

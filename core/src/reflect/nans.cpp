#include <retick/core/detail/reflect/nans.hpp>

#include <algorithm>
#include <cstring>

namespace retick::detail {
namespace {

/// The same part of consecutive values.
struct Parts {
    std::size_t offset = 0;
    std::size_t stride = 0;
    std::size_t count = 0;
};

/// It works on the bits, which no compiler flag can change the meaning of.
template <class Bits, Bits Infinity, Bits Quiet>
struct Float {
    static Bits read(const std::byte* at) {
        Bits bits = 0;
        std::memcpy(&bits, at, sizeof bits);
        return bits;
    }
    static bool is_other_nan(Bits bits) { return (bits & ~Bits{0} >> 1U) > Infinity && bits != Quiet; }

    static bool any_other_nan(const std::byte* first, auto stride, std::size_t count) {
        unsigned found = 0;
        for (std::size_t i = 0; i < count; ++i) {
            found |= is_other_nan(read(first + i * stride)) ? 1U : 0U;
        }
        return found != 0;
    }

    static void replace_nans(std::span<const std::byte> packed, Parts parts, std::vector<std::byte>& copy) {
        const std::byte* const first = packed.data() + parts.offset;
        if (!(parts.stride == sizeof(Bits)
                  ? any_other_nan(first, std::integral_constant<std::size_t, sizeof(Bits)>{}, parts.count)
                  : any_other_nan(first, parts.stride, parts.count))) {
            return;
        }
        if (copy.empty()) {
            copy.assign(packed.begin(), packed.end());
        }
        constexpr Bits quiet = Quiet;
        for (std::size_t i = 0; i < parts.count; ++i) {
            if (is_other_nan(read(first + i * parts.stride))) {
                std::memcpy(&copy[parts.offset + i * parts.stride], &quiet, sizeof quiet);
            }
        }
    }
};
using Single = Float<std::uint32_t, 0x7F80'0000, 0x7FC0'0000>;
using Double = Float<std::uint64_t, 0x7FF0'0000'0000'0000, 0x7FF8'0000'0000'0000>;

bool is_all_singles(const TypeInfo& type) {
    if (type.kind == TypeKind::structure) {
        return std::all_of(type.fields.begin(), type.fields.end(),
                           [](const FieldInfo& field) { return is_all_singles(*field.type); });
    }
    return type.kind == TypeKind::floating && type.packed_size == sizeof(float);
}

void replace_nans(const TypeInfo& type, std::span<const std::byte> packed, Parts parts,
                  std::vector<std::byte>& copy) {
    if (type.kind == TypeKind::list || !contains(type, TypeKind::floating)) {
        return;
    }
    if (parts.stride == type.packed_size && is_all_singles(type)) { // one run, which vectorises
        Single::replace_nans(packed,
                             {parts.offset, sizeof(float), parts.count * parts.stride / sizeof(float)}, copy);
    } else if (type.kind == TypeKind::floating) {
        (type.packed_size == sizeof(float) ? Single::replace_nans : Double::replace_nans)(packed, parts,
                                                                                          copy);
    } else if (type.kind == TypeKind::structure) {
        for (const FieldInfo& field : type.fields) {
            replace_nans(*field.type, packed, parts, copy);
            parts.offset += field.type->packed_size;
        }
    } else {
        const std::size_t items = parts.offset + (type.kind == TypeKind::vector ? sizeof(std::uint32_t) : 0);
        for (std::size_t i = 0; i < parts.count; ++i) {
            replace_nans(*type.element, packed,
                         {items + i * parts.stride, type.element->packed_size, type.count}, copy);
        }
    }
}

} // namespace

std::span<const std::byte> with_one_nan(const TypeInfo& type, std::span<const std::byte> packed,
                                        std::vector<std::byte>& buffer) {
    buffer.clear();
    if (!packed.empty()) {
        replace_nans(type, packed, {0, type.packed_size, packed.size() / type.packed_size}, buffer);
    }
    return buffer.empty() ? packed : buffer;
}

} // namespace retick::detail

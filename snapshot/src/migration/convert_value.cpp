#include "migration/convert_value.hpp"

#include "format/type_codec.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/base/memory.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>

namespace retick::detail {
namespace {

Error does_not_fit(const Conversion& conversion, const std::string& value) {
    return {ErrorCode::mismatch, conversion.path + " holds " + value + ", which does not fit its new type " +
                                     signature(*conversion.to) + ". Give the migration a convert rule"};
}

Result<> convert_integer(const Conversion& conversion, ByteView source, std::span<std::byte> target) {
    const std::uint64_t bits = integer_bits(*conversion.from, source);
    std::memcpy(target.data(), &bits, target.size());
    const bool changes_sign = bits >> 63U != 0 && conversion.from->kind != conversion.to->kind;
    if (changes_sign || integer_bits(*conversion.to, target) != bits) {
        return does_not_fit(conversion, scalar_text(*conversion.from, source));
    }
    return {};
}

Result<> convert_elements(const Conversion& conversion, ByteView source, std::span<std::byte> target,
                          LoadingLists& lists) {
    const TypeInfo& to = *conversion.to;
    std::uint32_t length = length_of(*conversion.from, source);
    std::span<std::byte> converted = target.subspan(length_prefix(to));
    if (to.kind == TypeKind::list) {
        const auto made = lists.make(to, length);
        if (!made) {
            return made.error();
        }
        std::memcpy(target.data(), &made->handle, sizeof made->handle);
        converted = made->elements;
    } else if (to.kind == TypeKind::array) {
        length = std::min(length, to.count); // the plan has accounted for the rest
    } else if (length > to.count) {
        return does_not_fit(conversion, std::to_string(length) + " elements");
    } else {
        std::fill(target.begin(), target.end(), std::byte{0});
        std::memcpy(target.data(), &length, sizeof length);
    }
    const ByteView elements = lists.elements(*conversion.from, source);
    Result<> result;
    for (std::uint32_t i = 0; result && i < length; ++i) {
        const auto element = value_at(*to.element, converted, i);
        std::copy(conversion.default_element.begin(), conversion.default_element.end(), element.begin());
        result = conversion.parts[0].apply(value_at(*conversion.from->element, elements, i), element, lists);
    }
    return result;
}

Result<> convert_fields(const Conversion& conversion, ByteView source, std::span<std::byte> target,
                        LoadingLists& lists) {
    for (const Conversion& field : conversion.parts) {
        auto result = field.apply(source.subspan(field.from_offset, field.from->packed_size),
                                  target.subspan(field.to_offset, field.to->packed_size), lists);
        if (!result) {
            return result;
        }
    }
    return {};
}

Result<> convert_by_rule(const Conversion& conversion, ByteView source, std::span<std::byte> target,
                         LoadingLists& lists) {
    Bytes old(conversion.rule->from->packed_size);
    auto result = conversion.parts[0].apply(source, old, lists);
    if (result) {
        conversion.rule->convert(old, target);
    }
    return result;
}

} // namespace

Result<> Conversion::apply(ByteView source, std::span<std::byte> target, LoadingLists& lists) const {
    switch (kind) {
    case Kind::integer:
        return convert_integer(*this, source, target);
    case Kind::fields:
        return convert_fields(*this, source, target, lists);
    case Kind::elements:
        return convert_elements(*this, source, target, lists);
    case Kind::copy:
        std::copy(source.begin(), source.end(), target.begin());
        break;
    case Kind::widen_float: {
        const auto wide = static_cast<double>(number_at<float>(source.data()));
        std::memcpy(target.data(), &wide, sizeof wide);
        break;
    }
    case Kind::by_rule:
        return convert_by_rule(*this, source, target, lists);
    }
    return {};
}

Bytes default_value(const TypeInfo& type) {
    Bytes packed;
    if (type.has_default()) {
        const Memory value{static_cast<std::byte*>(allocate(nullptr, type.size)), {nullptr, type.size}};
        write_defaults(type, {value.get(), type.size});
        pack(type, {value.get(), type.size}, append_room(packed, type.packed_size));
    } else if (type.kind == TypeKind::array) {
        const Bytes element = default_value(*type.element);
        for (std::uint32_t i = 0; i < type.count; ++i) {
            append_bytes(packed, element);
        }
    }
    packed.resize(type.packed_size);
    return packed;
}

} // namespace retick::detail

#include "signature_parser.hpp"

#include "boundary.hpp"
#include "library_types.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/ownership.hpp>
#include <retick/core/detail/lists/list_handle.hpp>
#include <retick/core/detail/reflect/describe.hpp>
#include <retick/core/detail/reflect/value_access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/fixed.hpp>

#include <algorithm>
#include <charconv>

namespace retick::c {
namespace {

using detail::type_info_of;
using detail::TypeInfo;
using detail::TypeKind;

// As a file has them, so that every type can be saved.
constexpr int max_depth = 16;
constexpr std::size_t max_fields = 256;
constexpr std::size_t max_name_size = 255;
constexpr std::uint64_t max_count = std::uint64_t{1} << 28U;
constexpr std::uint64_t max_size = std::uint64_t{1} << 30U;
constexpr std::size_t max_signature_size = std::size_t{4} << 20U;

constexpr std::pair<std::string_view, const TypeInfo*> scalars[] = {
    {"bool", &type_info_of<bool>},         {"i8", &type_info_of<std::int8_t>},
    {"i16", &type_info_of<std::int16_t>},  {"i32", &type_info_of<std::int32_t>},
    {"i64", &type_info_of<std::int64_t>},  {"u8", &type_info_of<std::uint8_t>},
    {"u16", &type_info_of<std::uint16_t>}, {"u32", &type_info_of<std::uint32_t>},
    {"u64", &type_info_of<std::uint64_t>}, {"f32", &type_info_of<float>},
    {"f64", &type_info_of<double>},        {"fixed", &type_info_of<Fixed>},
    {"entity", &type_info_of<Entity>}};

constexpr std::uint64_t aligned(std::uint64_t offset, std::uint32_t alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

TypeInfo list_of(const TypeInfo& element) {
    TypeInfo list = detail::scalar_info<detail::ListHandle>(TypeKind::list);
    list.element = &element;
    list.has_lists = true;
    list.element_room = static_cast<std::uint32_t>(natural_layout(element).size);
    return list;
}

bool has_defaults(const TypeInfo& type) {
    return type.has_default() || (type.kind == TypeKind::array && has_defaults(*type.element));
}

/// Nothing if it is zeros.
std::string spelled_default(const TypeInfo& type) {
    std::vector<std::byte> value(type.has_default() ? type.size : 0);
    write_defaults(type, value);
    while (!value.empty() && value.back() == std::byte{0}) {
        value.pop_back();
    }
    const bool overrides_fields = std::any_of(type.fields.begin(), type.fields.end(), [](const auto& field) {
        return !spelled_default(*field.type).empty();
    });
    std::string text = !value.empty() || overrides_fields ? "=#" : "";
    for (const std::byte byte : value) {
        constexpr std::string_view digits = "0123456789abcdef";
        text += {digits[std::to_integer<std::size_t>(byte) / 16],
                 digits[std::to_integer<std::size_t>(byte) % 16]};
    }
    return text;
}

} // namespace

std::string full_signature(const TypeInfo& type) {
    std::string text;
    if (type.kind == TypeKind::structure) {
        text = std::string{type.name} + "{";
        for (const detail::FieldInfo& field : type.fields) {
            text.append(text.ends_with('{') ? "" : ",")
                .append(field.name)
                .append(":" + full_signature(*field.type));
        }
        text += '}';
    } else {
        text = signature(type);
    }
    if (type.kind > TypeKind::structure && type.kind != TypeKind::string) {
        text.replace(text.find('<') + 1, signature(*type.element).size(), full_signature(*type.element));
    }
    for (const detail::Enumerator& each : type.enumerators) {
        text.append(&each == type.enumerators.data() ? "(" : ",")
            .append(each.name)
            .append("=" + std::to_string(each.value));
    }
    return text + (type.enumerators.empty() ? "" : ")") + spelled_default(type);
}

ParsedSignature::ParsedSignature(std::string_view text)
    : text_(text.substr(0, max_signature_size + 1)), rest_(text_) {
    if (text_.size() > max_signature_size) {
        raise({ErrorCode::too_large,
               "a signature has at most " + std::to_string(max_signature_size) + " bytes"});
    }
    type_ = &read_type(1);
    if (skip_spaces(); !rest_.empty()) {
        refuse("it goes on after its type");
    }
}

const TypeInfo& ParsedSignature::read_type(int depth) {
    const TypeInfo* type = &read_shape(depth);
    type = skip('(') ? &types_.emplace_back(read_enumerators(*type)) : type;
    return skip('=') ? types_.emplace_back(read_default(*type)) : *type;
}

TypeInfo ParsedSignature::read_enumerators(TypeInfo type) {
    if (type.kind != TypeKind::signed_integer && type.kind != TypeKind::unsigned_integer) {
        refuse("only an integer can have names for its values");
    }
    std::vector<detail::Enumerator>& enumerators = enumerators_.emplace_back();
    do {
        detail::Enumerator& added =
            enumerators.emplace_back(detail::Enumerator{read_name(/*is_qualified=*/false)});
        expect('=');
        skip_spaces();
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), added.value);
        if (error != std::errc{}) {
            refuse("a whole number is expected");
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    } while (skip(','));
    expect(')');
    type.enumerators = enumerators;
    return type;
}

TypeInfo ParsedSignature::read_default(TypeInfo type) {
    const bool is_bytes = skip('#');
    const std::string_view text = rest_.substr(0, rest_.find_first_of(",}> \t\r\n"));
    std::vector<std::byte>& value = defaults_.emplace_back(type.size);
    if (!is_bytes) {
        if (const Result<> parsed = detail::ValueAccess::editor(type, value.data()).parse(text); !parsed) {
            refuse(parsed.error().message);
        }
    }
    for (std::size_t at = 0; is_bytes && at < text.size(); at += 2) {
        std::uint8_t byte = 0;
        if (at + 2 > text.size() || at / 2 >= value.size() ||
            std::from_chars(&text[at], &text[at] + 2, byte, 16).ptr != &text[at] + 2) {
            refuse("up to " + std::to_string(value.size()) + " bytes are expected, in hexadecimal");
        }
        value[at / 2] = std::byte{byte};
    }
    std::vector<std::byte> packed(type.packed_size);
    pack(type, value, packed);
    if (!is_valid_packed(type, packed)) {
        refuse("the default is no valid value");
    }
    require_no_blocks(type, value);
    rest_.remove_prefix(text.size());
    type.construct = nullptr;
    type.default_bytes = value;
    return type;
}

const TypeInfo& ParsedSignature::read_shape(int depth) {
    if (depth > max_depth) {
        refuse("it is nested more than " + std::to_string(max_depth) + " deep");
    }
    const std::string_view name = read_name(/*is_qualified=*/true);
    const detail::ComponentInfo* const own = find_library_type(name);
    if (skip('{')) {
        const TypeInfo& spelled = types_.emplace_back(read_struct(name, depth));
        return own != nullptr && signature(spelled) == signature(*own->type) ? *own->type : spelled;
    }
    if (own != nullptr) {
        return *own->type;
    }
    if (name == "array" || name == "vector" || name == "string" || name == "list") {
        return types_.emplace_back(read_container(name, depth));
    }
    const auto* const scalar = std::find_if(std::begin(scalars), std::end(scalars),
                                            [&](const auto& each) { return each.first == name; });
    if (scalar == std::end(scalars)) {
        refuse(std::string{name} + " is no type. Use bool, i8 to i64, u8 to u64, f32, f64, fixed, entity, a "
                                   "container or Name{fields}");
    }
    return *scalar->second;
}

TypeInfo ParsedSignature::read_struct(std::string_view name, int depth) {
    if (name == "retick::Hierarchy" || name.starts_with("retick::detail")) {
        refuse(std::string{name} + " is the library's own");
    }
    TypeInfo type{.kind = TypeKind::structure, .name = name, .dense = true};
    std::vector<detail::FieldInfo>& fields = fields_.emplace_back();
    while (!skip('}')) {
        const std::string_view field = read_name(/*is_qualified=*/false);
        if (fields.size() == max_fields ||
            std::any_of(fields.begin(), fields.end(),
                        [&](const detail::FieldInfo& other) { return other.name == field; })) {
            refuse(fields.size() == max_fields ? "a struct has more than 256 fields"
                                               : "the field " + std::string{field} + " is there twice");
        }
        expect(':');
        const TypeInfo& part = read_type(depth + 1);
        fields.push_back({field, checked_size(aligned(type.size, part.alignment)), &part});
        type.size = checked_size(std::uint64_t{fields.back().offset} + part.size);
        type.alignment = std::max(type.alignment, part.alignment);
        type.packed_size += part.packed_size;
        type.dense = type.dense && part.dense;
        type.has_lists = type.has_lists || part.has_lists;
        if (!skip(',')) {
            expect('}');
            break;
        }
    }
    type.size = std::max(checked_size(aligned(type.size, type.alignment)), 1U);
    type.dense = type.dense && type.size == type.packed_size;
    type.fields = fields;
    if (std::any_of(fields.begin(), fields.end(),
                    [](const auto& field) { return has_defaults(*field.type); })) {
        std::vector<std::byte>& value = defaults_.emplace_back(type.size);
        for (const detail::FieldInfo& field : fields) {
            write_defaults(*field.type, std::span{value}.subspan(field.offset, field.type->size));
        }
        // A vector's unused items must be zeros, as a save has them.
        std::vector<std::byte> packed(type.packed_size);
        pack(type, value, packed);
        unpack(type, packed, value);
        type.default_bytes = value;
    }
    return type;
}

TypeInfo ParsedSignature::read_container(std::string_view kind, int depth) {
    expect('<');
    const TypeInfo& element = kind == "string" ? type_info_of<char> : read_type(depth + 1);
    if (element.packed_size == 0 || (kind == "vector" && element.has_lists)) {
        refuse(element.has_lists ? "a vector cannot hold a list" : "an element needs at least one field");
    }
    if (kind == "list") {
        expect('>');
        return list_of(element);
    }
    if (kind != "string") {
        expect(',');
    }
    skip_spaces();
    std::uint64_t count = 0;
    rest_.remove_prefix(static_cast<std::size_t>(
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), count).ptr - rest_.data()));
    if (count == 0 || count > max_count) {
        refuse("a length from 1 to 2^28 is expected");
    }
    expect('>');
    // A vector or a string is its length, and then its items.
    const std::uint32_t length_size = kind == "array" ? 0 : sizeof(std::uint32_t);
    const std::uint32_t alignment = std::max(element.alignment, length_size);
    const std::uint32_t items_offset = checked_size(aligned(length_size, element.alignment));
    return {.kind = kind == "array"    ? TypeKind::array
                    : kind == "vector" ? TypeKind::vector
                                       : TypeKind::string,
            .size = checked_size(aligned(items_offset + count * element.size, alignment)),
            .alignment = alignment,
            .packed_size = checked_size(length_size + count * element.packed_size),
            .dense = kind == "array" && element.dense,
            .element = &element,
            .count = static_cast<std::uint32_t>(count),
            .items_offset = items_offset,
            .has_lists = element.has_lists};
}

std::string_view ParsedSignature::read_name(bool is_qualified) {
    skip_spaces();
    const auto is_letter = [](char c) {
        return c == '_' || (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
               static_cast<unsigned char>(c) >= 0x80;
    };
    const auto end = std::find_if(rest_.begin(), rest_.end(),
                                  [&](char c) { return !is_letter(c) && !(is_qualified && c == ':'); });
    const std::string_view name = rest_.substr(0, static_cast<std::size_t>(end - rest_.begin()));
    if (name.empty() || name.size() > max_name_size) {
        refuse("a name of up to 255 bytes is expected");
    }
    rest_.remove_prefix(name.size());
    return name;
}

void ParsedSignature::skip_spaces() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
}

bool ParsedSignature::skip(char mark) {
    skip_spaces();
    const bool is_there = rest_.starts_with(mark);
    rest_.remove_prefix(is_there ? 1 : 0);
    return is_there;
}

void ParsedSignature::expect(char mark) {
    if (!skip(mark)) {
        refuse(std::string{"'"} + mark + "' is expected");
    }
}

std::uint32_t ParsedSignature::checked_size(std::uint64_t size) const {
    if (size > max_size) {
        refuse("a value takes more than 1 GiB");
    }
    return static_cast<std::uint32_t>(size);
}

void ParsedSignature::refuse(const std::string& problem) const {
    raise({ErrorCode::invalid_argument, "in the signature \"" + detail::abbreviate(text_) + "\", after " +
                                            std::to_string(text_.size() - rest_.size()) +
                                            " bytes: " + problem});
}

} // namespace retick::c

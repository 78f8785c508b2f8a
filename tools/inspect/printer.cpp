#include "printer.hpp"

#include "format/type_codec.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/entity.hpp>

#include <nlohmann/json.hpp>

namespace retick::inspect {

void Printer::begin_item(std::string_view key, bool is_row) {
    Level& level = levels_.back();
    const bool is_first = std::exchange(level.is_empty, false);
    const bool is_list = level.shape == Shape::list;
    const std::size_t depth = levels_.size() - 1;
    if (level.is_row) {
        out_ << (!is_first ? ", " : is_list ? "[" : "{");
    } else if (is_first && depth > 0 && levels_[depth - 1].shape == Shape::list) {
        out_ << ' '; // beside its parent's dash
    } else if (!is_first || depth > 0) {
        out_ << '\n' << std::string(2 * depth, ' ');
    }

    if (!is_list) {
        out_ << (notation_ == Notation::json ? quoted(key) : detail::escape(key)) << ':';
    } else if (!level.is_row) {
        out_ << '-';
    }
    if (is_row && !(is_list && level.is_row)) {
        out_ << ' ';
    }
}

void Printer::open(std::string_view key, Shape shape, Spread spread) {
    const bool is_row = spread == Spread::row || levels_.back().is_row;
    begin_item(key, is_row);
    levels_.push_back({shape, is_row});
}

void Printer::close() {
    const Level level = levels_.back();
    levels_.pop_back();
    const bool is_list = level.shape == Shape::list;
    if (level.is_empty) {
        out_ << (level.is_row ? "" : " ") << (is_list ? "[]" : "{}");
    } else if (level.is_row) {
        out_ << (is_list ? ']' : '}');
    }
}

void Printer::finish() {
    close();
    out_ << '\n';
}

void Printer::literal(std::string_view key, std::string_view text) {
    begin_item(key, true);
    out_ << text;
}

void Printer::hex(std::string_view key, detail::ByteView bytes) {
    std::string digits;
    for (const std::byte byte : bytes) {
        digits += detail::hex_digits(std::to_integer<std::uint64_t>(byte), 2);
    }
    text(key, digits);
}

std::string Printer::quoted(std::string_view bytes) const {
    if (notation_ == Notation::text) {
        return detail::quote(bytes);
    }
    constexpr int one_line = -1;
    constexpr bool ascii_only = true;
    return nlohmann::json(detail::escape_invalid_utf8(bytes)).dump(one_line, ' ', ascii_only);
}

void Printer::scalar(std::string_view key, const detail::TypeInfo& type, detail::ByteView packed) {
    using detail::TypeKind;
    const bool is_json = notation_ == Notation::json;
    const Entity entity = type.kind == TypeKind::entity ? detail::number_at<Entity>(packed.data()) : Entity{};
    if (type.kind == TypeKind::string) {
        text(key, detail::string_of(packed));
    } else if (is_json && entity != Entity{}) {
        open(key, Shape::object);
        number("index", entity.index);
        number("generation", entity.generation);
        close();
    } else if (const std::string spelled = scalar_text(type, packed);
               is_json && type.kind == TypeKind::floating && !nlohmann::json::accept(spelled)) {
        text(key, spelled); // JSON has no number for an infinity or a NaN
    } else {
        literal(key, spelled);
    }
}

void Printer::value(std::string_view key, const detail::TypeInfo& type, detail::ByteView packed,
                    const detail::Storage* storage) {
    using detail::TypeKind;
    if (type.kind == TypeKind::structure) {
        open(key, Shape::object, Spread::row);
        for_each_field(type, [&](const detail::FieldInfo& field, std::size_t offset) {
            value(field.name, *field.type, packed.subspan(offset, field.type->packed_size), storage);
        });
        close();
    } else if (type.element != nullptr && type.kind != TypeKind::string) {
        detail::Bytes buffer;
        const detail::ByteView elements =
            storage != nullptr ? elements_in(*storage, type, packed, buffer) : inline_elements(type, packed);
        open(key, Shape::list, Spread::row);
        for (std::uint32_t i = 0; i < length_of(type, packed); ++i) {
            value({}, *type.element, value_at(*type.element, elements, i), storage);
        }
        close();
    } else {
        scalar(key, type, packed);
    }
}

} // namespace retick::inspect

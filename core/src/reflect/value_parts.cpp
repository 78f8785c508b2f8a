#include <retick/core/detail/base/names.hpp>
#include <retick/core/detail/reflect/packing.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>

#include <algorithm>
#include <charconv>

namespace retick::detail {

void write_defaults(const TypeInfo& type, std::span<std::byte> values) {
    std::fill(values.begin(), values.end(), std::byte{0});
    const bool has_items = type.kind == TypeKind::array || type.kind == TypeKind::vector;
    for (std::size_t at = 0; (has_items || type.has_default()) && at < values.size(); at += type.size) {
        if (!type.default_bytes.empty()) {
            std::copy(type.default_bytes.begin(), type.default_bytes.end(), &values[at]);
        } else if (has_items) {
            write_defaults(*type.element, values.subspan(at + type.items_offset,
                                                         std::size_t{type.count} * type.element->size));
        } else {
            type.construct(&values[at]);
        }
    }
}

Result<PathStep> take_step(std::string_view& path) {
    PathStep step;
    std::size_t length = 0;
    if (path.starts_with('[')) {
        const auto [end, error] = std::from_chars(path.data() + 1, path.data() + path.size(), step.index);
        const auto closing = static_cast<std::size_t>(end - path.data());
        length = error == std::errc{} && path.substr(closing).starts_with(']') ? closing + 1 : 0;
    } else {
        step.field = path.substr(0, path.find_first_of(".["));
        length = step.field.size();
    }
    if (length == 0) {
        return Error{ErrorCode::invalid_argument, in_quotes(path) + " is not a path, such as slots[2].ammo"};
    }
    path.remove_prefix(path.substr(length).starts_with('.') ? length + 1 : length);
    return step;
}

Result<std::size_t> find_part(const TypeInfo& type, std::size_t count, PathStep step) {
    if (!step.field.empty()) {
        return match_name(type.fields, step.field, "field");
    }
    const std::size_t elements = type.kind == TypeKind::structure ? 0 : count;
    if (step.index >= elements) {
        return Error{ErrorCode::not_found, "there is no element " + std::to_string(step.index) + ", of " +
                                               std::to_string(elements)};
    }
    return step.index;
}

} // namespace retick::detail

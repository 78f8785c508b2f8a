#include "values/value_reader.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/reflect/scalar_text.hpp>

#include <cstring>

namespace retick::detail {
namespace {

std::string field_names(const TypeInfo& type) {
    std::string names;
    for (const FieldInfo& field : type.fields) {
        names.append(names.empty() ? "" : ", ").append(field.name);
    }
    return names;
}

} // namespace

std::string Trail::text() const {
    const std::string before = outer != nullptr ? outer->text() : "";
    if (step.field.empty()) {
        return before + "[" + std::to_string(step.index) + "]";
    }
    return before + (before.empty() ? "" : ".") + printable(first_bytes(step.field, max_content_name_size));
}

Error Trail::error(const Node& node, const Error& cause) const {
    // A name that is missing from a file's text is no missing file.
    return node.place.error(cause.code == ErrorCode::not_found ? ErrorCode::invalid_argument : cause.code,
                            text() + ": " + cause.message);
}

std::size_t Slot::size() const {
    if (type->kind == TypeKind::list) {
        const auto elements = value->lists.find(offset);
        return elements != value->lists.end() ? elements->second.size() : 0;
    }
    std::uint32_t length = type->kind == TypeKind::array ? type->count : 0;
    if (type->kind == TypeKind::vector) {
        std::memcpy(&length, bytes().data(), sizeof length);
    }
    return type->fields.size() + length;
}

Slot Slot::operator[](std::size_t index) const {
    if (type->kind == TypeKind::structure) {
        return {value, type->fields[index].type, offset + type->fields[index].offset};
    }
    if (type->kind == TypeKind::list) {
        return {&value->lists[offset][index], type->element};
    }
    return {value, type->element, offset + type->items_offset + index * type->element->size};
}

Result<Slot> Slot::at(std::string_view path, std::vector<std::size_t>& parts) const {
    Slot slot = *this;
    while (!path.empty()) {
        const Result<PathStep> step = take_step(path);
        const Result<std::size_t> part = step ? find_part(*slot.type, slot.size(), *step) : step.error();
        if (!part) {
            return part.error();
        }
        slot = slot[parts.emplace_back(*part)];
    }
    return slot;
}

Result<> ValueReader::read(const Node& node, Slot slot, const Trail& trail) const {
    if (is_prefab_id(*slot.type)) {
        return read_prefab_id(node, slot, trail);
    }
    if (slot.type->kind == TypeKind::entity) {
        return read_entity(node, slot, trail);
    }
    if (!is_scalar(*slot.type)) {
        return slot.type->kind == TypeKind::structure ? read_struct(node, slot, trail)
                                                      : read_elements(node, slot, trail);
    }
    if (!node.is_scalar()) {
        const TypeKind kind = slot.type->kind;
        const char* const wanted = kind == TypeKind::boolean ? "true or false"
                                   : kind == TypeKind::string || !slot.type->enumerators.empty() ? "a string"
                                                                                                 : "a number";
        return trail.error(node, std::string{"expected "} + wanted + ", not " + node.description());
    }
    const Result<> parsed = parse_scalar(*slot.type, node.text, slot.bytes());
    return parsed ? parsed : trail.error(node, parsed.error());
}

Result<> ValueReader::read_prefab_id(const Node& node, Slot slot, const Trail& trail) const {
    if (node.kind != Node::Kind::null && node.kind != Node::Kind::string) {
        return trail.error(node, "expected the name of a prefab, or null, not " + node.description());
    }
    PrefabId id;
    if (!node.text.empty()) {
        const Result<std::size_t> found = prefabs_.find(node.text);
        if (!found) {
            return trail.error(node, found.error());
        }
        id = PrefabId::of(prefabs_.all()[*found]);
    }
    std::memcpy(slot.bytes().data(), &id, sizeof id);
    return {};
}

Result<> ValueReader::read_entity(const Node& node, Slot slot, const Trail& trail) const {
    slot.value->links.erase(slot.offset);
    if (node.kind == Node::Kind::null || (node.kind == Node::Kind::string && node.text.empty())) {
        return {};
    }
    if (!depth_ || node.kind != Node::Kind::string) {
        return trail.error(
            node, (depth_ ? "expected the name of a child, \".\" for the prefab itself, or null, not "
                          : "outside a prefab an Entity can only be null, not ") +
                      node.description());
    }
    DraftLink link{*depth_, node.text, {}, node.place.text() + ": " + trail.text()};
    const std::size_t weight = part_overhead + link.path.size() + link.origin.size();
    slot.value->links[slot.offset] = std::move(link);
    return load_.spend(weight, node.place);
}

Result<> ValueReader::read_struct(const Node& node, Slot slot, const Trail& trail) const {
    const std::span<const FieldInfo> fields = slot.type->fields;
    if (node.kind != Node::Kind::object && fields.size() == 1) {
        return read(node, slot[0], {&trail, {fields[0].name}});
    }
    if (node.kind != Node::Kind::object &&
        (node.kind != Node::Kind::array || node.items.size() != fields.size())) {
        const std::string given =
            node.description() +
            (node.kind == Node::Kind::array ? " of " + std::to_string(node.items.size()) : "");
        return trail.error(node, fields.empty() ? "expected {}, since it has no fields, not " + given
                                                : "expected an object, or the array [" +
                                                      field_names(*slot.type) + "], not " + given);
    }
    std::vector<bool> is_given(fields.size());
    for (std::size_t i = 0; i < node.items.size(); ++i) {
        const Node& item = node.items[i];
        const Result<std::size_t> field =
            node.kind == Node::Kind::array ? i : match_name(fields, item.name, "field");
        if (!field || is_given[*field]) {
            return field ? trail.error(item, in_quotes(item.name) + " is given twice")
                         : trail.error(item, field.error());
        }
        is_given[*field] = true;
        if (Result<> read_field = read(item, slot[*field], {&trail, {fields[*field].name}}); !read_field) {
            return read_field;
        }
    }
    return {};
}

Result<> ValueReader::read_elements(const Node& node, Slot slot, const Trail& trail) const {
    const TypeInfo& type = *slot.type;
    if (node.kind != Node::Kind::array) {
        return trail.error(node, "expected an array, not " + node.description());
    }
    const auto count = static_cast<std::uint32_t>(node.items.size());
    if (type.kind != TypeKind::list && count > type.count) {
        return trail.error(node, "it has " + std::to_string(count) + " elements, and there is room for " +
                                     std::to_string(type.count));
    }
    const std::uint64_t cost =
        type.kind == TypeKind::list ? std::uint64_t{count} * (part_overhead + type.element->size) : type.size;
    if (Result<> spent = load_.spend(cost, node.place); !spent) {
        return spent;
    }
    if (type.kind != TypeKind::array) {
        slot.value->lists.erase(slot.offset);
        slot.value->links.erase(slot.value->links.lower_bound(slot.offset),
                                slot.value->links.lower_bound(slot.offset + type.size));
        write_defaults(type, slot.bytes());
    }
    if (type.kind == TypeKind::list && count != 0) {
        slot.value->lists[slot.offset].assign(count, DraftValue::default_of(*type.element));
    } else if (type.kind == TypeKind::vector) {
        std::memcpy(slot.bytes().data(), &count, sizeof count);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (Result<> read_element = read(node.items[i], slot[i], {&trail, {.index = i}}); !read_element) {
            return read_element;
        }
    }
    return {};
}

} // namespace retick::detail

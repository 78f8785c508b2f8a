#include "migration/type_rules.hpp"

#include <retick/core/detail/base/escape.hpp>

namespace retick::detail {
namespace {

/// Converts one part of `from`, and copies any others.
Conversion convert_parent(Conversion part, const TypeInfo& from, const TypeInfo& to) {
    if (from.element != nullptr) {
        return {.kind = Conversion::Kind::elements, .from = &from, .to = &to, .parts = {std::move(part)}};
    }
    Conversion whole{Conversion::Kind::fields, &from, &to};
    for (std::size_t i = 0; i < from.fields.size(); ++i) {
        const TypeInfo* type = from.fields[i].type;
        whole.parts.push_back(type == part.from ? part : Conversion{Conversion::Kind::copy, type, type});
        whole.parts.back().from_offset = from.fields[i].offset;
        whole.parts.back().to_offset = to.fields[i].offset;
    }
    return whole;
}

} // namespace

const FieldInfo* find_field(const TypeInfo& structure, std::string_view name) {
    const auto found = std::find_if(structure.fields.begin(), structure.fields.end(),
                                    [&](const FieldInfo& field) { return field.name == name; });
    return found != structure.fields.end() ? &*found : nullptr;
}

MigratedTypes::Flags MigratedTypes::flags(const TypeInfo& place) const {
    const auto found = flags_.find(&place);
    return found != flags_.end() ? found->second : Flags{};
}

std::optional<Conversion> MigratedTypes::match(const TypeInfo& place, const TypeInfo& old,
                                               const std::string& path,
                                               std::vector<std::string>& dropped) const {
    if (same_shape(place, old)) {
        return Conversion{Conversion::Kind::copy, &place, &old};
    }
    if (place.kind != old.kind || place.count != old.count) {
        return std::nullopt;
    }
    if (place.element != nullptr) {
        auto element = match(*place.element, *old.element, path + "[]", dropped);
        return element ? std::optional{convert_parent(std::move(*element), place, old)} : std::nullopt;
    }
    bool fits = place.kind == TypeKind::structure;
    Conversion whole{Conversion::Kind::fields, &place, &old};
    for_each_field(old, [&](const FieldInfo& wanted, std::size_t offset) {
        const FieldInfo* field = find_field(place, wanted.name);
        auto part = field != nullptr
                        ? match(*field->type, *wanted.type, path + "." + escape(field->name), dropped)
                        : std::nullopt;
        fits = fits && part;
        if (part) {
            part->from_offset = field->offset;
            part->to_offset = offset;
            whole.parts.push_back(std::move(*part));
        }
    });
    for (const FieldInfo& field : place.fields) {
        if (find_field(old, field.name) == nullptr && !flags(*field.type).is_extracted) {
            fits = fits && flags(*field.type).may_drop;
            dropped.push_back(path + "." + escape(field.name));
        }
    }
    return fits ? std::optional{std::move(whole)} : std::nullopt;
}

const TypeInfo& MigratedTypes::rename(const Route& route, std::string_view name) {
    if (route.size() == 1) {
        TypeInfo& component = clone(*route[0]);
        component.name = name;
        return component;
    }
    std::size_t depth = route.size() - 2;
    const TypeInfo* type = &replace(*route[depth], *route.back(), *route.back(), name);
    for (; depth > 0; --depth) {
        type = &replace(*route[depth - 1], *route[depth], *type);
    }
    return *type;
}

std::optional<Conversion> MigratedTypes::convert(const Route& route, Conversion conversion) {
    TypeInfo& place = packed_copy(*conversion.to);
    place.name = route.back()->name;
    edit_flags(place).may_drop = flags(*route.back()).may_drop;
    conversion.to = &place;
    for (std::size_t depth = route.size() - 1; depth > 0; --depth) {
        const TypeInfo& parent = *route[depth - 1];
        const std::uint64_t copies =
            parent.element != nullptr ? parent.count : 1; // none lies in a list's handle
        const std::uint64_t rest = parent.packed_size - copies * conversion.from->packed_size;
        if (rest + copies * conversion.to->packed_size > max_value_size) {
            return std::nullopt;
        }
        const TypeInfo& new_parent = replace(parent, *conversion.from, *conversion.to);
        conversion = convert_parent(std::move(conversion), parent, new_parent);
    }
    return conversion;
}

TypeInfo& MigratedTypes::packed_copy(const TypeInfo& type) {
    TypeInfo& copy = types_.emplace_back(TypeInfo{.kind = type.kind,
                                                  .name = type.name,
                                                  .size = type.packed_size,
                                                  .packed_size = type.packed_size,
                                                  .count = type.count});
    if (type.element != nullptr) {
        copy.element = &packed_copy(*type.element);
    } else if (type.kind == TypeKind::structure) {
        std::vector<FieldInfo> fields{type.fields.begin(), type.fields.end()};
        for (FieldInfo& field : fields) {
            field.type = &packed_copy(*field.type);
        }
        set_fields(copy, std::move(fields));
    }
    return copy;
}

void MigratedTypes::set_fields(TypeInfo& type, std::vector<FieldInfo> fields) {
    type.packed_size = 0;
    for (FieldInfo& field : fields) {
        field.offset = type.packed_size;
        type.packed_size += field.type->packed_size;
    }
    type.fields = fields_.emplace_back(std::move(fields));
}

TypeInfo& MigratedTypes::clone(const TypeInfo& type) {
    TypeInfo& copy = types_.emplace_back(type);
    edit_flags(copy) = flags(type);
    return copy;
}

const TypeInfo& MigratedTypes::replace(const TypeInfo& parent, const TypeInfo& part, const TypeInfo& new_part,
                                       std::optional<std::string_view> new_name) {
    TypeInfo& copy = clone(parent);
    if (parent.element != nullptr) {
        copy.element = &new_part;
        copy.packed_size += copy.count * (new_part.packed_size - part.packed_size);
        return copy;
    }
    std::vector<FieldInfo> fields{parent.fields.begin(), parent.fields.end()};
    for (FieldInfo& field : fields) {
        if (field.type == &part) {
            field = {new_name.value_or(field.name), 0, &new_part};
        }
    }
    set_fields(copy, std::move(fields));
    return copy;
}

} // namespace retick::detail

#include "migration/missed_rules.hpp"

namespace retick::detail {
namespace {

/// The changes that may lie between two types, besides wider numbers and larger containers.
struct AllowedChanges {
    bool new_fields;
    std::function<bool(const std::string& path, const TypeInfo& field)> is_removed;
    std::function<bool(const std::string& path)> is_converted;
};

bool could_become(const TypeInfo& from, const TypeInfo& to, const std::string& path,
                  const AllowedChanges& allowed) {
    if (from.kind != to.kind && !(is_integer(from) && is_integer(to))) {
        return false;
    }
    const auto part_could_become = [&](const TypeInfo& a, const TypeInfo& b, const std::string& part) {
        return allowed.is_converted(part) || could_become(a, b, part, allowed);
    };
    if (from.element != nullptr) {
        return from.count <= to.count && part_could_become(*from.element, *to.element, path + "[]");
    }
    if (from.kind != TypeKind::structure) {
        return from.packed_size <= to.packed_size;
    }
    std::size_t kept = 0;
    for (const FieldInfo& field : from.fields) {
        const std::string part = path + "." + std::string{field.name};
        const FieldInfo* later = find_field(to, field.name);
        if (later != nullptr ? !part_could_become(*field.type, *later->type, part)
                             : !allowed.is_removed(part, *field.type)) {
            return false;
        }
        kept += later != nullptr ? 1 : 0;
    }
    return allowed.new_fields || kept == to.fields.size();
}

bool is_at_or_below(std::string_view path, std::string_view parent) {
    return path.starts_with(parent) &&
           (path.size() == parent.size() || path[parent.size()] == '.' || path[parent.size()] == '[');
}

} // namespace

bool could_precede(const TypeInfo& place, const MigrationRule& rule, const MigratedTypes& types) {
    const auto is_removed = [&](const std::string&, const TypeInfo& field) {
        return types.flags(field).may_drop || types.flags(field).is_extracted;
    };
    // A struct that has fewer fields than an extraction takes is what that extraction usually leaves behind.
    const bool new_fields = rule.kind == MigrationRule::Kind::convert;
    return place.packed_size != 0 &&
           could_become(place, *rule.from, rule.path,
                        {new_fields, is_removed, [](const std::string&) { return false; }});
}

bool could_follow(const TypeInfo& place, const MigrationRule& rule, std::span<const MigrationRule> rules) {
    using Kind = MigrationRule::Kind;
    const auto is_removed = [&](const std::string& path, const TypeInfo&) {
        return std::any_of(rules.begin(), rules.end(), [&](const MigrationRule& other) {
            return other.kind == Kind::drop_unmatched ||
                   (other.kind == Kind::drop && is_at_or_below(path, other.path)) ||
                   (&other > &rule && other.path == path);
        });
    };
    const auto is_converted = [&](const std::string& path) {
        return std::any_of(rules.begin(), rules.end(), [&](const MigrationRule& other) {
            return &other > &rule && other.kind == Kind::convert && other.path == path;
        });
    };
    return could_become(*rule.to, place, rule.path, {true, is_removed, is_converted});
}

} // namespace retick::detail

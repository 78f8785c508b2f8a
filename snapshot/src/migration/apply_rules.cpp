#include "migration/apply_rules.hpp"

#include "migration/missed_rules.hpp"

#include <retick/core/detail/base/escape.hpp>

namespace retick::detail {
namespace {

std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(name.size());
    return name;
}

/// `path` is what follows the component's name. Empty if the component has no such place.
Route route_to(const TypeInfo& component, std::string_view path) {
    Route route{&component};
    while (route.back() != nullptr && !path.empty()) {
        const TypeInfo& parent = *route.back();
        if (path.starts_with("[]") && parent.kind != TypeKind::string) {
            path.remove_prefix(2);
            route.push_back(parent.element);
        } else {
            const bool is_field = path.starts_with('.');
            path.remove_prefix(1);
            const FieldInfo* field = is_field ? find_field(parent, take_name(path)) : nullptr;
            route.push_back(field != nullptr ? field->type : nullptr);
        }
    }
    return route.back() != nullptr ? route : Route{};
}

bool would_run_again(const MigrationRule& rule, const Layout& schema) {
    if (rule.from == nullptr) {
        return false;
    }
    const auto matches = [&](const TypeInfo& type) {
        std::vector<std::string> dropped;
        return MigratedTypes{}.match(type, *rule.from, rule.path, dropped).has_value();
    };
    std::string_view path = rule.path;
    const auto component = std::find_if(
        schema.components.begin(), schema.components.end(),
        [name = take_name(path)](const ComponentLayout& each) { return each.info.type->name == name; });
    const Route route =
        component != schema.components.end() ? route_to(*component->info.type, path) : Route{};
    return (rule.to != nullptr && matches(*rule.to)) || (!route.empty() && matches(*route.back()));
}

} // namespace

Result<std::vector<MigrationRule>> MigratedWorld::rules_for(const Migration& migration,
                                                            std::string_view version, const Layout& schema) {
    std::vector<MigrationRule> rules;
    for (const MigrationRule& rule : migration.rules_) {
        if (rule.versions.empty() && !rule.is_renamed_at_once && would_run_again(rule, schema)) {
            return Error{
                ErrorCode::invalid_argument,
                "the rule for " + rule.path + " takes " + abbreviate(signature(*rule.from)) +
                    ", so it would run again on each later save. Name the old versions with only_for"};
        }
        if (rule.versions.empty() ||
            std::find(rule.versions.begin(), rule.versions.end(), version) != rule.versions.end()) {
            rules.push_back(rule);
        }
    }
    return rules;
}

Result<MigratedWorld> MigratedWorld::make(const SavedWorld& saved, std::span<const MigrationRule> rules,
                                          const FileLimits& limits) {
    MigratedWorld world{saved, rules, limits};
    for (const SavedColumn& column : saved.columns) {
        world.columns_.push_back({column, column.type});
    }
    for (const MigrationRule& rule : rules) {
        if (const auto applied = world.apply(rule); !applied) {
            return applied.error();
        }
    }
    // Only now, since even an empty component blocks a rename to its name.
    std::erase_if(world.columns_, [](const MigratedColumn& column) { return column.count == 0; });
    return world;
}

Result<> MigratedWorld::apply(const MigrationRule& rule) {
    using Kind = MigrationRule::Kind;
    if (rule.kind == Kind::drop_unmatched) {
        for (const MigratedColumn& column : columns_) {
            types_->edit_flags(*column.type).may_drop = true;
        }
        return {};
    }
    std::string_view path = rule.path;
    MigratedColumn* column = find(take_name(path));
    const Route route = column != nullptr ? route_to(*column->type, path) : Route{};
    if (column == nullptr || route.empty()) {
        return {};
    }
    if (rule.kind == Kind::rename) {
        rename(*column, route, rule.new_name);
    } else if (rule.kind == Kind::drop) {
        flag_route(route).may_drop = true;
    } else if (rule.kind == Kind::extract) {
        extract(*column, route, rule);
    } else if (column->count != 0) {
        return convert(*column, route, rule);
    }
    return {};
}

void MigratedWorld::rename(MigratedColumn& column, const Route& route, std::string_view name) {
    const bool is_taken =
        route.size() == 1 ? find(name) != nullptr : find_field(*route[route.size() - 2], name) != nullptr;
    if (!is_taken) {
        column.type = &types_->rename(route, name);
        column.is_outdated = true;
    }
}

Result<> MigratedWorld::convert(MigratedColumn& column, const Route& route, const MigrationRule& rule) {
    const TypeInfo& place = *route.back();
    const bool is_done = same_shape(place, *rule.to) && !same_shape(place, *rule.from);
    std::vector<std::string> dropped;
    auto to_old = is_done ? std::nullopt : types_->match(place, *rule.from, rule.path, dropped);
    if (!to_old) {
        MigratedTypes::Flags& flags = types_->edit_flags(place);
        flags.missed_rule = column.is_outdated && !is_done ? &rule : nullptr;
        // A lone number that could be from before or after the rule is refused, and a larger value is not.
        const bool has_parts = place.kind >= TypeKind::structure;
        if (is_done || (has_parts && could_follow(place, rule, rules_))) {
            flags.suspected_rule = nullptr;
        } else if (could_precede(place, rule, *types_)) {
            flags.suspected_rule = &rule;
        }
        return {};
    }
    const auto whole = types_->convert(route, {.kind = Conversion::Kind::by_rule,
                                               .from = &place,
                                               .to = rule.to,
                                               .rule = &rule,
                                               .parts = {std::move(*to_old)}});
    const std::uint64_t size = whole ? std::uint64_t{column.count} * whole->to->packed_size : 0;
    if (!whole || size > limits_.max_data_size) {
        return Error{ErrorCode::too_large,
                     "converting " + rule.path +
                         (whole ? " gives " + std::to_string(size) + " bytes, and the limit is " +
                                      std::to_string(limits_.max_data_size) + raise_max_data_size
                                : " gives a value past the limit of 1 GiB")};
    }
    auto values = Payload::allocate(static_cast<std::size_t>(size));
    Result<> result = values ? Result<>{} : values.error();
    for (std::size_t i = 0; result && i < column.count; ++i) {
        result = whole->apply(value_at(*column.type, column.values, i),
                              value_at(*whole->to, values->bytes(), i), lists_);
    }
    if (result) {
        column.type = whole->to;
        column.values = converted_values_.emplace_back(std::move(*values)).bytes();
        column.dropped.insert(column.dropped.end(), dropped.begin(), dropped.end());
        column.is_rewritten = column.is_outdated = true;
    }
    return result;
}

void MigratedWorld::extract(MigratedColumn& column, const Route& route, const MigrationRule& rule) {
    if (rule.is_for_singleton != (column.role == Role::singleton)) {
        return;
    }
    const TypeInfo& place = *route.back();
    std::vector<std::string> dropped;
    if (auto to_old = types_->match(place, *rule.from, rule.path, dropped)) {
        const SavedColumn& current = column;
        extractions_.push_back({&rule, current, route, std::move(*to_old)});
        flag_route(route).is_extracted = true;
        types_->edit_flags(place).missed_rule = nullptr;
        types_->edit_flags(place).suspected_rule = nullptr;
        column.dropped.insert(column.dropped.end(), dropped.begin(), dropped.end());
        column.is_rewritten = true;
    } else if (MigratedTypes::Flags& flags = types_->edit_flags(place); !flags.is_extracted) {
        if (column.is_outdated) {
            flags.missed_rule = &rule;
        } else if (could_precede(place, rule, *types_)) {
            flags.suspected_rule = &rule;
        }
    }
}

MigratedTypes::Flags& MigratedWorld::flag_route(const Route& route) {
    std::for_each(route.begin(), route.end() - 1,
                  [&](const TypeInfo* above) { types_->edit_flags(*above).has_rule_below = true; });
    return types_->edit_flags(*route.back());
}

MigratedColumn* MigratedWorld::find(std::string_view name) {
    const auto found = std::find_if(columns_.begin(), columns_.end(),
                                    [&](const MigratedColumn& column) { return column.type->name == name; });
    return found != columns_.end() ? &*found : nullptr;
}

} // namespace retick::detail

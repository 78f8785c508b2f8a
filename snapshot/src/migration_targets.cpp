#include "migration_targets.hpp"

namespace retick::detail {

MigrationTargets::MigrationTargets(const Migration& migration, const SavedSchema& schema) : schema_(schema) {
    for (const SavedComponent& component : schema.components) {
        components_.push_back({component.type->name, 0, component.type});
    }
    for (const MigrationRule& rule : migration.rules_) {
        apply(rule);
    }
}

MigrationTargets::Marks MigrationTargets::marks(const TypeInfo& place) const {
    const auto found = marks_.find(&place);
    return found != marks_.end() ? found->second : Marks{};
}

void MigrationTargets::apply(const MigrationRule& rule) {
    using Kind = MigrationRule::Kind;
    if (rule.kind == Kind::drop_unmatched) {
        for (const FieldInfo& component : components_) {
            marks_[component.type].may_drop = true;
        }
        return;
    }
    const std::vector<const TypeInfo*> route = route_to(rule.path);
    if (route.empty() || !fits(rule, route)) {
        return;
    }
    Marks& place = marks_[route.back()];
    if (rule.kind == Kind::rename) {
        const auto siblings =
            route.size() == 1 ? std::span{std::as_const(components_)} : route[route.size() - 2]->fields;
        if (find(siblings, rule.new_name) == nullptr) {
            place.new_name = rule.new_name;
        }
    } else if (rule.kind == Kind::convert) {
        place.conversion = &rule;
    } else {
        (rule.kind == Kind::drop ? place.may_drop : place.is_extracted) = true;
        std::for_each(route.begin(), route.end() - 1,
                      [&](const TypeInfo* above) { marks_[above].is_above_rule = true; });
        if (rule.kind == Kind::extract) {
            extractions_.push_back({&rule, route});
        }
    }
}

bool MigrationTargets::fits(const MigrationRule& rule, std::span<const TypeInfo* const> route) const {
    const bool is_singleton = std::any_of(
        schema_.components.begin(), schema_.components.end(), [&](const SavedComponent& component) {
            return component.type == route[0] && component.role == Role::singleton;
        });
    return (rule.from == nullptr || same_shape(*rule.from, *route.back())) &&
           (rule.kind != MigrationRule::Kind::extract || rule.is_for_singleton == is_singleton);
}

const TypeInfo* MigrationTargets::find(std::span<const FieldInfo> fields, std::string_view wanted) const {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const FieldInfo& field) { return name(field) == wanted; });
    return found != fields.end() ? found->type : nullptr;
}

std::vector<const TypeInfo*> MigrationTargets::route_to(std::string_view path) const {
    const auto take_name = [&] {
        const std::string_view taken = path.substr(0, path.find_first_of(".["));
        path.remove_prefix(taken.size());
        return taken;
    };
    std::vector<const TypeInfo*> route{find(components_, take_name())};
    while (route.back() != nullptr && !path.empty()) {
        const TypeInfo& parent = *route.back();
        if (path.starts_with("[]") && parent.kind != TypeKind::string) {
            path.remove_prefix(2);
            route.push_back(parent.element);
        } else {
            const bool is_field = path.starts_with('.');
            path.remove_prefix(1);
            route.push_back(is_field ? find(parent.fields, take_name()) : nullptr);
        }
    }
    return route.back() != nullptr ? route : std::vector<const TypeInfo*>{};
}

} // namespace retick::detail

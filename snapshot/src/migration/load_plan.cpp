#include "migration/load_plan.hpp"

#include <retick/core/detail/base/escape.hpp>
#include <retick/core/detail/ecs/schema_layout.hpp>

#include <set>

namespace retick::detail {
namespace {

bool can_change_container(TypeKind from, TypeKind to) {
    return to == TypeKind::list ? from == TypeKind::vector || from == TypeKind::array
                                : from == TypeKind::list && to == TypeKind::vector;
}

class LoadPlanner {
public:
    LoadPlanner(const Layout& layout, const MigratedWorld& migrated) : layout_(layout), migrated_(migrated) {}

    Result<LoadPlan> run(const SavedWorld& saved) && {
        for (const MigratedColumn& column : migrated_.columns()) {
            plan_column(column);
        }
        note_new_singletons();
        note_groups(saved.schema->groups, describe_groups(layout_));
        if (!unmatched_.empty()) {
            return Error{ErrorCode::mismatch, "the schema has no place for the saved " +
                                                  list_briefly(unmatched_) +
                                                  ". A migration can rename, convert or drop such data"};
        }
        return std::move(plan_);
    }

private:
    using Kind = Conversion::Kind;

    /// A part of a saved component, with its own flags and those of its parents.
    struct Place {
        const TypeInfo& type;
        std::string path;
        bool may_drop = false;
        bool is_extracted = false;
    };

    [[nodiscard]] Place within(const Place& parent, const TypeInfo& type, const std::string& step) const {
        const auto flags = migrated_.flags(type);
        return {type, parent.path + step, parent.may_drop || flags.may_drop,
                parent.is_extracted || flags.is_extracted};
    }
    [[nodiscard]] Place within(const Place& parent, const FieldInfo& field) const {
        return within(parent, *field.type, "." + escape(field.name));
    }

    [[nodiscard]] std::optional<ComponentId> find_target(const SavedColumn& column) const {
        for (std::uint32_t id = 0; id < layout_.components.size(); ++id) {
            const ComponentInfo& info = layout_.components[id].info;
            if (info.type->name == column.type->name &&
                (info.role == Role::singleton) == (column.role == Role::singleton)) {
                return ComponentId{id};
            }
        }
        return std::nullopt;
    }

    void plan_column(const MigratedColumn& column) {
        for (const std::string& path : column.dropped) {
            note_dropped(path);
        }
        const Place place = within({*column.type}, *column.type, escape(column.type->name));
        LoadPlan::Move move{&column, find_target(column)};
        bool is_unchanged = false;
        if (move.target) {
            const ComponentInfo& current = layout_[*move.target].info;
            move.conversion = convert(place, *current.type);
            is_unchanged = move.conversion && move.conversion->kind == Kind::copy &&
                           current.role == column.role && column.is_as_saved();
        } else {
            drop_or_refuse_parts(place);
        }
        if (!is_unchanged) {
            plan_.report.changed.push_back(place.path);
        }
        plan_.moves.push_back(std::move(move));
    }

    std::optional<Conversion> convert(const Place& from, const TypeInfo& to) {
        const MigratedTypes::Flags flags = migrated_.flags(from.type);
        const MigrationRule* suspected_rule = same_shape(from.type, to) ? nullptr : flags.suspected_rule;
        if (const MigrationRule* missed_rule =
                flags.missed_rule != nullptr ? flags.missed_rule : suspected_rule) {
            unmatched_.push_back(from.path + " (" + abbreviate(signature(from.type)) +
                                 ", but its rule takes " + abbreviate(signature(*missed_rule->from)) + ")");
            return std::nullopt;
        }
        Conversion conversion{Kind::copy, &from.type, &to, from.path};
        if (is_integer(from.type) && is_integer(to)) {
            conversion.kind = same_shape(from.type, to) ? Kind::copy : Kind::integer;
        } else if ((from.type.kind != to.kind && !can_change_container(from.type.kind, to.kind)) ||
                   (to.kind == TypeKind::floating && from.type.packed_size > to.packed_size)) {
            drop_or_refuse(from, "",
                           " (" + abbreviate(signature(from.type)) + ", now " + abbreviate(signature(to)) +
                               ")");
            return std::nullopt;
        } else if (to.kind == TypeKind::structure) {
            convert_fields(from, conversion);
        } else if (to.element != nullptr) {
            return convert_elements(from, std::move(conversion));
        } else if (from.type.packed_size != to.packed_size) {
            conversion.kind = Kind::widen_float;
        }
        return conversion;
    }

    void convert_fields(const Place& from, Conversion& structure) {
        const std::span<const FieldInfo> current = structure.to->fields;
        std::vector<std::size_t> offsets;
        for_each_field(*structure.to,
                       [&](const FieldInfo&, std::size_t offset) { offsets.push_back(offset); });
        std::vector<bool> matched(current.size());
        for (const FieldInfo& field : from.type.fields) {
            std::size_t i = 0;
            while (i < current.size() && current[i].name != field.name) {
                ++i;
            }
            if (i == current.size()) {
                drop_or_refuse_parts(within(from, field));
            } else if (auto part = convert(within(from, field), *current[i].type)) {
                matched[i] = true;
                part->from_offset = field.offset;
                part->to_offset = offsets[i];
                structure.parts.push_back(std::move(*part));
            }
        }
        for (std::size_t i = 0; i < current.size(); ++i) {
            if (!matched[i]) {
                plan_.report.added.push_back(from.path + "." + escape(current[i].name));
            }
        }
        const bool is_copy =
            same_shape(from.type, *structure.to) && structure.parts.size() == current.size() &&
            std::all_of(structure.parts.begin(), structure.parts.end(), [](const Conversion& part) {
                return part.kind == Kind::copy && part.from_offset == part.to_offset;
            });
        structure.kind = is_copy ? Kind::copy : Kind::fields;
    }

    std::optional<Conversion> convert_elements(const Place& from, Conversion sequence) {
        const TypeInfo& to = *sequence.to;
        auto element = convert(within(from, *from.type.element, "[]"), *to.element);
        if (!element) {
            return std::nullopt;
        }
        if (to.kind != TypeKind::array) {
            sequence.default_element = default_value(*to.element);
        } else if (from.type.count > to.count) {
            drop_or_refuse(from, "[" + std::to_string(to.count) + "...]");
        } else if (from.type.count < to.count) {
            plan_.report.added.push_back(from.path + "[" + std::to_string(from.type.count) + "...]");
        }
        sequence.kind =
            element->kind == Kind::copy && from.type.kind == to.kind && from.type.count == to.count
                ? Kind::copy
                : Kind::elements;
        sequence.parts.push_back(std::move(*element));
        return sequence;
    }

    /// For saved data that the schema lacks. If rules name its parts, each part is decided separately.
    void drop_or_refuse_parts(const Place& place) {
        if (!migrated_.flags(place.type).has_rule_below) {
            drop_or_refuse(place, "");
        } else if (place.type.element != nullptr) {
            drop_or_refuse_parts(within(place, *place.type.element, "[]"));
        } else {
            for (const FieldInfo& field : place.type.fields) {
                drop_or_refuse_parts(within(place, field));
            }
        }
    }

    void drop_or_refuse(const Place& place, const std::string& part, const std::string& reason = {}) {
        if (place.is_extracted) {
            return;
        }
        if (place.may_drop) {
            note_dropped(place.path + part);
        } else {
            unmatched_.push_back(place.path + part + reason);
        }
    }

    /// Several rules can drop the same field.
    void note_dropped(const std::string& path) {
        if (dropped_.insert(path).second) {
            plan_.report.dropped.push_back(path);
        }
    }

    void note_new_singletons() {
        for (std::uint32_t id = 0; id < layout_.components.size(); ++id) {
            const ComponentInfo& info = layout_.components[id].info;
            const auto fills_it = [&](const LoadPlan::Move& move) { return move.target == ComponentId{id}; };
            if (info.role == Role::singleton &&
                std::none_of(plan_.moves.begin(), plan_.moves.end(), fills_it)) {
                plan_.report.added.push_back(escape(info.type->name));
            }
        }
    }

    void note_groups(const std::vector<std::string>& saved, const std::vector<std::string>& current) {
        for (const auto& [groups, others] : {std::pair{&saved, &current}, std::pair{&current, &saved}}) {
            for (const std::string& group : *groups) {
                if (std::find(others->begin(), others->end(), group) == others->end()) {
                    plan_.report.changed.push_back(abbreviate(group));
                }
            }
        }
    }

    const Layout& layout_;
    const MigratedWorld& migrated_;
    LoadPlan plan_;
    std::vector<std::string> unmatched_;
    std::set<std::string> dropped_;
};

} // namespace

Result<LoadPlan> plan_load(const SavedWorld& saved, const Layout& layout, const MigratedWorld& migrated) {
    return LoadPlanner{layout, migrated}.run(saved);
}

std::string list_briefly(std::span<const std::string> items) {
    const std::size_t shown = std::min<std::size_t>(items.size(), 10);
    std::string text;
    for (const std::string& item : items.first(shown)) {
        text.append(text.empty() ? "" : ", ").append(item);
    }
    return shown == items.size() ? text : text + " and " + std::to_string(items.size() - shown) + " more";
}

} // namespace retick::detail

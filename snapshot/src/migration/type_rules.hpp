// The types of a saved world as a migration's rules reshape them, and the flags that the rules set on them.
#pragma once

#include "migration/convert_value.hpp"

#include <map>

namespace retick::detail {

/// The types from a component down to a place in it.
using Route = std::vector<const TypeInfo*>;

/// Only their packed form is described. As in `SavedTypes`, a pointer to a type identifies one place: a
/// component, a field or an element. Types are immutable, so a rule makes new ones along its route.
class MigratedTypes {
public:
    /// What the rules have decided about one place.
    struct Flags {
        bool is_extracted = false;
        bool may_drop = false;
        bool has_rule_below = false;                   // something within it may be dropped or is extracted
        const MigrationRule* missed_rule = nullptr;    // should have applied, but takes another type
        const MigrationRule* suspected_rule = nullptr; // takes a type that this one may have grown into
    };

    [[nodiscard]] Flags flags(const TypeInfo& place) const;
    Flags& edit_flags(const TypeInfo& place) { return flags_[&place]; }

    /// How values at `place` become an `old`, if it has the same fields in any order, apart from those that
    /// were extracted or may be dropped. The paths of the dropped ones are added to `dropped`.
    [[nodiscard]] std::optional<Conversion> match(const TypeInfo& place, const TypeInfo& old,
                                                  const std::string& path,
                                                  std::vector<std::string>& dropped) const;

    /// The component's type once the component or field at the end of `route` is called `name`.
    const TypeInfo& rename(const Route& route, std::string_view name);

    /// Extends the conversion of the place at the end of `route` to its component, whose new type is the
    /// result's `to`. Gives nothing if a value would pass `max_value_size`.
    std::optional<Conversion> convert(const Route& route, Conversion conversion);

private:
    /// A deep copy of one of the game's types, in the packed form.
    TypeInfo& packed_copy(const TypeInfo& type);
    /// Stores `fields` as those of `type`, with their packed offsets.
    void set_fields(TypeInfo& type, std::vector<FieldInfo> fields);
    /// A copy of `type` that keeps its flags.
    TypeInfo& clone(const TypeInfo& type);
    const TypeInfo& replace(const TypeInfo& parent, const TypeInfo& part, const TypeInfo& new_part,
                            std::optional<std::string_view> new_name = {});

    std::deque<TypeInfo> types_;
    std::deque<std::vector<FieldInfo>> fields_;
    std::map<const TypeInfo*, Flags> flags_;
};

[[nodiscard]] const FieldInfo* find_field(const TypeInfo& structure, std::string_view name);

} // namespace retick::detail

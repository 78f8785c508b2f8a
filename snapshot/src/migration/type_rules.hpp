// The types of a saved world as a migration's rules reshape them, and what the rules say of their parts.
#pragma once

#include "migration/convert_value.hpp"

#include <map>

namespace retick::detail {

/// The types from a component down to a place in it.
using Route = std::vector<const TypeInfo*>;

/// Only their packed form is described. As among `SavedTypes`, a pointer to a type names a place. No type
/// ever changes: a rule makes new ones along its route.
class MigratedTypes {
public:
    /// What the rules say of one place.
    struct Marks {
        bool is_extracted = false;
        bool may_drop = false;
        bool is_above_rule = false;             // something within it may be dropped or is extracted
        const MigrationRule* missed = nullptr;  // was due here, but takes another type
        const MigrationRule* doubted = nullptr; // takes a type that this one may have been widened to
    };

    [[nodiscard]] Marks marks(const TypeInfo& place) const;
    Marks& mark(const TypeInfo& place) { return marks_[&place]; }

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
    /// A copy of a type of the game's, in the packed form.
    TypeInfo& adopt(const TypeInfo& type);
    /// Gives `type` fields of its own, which lie end to end.
    void set_fields(TypeInfo& type, std::vector<FieldInfo> fields);
    /// A copy of `type` that keeps its marks.
    TypeInfo& succeed(const TypeInfo& type);
    const TypeInfo& replace(const TypeInfo& parent, const TypeInfo& part, const TypeInfo& new_part,
                            std::optional<std::string_view> new_name = {});

    std::deque<TypeInfo> types_;
    std::deque<std::vector<FieldInfo>> fields_;
    std::map<const TypeInfo*, Marks> marks_;
};

[[nodiscard]] const FieldInfo* find_field(const TypeInfo& structure, std::string_view name);

} // namespace retick::detail

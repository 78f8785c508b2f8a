// Finds the places in a file's types that a migration's rules speak of.
#pragma once

#include "saved_schema.hpp"

#include <retick/snapshot/migration.hpp>

#include <map>

namespace retick::detail {

/// A place is named by its saved type.
class MigrationTargets {
public:
    /// What the rules say of one place.
    struct Marks {
        std::optional<std::string_view> new_name;
        const MigrationRule* conversion = nullptr;
        bool is_extracted = false;
        bool may_drop = false;
        bool is_above_rule = false; // something within it may be dropped or is extracted
    };

    struct Extraction {
        const MigrationRule* rule;
        std::vector<const TypeInfo*> route; // from the component down to the place
    };

    /// Both must outlive this.
    MigrationTargets(const Migration& migration, const SavedSchema& schema);

    [[nodiscard]] Marks marks(const TypeInfo& place) const;
    [[nodiscard]] std::string_view name(const FieldInfo& field) const {
        return marks(*field.type).new_name.value_or(field.name);
    }
    [[nodiscard]] std::string_view name(const SavedComponent& component) const {
        return name(FieldInfo{component.type->name, 0, component.type});
    }
    [[nodiscard]] std::span<const Extraction> extractions() const { return extractions_; }

private:
    void apply(const MigrationRule& rule);
    [[nodiscard]] bool fits(const MigrationRule& rule, std::span<const TypeInfo* const> route) const;
    [[nodiscard]] const TypeInfo* find(std::span<const FieldInfo> fields, std::string_view wanted) const;
    /// Empty if the file has no such place.
    [[nodiscard]] std::vector<const TypeInfo*> route_to(std::string_view path) const;

    const SavedSchema& schema_;
    std::vector<FieldInfo> components_;
    std::map<const TypeInfo*, Marks> marks_;
    std::vector<Extraction> extractions_;
};

} // namespace retick::detail

// A saved world's components after a migration's rules, each applied to the result of those before it.
#pragma once

#include "format/world_record.hpp"
#include "migration/type_rules.hpp"

#include <retick/snapshot/save.hpp>

namespace retick::detail {

struct MigratedColumn : SavedColumn {
    const TypeInfo* saved_type = nullptr;
    std::vector<std::string> dropped{}; // the fields that conversions dropped
    bool is_rewritten = false;          // its values were converted or extracted
    bool is_outdated = false;           // it was renamed or converted, so it predates every later rule

    [[nodiscard]] bool is_as_saved() const {
        return !is_rewritten && type->name == saved_type->name && same_shape(*type, *saved_type);
    }
};

class MigratedWorld {
public:
    struct Extraction {
        const MigrationRule* rule;
        SavedColumn column; // as the rules before this one left it
        Route route;
        Conversion to_old;
    };

    /// The rules that apply to a file of this version of the game. Fails if any rule, whether it is among
    /// them or not, would run again on a world that it has migrated to `schema`.
    static Result<std::vector<MigrationRule>> rules_for(const Migration& migration, std::string_view version,
                                                        const Layout& schema);
    /// The arguments must outlive the result.
    static Result<MigratedWorld> make(const SavedWorld& saved, std::span<const MigrationRule> rules,
                                      const FileLimits& limits);

    /// The columns that are not empty.
    [[nodiscard]] std::span<const MigratedColumn> columns() const { return columns_; }
    [[nodiscard]] MigratedTypes::Flags flags(const TypeInfo& place) const { return types_->flags(place); }
    [[nodiscard]] std::span<const Extraction> extractions() const { return extractions_; }
    [[nodiscard]] LoadingLists& lists() { return lists_; }

private:
    MigratedWorld(const SavedWorld& saved, std::span<const MigrationRule> rules, const FileLimits& limits)
        : rules_(rules), limits_(limits), lists_(saved.lists, limits.max_data_size) {}

    Result<> apply(const MigrationRule& rule);
    void rename(MigratedColumn& column, const Route& route, std::string_view name);
    Result<> convert(MigratedColumn& column, const Route& route, const MigrationRule& rule);
    void extract(MigratedColumn& column, const Route& route, const MigrationRule& rule);
    MigratedTypes::Flags& flag_route(const Route& route);
    [[nodiscard]] MigratedColumn* find(std::string_view name);

    std::span<const MigrationRule> rules_;
    FileLimits limits_;
    LoadingLists lists_;
    std::unique_ptr<MigratedTypes> types_ = std::make_unique<MigratedTypes>();
    std::vector<MigratedColumn> columns_;
    std::vector<Payload> converted_values_;
    std::vector<Extraction> extractions_;
};

} // namespace retick::detail

// Rules for opening the saves of a game's earlier builds.
#pragma once

#include <retick/core/bytes.hpp>
#include <retick/core/detail/base/heap_function.hpp>
#include <retick/core/entity.hpp>
#include <retick/core/failure.hpp>

#include <functional>
#include <string>
#include <vector>

namespace retick {

class World;

namespace detail {

struct MigrationRule {
    enum class Kind : std::uint8_t { rename, convert, extract, drop, drop_unmatched };

    Kind kind;
    std::string path{};
    std::string new_name{};
    const TypeInfo* from = nullptr;
    const TypeInfo* to = nullptr;
    bool is_for_singleton = false; // of an extraction
    std::function<void(std::span<const std::byte>, std::span<std::byte>)> convert{};
    std::function<bool(World&, Entity, std::span<const std::byte>)> extract{};
    std::vector<std::string> versions{}; // none means all
    bool is_renamed_at_once = false;     // so no save has its result at `path`
};

class MigratedWorld;
struct MigrationAccess;

} // namespace detail

/// Describes the changes that matching by name cannot handle. Each rule applies to the result of those before
/// it, and names are matched at the end. A rule that does not match a file does nothing, so one list, kept in
/// the order of the changes, serves every earlier build.
///
/// A path names a saved component or a part of it, as the rules before it have left it: `Health`,
/// `Health.points`, `Bag.items[].weight`.
class Migration {
public:
    /// Renames the last part of `path`, unless the file already has a sibling called `new_name`.
    Migration& rename(const std::string& path, const std::string& new_name) {
        return add({.kind = Rule::Kind::rename, .path = path, .new_name = new_name});
    }

    /// Covers a change of type with `New function(Old)`, in a file that has an `Old` at `path`. Structs are
    /// compared by their fields, so an old one may be kept under any name. A place that had several
    /// types before the change needs a rule for each.
    template <class Function>
    Migration& convert(const std::string& path, Function&& function) {
        return add_conversion(path, to_std_function(std::forward<Function>(function)));
    }

    /// Covers data that has moved elsewhere. In a file that has an `Old` at `path`, it calls
    /// `bool function(World&, Entity, Old)` for each such value once all else is loaded, or for a singleton
    /// `bool function(World&, Old)`. Returning false fails the load.
    ///
    /// The entity is alive, but a file can give it any components, so prefer `set` and `try_get` to `add` and
    /// `get`.
    template <class Function>
    Migration& extract(const std::string& path, Function&& function) {
        return add_extraction(path, to_std_function(std::forward<Function>(function)));
    }

    /// Allows whatever has no place in the schema, at `path` or below, to be dropped and reported.
    Migration& drop(const std::string& path) { return add({.kind = Rule::Kind::drop, .path = path}); }

    /// As `drop`, for every path.
    Migration& drop_unmatched() { return add({.kind = Rule::Kind::drop_unmatched}); }

    /// Limits the last rule to files whose `GameInfo::version` is one of these. A load fails if a `convert`
    /// or an `extract` that lacks this would match its own result, or what the game saves today.
    Migration& only_for(std::vector<std::string> versions) {
        detail::require(!rules_.empty() && !versions.empty(),
                        "only_for follows a rule, and takes at least one version");
        rules_.back().versions = std::move(versions);
        return *this;
    }

private:
    friend class detail::MigratedWorld;
    friend struct detail::MigrationAccess;
    using Rule = detail::MigrationRule;

    template <class Function>
    static auto to_std_function(Function&& function) {
        using Holder = decltype(std::function{std::declval<std::decay_t<Function>>()});
        return Holder{detail::to_heap(std::forward<Function>(function))};
    }

    Migration& add(Rule rule) {
        rules_.push_back(std::move(rule));
        return *this;
    }

    template <class New, class Argument, class Old = std::remove_cvref_t<Argument>>
    Migration& add_conversion(const std::string& path, const std::function<New(Argument)>& function) {
        return add({.kind = Rule::Kind::convert,
                    .path = path,
                    .from = &detail::type_info_of<Old>,
                    .to = &detail::type_info_of<New>,
                    .convert = [function](std::span<const std::byte> from, std::span<std::byte> to) {
                        const std::unique_ptr<const New> converted{
                            new New(function(std::move(*detail::unpack_on_heap<Old>(from))))};
                        detail::pack_value(*converted, to);
                    }});
    }

    template <class Returned, class Argument, class Old = std::remove_cvref_t<Argument>>
    Migration& add_extraction(const std::string& path,
                              const std::function<Returned(World&, Entity, Argument)>& function,
                              bool is_for_singleton = false) {
        static_assert(std::is_same_v<Returned, bool>,
                      "retick: the function given to extract returns whether it found a place for the value");
        return add({.kind = Rule::Kind::extract,
                    .path = path,
                    .from = &detail::type_info_of<Old>,
                    .is_for_singleton = is_for_singleton,
                    .extract = [function](World& world, Entity entity, std::span<const std::byte> value) {
                        return function(world, entity, std::move(*detail::unpack_on_heap<Old>(value)));
                    }});
    }

    template <class Returned, class Argument>
    Migration& add_extraction(const std::string& path,
                              const std::function<Returned(World&, Argument)>& function) {
        const auto ignoring_entity = [function](World& world, Entity, Argument old) {
            return function(world, std::forward<Argument>(old));
        };
        return add_extraction(path, std::function{ignoring_entity}, true);
    }

    std::vector<Rule> rules_;
};

} // namespace retick

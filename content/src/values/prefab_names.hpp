// The names of a game's prefabs. A file may spell them in any letter case.
#pragma once

#include <retick/content/prefab_id.hpp>
#include <retick/core/detail/base/names.hpp>

#include <map>

namespace retick::detail {

class PrefabNames {
public:
    /// Returns the position of the name: the next one, unless it was there already.
    std::size_t add(const std::string& name) {
        const auto [found, is_new] = positions_.emplace(lower_case(name), names_.size());
        if (is_new) {
            names_.push_back(name);
        }
        return found->second;
    }

    [[nodiscard]] bool has(std::string_view name) const { return positions_.contains(lower_case(name)); }
    [[nodiscard]] Result<std::size_t> find(std::string_view name) const {
        const auto found = positions_.find(lower_case(name));
        return found != positions_.end() ? Result<std::size_t>{found->second} : unknown(name);
    }
    [[nodiscard]] Error unknown(std::string_view name) const {
        return unknown_name(std::vector<std::string_view>{names_.begin(), names_.end()}, name, "prefab");
    }
    [[nodiscard]] std::span<const std::string> all() const noexcept { return names_; }

private:
    std::vector<std::string> names_;
    std::map<std::string, std::size_t> positions_;
};

[[nodiscard]] constexpr bool is_prefab_id(const TypeInfo& type) {
    return type.name == type_info_of<PrefabId>.name;
}

} // namespace retick::detail

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/core/filter_watcher.hpp>

#include <algorithm>

namespace retick {

FilterChanges FilterWatcher::update(const World& world, std::span<const Entity> replaced) {
    const detail::Storage& storage = detail::Access::storage(world);
    const auto generations = storage.column<std::uint32_t>(detail::generations_column);
    before_.swap(members_);
    members_.clear();
    detail::for_each_bit(storage.bits(storage.layout().find(filter_).members), [&](std::uint32_t index) {
        members_.push_back({index, generations[index]});
    });
    replaced_.assign(replaced.begin(), replaced.end());
    std::sort(replaced_.begin(), replaced_.end());

    const auto list_missing = [&](std::span<const Entity> entities, std::span<const Entity> others,
                                  std::vector<Entity>& missing) {
        missing.clear();
        auto other = others.begin();
        for (const Entity entity : entities) {
            other = std::find_if(other, others.end(), [&](Entity candidate) { return candidate >= entity; });
            if (other == others.end() || *other != entity ||
                std::binary_search(replaced_.begin(), replaced_.end(), entity)) {
                missing.push_back(entity);
            }
        }
    };
    list_missing(before_, members_, left_);
    list_missing(members_, before_, entered_);
    return {left_, entered_};
}

} // namespace retick

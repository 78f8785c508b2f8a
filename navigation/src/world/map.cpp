#include "world/map.hpp"

namespace retick::detail {

const Layer& NavigationSetup::layer(std::int32_t size) const {
    const Layer* const walls = size != 1 ? &layer(1) : nullptr;
    const std::lock_guard lock{mutex_};
    std::optional<Layer>& own = layers_[static_cast<std::size_t>(size)];
    return own ? *own : own.emplace(grid, walls, size);
}

Map::Use::Use(const World& world, const std::shared_ptr<const NavigationSetup>& setup)
    : map_(world.cache<Map>()), lock_(map_.mutex_) {
    map_.update(world, setup);
}

void Map::update(const World& world, const std::shared_ptr<const NavigationSetup>& setup) {
    if (setup_ != setup) {
        setup_ = setup;
        hash_ = 0;
        layers_ = {};
        own_grid_.reset();
        own_layers_ = {};
        changes_.clear();
        budgeted_search = {};
        immediate_search = {};
    }
    const auto& state = world.singleton<NavigationState>();
    if (std::exchange(hash_, state.map) == state.map) {
        return;
    }
    if (!own_grid_) {
        own_grid_ = setup->grid;
        layers_ = {};
    }
    changed_.clear();
    const std::span<const CostChange> now = world.read(state.changes);
    require(now.empty() || now.back().index < setup->grid.costs.size(),
            "this world has changed cells of a larger navigation grid");
    auto next = now.begin();
    for (const CostChange& old : changes_) {
        next = std::find_if(next, now.end(),
                            [&](const CostChange& change) { return change.index >= old.index; });
        if (next == now.end() || next->index != old.index) {
            note(old.index, setup->grid.costs[old.index]);
        }
    }
    for (const CostChange& change : now) {
        note(change.index, change.cost);
    }
    changes_.assign(now.begin(), now.end());
    for (const std::unique_ptr<Layer>& own : own_layers_) {
        if (own != nullptr) {
            own->update(changed_);
        }
    }
}

void Map::note(std::uint32_t index, CellCost cost) {
    if (std::exchange(own_grid_->costs[index], cost) != cost) {
        const auto number = static_cast<std::int32_t>(index);
        changed_.push_back({number % own_grid_->width, number / own_grid_->width});
    }
}

const Layer& Map::add_layer(std::int32_t size) {
    const auto slot = static_cast<std::size_t>(size);
    if (!own_grid_) {
        return *(layers_[slot] = &setup_->layer(size));
    }
    own_layers_[slot] =
        std::make_unique<Layer>(setup_->layer(size), *own_grid_, size != 1 ? &layer(1) : nullptr);
    changed_.clear();
    for (const CostChange& change : changes_) {
        const auto number = static_cast<std::int32_t>(change.index);
        changed_.push_back({number % own_grid_->width, number / own_grid_->width});
    }
    own_layers_[slot]->update(changed_);
    return *(layers_[slot] = own_layers_[slot].get());
}

} // namespace retick::detail

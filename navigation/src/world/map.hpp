// The grid as one world has it. It is a cache, which shares the layers of the setup until that world changes
// a cell.
#pragma once

#include "grid/walls.hpp"
#include "world/state.hpp"

namespace retick::detail {

class Map {
public:
    /// The world's own, brought up to date, and locked for as long as this lives.
    class Use {
    public:
        Use(const World& world, const std::shared_ptr<const NavigationSetup>& setup);

        Map& operator*() const { return map_; }
        Map* operator->() const { return &map_; }

    private:
        Map& map_;
        std::lock_guard<std::mutex> lock_;
    };

    [[nodiscard]] const NavigationSetup& setup() const { return *setup_; }
    /// That of its changes.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] const Layer& layer(std::int32_t size) {
        return layers_[static_cast<std::size_t>(size)] != nullptr ? *layers_[static_cast<std::size_t>(size)]
                                                                  : add_layer(size);
    }
    /// As `start_node`.
    [[nodiscard]] std::optional<Cell> start_for(const Layer& own, Spot at) const {
        const Cell node = own.node_at(at);
        return own.open().test(node) ? node : start_node(own, setup_->layer(1), at);
    }

    /// For the agents, and for `find_path`.
    PathSearch budgeted_search, immediate_search;

private:
    void update(const World& world, const std::shared_ptr<const NavigationSetup>& setup);
    const Layer& add_layer(std::int32_t size);
    void note(std::uint32_t index, CellCost cost);

    std::mutex mutex_;
    std::shared_ptr<const NavigationSetup> setup_;
    std::uint64_t hash_ = 0;
    std::array<const Layer*, largest_agent + 1> layers_{};
    std::optional<NavigationGrid> own_grid_; // these two are copies
    std::array<std::unique_ptr<Layer>, largest_agent + 1> own_layers_;
    std::vector<CostChange> changes_; // those that the copies have
    std::vector<Cell> changed_;
};

} // namespace retick::detail

// Paths and agents.
#include "assets.hpp"

namespace retick::c {
namespace {

const Navigation& navigation_at(const retick_asset* navigation) {
    return asset_at<Navigation>(navigation, "navigation");
}

NavigationGrid grid_of(const retick_navigation_options& options) {
    const auto costs = need(options.costs, options.cost_count, "the costs");
    NavigationGrid grid{
        .origin = as<Vec2>(options.origin), .width = options.width, .costs = {costs.begin(), costs.end()}};
    override_default(grid.cell_size, as<Fixed>(options.cell_size));
    return grid;
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_navigation_new(const retick_navigation_options* options, retick_asset** navigation) {
    return guarded([&] {
        const retick_navigation_options given = read_options(options, "the options of navigation");
        NavigationOptions settings;
        override_default(settings.nodes_per_tick, given.nodes_per_tick);
        NavigationGrid grid = given.level != nullptr
                                  ? grid_of(given.level, given.layer, as<Fixed>(given.cell_size))
                                  : grid_of(given);
        hand_out_asset(navigation, unwrap(Navigation::build(std::move(grid), settings)));
    });
}

retick_status retick_navigation_step(const retick_asset* navigation, retick_world* world,
                                     const retick_step* step) {
    return guarded([&] { navigation_at(navigation).step(world_at(world), step_at(step)); });
}

retick_status retick_navigation_find_path(const retick_asset* navigation, const retick_world* world,
                                          retick_vec2 from, retick_vec2 to, retick_fixed radius,
                                          const retick_vec2** points, size_t* count) {
    thread_local Path path;
    return guarded([&] {
        path = navigation_at(navigation)
                   .find_path(world_at(world), as<Vec2>(from), as<Vec2>(to), as<Fixed>(radius));
        give_all(points, count, path.points);
    });
}

retick_status retick_navigation_can_reach(const retick_asset* navigation, const retick_world* world,
                                          retick_vec2 from, retick_vec2 to, retick_fixed radius) {
    return guarded([&] {
        return navigation_at(navigation)
            .can_reach(world_at(world), as<Vec2>(from), as<Vec2>(to), as<Fixed>(radius));
    });
}

retick_status retick_navigation_cost(const retick_asset* navigation, const retick_world* world,
                                     retick_vec2 point, uint8_t* cost) {
    return guarded([&] {
        const Navigation& own = navigation_at(navigation);
        need(cost, "the result") = own.cost(world_at(world), own.cell_at(as<Vec2>(point)));
    });
}

retick_status retick_navigation_set_cost(const retick_asset* navigation, retick_world* world,
                                         const retick_shape* shape, uint8_t cost) {
    return guarded([&] {
        const Shape area = to_shape(shape);
        navigation_at(navigation).set_cost(world_at(world), area, as<Transform>(shape->at), cost);
    });
}

retick_status retick_navigation_reset_cost(const retick_asset* navigation, retick_world* world,
                                           const retick_shape* shape) {
    return guarded([&] {
        const Shape area = to_shape(shape);
        navigation_at(navigation).reset_cost(world_at(world), area, as<Transform>(shape->at));
    });
}

// Sweeps lists in an arena that fills up, the hierarchy, stable ids and the hash of assets.
#include "support/list_types.hpp"
#include "sweeps.hpp"

#include <retick/core/random.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/snapshot/hash_assets.hpp>
#include <retick/snapshot/save.hpp>

namespace probe {
namespace {

void step_lists(retick::World& world, retick::Filter<support::Route> routes, retick::Random random,
                Results& results) {
    for (int i = 0; i < 4; ++i) {
        results.add(assign_stable_id(world, world.create(support::Route{}, support::Army{})));
    }
    retick::Entity previous;
    each_parent_first(world, routes, [&](retick::Entity entity, support::Route& route) {
        const auto stops = world.edit(route.stops);
        results.add(stops.push_back({random.below(std::uint8_t{3}), previous}));
        stops.sort([](const support::Stop& a, const support::Stop& b) { return a.kind < b.kind; });
        if (const auto squads = world.edit(world.get<support::Army>(entity).squads);
            random.below(4) == 0 && squads.push_back({})) {
            results.add(world.edit(squads.back().members).resize(random.below(200U), 7));
        }
        if (random.below(40) == 0) {
            destroy_subtree(world, entity);
        } else if (random.below(30) == 0 && world.alive(previous)) {
            results.add(static_cast<bool>(set_parent(world, entity, previous)));
        }
        previous = entity;
    });
    world.set_tick(world.tick() + 1);
}

} // namespace

retick::Hash sweep_lists() {
    Results results;
    for (const retick::PoolLayout pools : {retick::PoolLayout::packed, retick::PoolLayout::by_entity}) {
        retick::SchemaBuilder builder;
        register_stable_ids(builder.components<support::Army, retick::Hierarchy>());
        const auto routes = builder.filter<support::Route>();
        retick::World world{builder.build({.max_entities = 1000, .pools = pools, .max_list_bytes = 100'000})};
        for (std::uint64_t round = 0; round < 60; ++round) {
            step_lists(world, routes, retick::Random{round}, results);
            results.add(hash(world).value);
            results.add_bytes(*world_to_bytes(world, {.compress = false}));
        }
    }
    results.add(retick::hash_assets(std::string{"\xc3\xa9"}, std::vector<support::Stop>(3, {1})).value);
    return results.hash();
}

} // namespace probe

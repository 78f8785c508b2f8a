#include "net/support/fleet.hpp"

#include <retick/core/hierarchy.hpp>

#include <optional>

namespace test_game {
namespace {

constexpr std::size_t listed_ships = 16;
constexpr std::size_t longest_trail = 20; // more than one line of the lists' memory

void follow(World& world, const Follow& order) {
    const Entity ship = find_entity(world, order.ship);
    const Entity leader = find_entity(world, order.leader);
    if (!ship || !leader) {
        ++world.singleton<Logbook>().orders_for_no_ship;
    } else if (set_parent(world, ship, leader)) {
        ++world.singleton<Logbook>().orders_obeyed;
    }
}

void extend_trail(World& world, Ship& ship) {
    const ListEditor<std::uint32_t> trail = world.edit(ship.trail);
    trail.push_back(ship.x);
    if (trail.size() > longest_trail) {
        ship.x += trail.front();
        trail.erase(0, 1 + ship.x % longest_trail);
        trail.shrink_to_fit();
        ++world.singleton<Logbook>().trails_cut;
    }
}

/// One ship in two takes its followers with it. Those of the other become roots.
void sink(World& world, Entity ship) {
    if (world.get<Ship>(ship).x % 2 == 0) {
        world.destroy(ship);
        return;
    }
    world.singleton<Logbook>().convoys_sunk += world.get<Hierarchy>(ship).first_child() ? 1U : 0U;
    destroy_subtree(world, ship);
}

} // namespace

Fleet::Fleet(SchemaBuilder& builder) : ships_(builder.filter<Ship, StableId>()) {
    register_stable_ids(builder.components<Hierarchy>().singletons<Logbook>());
}

void Fleet::launch(World& world, Entity pawn, PlayerId owner, std::uint32_t x) const {
    if (world.count(ships_) < max_ships) {
        const Entity ship = world.create(Ship{.x = x, .life = static_cast<std::uint8_t>(30 + x % 4)});
        const StableId id = assign_stable_id(world, ship, owner.index);
        void(set_parent(world, ship, pawn));
        const ListEditor<StableId> newest = world.edit(world.singleton<Logbook>().newest_ships);
        newest.push_back(id);
        if (newest.size() > listed_ships) {
            newest.erase(0);
        }
    }
}

void Fleet::obey(World& world, Commands commands) {
    for (const Command command : commands) {
        if (const std::span<const std::byte> bytes = command.bytes(); bytes.size() > max_command_size) {
            world.edit(world.singleton<Logbook>().last_large_command)
                .assign({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
        } else if (const std::optional<Follow> order = command.as<Follow>()) {
            follow(world, *order);
        }
    }
}

std::vector<Sunk> Fleet::sail(World& world) const {
    std::vector<Sunk> sunk;
    each_parent_first(world, ships_, [&](Entity entity, Ship& ship, const StableId& id) {
        const Ship* const leader = world.try_get<const Ship>(parent_of(world, entity));
        ship.x += leader != nullptr ? leader->x : 1;
        extend_trail(world, ship);
        if (--ship.life == 0) {
            sunk.push_back({id, ship.x});
            sink(world, entity);
        }
    });
    return sunk;
}

} // namespace test_game

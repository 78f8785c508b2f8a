// Components with lists of every kind: of padded values, of lists, in an array, and in a singleton. A fixture
// was made from them, so they may never change.
#pragma once

#include <retick/core/hierarchy.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/list.hpp>
#include <retick/core/schema.hpp>

namespace support {

struct Stop {
    std::uint8_t kind = 0;
    retick::Entity target{};

    friend auto operator<=>(const Stop&, const Stop&) = default;
};
RETICK_STRUCT(Stop, kind, target);

struct Route {
    bool loops = false;
    retick::List<Stop> stops{};
};
RETICK_COMPONENT(Route, loops, stops);

struct Squad {
    std::uint8_t rank = 0;
    retick::List<std::uint16_t> members{};
};
RETICK_STRUCT(Squad, rank, members);

struct Army {
    retick::List<Squad> squads;
};
RETICK_COMPONENT(Army, squads);

struct Terrain {
    std::array<retick::List<std::uint8_t>, 2> layers;
};
RETICK_COMPONENT(Terrain, layers);

struct ListScene {
    explicit ListScene(retick::PoolLayout pools = retick::PoolLayout::packed,
                       std::uint64_t max_list_bytes = 1U << 20U)
        : schema(builder.components<Army, retick::Hierarchy>().singletons<Terrain>().build(
              {.max_entities = 300'000, .pools = pools, .max_list_bytes = max_list_bytes})) {}

    retick::SchemaBuilder builder;
    retick::Filter<> all = builder.filter<>();
    retick::Filter<Route> routes = builder.filter<Route>();
    retick::Schema schema;

    /// Entity 0 has a route to entity 1, which is its child and has an army.
    [[nodiscard]] retick::World world() const {
        retick::World made{schema};
        const retick::Entity scout = made.create(Route{true});
        const retick::Entity general = made.create(Army{});
        made.edit(made.get<Route>(scout).stops).append(std::array{Stop{1, general}, Stop{2}});
        const auto squads = made.edit(made.get<Army>(general).squads);
        squads.append(std::array{Squad{3}, Squad{4}});
        made.edit(squads[1].members).resize(3, 500);
        made.edit(made.singleton<Terrain>().layers[1]).resize(70, 9);
        (void)set_parent(made, general, scout);
        return made;
    }
};

} // namespace support

// Components that have every kind of field, for the tests of reflection and of content.
#pragma once

#include <retick/core/hierarchy.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/list.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/core/vec.hpp>

namespace rich {

using retick::Entity, retick::Fixed, retick::List, retick::Vec2, retick::World;

enum class Team : std::int8_t { nobody = -1, red, blue };
RETICK_ENUM(Team, nobody, red, blue);

struct Slot {
    std::uint16_t ammo = 6;
    bool jammed = false;
};
RETICK_STRUCT(Slot, ammo, jammed);

struct Place {
    Vec2 at;
};
RETICK_COMPONENT(Place, at);

struct Unit {
    std::int32_t points = 100;
    Team team = Team::nobody;
    Fixed speed = 1;
    retick::InlineString<8> name{};
    retick::InlineVector<Slot, 3> slots{};
    std::array<Slot, 2> spare{};
    float weight = 0;
    double mass = 0;
    std::uint64_t seed = 0;
};
RETICK_COMPONENT(Unit, points, team, speed, name, slots, spare, weight, mass, seed);

struct Leg {
    Entity via;
    List<Vec2> stops;
};
RETICK_STRUCT(Leg, via, stops);

struct Route {
    List<Leg> legs;
    List<std::int32_t> waits;
};
RETICK_COMPONENT(Route, legs, waits);

struct Aim {
    Entity target;
    retick::InlineVector<Entity, 2> others{};
};
RETICK_COMPONENT(Aim, target, others);

struct Asleep {};
RETICK_COMPONENT(Asleep);

struct Weather {
    std::int32_t wind = 3;
    List<std::int32_t> history;
};
RETICK_COMPONENT(Weather, wind, history);

inline retick::SchemaBuilder builder() {
    retick::SchemaBuilder result;
    result.components<Place, Unit, Route, Aim, Asleep, retick::Hierarchy>().singletons<Weather>();
    register_stable_ids(result);
    return result;
}

template <class T>
std::vector<T> elements(const World& world, const List<T>& list) {
    return {world.read(list).begin(), world.read(list).end()};
}

inline std::vector<Entity> children(const World& world, Entity parent) {
    std::vector<Entity> all;
    for (const Entity child : children_of(world, parent)) {
        all.push_back(child);
    }
    return all;
}

} // namespace rich

// Where 64 neighbours are all members, a loop over pools by entity reads plain arrays.
#include <retick/core/world.hpp>

struct Charge {
    std::int32_t level;
};
struct Charger {
    std::int32_t rate;
};
RETICK_COMPONENT(Charge, level);
RETICK_COMPONENT(Charger, rate);

void charge(retick::World& world, retick::Filter<Charge, const Charger> charging) {
    world.each(charging, [](Charge& stored, const Charger& charger) { stored.level += charger.rate; });
}

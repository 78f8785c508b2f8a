// Each component is one narrow field, so vector code has to take several entities at a time.
#include <retick/core/world.hpp>

struct Heat {
    std::int32_t degrees;
};
struct Heater {
    std::int32_t power;
};
RETICK_COMPONENT(Heat, degrees);
RETICK_COMPONENT(Heater, power);

void warm(retick::World& world, retick::Group<Heat, const Heater> heated) {
    world.each(heated, [](Heat& heat, const Heater& heater) { heat.degrees += heater.power; });
}

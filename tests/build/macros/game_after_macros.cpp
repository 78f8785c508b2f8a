// A game that includes X11 and Qt before retick.
#include <X11/XKBlib.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

// Qt's lower-case keywords.
#define emit
#define slots
#define signals public
#define forever for (;;)
#define foreach Q_FOREACH

#include "all_headers.hpp"

#ifndef emit
#error "retick did not restore Qt's macro"
#endif
static_assert(None == 0L, "retick did not restore X11's macro");

struct Shot {
    int power = 0;
};
RETICK_STRUCT(Shot, power);

void fire(retick::World& /*world*/, const retick::StepContext<retick::NoneType>& context) {
    context.emit_event(Shot{7});
}

int main() {
    retick::World world{retick::SchemaBuilder{}.build()};
    retick::Simulation simulation{fire};
    retick::EventList events;
    simulation.step(world, simulation.first_inputs(1), {.events = &events});

    // Peers compare the name of the input type, and replays store it.
    const bool has_its_name = retick::detail::type_info_of<retick::NoneType>.name == "retick::None";
    return has_its_name && events.size() == 1 && events[0].as<Shot>().value().power == 7 ? 0 : 1;
}

// An input and two events for the tests in this folder.
#pragma once

#include <retick/core/component.hpp>

namespace sample_types {

struct Stick {
    bool fire = false;
    std::int32_t turn = 5;
};
RETICK_STRUCT(Stick, fire, turn);

struct Bang {
    std::int16_t loudness = 0;
};
RETICK_STRUCT(Bang, loudness);

struct Thud {
    std::int16_t loudness = 0;
};
RETICK_STRUCT(Thud, loudness);

} // namespace sample_types

// Colours, and each player's.
#pragma once

#include <retick/core/player.hpp>

#include <string>

namespace demo {

/// Red is the lowest byte and the opacity the highest, as Dear ImGui has it.
using Colour = std::uint32_t;

constexpr Colour rgba(Colour red, Colour green, Colour blue, Colour opacity) {
    return red | green << 8U | blue << 16U | opacity << 24U;
}
/// Each is from 0 to 1.
Colour hsv(float hue, float saturation, float value);

inline constexpr Colour white = rgba(255, 255, 255, 255);
inline constexpr Colour gold = rgba(255, 214, 102, 255);
inline constexpr Colour steel = rgba(128, 148, 200, 255);

Colour colour_of(retick::PlayerId player);
std::string colour_name(retick::PlayerId player);
/// Multiplies the opacity by `share`, from 0 to 1.
Colour faded(Colour colour, float share);

/// A number from 0 to 1 that depends on its arguments alone, for visual variety without stored state.
float noise(std::uint32_t a, std::uint32_t b);

} // namespace demo

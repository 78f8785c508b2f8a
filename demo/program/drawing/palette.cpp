#include "program/drawing/palette.hpp"

#include <retick/core/random.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace demo {
namespace {

struct PlayerColour {
    const char* name;
    float hue;
};

// Each further eight players get these again, with a number after the name, and paler or deeper.
constexpr std::array<PlayerColour, 8> player_colours{{{"CYAN", 0.52F},
                                                      {"PINK", 0.92F},
                                                      {"LIME", 0.27F},
                                                      {"AMBER", 0.08F},
                                                      {"LILAC", 0.77F},
                                                      {"LEMON", 0.16F},
                                                      {"MINT", 0.42F},
                                                      {"RED", 0}}};

} // namespace

Colour hsv(float hue, float saturation, float value) {
    const auto channel = [&](float turn) {
        const float sector = std::fmod(turn + 6 * hue, 6.0F);
        return static_cast<Colour>(std::lround(
            255 * value * (1 - saturation * std::clamp(std::min(sector, 4 - sector), 0.0F, 1.0F))));
    };
    return rgba(channel(5), channel(3), channel(1), 255);
}

Colour colour_of(retick::PlayerId player) {
    constexpr std::array saturations{0.66F, 0.32F, 0.9F, 0.48F};
    const std::size_t round = player.index / player_colours.size();
    return hsv(player_colours[player.index % player_colours.size()].hue,
               saturations[round % saturations.size()], round < saturations.size() ? 1 : 0.8F);
}

std::string colour_name(retick::PlayerId player) {
    const std::size_t round = player.index / player_colours.size();
    return std::string{player_colours[player.index % player_colours.size()].name} +
           (round == 0 ? "" : " " + std::to_string(round + 1));
}

Colour faded(Colour colour, float share) {
    const float opacity = static_cast<float>(colour >> 24U) * std::clamp(share, 0.0F, 1.0F);
    return (colour & 0xFF'FFFFU) | static_cast<Colour>(opacity) << 24U;
}

float noise(std::uint32_t a, std::uint32_t b) {
    return retick::Random{a, b}.fraction().to_float();
}

} // namespace demo

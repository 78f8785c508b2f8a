// Sparks, shock waves and floating scores. They come from the step's events, and are no part of the world.
#pragma once

#include "program/drawing/canvas.hpp"

#include <retick/core/event.hpp>
#include <retick/core/random.hpp>

#include <vector>

namespace demo {

class Particles {
public:
    void handle(const retick::Event& event);
    void mark_arrival(Point at, Colour colour);
    void advance(float seconds);
    void draw(const Canvas& canvas) const;

    /// How far the latest explosions move the camera.
    [[nodiscard]] Point shake() const { return shake_; }

private:
    enum class Kind : std::uint8_t { streak, wave, number };

    struct Particle {
        Kind kind;
        Point at;
        Point velocity;
        Colour colour;
        float size; ///< The width of a streak, the last radius of a wave, or the number.
        float lifetime;
        float age = 0;
    };

    void burst(Point at, int count, float speed, Colour colour);
    float between(float low, float high);

    std::vector<Particle> particles_;
    retick::Random random_;
    float shake_strength_ = 0;
    Point shake_;
};

} // namespace demo

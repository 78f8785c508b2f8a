// Sparks, shock waves and floating scores. They come from the step's events, and are no part of the world.
#pragma once

#include "program/window/canvas.hpp"

#include <retick/core/event.hpp>
#include <retick/core/random.hpp>

#include <vector>

namespace demo {

class Sparks {
public:
    void react_to(const retick::Event& event);
    void advance(float seconds);
    void paint(const Canvas& canvas) const;

    /// How far the latest explosions throw the camera.
    [[nodiscard]] Point shake() const { return shake_; }

private:
    enum class Look : std::uint8_t { streak, wave, number };

    struct Spark {
        Look look;
        Point at;
        Point velocity;
        Colour colour;
        float size; ///< The width of a streak, the last radius of a wave, or the number.
        float lifetime;
        float age = 0;
    };

    void burst(Point at, int count, float speed, Colour colour);
    float between(float low, float high);

    std::vector<Spark> sparks_;
    retick::Random random_;
    float tremor_ = 0;
    Point shake_;
};

} // namespace demo

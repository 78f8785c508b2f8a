// Turns events into particles. One that a rollback cancels is too brief to be worth taking back.
#include "program/window/particles.hpp"

#include "arena/events.hpp"

#include <numbers>

namespace demo {

void Sparks::react_to(const retick::Event& event) {
    constexpr Colour ember = IM_COL32(255, 190, 120, 255);
    constexpr Colour dust = IM_COL32(180, 200, 255, 255);
    if (const auto impact = event.as<arena::Impact>()) {
        burst(to_point(impact->at), 7, 220, ember);
        sparks_.push_back({Look::wave, to_point(impact->at), {}, ember, 14, 0.15F});
    } else if (const auto rock = event.as<arena::RockBroken>()) {
        const float radius = rock->radius;
        burst(to_point(rock->at), rock->radius, 130 + 6 * radius, dust);
        burst(to_point(rock->at), rock->radius / 2, 160, ember);
        sparks_.push_back({Look::wave, to_point(rock->at), {}, dust, 2.4F * radius, 0.35F});
    } else if (const auto wreck = event.as<arena::ShipWrecked>()) {
        burst(to_point(wreck->at), 70, 520, colour_of(wreck->player));
        burst(to_point(wreck->at), 40, 300, ember);
        sparks_.push_back({Look::wave, to_point(wreck->at), {}, colour_of(wreck->player), 150, 0.7F});
        tremor_ = 9;
    } else if (const auto scored = event.as<arena::Scored>()) {
        burst(to_point(scored->at), 2, 90, gold);
        if (scored->points > 1) {
            sparks_.push_back({Look::number,
                               to_point(scored->at),
                               {0, -110},
                               colour_of(scored->player),
                               static_cast<float>(scored->points),
                               0.9F});
        }
    }
}

void Sparks::burst(Point at, int count, float speed, Colour colour) {
    for (int i = 0; i < count; ++i) {
        const Point velocity =
            std::polar(between(0.2F, 1) * speed, between(0, 2 * std::numbers::pi_v<float>));
        sparks_.push_back({Look::streak, at, velocity, colour, between(1.2F, 2.6F), between(0.25F, 0.8F)});
    }
}

float Sparks::between(float low, float high) {
    return std::lerp(low, high, random_.fraction().to_float());
}

void Sparks::advance(float seconds) {
    const float slowing = std::exp(-3 * seconds);
    for (Spark& spark : sparks_) {
        spark.at += spark.velocity * seconds;
        spark.velocity *= slowing;
        spark.age += seconds;
    }
    std::erase_if(sparks_, [](const Spark& spark) { return spark.age >= spark.lifetime; });
    tremor_ *= std::exp(-8 * seconds);
    shake_ = Point{between(-1, 1), between(-1, 1)} * tremor_;
}

void Sparks::paint(const Canvas& canvas) const {
    for (const Spark& spark : sparks_) {
        const float left = 1 - spark.age / spark.lifetime;
        switch (spark.look) {
        case Look::streak:
            canvas.line(spark.at - spark.velocity * 0.04F, spark.at, faded(spark.colour, 1.4F * left),
                        spark.size);
            break;
        case Look::wave:
            canvas.glow(spark.at, spark.size * 1.2F, faded(spark.colour, 0.7F * left * left));
            canvas.ring(spark.at, spark.size * (1 - left * left), faded(spark.colour, 0.8F * left),
                        1 + 2 * left);
            break;
        case Look::number:
            canvas.text(spark.at, std::string{"+"}.append(std::to_string(static_cast<int>(spark.size))),
                        faded(spark.colour, 2 * left));
            break;
        }
    }
}

} // namespace demo

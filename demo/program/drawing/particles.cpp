// Turns events into particles. They are brief, so those of a cancelled event are left to fade.
#include "program/drawing/particles.hpp"

#include "arena/events.hpp"

#include <numbers>

namespace demo {

void Particles::handle(const retick::Event& event) {
    constexpr Colour ember = rgba(255, 190, 120, 255);
    constexpr Colour dust = rgba(180, 200, 255, 255);
    if (const auto impact = event.as<arena::Impact>()) {
        burst(to_point(impact->at), 7, 220, ember);
        particles_.push_back({Kind::wave, to_point(impact->at), {}, ember, 14, 0.15F});
    } else if (const auto rock = event.as<arena::RockBroken>()) {
        const float radius = rock->radius;
        burst(to_point(rock->at), rock->radius, 130 + 6 * radius, dust);
        burst(to_point(rock->at), rock->radius / 2, 160, ember);
        particles_.push_back({Kind::wave, to_point(rock->at), {}, dust, 2.4F * radius, 0.35F});
    } else if (const auto wreck = event.as<arena::ShipWrecked>()) {
        burst(to_point(wreck->at), 70, 520, colour_of(wreck->player));
        burst(to_point(wreck->at), 40, 300, ember);
        particles_.push_back({Kind::wave, to_point(wreck->at), {}, colour_of(wreck->player), 150, 0.7F});
        shake_strength_ = 9;
    } else if (const auto scored = event.as<arena::Scored>()) {
        burst(to_point(scored->at), 2, 90, gold);
        if (scored->points > 1) {
            particles_.push_back({Kind::number,
                                  to_point(scored->at),
                                  {0, -110},
                                  colour_of(scored->player),
                                  static_cast<float>(scored->points),
                                  0.9F});
        }
    }
}

void Particles::mark_arrival(Point at, Colour colour) {
    particles_.push_back({Kind::wave, at, {}, colour, 70, 0.5F});
}

void Particles::burst(Point at, int count, float speed, Colour colour) {
    for (int i = 0; i < count; ++i) {
        const Point velocity =
            std::polar(between(0.2F, 1) * speed, between(0, 2 * std::numbers::pi_v<float>));
        particles_.push_back({Kind::streak, at, velocity, colour, between(1.2F, 2.6F), between(0.25F, 0.8F)});
    }
}

float Particles::between(float low, float high) {
    return std::lerp(low, high, random_.fraction().to_float());
}

void Particles::advance(float seconds) {
    const float slowing = std::exp(-3 * seconds);
    for (Particle& particle : particles_) {
        particle.at += particle.velocity * seconds;
        particle.velocity *= slowing;
        particle.age += seconds;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.lifetime; });
    shake_strength_ *= std::exp(-8 * seconds);
    shake_ = Point{between(-1, 1), between(-1, 1)} * shake_strength_;
}

void Particles::draw(const Canvas& canvas) const {
    for (const Particle& particle : particles_) {
        const float left = 1 - particle.age / particle.lifetime;
        switch (particle.kind) {
        case Kind::streak:
            canvas.line(particle.at - particle.velocity * 0.04F, particle.at,
                        faded(particle.colour, 1.4F * left), particle.size);
            break;
        case Kind::wave:
            canvas.glow(particle.at, particle.size * 1.2F, faded(particle.colour, 0.7F * left * left));
            canvas.ring(particle.at, particle.size * (1 - left * left), faded(particle.colour, 0.8F * left),
                        1 + 2 * left);
            break;
        case Kind::number:
            canvas.text(particle.at, std::string{"+"}.append(std::to_string(static_cast<int>(particle.size))),
                        faded(particle.colour, 2 * left));
            break;
        }
    }
}

} // namespace demo

// Draws the field, the rocks, the pickups, the bullets and the ships. It keeps nothing between frames,
// so a rollback cannot leave a sprite on the wrong entity.
#include "program/drawing/draw_scene.hpp"

#include "program/drawing/scores.hpp"

#include <array>
#include <numbers>

namespace demo {
namespace {

using arena::Entity;
using arena::Pickup;
using arena::Position;

constexpr float full_circle = 2 * std::numbers::pi_v<float>;

/// In ticks, with the part of one that has passed. It wraps long before a float would lose that part.
float animation_clock(const Scene& scene) {
    return static_cast<float>(scene.current.tick().value % 216'000) + scene.blend;
}

float fading_out(const Scene& scene, Entity entity, float ticks) {
    const auto& lifetime = scene.current.get<arena::Lifetime>(entity);
    return std::min((static_cast<float>(lifetime.ends - scene.current.tick()) + 1 - scene.blend) / ticks,
                    1.0F);
}

float fading_in(const Scene& scene, Entity entity, float ticks) {
    const auto& lifetime = scene.current.get<arena::Lifetime>(entity);
    return std::min((static_cast<float>(scene.current.tick() - lifetime.born) - 1 + scene.blend) / ticks,
                    1.0F);
}

void draw_sky(const Canvas& canvas) {
    const Point size = canvas.reach() * 2.0F;
    const Point corner = canvas.centre() - canvas.reach();
    canvas.glow(corner + Point{size.real() * 0.25F, size.imag() * 0.3F}, 700, rgba(70, 40, 150, 56));
    canvas.glow(corner + Point{size.real() * 0.8F, size.imag() * 0.75F}, 650, rgba(10, 90, 140, 56));
    const auto wrapped = [](float x, float period) { return x - std::floor(x / period) * period; };
    for (std::uint32_t star = 0; star < 160; ++star) {
        const float nearness = noise(star, 0);
        const Point shift = canvas.centre() * (0.1F + 0.4F * nearness);
        const Point at = corner + Point{wrapped(noise(star, 1) * size.real() - shift.real(), size.real()),
                                        wrapped(noise(star, 2) * size.imag() - shift.imag(), size.imag())};
        canvas.box(at, at + Point{1.6F, 1.6F}, faded(rgba(190, 205, 255, 255), 0.15F + 0.4F * nearness));
    }
}

void draw_field(const Canvas& canvas, Point field) {
    constexpr int spacing = 100;
    const Point low = canvas.centre() - canvas.reach();
    const Point high = canvas.centre() + canvas.reach();
    const Point from{std::max(low.real(), 0.0F), std::max(low.imag(), 0.0F)};
    const Point to{std::min(high.real(), field.real()), std::min(high.imag(), field.imag())};
    const Colour faint = rgba(90, 120, 220, 22);
    for (int x = static_cast<int>(from.real()) / spacing * spacing; x < static_cast<int>(to.real());
         x += spacing) {
        canvas.line({static_cast<float>(x), from.imag()}, {static_cast<float>(x), to.imag()}, faint, 1);
    }
    for (int y = static_cast<int>(from.imag()) / spacing * spacing; y < static_cast<int>(to.imag());
         y += spacing) {
        canvas.line({from.real(), static_cast<float>(y)}, {to.real(), static_cast<float>(y)}, faint, 1);
    }
    const std::array<Point, 4> walls{Point{}, Point{field.real(), 0}, field, Point{0, field.imag()}};
    for (std::size_t i = 0; i < walls.size(); ++i) {
        canvas.line(walls[i], walls[(i + 1) % walls.size()], rgba(90, 110, 255, 36), 9);
        canvas.line(walls[i], walls[(i + 1) % walls.size()], rgba(130, 150, 255, 200), 2);
    }
}

void draw_rock(const Canvas& canvas, const Scene& scene, Entity entity, float radius) {
    std::array<Point, 9> corners;
    const std::uint32_t look = entity.index * 31 + entity.generation;
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        corners[i] =
            std::polar(0.78F + 0.34F * noise(look, i), static_cast<float>(i) * full_circle / corners.size());
    }
    const bool phasing = scene.current.has<arena::Phasing>(entity);
    const float opacity = fading_out(scene, entity, 30) * (phasing ? 0.6F * fading_in(scene, entity, 45) : 1);
    const float angle = (noise(look, 20) - 0.5F) * 0.5F / radius * animation_clock(scene);
    const Point at = blended_position(scene, entity);
    const Point turn = std::polar(radius, angle);
    const float tint = 0.60F + 0.12F * noise(look, 21);
    canvas.shape(at, turn, corners, faded(hsv(tint, 0.52F, 0.21F), phasing ? 0 : opacity),
                 faded(hsv(tint, 0.40F, 0.70F), opacity));
    if (radius > 16 && !phasing) {
        const Colour crater = faded(hsv(tint, 0.45F, 0.40F), opacity);
        canvas.ring(at + turn * Point{0.3F, 0.2F}, radius * 0.2F, crater, 1.3F);
        canvas.ring(at + turn * Point{-0.35F, -0.25F}, radius * 0.12F, crater, 1.3F);
    }
}

void draw_pickup(const Canvas& canvas, const Scene& scene, Entity entity, Pickup::Kind kind) {
    const Point at = blended_position(scene, entity);
    const float opacity = std::min(fading_in(scene, entity, 10), fading_out(scene, entity, 30));
    if (kind == Pickup::Kind::mote) {
        canvas.glow(at, 8, faded(gold, 0.3F * opacity));
        canvas.disc(at, 2, faded(gold, 0.9F * opacity));
        return;
    }
    const bool spread = kind == Pickup::Kind::spread;
    const bool shield = kind == Pickup::Kind::shield;
    const Colour colour = faded(spread   ? rgba(255, 160, 70, 255)
                                : shield ? rgba(120, 190, 255, 255)
                                         : rgba(110, 240, 140, 255),
                                opacity);
    constexpr std::array<Point, 4> diamond{Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}};
    canvas.glow(at, 34 + 5 * std::sin(animation_clock(scene) / 8), faded(colour, 0.45F));
    canvas.shape(at, 16, diamond, faded(rgba(10, 12, 28, 255), opacity), colour);
    canvas.text(at, spread ? "3" : shield ? "S" : "+", colour);
}

void draw_bullet(const Canvas& canvas, const Scene& scene, Entity entity, Colour colour) {
    const Point at = blended_position(scene, entity);
    const Point step = to_point(scene.current.get<arena::Velocity>(entity).per_tick);
    const float opacity = fading_out(scene, entity, 6);
    canvas.glow(at, 14, faded(colour, 0.55F * opacity));
    canvas.line(at - step * 2.6F * fading_in(scene, entity, 3), at, faded(colour, 0.45F * opacity), 3.5F);
    canvas.line(at - step * 0.8F, at, faded(white, opacity), 2.5F);
}

float blended_heading(const Scene& scene, Entity entity, const arena::Ship& ship) {
    const auto* before = scene.previous.try_get<arena::Ship>(entity);
    const float turned = before == nullptr ? 0 : (ship.heading - before->heading).to_float();
    return ship.heading.to_float() - std::remainder(turned, full_circle) * (1 - scene.blend);
}

void draw_ship(const Canvas& canvas, const Scene& scene, Entity entity, const arena::Ship& ship, Point at) {
    constexpr std::array<Point, 6> hull{Point{1.35F, 0}, Point{0, 0.5F},    Point{-0.95F, 1},
                                        Point{-0.5F, 0}, Point{-0.95F, -1}, Point{0, -0.5F}};
    const Point turn = std::polar(float{arena::ship_radius}, blended_heading(scene, entity, ship));
    const Colour colour = colour_of(ship.player);
    const float clock = animation_clock(scene);
    canvas.glow(at, 58, faded(colour, 0.3F));
    if (scene.current.has<arena::Thrusting>(entity)) {
        const std::array<Point, 3> flame{Point{0.5F, 0.36F}, Point{-1.2F - 0.3F * std::sin(clock * 1.7F), 0},
                                         Point{0.5F, -0.36F}};
        canvas.glow(at - turn * 1.3F, 26, rgba(255, 140, 50, 130));
        canvas.shape(at - turn * 1.2F, turn, flame, rgba(255, 240, 190, 255), rgba(255, 140, 50, 220));
    }
    canvas.shape(at, turn, hull, faded(colour, 0.5F), colour);
    canvas.disc(at + turn * 0.25F, 2.6F, white);
    if (scene.current.has<arena::Shielded>(entity)) {
        canvas.ring(at, 25, faded(white, 0.5F + 0.25F * std::sin(clock / 4)), 1.6F);
    }
    const float health =
        static_cast<float>(scene.current.get<arena::Health>(entity).points) / arena::full_health;
    const Point bar = at + Point{-18, 30};
    canvas.box(bar, bar + Point{36, 3.5F}, faded(white, 0.15F));
    canvas.box(bar, bar + Point{36 * health, 3.5F}, health > 0.3F ? colour : rgba(255, 80, 70, 255));
    canvas.text(at - Point{0, 38}, name_of(ship.player, scene), colour);
}

/// An arrow at the edge of the window, towards a ship that is out of sight.
void draw_offscreen_marker(const Canvas& canvas, Point at, Colour colour) {
    const Point offset = at - canvas.centre();
    const Point room = canvas.reach() - Point{18, 18};
    const float share =
        std::min(room.real() / std::abs(offset.real()), room.imag() / std::abs(offset.imag()));
    constexpr std::array<Point, 3> arrow{Point{1, 0}, Point{-0.7F, 0.7F}, Point{-0.7F, -0.7F}};
    canvas.shape(canvas.centre() + offset * share, std::polar(9.0F, std::arg(offset)), arrow, colour, colour);
}

} // namespace

Point blended_position(const Scene& scene, Entity entity) {
    constexpr float longest_move = 40; // A longer move is a teleport, which is not blended.
    const Point now = to_point(scene.current.get<Position>(entity).at);
    const auto* before = scene.previous.try_get<Position>(entity);
    const Point move = before == nullptr ? Point{} : now - to_point(before->at);
    return std::norm(move) > longest_move * longest_move ? now : now - move * (1 - scene.blend);
}

void draw_scene(const Canvas& canvas, const Scene& scene, const ShipView& ships) {
    const retick::World& world = scene.current;
    const arena::Filters& filters = scene.arena.filters();
    const auto visible = [&](const Position& position) { return canvas.sees(to_point(position.at), 60); };
    draw_sky(canvas);
    draw_field(canvas, to_point(scene.arena.field()));
    for (const auto [entity, rock, position] : world.each(filters.rocks)) {
        if (visible(position)) {
            draw_rock(canvas, scene, entity, rock.radius);
        }
    }
    for (const auto [entity, pickup, position] : world.each(filters.pickups)) {
        if (visible(position)) {
            draw_pickup(canvas, scene, entity, pickup.kind);
        }
    }
    for (const auto [entity, bullet, position] : world.each(filters.bullets)) {
        if (visible(position)) {
            draw_bullet(canvas, scene, entity, colour_of(bullet.player));
        }
    }
    for (const auto& [entity, sprite, place] : ships) {
        const auto& ship = world.get<arena::Ship>(entity);
        const Point at{place.x, place.y};
        if (canvas.sees(at, arena::ship_radius)) {
            draw_ship(canvas, scene, entity, ship, at);
        } else {
            draw_offscreen_marker(canvas, at, colour_of(ship.player));
        }
    }
}

} // namespace demo

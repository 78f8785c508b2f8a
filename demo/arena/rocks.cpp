// The swarm: rocks fade in, bounce off each other, break, and are replaced.
#include "arena/systems.hpp"

namespace arena {
namespace {

constexpr int smallest_rock = 8;
constexpr int phasing_ticks = 45;
constexpr int max_extra_pieces = 512;

Entity spawn_rock(World& world, Vec2 at, Vec2 velocity, int radius) {
    const Tick now = world.tick();
    const Lifetime lifetime{now, now + world.singleton<Random>().between(300, 3600)};
    return world.create(Rock{static_cast<std::uint8_t>(radius)}, Position{at}, Velocity{velocity},
                        Health{radius - smallest_rock + 1}, lifetime);
}

} // namespace

Entity spawn_drifting_rock(World& world, Vec2 field) {
    auto& random = world.singleton<Random>();
    const Vec2 at = random_point(random, field);
    const Vec2 direction = random_direction(random);
    const int radius =
        random.below(4) == 0 ? random.between(18, largest_rock) : random.between(smallest_rock, 15);
    return spawn_rock(world, at, direction * (Fixed{10} / radius), radius);
}

void replenish_rocks(World& world, const Context& context, Rocks rocks, Lifetimes phasing) {
    world.each(phasing, [&](Entity rock, const Lifetime& lifetime) {
        if (context.tick() >= lifetime.born + phasing_ticks) {
            world.remove<Phasing>(rock);
        }
    });
    const Arena& arena = context.assets();
    for (int i = static_cast<int>(world.count(rocks)); i < arena.settings().entities; ++i) {
        if (const Entity rock = spawn_drifting_rock(world, arena.field())) {
            world.add<Phasing>(rock);
        }
    }
}

void collide_rocks(World& world, const Context& context, Rocks solid) {
    Grid& grid = context.scratch();
    grid.reset(context.assets().field());
    // A rock is tested against those that went into the grid before it, so each pair is tried once. The
    // search is most of the cost, and rocks are slow, so each searches only on every fourth tick.
    constexpr std::uint32_t turns = 4;
    const std::uint32_t turn = static_cast<std::uint32_t>(context.tick().value) % turns;
    world.each(solid, [&](Entity entity, const Rock& rock, const Position& position) {
        if (entity.index % turns == turn) {
            grid.each_touching(position.at, rock.radius, [&](Entity other) {
                bounce(world, entity, rock.radius, other, world.get<const Rock>(other).radius);
            });
        }
        grid.insert(entity, position.at, rock.radius);
    });
}

bool bounce(World& world, Entity a, int radius_a, Entity b, int radius_b) {
    const Vec2 apart = world.get<const Position>(a).at - world.get<const Position>(b).at;
    Vec2& velocity_a = world.get<Velocity>(a).per_tick;
    Vec2& velocity_b = world.get<Velocity>(b).per_tick;
    const Fixed approach = dot(velocity_b - velocity_a, apart);
    if (approach <= 0) {
        return false;
    }
    const Vec2 push = apart * (2 * approach / (length_squared(apart) * (radius_a + radius_b)));
    velocity_a += push * radius_b;
    velocity_b -= push * radius_a;
    return true;
}

void break_rock(World& world, const Context& context, Entity rock) {
    const Vec2 at = world.get<const Position>(rock).at;
    const Vec2 velocity = world.get<const Velocity>(rock).per_tick;
    const std::uint8_t radius = world.get<const Rock>(rock).radius;
    world.destroy(rock);
    context.emit(RockBroken{at, radius}, {.key = rock.index});
    drop_loot(world, at, radius / smallest_rock);

    const Arena& arena = context.assets();
    const int piece = radius * 3 / 5;
    const int rocks = static_cast<int>(world.count(arena.filters().rocks));
    if (piece > smallest_rock && rocks < arena.settings().entities + max_extra_pieces) {
        const Vec2 aside = random_direction(world.singleton<Random>());
        spawn_rock(world, at + aside * piece, velocity + aside, piece);
        spawn_rock(world, at - aside * piece, velocity - aside, piece);
    }
}

} // namespace arena

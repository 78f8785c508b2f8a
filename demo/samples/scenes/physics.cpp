// Three scenes in one room. In each, a player moves a cursor and does one thing with it.
#include "samples/scene.hpp"

#include <retick/core/button.hpp>
#include <retick/core/random.hpp>
#include <retick/physics/physics.hpp>

namespace samples {
namespace room {

using namespace retick;

struct Cursor {
    PlayerId player;
    Vec2 at;
};
struct Input {
    Vec2 move;
    Button action;
};
RETICK_COMPONENT(Cursor, player, at);
RETICK_STRUCT(Input, move, action);

using Context = StepContext<Input, Physics>;
using Act = void (*)(World&, const Context&, Vec2 at, Button action);

Entity add_body(World& world, Vec2 at, Box shape) {
    return world.create(Transform{at}, Body{}, Collider{shape});
}

void build_stacks(World& world) {
    for (int row = 0; row < 14; ++row) {
        for (int i = 0; i < 14 - row; ++i) {
            add_body(world, {i + Fixed{row} / 2 - 8, -row - 0.5_fx}, Box{{1, 1}});
        }
        add_body(world, {-14, -row * 0.8_fx - 0.4_fx}, Box{{2, 0.8_fx}, 0.15_fx});
        add_body(world, {12 + Fixed{row % 3} / 4, -row * 1.5_fx - 1},
                 row % 2 == 0 ? Box{{}, 0.6_fx} : Capsule{1.4_fx, 0.4_fx});
    }
}

void build_joints(World& world) {
    Entity last;
    for (int i = 0; i < 16; ++i) { // a bridge
        const Entity plank = add_body(world, {i - 15.5_fx, -8}, Box{{1, 0.3_fx}});
        world.create(revolute_joint(world, std::exchange(last, plank), plank, {i - 16, -8}));
    }
    world.create(revolute_joint(world, last, {}, {0, -8}));
    add_body(world, {-6, -13}, Circle{0.8_fx});

    const Entity car = add_body(world, {-14, -1.4_fx}, Box{{4, 0.7_fx}});
    for (const Vec2 hub : {Vec2{-15.4_fx, -0.6_fx}, Vec2{-12.6_fx, -0.6_fx}}) {
        world.create(wheel_joint(world, car, add_body(world, hub, Circle{0.6_fx}), hub, {0, 1},
                                 {.motor = {5, 8}, .spring = {3}}));
    }

    const Entity crank = add_body(world, {8, -8}, Circle{1.5_fx});
    const Entity piston = add_body(world, {14, -8}, Box{{2, 1}});
    world.create(revolute_joint(world, {}, crank, {8, -8}, {.motor = {2, 500}}));
    world.create(distance_joint(world, crank, piston, {9.2_fx, -8}, {14, -8}));
    world.create(prismatic_joint(world, {}, piston, {14, -8}, {1, 0}));

    const Entity board = add_body(world, {17, -13}, Box{{5.8_fx, 0.3_fx}});
    world.create(weld_joint(world, {}, board, {20, -13}, {.spring = {3, 0.1_fx}}));
    world.create(distance_joint(world, {}, add_body(world, {7, -15}, Box{{1, 1}}), {4, -18}, {7, -15},
                                {.spring = {1, 0.1_fx}}));
}

void build_targets(World& world) {
    Random random{3};
    for (int i = 0; i < 24; ++i) {
        const Vec2 at{i % 6 * 6 - 15 + random.between(-1, 1), i / 6 * -4 - 3};
        const Entity target =
            world.create(Transform{at, i}, Body{.type = BodyType::kinematic, .spin = Fixed{i % 3 - 1} / 3},
                         Collider{i % 2 == 0 ? Box{{2, 1}} : Capsule{2, 0.4_fx}});
        if (i % 3 == 0) {
            world.set(target, Hull{{{1, 0}, {-0.6_fx, 0.8_fx}, {-0.6_fx, -0.8_fx}}});
        }
    }
}

void blast(World& world, const Context& context, Vec2 at, Button action) {
    if (action.pressed()) {
        for (const Entity hit : context.assets().overlap(world, Circle{3}, {at})) {
            const MassProperties mass = context.assets().mass_of(world, hit);
            context.assets().apply_impulse(world, hit, normalise(mass.centre - at) * mass.mass * 15);
        }
    }
}

void look(World& world, const Context& context, Vec2 at, Button action) {
    const Physics& physics = context.assets();
    const DebugDraw debug = context.debug();
    const Fixed radius = action.down() ? 0.5_fx : 0;
    for (int i = 0; debug && i < 24; ++i) {
        const Vec2 way = rotate(Vec2{45, 0}, pi * i / 12);
        if (const auto hit = physics.shape_cast(world, Circle{radius}, {at}, way)) {
            debug.line(at, at + way * hit->fraction, DebugColour{0x394257});
            debug.circle(at + way * hit->fraction, radius, DebugColour::yellow);
            debug.line(hit->point, hit->point + hit->normal / 2, DebugColour::red);
        }
    }
    if (const auto nearest = physics.nearest(world, at, 20)) {
        debug.line(at, nearest->point, DebugColour::yellow);
    }
}

Result<Game> make_game(void (*build)(World&), Act act, const ReadControls& controls) {
    SchemaBuilder builder;
    register_physics(builder);
    const auto step = [act, cursors = builder.filter<Cursor>()](World& world, const Context& context) {
        for (const PlayerId player : context.joined()) {
            world.create(Cursor{player, {player.index * 8 - 4, -17}});
        }
        context.assets().step(world, context);
        context.assets().draw(world, context.debug());
        world.each(cursors, [&](Cursor& cursor) {
            const Input input = context.input(cursor.player);
            const Vec2 at = cursor.at + clamp_length(input.move, 1) / 5;
            cursor.at = {clamp(at.x, -19, 19), clamp(at.y, -21, -1)};
            context.debug().circle(cursor.at, 0.3_fx, DebugColour::blue);
            act(world, context, cursor.at, input.action);
        });
    };
    World world{builder.build()};
    build(world);
    const Chain walls{{{-20, 0}, {20, 0}, {20, -22}, {-20, -22}, {-20, 0}}};
    return Game{.world = world,
                .step = {step, Physics{{{0, 10}, *Terrain::build({.chains = {walls}})}}},
                .input = [controls](PlayerId player, Tick tick) {
                    const Controls own = controls(player, tick);
                    return Input{own.move, own.action};
                }};
}

constexpr Vec2 top_left{-21, -23};
constexpr Vec2 bottom_right{21, 1};

} // namespace room

Scene stacks_scene() {
    return {"Stacks", "The arrows move the cursor, and Space sets off a blast. What is grey sleeps.",
            room::top_left, room::bottom_right, [](const ReadControls& controls) {
                return room::make_game(room::build_stacks, room::blast, controls);
            }};
}

Scene joints_scene() {
    return {
        "Joints",
        "A bridge, a car, a piston and two springs. The arrows move the cursor, and Space sets off a blast.",
        room::top_left, room::bottom_right, [](const ReadControls& controls) {
            return room::make_game(room::build_joints, room::blast, controls);
        }};
}

Scene queries_scene() {
    return {"Queries",
            "The arrows move the cursor. It casts rays, or circles while Space is held, and finds the "
            "nearest point.",
            room::top_left, room::bottom_right, [](const ReadControls& controls) {
                return room::make_game(room::build_targets, room::look, controls);
            }};
}

} // namespace samples

#include "games.hpp"

#include "assets.hpp"
#include "loops.hpp"
#include "rollback/game_access.hpp"

#include <retick/core/detail/reflect/command_types.hpp>
#include <retick/core/detail/reflect/untyped_access.hpp>
#include <retick/net/sync_test.hpp>

#include <list>

namespace retick::c {
namespace {

/// Lends a world to one of the game's callbacks, and checks what that did to its lists.
void lend_world(World& world, const auto& call) {
    const Loan<retick_world> lent{{.writable = &world}};
    {
        const InUse in_use{lent.handle};
        const LoopScope loops;
        call(lent.handle);
    }
    sound_world_at(lent.handle);
}

void run_step(const retick_game& game, World& world, Tick tick, const TickInputs& inputs,
              const StepOptions& options) {
    thread_local LostDraws of_outer_steps;
    LostDraws of_inner_step; // which looks ahead on a copy
    LostDraws& draws = current_step == nullptr ? of_outer_steps : of_inner_step;
    const StepInProgress step{
        {tick.value, inputs.players().mask(), inputs.players(PlayerStatus::joined).mask(),
         inputs.players(PlayerStatus::left).mask(), inputs.player_count(), options.tick_rate},
        input_type_at(game.input_type),
        game.world,
        world,
        inputs,
        options,
        draws,
        current_step};
    const auto leave = [](const StepInProgress* ended) { current_step = ended->outer; };
    const std::unique_ptr<const StepInProgress, decltype(leave)> entered{current_step = &step};
    draws.begin_step();
    lend_world(world,
               [&](retick_world* lent) { call_back("the step", game.step, game.user, lent, &step.shown); });
    draws.end_step(world, game.user, tick);
}

/// Lets `change(void* input)` work on a packed input in its form in memory.
void change_input(const retick_type& type, std::span<std::byte> packed, const auto& change) {
    // With its padding, an input takes at most eight times its packed size.
    alignas(std::max_align_t) std::array<std::byte, 8 * max_input_size> input{};
    detail::require(type.info.size <= input.size(), "an input has too many fields with no bytes");
    unpack_standalone(type, packed, input.data(), type.info.size);
    const LoopScope loops;
    change(input.data());
    const auto changed = pack_standalone(type, input.data(), type.info.size);
    std::copy(changed.begin(), changed.end(), packed.begin());
}

} // namespace

const StepInProgress& step_at(const retick_step* step) {
    const StepInProgress* found = current_step;
    while (found != nullptr && &found->shown != step) {
        found = found->outer;
    }
    if (found == nullptr) {
        misuse("this step is over, or belongs to another thread");
    }
    return *found;
}

PlayerId to_player(std::int32_t player) {
    detail::require_in_range("the player", player, 0, max_player_slots - 1);
    return {static_cast<std::uint8_t>(player)};
}

Simulation make_simulation(const retick_game* given) {
    const retick_game game = read_options(&need(given, "the game"), "the game");
    const retick_type* const input_type = &input_type_at(game.input_type);
    need(game.step, "the game's step");
    // The handshake compares those that are registered, so they must go with the game: an editor keeps this
    // library loaded while the game's code changes.
    const auto commands = std::make_shared<std::list<detail::CommandRegistration>>();
    for (const retick_type* command : need(game.commands, game.command_count, "the game's commands")) {
        commands->emplace_back(struct_at(command).info);
    }
    const auto assets = std::make_shared<std::vector<Asset>>();
    for (const retick_asset* asset : need(game.assets, game.asset_count, "the game's assets")) {
        assets->push_back(shared_at(asset).asset);
    }
    Simulation simulation = detail::SimulationAccess::make(
        input_type->info, [game, commands, assets](World& world, Tick tick, const TickInputs& inputs,
                                                   const StepOptions& options) {
            run_step(game, world, tick, inputs, options);
        });
    if (!assets->empty()) {
        detail::SimulationAccess::set_assets(simulation, assets.get(), write_assets);
    }
    return simulation;
}

Game make_game(const retick_game* given) {
    Simulation simulation = make_simulation(given);
    const retick_game game = *given;
    const retick_type* const type = &input_type_at(game.input_type);
    Game made{sound_world_at(game.world), std::move(simulation)};
    if (game.input != nullptr) {
        made.input = detail::GameAccess::make_source(
            type->info, [game, type](PlayerId player, Tick tick, std::span<std::byte> packed) {
                change_input(*type, packed, [&](void* input) {
                    write_defaults(type->info, {static_cast<std::byte*>(input), type->info.size});
                    call_back("the input callback", game.input, game.user, player.index, tick.value, input);
                });
            });
    }
    if (game.predict != nullptr) {
        made.predictor = detail::GameAccess::make_predictor(
            type->info, [game, type](PlayerId player, int age, std::span<std::byte> packed) {
                change_input(*type, packed, [&](void* input) {
                    call_back("the predictor", game.predict, game.user, player.index, age, input);
                });
            });
    }
    if (game.cull != nullptr) {
        made.cull = [game](World& world, PlayerSet players) {
            lend_world(world, [&](retick_world* lent) {
                call_back("cull", game.cull, game.user, lent, players.mask());
            });
        };
    }
    return made;
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_step_input(const retick_step* step, int32_t player, void* input, size_t size) {
    return guarded([&] {
        const StepInProgress& own = step_at(step);
        unpack_standalone(own.input_type, own.inputs.input_bytes(to_player(player)), input, size);
        if (!own.inputs.players().contains(to_player(player)) && size != 0) {
            write_defaults(own.input_type.info, {static_cast<std::byte*>(input), size});
        }
    });
}

retick_status retick_step_command(const retick_step* step, int32_t player, size_t index,
                                  retick_bytes* command) {
    return guarded([&] {
        const TickInputs& inputs = step_at(step).inputs;
        for (const Command each :
             player == RETICK_HOST ? inputs.host_commands() : inputs.commands(to_player(player))) {
            if (index-- == 0) {
                need(command, "the result") = {each.bytes().data(), each.bytes().size()};
                return true;
            }
        }
        return false;
    });
}

retick_status retick_command_read(retick_bytes command, const retick_type* type, void* value, size_t size) {
    return guarded([&] {
        require_size(struct_at(type), size);
        std::vector<std::byte> packed(type->info.packed_size);
        const bool matches =
            untag_command(type->info, bytes_at(command.data, command.size, "the command"), packed);
        matches ? unpack_standalone(*type, packed, value, size) : void();
        return matches;
    });
}

retick_status retick_step_emit(const retick_step* step, const retick_type* type, const void* value,
                               size_t size, const uint64_t* key) {
    return guarded([&] {
        const auto packed = pack_standalone(struct_at(type), value, size);
        if (EventList* const events = step_at(step).options.events) {
            events->add(detail::EventAccess::make(type->info, packed,
                                                  key != nullptr ? std::optional{*key} : std::nullopt));
        }
    });
}

retick_status retick_step_finish(const retick_step* step) {
    return guarded([&] {
        if (bool* const finished = step_at(step).options.finished) {
            *finished = true;
        }
    });
}

retick_status retick_step_is_predicted(const retick_step* step) {
    return guarded([&] {
        if (bool* const asked = step_at(step).options.asked) {
            *asked = true;
        }
        return step_at(step).options.predicted;
    });
}

retick_status retick_inputs_new(const retick_type* input_type, int32_t players, retick_inputs** inputs) {
    return guarded([&] {
        detail::require_in_range("the number of players", players, 0, max_player_slots);
        const retick_type& type = input_type_at(input_type);
        hand_out(inputs, &type, detail::SimulationAccess::make(type.info, {}).first_inputs(players));
    });
}

retick_status retick_inputs_set(retick_inputs* inputs, int32_t player, const void* input, size_t size) {
    return guarded([&] {
        const InUse in_use{inputs};
        at(inputs).inputs.set_input_bytes(to_player(player), pack_standalone(*at(inputs).type, input, size));
    });
}

retick_status retick_inputs_add_command(retick_inputs* inputs, int32_t player, const retick_type* type,
                                        const void* value, size_t size) {
    return guarded([&] {
        const InUse in_use{inputs};
        const std::vector<std::byte> command = command_bytes(type, value, size);
        if (!(player == RETICK_HOST ? at(inputs).inputs.add_host_command(command)
                                    : at(inputs).inputs.add_command(to_player(player), command))) {
            raise({ErrorCode::too_large,
                   "this tick has no room for a command of " + std::to_string(command.size()) + " bytes"});
        }
    });
}

retick_status retick_inputs_next_tick(retick_inputs* inputs) {
    return guarded([&] {
        const InUse in_use{inputs};
        at(inputs).inputs.next_tick();
    });
}

retick_status retick_inputs_free(retick_inputs* inputs) {
    return guarded([&] { take_back(inputs); });
}

retick_status retick_game_step(const retick_game* game, retick_world* world, const retick_inputs* inputs,
                               const retick_step_options* options) {
    return guarded([&] {
        const retick_step_options given = read_options(options, "the step's options");
        const InUse inputs_in_use{inputs};
        const InUse world_in_use{world};
        StepOptions step;
        override_default(step.tick_rate, given.tick_rate);
        sound_world_at(world);
        make_simulation(game).step(world_at(world), at(inputs).inputs, step);
    });
}

retick_status retick_sync_test(const retick_game* game, int64_t ticks,
                               const retick_sync_test_options* options) {
    return guarded([&] {
        const retick_sync_test_options given = read_options(options, "the sync test's options");
        SyncTestOptions settings{.made_up_inputs = !given.own_inputs_only};
        override_default(settings.players, given.players);
        override_default(settings.rollback_depth, given.rollback_depth);
        override_default(settings.tick_rate, given.tick_rate);
        SyncTest test{make_game(game), settings};
        unwrap(test.run(ticks, [&](const World& world, TickInputs& inputs) {
            if (given.give_commands != nullptr) {
                const Loan<retick_world> seen{{.find = [&world]() -> const World& { return world; }}};
                Loan<retick_inputs> lent{{&input_type_at(game->input_type), inputs}};
                const LoopScope loops;
                call_back("give_commands", given.give_commands, game->user, seen.handle, lent.handle);
                inputs = std::move(lent.object.inputs);
            }
        }));
    });
}

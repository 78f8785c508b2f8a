// A game's step function: what it sees, and how it is run.
#pragma once

#include <retick/core/detail/base/heap_function.hpp>
#include <retick/core/detail/reflect/asset_writer.hpp>
#include <retick/core/event.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/tick_inputs.hpp>

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

// X11 defines None as a macro, and Qt defines emit. Both are restored at the end of this header.
#pragma push_macro("None")
#pragma push_macro("emit")
#undef None
#undef emit

namespace retick {

class DebugDraw;
class DebugDrawing;
class Simulation;
class World;

/// The type of an input, assets or scratch memory that a game does not have.
struct None {};
RETICK_STRUCT(retick::None);
/// The same type, for a file in which X11 has made `None` a macro.
using NoneType = None;

struct StepOptions {
    int tick_rate = 60;              ///< Ticks a second.
    EventList* events = nullptr;     ///< The step's events are added here, or else dropped.
    bool* finished = nullptr;        ///< It is set to true if the step calls `finish`.
    bool predicted = false;          ///< What `StepContext::is_predicted` answers.
    bool* asked = nullptr;           ///< It is set to true if the step calls `is_predicted`.
    DebugDrawing* drawing = nullptr; ///< It is cleared, and gets what the step draws.
};

namespace detail {
void require_outside_parallel_loop(const World& world, const char* call);
}

/// All that a step may read besides the world.
template <class Input, class Assets = None, class Scratch = None>
class StepContext {
public:
    /// The tick that these inputs belong to. It is the world's tick until the step is over.
    [[nodiscard]] Tick tick() const noexcept { return tick_; }
    [[nodiscard]] int tick_rate() const noexcept { return options_.tick_rate; }

    /// The number of slots, taken or not.
    [[nodiscard]] int player_count() const noexcept { return inputs_->player_count(); }
    /// The players who have an input on this tick, among them those who join on it.
    [[nodiscard]] PlayerSet players() const { return inputs_->players(); }
    [[nodiscard]] PlayerSet joined() const { return inputs_->players(PlayerStatus::joined); }
    [[nodiscard]] PlayerSet left() const { return inputs_->players(PlayerStatus::left); }
    /// `absent` for an index outside the match, which a forged command may contain.
    [[nodiscard]] PlayerStatus status(PlayerId player) const { return inputs_->status(player); }

    /// `Input{}` for a player who is not playing. Another peer can send any numbers at all.
    [[nodiscard]] Input input(PlayerId player) const { return inputs_->template input<Input>(player); }
    [[nodiscard]] Commands commands(PlayerId player) const { return inputs_->commands(player); }
    /// Those of `Session::send_host_command`, which no player can forge.
    [[nodiscard]] Commands host_commands() const noexcept { return inputs_->host_commands(); }

    /// Makes this step the match's last. If it is rolled back and then does not call this, the match goes on.
    void finish() const {
        detail::require_outside_parallel_loop(*world_, "StepContext::finish");
        if (options_.finished != nullptr) {
            *options_.finished = true;
        }
    }

    /// Whether this tick rests on a guess at someone's input. A session never keeps a step that was told so:
    /// it runs the tick again once the inputs are known. So the step may skip work that no player would miss.
    [[nodiscard]] bool is_predicted() const {
        detail::require_outside_parallel_loop(*world_, "StepContext::is_predicted");
        if (options_.asked != nullptr) {
            *options_.asked = true;
        }
        return options_.predicted;
    }

    /// Raises an event: any struct declared with RETICK_STRUCT. In a parallel loop, use its DeferredChanges.
    template <class T>
    void emit(const T& event, const EventOptions& options = {}) const {
        static_assert(detail::IsDeclared<T>, "retick: declare an event with RETICK_STRUCT(Type, fields...)");
        detail::require_outside_parallel_loop(*world_, "StepContext::emit");
        if (options_.events != nullptr) {
            options_.events->add(event, options);
        }
    }
    /// The same, for a file in which Qt has made `emit` a macro.
    template <class T>
    void emit_event(const T& event, const EventOptions& options = {}) const {
        emit(event, options);
    }

    /// Draws for a programmer: see `<retick/core/debug_draw.hpp>`, which this needs.
    template <class Draw = DebugDraw>
    [[nodiscard]] Draw debug() const noexcept {
        static_assert(
            requires { sizeof(Draw); }, "retick: include <retick/core/debug_draw.hpp>");
        return Draw{options_.drawing};
    }

    /// Data that never changes and is equal on every peer, such as a map. A session refuses a peer whose
    /// assets differ.
    [[nodiscard]] const Assets& assets() const noexcept { return *assets_; }
    /// Working memory, such as a collision grid. It is not rolled back, so a step must not read what an
    /// earlier step left in it.
    [[nodiscard]] Scratch& scratch() const noexcept { return *scratch_; }

private:
    friend class Simulation;
    StepContext(const World& world, Tick tick, const TickInputs& inputs, const StepOptions& options,
                const Assets& assets, Scratch& scratch)
        : world_(&world), tick_(tick), inputs_(&inputs), options_(options), assets_(&assets),
          scratch_(&scratch) {}

    const World* world_;
    Tick tick_;
    const TickInputs* inputs_;
    StepOptions options_;
    const Assets* assets_;
    Scratch* scratch_;
};

namespace detail {

struct SimulationAccess;

[[nodiscard]] const TypeInfo& input_type_of(const Simulation& simulation) noexcept;

/// The types in a step function's StepContext.
template <class Function>
struct StepTypes;

template <class I, class A, class S>
struct StepTypes<std::function<void(World&, const StepContext<I, A, S>&)>> {
    using Input = I;
    using Assets = A;
    using Scratch = S;
};

template <class Step>
using StepTypesOf = StepTypes<decltype(std::function{std::declval<std::decay_t<Step>>()})>;

/// A function or lambda `void(World&, const StepContext<Input>&)`, with neither parameter `auto`.
template <class Step>
concept IsStepFunction = requires { typename StepTypesOf<Step>::Input; };

/// No step may read what an earlier one left, so a copy starts anew, and Scratch need not be copyable.
template <class Scratch>
class HeapScratch {
public:
    HeapScratch() {
        constexpr bool has_default = requires { Scratch{}; };
        static_assert(has_default, "retick: a step's Scratch needs a default constructor");
        if constexpr (has_default) {
            scratch_.reset(new Scratch{}); // NOLINT(modernize-make-unique): that would not use braces
        }
    }
    HeapScratch(const HeapScratch& /*other*/) : HeapScratch() {}
    HeapScratch(HeapScratch&&) noexcept = default;

    [[nodiscard]] Scratch& get() const noexcept { return *scratch_; }

private:
    std::unique_ptr<Scratch> scratch_;
};

} // namespace detail

/// A game's rules: its step function, with that function's assets and scratch memory. All three are kept on
/// the heap. Copies share the assets, and the function too if it is move-only. Each starts with a new
/// `Scratch{}`.
class Simulation {
public:
    /// `rules` is a function or a lambda `void(World&, const StepContext<Input, Assets, Scratch>&)`.
    template <detail::IsStepFunction Step>
    Simulation(Step&& rules) {
        constexpr bool reads_assets = !std::is_same_v<typename detail::StepTypesOf<Step>::Assets, None>;
        static_assert(!reads_assets,
                      "retick: this step reads assets, so give them: retick::Simulation{step, assets}");
        if constexpr (!reads_assets) {
            set_step(std::forward<Step>(rules), std::make_shared<const None>());
        }
    }

    template <detail::IsStepFunction Step>
    Simulation(Step&& rules, const typename detail::StepTypesOf<Step>::Assets& assets) {
        set_step(std::forward<Step>(rules),
                 std::make_shared<const typename detail::StepTypesOf<Step>::Assets>(assets));
    }
    template <detail::IsStepFunction Step>
    Simulation(Step&& rules, typename detail::StepTypesOf<Step>::Assets&& assets) {
        set_step(std::forward<Step>(rules),
                 std::make_shared<const typename detail::StepTypesOf<Step>::Assets>(std::move(assets)));
    }
    /// Shares the assets with the game, and with other simulations, in place of copying them. Nothing may
    /// change them. Null is misuse.
    template <detail::IsStepFunction Step, class Shared>
        requires std::is_same_v<std::remove_const_t<Shared>, typename detail::StepTypesOf<Step>::Assets>
    Simulation(Step&& rules, std::shared_ptr<Shared> assets) {
        detail::require(assets != nullptr, "a Simulation was given a null pointer to its assets");
        set_step(std::forward<Step>(rules), std::move(assets));
    }

    /// Refuses any other function, with a message.
    template <class Step, class... Assets>
        requires(!detail::IsStepFunction<Step> && !std::is_convertible_v<Step*, const Simulation*>)
    Simulation(Step /*rules*/, const Assets&... /*assets*/) {
        static_assert(detail::IsStepFunction<Step>,
                      "retick: a step must be void(retick::World&, const retick::StepContext<Input>&), with "
                      "both parameters references and neither of them auto");
    }

    /// The inputs of a match's first tick, on which all players have `Input{}`. They join on it, except for
    /// those in `resumed`: to go on from a save, pass its `World::players`.
    [[nodiscard]] TickInputs first_inputs(int player_count, PlayerSet resumed = {}) const;

    /// Runs the step function once, and advances the world's tick by one. To play with no network, set the
    /// inputs, call this, and then call `TickInputs::next_tick`.
    void step(World& world, const TickInputs& inputs, const StepOptions& options = {});

private:
    friend const detail::TypeInfo& detail::input_type_of(const Simulation& simulation) noexcept;
    friend detail::SimulationAccess;

    Simulation() = default;

    template <class Step>
    void set_step(Step&& rules, std::shared_ptr<const typename detail::StepTypesOf<Step>::Assets> shared) {
        using Types = detail::StepTypesOf<Step>;
        using Input = typename Types::Input;
        using Assets = typename Types::Assets;
        using Scratch = typename Types::Scratch;
        static_assert(detail::type_info_of<Input>.packed_size <= max_input_size,
                      "retick: an input takes at most 128 bytes. Send what is larger as a command");
        static_assert(std::is_invocable_v<const std::decay_t<Step>&, World&,
                                          const StepContext<Input, Assets, Scratch>&>,
                      "retick: a step may not be mutable, since a rollback would not undo its changes. Keep "
                      "that state in a singleton");
        input_type_ = &detail::type_info_of<Input>;
        default_input_ = to_bytes(Input{});
        if constexpr (!std::is_same_v<Assets, None>) {
            assets_ = shared.get();
            write_assets_ = &detail::write_step_assets<Assets>;
        }
        step_ = [function = detail::to_heap(std::forward<Step>(rules)), shared = std::move(shared),
                 scratch = detail::HeapScratch<Scratch>{}](World& world, Tick tick, const TickInputs& inputs,
                                                           const StepOptions& options) {
            function(world, StepContext<Input, Assets, Scratch>{world, tick, inputs, options, *shared,
                                                                scratch.get()});
        };
    }

    const detail::TypeInfo* input_type_ = nullptr;
    std::vector<std::byte> default_input_;
    const void* assets_ = nullptr; // `step_` owns them
    void (*write_assets_)(const void* assets, detail::AssetSink sink) = nullptr;
    std::vector<std::uint64_t> known_content_; // the hashes of that in the assets, once a step has used any
    std::function<void(World&, Tick, const TickInputs&, const StepOptions&)> step_;
};

} // namespace retick

#pragma pop_macro("emit")
#pragma pop_macro("None")

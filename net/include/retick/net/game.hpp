// What a game gives to a session: a world, its rules and its local input.
#pragma once

#include <retick/core/culling.hpp>
#include <retick/core/step.hpp>
#include <retick/core/world.hpp>

#include <functional>
#include <span>
#include <type_traits>
#include <utility>

namespace retick {
namespace detail {
struct GameAccess;
}

/// Holds a function `Input(PlayerId, Tick)` that gives a local player's input. A session calls it once for
/// each tick, in order, when that tick is the input delay away. An input cannot be changed afterwards.
class InputSource {
public:
    InputSource() = default;

    template <class Function,
              class Input = std::decay_t<std::invoke_result_t<std::decay_t<Function>&, PlayerId, Tick>>>
        requires std::is_invocable_v<std::decay_t<Function>&, PlayerId, Tick>
    InputSource(Function&& function)
        : type_(&detail::type_info_of<Input>),
          read_([source = detail::to_heap(std::forward<Function>(function))](PlayerId player, Tick tick,
                                                                             std::span<std::byte> out) {
              detail::pack_value<Input>(source(player, tick), out);
          }) {}

    /// Refuses any other function, with a message.
    template <class Function>
        requires(!std::is_invocable_v<Function&, PlayerId, Tick>)
    InputSource(Function /*function*/) {
        static_assert(sizeof(Function) == 0,
                      "retick: an input function must be Input(retick::PlayerId, retick::Tick)");
    }

private:
    friend struct detail::GameAccess;

    const detail::TypeInfo* type_ = nullptr;
    std::function<void(PlayerId, Tick, std::span<std::byte>)> read_;
};

/// Holds a function `Input(PlayerId, const Input& last, int age)` that predicts an input which has not
/// arrived, from that player's last known one, which is `age` ticks older. It need not be deterministic.
class Predictor {
public:
    Predictor() = default;

    template <class Function, class Input = typename decltype(std::function{
                                  std::declval<std::decay_t<Function>>()})::result_type>
        requires std::is_invocable_v<std::decay_t<Function>&, PlayerId, const Input&, int>
    Predictor(Function&& function)
        : type_(&detail::type_info_of<Input>),
          predict_([predict = detail::to_heap(std::forward<Function>(function))](PlayerId player, int age,
                                                                                 std::span<std::byte> input) {
              detail::pack_value<Input>(predict(player, detail::unpack_value<Input>(input), age), input);
          }) {}

private:
    friend struct detail::GameAccess;

    const detail::TypeInfo* type_ = nullptr;
    std::function<void(PlayerId, int, std::span<std::byte>)> predict_;
};

/// A copy has its own copy of each function, except that copies share a move-only one.
struct Game {
    World world;           ///< The starting world, which must be equal on every peer.
    Simulation step;       ///< The step function, or `{step, assets}`.
    InputSource input{};   ///< A peer with no players needs none, nor does an input with no fields.
    Predictor predictor{}; ///< Without one, a player's last input is repeated.
    /// On the host: gives the input that takes the place of a late one. See
    /// `MatchSettings::replace_late_inputs`. Without one, the last input that was on time is repeated for 150
    /// ms, and then `Input{}` is used.
    Predictor replacer{};
    /// Tags as `Culled` what these players cannot see within the prediction window. It is given a copy of the
    /// world, just before the first predicted tick. Nothing that it does is kept, so it need not be
    /// deterministic. A peer with no players does not call it.
    std::function<void(World&, PlayerSet local_players)> cull{};
};

} // namespace retick

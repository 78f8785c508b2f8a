// Each case is a mistake in a game's step, input or commands. CMakeLists.txt picks one at a time.
#include <retick/net/session.hpp>
#include <retick/snapshot/replay.hpp>
#include <retick/snapshot/save.hpp>

namespace refused_game {

using namespace retick;

struct Order {
#if defined(AnOversizedCommand)
    std::array<std::uint8_t, 16'381> units;
#else
    std::array<std::uint8_t, 16'380> units;
#endif
};
#if !defined(AnUndeclaredCommand)
RETICK_STRUCT(Order, units);
#endif

Result<> give(Session& session) {
    return session.send_command({}, Order{});
}

Game make_game(const World& world) {
#if defined(AStepThatCopiesTheWorld)
    return {.world = world, .step = [](World, const StepContext<None>&) {}};
#elif defined(DrawingWithoutItsHeader)
    return {.world = world, .step = [](World&, const StepContext<None>& context) { context.debug(); }};
#elif defined(AMutableStep)
    return {.world = world, .step = [steps = 0](World&, const StepContext<None>&) mutable { ++steps; }};
#elif defined(AGenericStepWithAssets)
    return {.world = world, .step = {[](World&, const auto&) {}, 7}};
#elif defined(AnInputFunctionWithoutParameters)
    return {.world = world, .step = [](World&, const StepContext<None>&) {}, .input = [] { return None{}; }};
#elif defined(AScratchWithNoDefault)
    return {.world = world, .step = [](World&, const StepContext<None, None, Schema>&) {}};
#elif defined(AStepWithoutItsAssets)
    return {.world = world, .step = [](World&, const StepContext<None, Schema>&) {}};
#elif defined(AMoveOnlyFunctionThatIsNotMoved)
    auto input = [pad = std::make_unique<None>()](PlayerId, Tick) { return *pad; };
    return {.world = world, .step = [](World&, const StepContext<None>&) {}, .input = input};
#else
    return {.world = world, .step = [](World&, const StepContext<None>&) {}};
#endif
}

inline const HostOptions host{.match = {.players = 2}};
inline const HostOptions dedicated{.local_players = 0, .local = {.track_entities = true}};
inline const JoinOptions spectator{.local_players = 0};
inline const SaveOptions save{.compress = false};
inline const LoadOptions load{.limits = {.max_file_size = 1}};
inline const ReplayOptions replay{.game = {.version = "1"}};

} // namespace refused_game

// The component that makes an entity find its own way.
#pragma once

#include <retick/physics/shapes.hpp>

namespace retick {

enum class Guidance : std::uint8_t {
    path,  ///< A search of its own, within the budget.
    field, ///< A flow field, which all agents with the same goal share.
};
RETICK_ENUM(Guidance, path, field);

enum class Avoidance : std::uint8_t {
    orca,       ///< It looks ahead, and steers around other agents.
    separation, ///< It gives way only to those that it touches, which is cheaper.
    none,       ///< It passes through them, and they through it.
};
RETICK_ENUM(Avoidance, orca, separation, none);

enum class AgentStatus : std::uint8_t {
    idle,        ///< It has no goal.
    waiting,     ///< For its path.
    moving,      ///< Towards its goal, or towards the nearest place that it can reach.
    arrived,     ///< At its goal, or at the crowd that stands there.
    unreachable, ///< It has come as near as it can. It goes on if a way opens.
    stuck,       ///< It has got no further for two seconds, and keeps trying.
};
RETICK_ENUM(AgentStatus, idle, waiting, moving, arrived, unreachable, stuck);

/// Its entity has a Transform, which the step moves. With a Body, the step sets that one's velocity instead.
/// With a Character it sets only `velocity`, for the game to pass to `move_and_slide`.
struct Agent {
    static constexpr Vec2 nowhere{Fixed::min(), Fixed::min()};

    Fixed radius;        ///< From 1/64 of a cell to 8 cells.
    Fixed speed;         ///< In units a second.
    Vec2 goal = nowhere; ///< Write it at any time.
    Entity target{}; ///< While it has one, its goal is that entity's position. When that is gone, it stops.
    Fixed reach{};   ///< It stops this far from its goal, or from the building that this lies in.
    Guidance guidance = Guidance::path;
    Avoidance avoidance = Avoidance::orca;

    /// @name Set by each step
    /// @{
    AgentStatus status = AgentStatus::idle;
    Vec2 velocity{};
    /// @}

    /// The library's.
    struct Memory {
        std::uint32_t goal = 0;             // a hash of the last one
        std::array<std::int32_t, 2> last{}; // where it was
        std::array<std::int16_t, 2> aim{};  // the node that its field last sent it to
        std::int32_t progress = 0;          // along its way, since `slow_ticks` was 0
        std::uint16_t slow_ticks = 0;
        std::uint16_t squeeze = 0; // grows while it is held up, and lets it pass closer to others

        friend bool operator==(const Memory&, const Memory&) = default;
    } memory{};

    friend bool operator==(const Agent&, const Agent&) = default;
};
RETICK_STRUCT(retick::Agent::Memory, goal, last, aim, progress, slow_ticks, squeeze);
RETICK_COMPONENT(retick::Agent, radius, speed, goal, target, reach, guidance, avoidance, status, velocity,
                 memory);

} // namespace retick

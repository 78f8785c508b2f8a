// Hooks around the library's work, to see where a frame's time goes.
#pragma once

#include <cstdint>
#include <string_view>

namespace retick {

/// Later versions may add kinds.
enum class Zone : std::uint8_t {
    update,  ///< All of `Session::update`.
    step,    ///< One call of the step function.
    system,  ///< One of a `Systems`.
    cull,    ///< `Game::cull`.
    restore, ///< A session goes back to an earlier world.
    save,    ///< A session or a `History` keeps a world.
    hash,
};

/// A game derives from this, or uses `FrameTimes`. Zones nest, and each `begin` has its `end`.
class Profiler {
public:
    virtual ~Profiler() = default;

    /// `name` is the system's, or else the zone's. It is valid during the call.
    virtual void begin(Zone zone, std::string_view name) = 0;
    virtual void end() noexcept = 0;
};

/// While it lives, the profiler hears of this thread's work. With none, a zone costs one test of a pointer.
class ProfileScope {
public:
    explicit ProfileScope(Profiler& profiler) noexcept;
    ProfileScope(const ProfileScope&) = delete;
    ProfileScope& operator=(const ProfileScope&) = delete;
    ~ProfileScope();

private:
    Profiler* outer_;
};

namespace detail {

/// Returns this thread's profiler, if it has one, which must then be told of the end.
[[nodiscard]] Profiler* begin_zone(Zone zone, std::string_view name);

class ProfiledZone {
public:
    ProfiledZone(Zone zone, std::string_view name) : profiler_(begin_zone(zone, name)) {}
    ProfiledZone(const ProfiledZone&) = delete;
    ProfiledZone& operator=(const ProfiledZone&) = delete;
    ~ProfiledZone() {
        if (profiler_ != nullptr) {
            profiler_->end();
        }
    }

private:
    Profiler* profiler_;
};

} // namespace detail
} // namespace retick

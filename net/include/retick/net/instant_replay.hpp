// Plays the last seconds of a match again, as for a kill-cam.
#pragma once

#include <retick/net/session_reports.hpp>

#include <memory>
#include <span>

namespace retick {
namespace detail {
class RecentPast;
}

/// `Session::instant_replay` makes one. It has its own worlds, so the match goes on beside it, and it may
/// outlive the session. It belongs to the session's thread.
class InstantReplay {
public:
    InstantReplay(InstantReplay&& other) noexcept;
    InstantReplay& operator=(InstantReplay&& other) noexcept;
    ~InstantReplay();

    /// Simulates the ticks that are due since the first call. For slow motion, give it a slower clock.
    void update(Time now);
    template <class Number, class Period>
    void update(std::chrono::duration<Number, Period> now) {
        update(std::chrono::duration_cast<Time>(now));
    }

    [[nodiscard]] bool at_end() const noexcept;

    /// These are drawn as those of a session are. Each event is raised once, and none is taken back.
    [[nodiscard]] const World& world() const noexcept;
    [[nodiscard]] const World& previous_world() const noexcept;
    [[nodiscard]] float blend() const noexcept;
    [[nodiscard]] std::span<const GameEvent> events() const noexcept;

private:
    friend detail::RecentPast;
    struct State;

    explicit InstantReplay(std::unique_ptr<State> state) noexcept;

    std::unique_ptr<State> state_;
};

} // namespace retick

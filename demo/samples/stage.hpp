// One match of a scene, alone or between two peers, on a simulated network and on its own clock.
#pragma once

#include <retick/core/profiler.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/replay.hpp>

#include <deque>

namespace samples {

inline constexpr retick::Time tick_time{16'667};

class Stage {
public:
    /// The first peer hosts.
    Stage(retick::Game game, int peers, const retick::NetworkConditions& link);

    void set_link(const retick::NetworkConditions& link) { network_.set_conditions(link); }
    /// Moves the clock, and updates each peer once. `profiler` hears of the first one's work.
    void advance(retick::Time time, retick::Profiler& profiler);

    [[nodiscard]] retick::Time now() const { return network_.now(); }
    [[nodiscard]] std::span<retick::Session> peers() noexcept { return sessions_; }

    /// Ends the match, and opens the host's recording. The stage must outlive that.
    retick::Result<retick::ReplayPlayer> end_and_replay();

private:
    retick::Game game_;
    retick::SimulatedNetwork network_;
    std::deque<retick::SimulatedTransport> ends_;
    std::vector<retick::Session> sessions_;
};

} // namespace samples

// A match at 125 ms, in which one client's update is timed.
#pragma once

#include "harness.hpp"

#include <retick/core/frame_times.hpp>
#include <retick/net/session.hpp>
#include <retick/net/simulated_network.hpp>
#include <retick/snapshot/hash.hpp>

#include <algorithm>

namespace bench {

inline constexpr retick::Time frame{16'667};

/// The host is dedicated, and a second client has all the other players, so their inputs cross the network
/// twice.
class TimedClient : public Workload {
public:
    enum class Counts { update, steps };

    TimedClient(const retick::Game& game, int players, Counts counts)
        : counts_(counts), host_(*retick::Session::host(listener_, game, host_options(players))),
          client_(*retick::Session::join(dialler_, game)),
          others_(*retick::Session::join(others_dialler_, game, {.local_players = players - 1})) {
        while (client_.confirmed_world().tick() < retick::Tick{30}) {
            run_frame();
        }
    }

    void run() override { run_frame(); }
    std::uint64_t result() override { return hash(client_.confirmed_world()).value; }
    [[nodiscard]] std::chrono::duration<double> own_time() const override { return time_; }

private:
    static retick::HostOptions host_options(int players) {
        retick::HostOptions options;
        options.match.players = players;
        options.match.adaptive_delay = false;
        options.local_players = 0;
        return options;
    }

    void run_frame() {
        network_.advance(frame);
        host_.update(network_.now());
        others_.update(network_.now());
        retick::FrameTimes times;
        const retick::ProfileScope profiling{times};
        client_.update(network_.now());
        const retick::Zone counted = counts_ == Counts::update ? retick::Zone::update : retick::Zone::step;
        const auto row = std::ranges::find(times.rows(), counted, &retick::FrameTimes::Row::zone);
        time_ = row != times.rows().end() ? row->time : std::chrono::nanoseconds{};
    }

    Counts counts_;
    std::chrono::nanoseconds time_{};
    retick::SimulatedNetwork network_{1, {.latency = retick::Time{62'500}}};
    retick::SimulatedTransport listener_ = network_.listen();
    retick::SimulatedTransport dialler_ = network_.connect();
    retick::SimulatedTransport others_dialler_ = network_.connect();
    retick::Session host_;
    retick::Session client_;
    retick::Session others_;
};

} // namespace bench

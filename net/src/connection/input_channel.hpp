// The input packets of one connection, which are also its heartbeat and carry its clocks.
#pragma once

#include "connection/connection.hpp"
#include "connection/rtt_estimator.hpp"
#include "protocol/input_codec.hpp"
#include "rollback/match_runner.hpp"

namespace retick::detail {

class InputLine {
public:
    InputLine(std::uint16_t tag, Time round_trip, const Match& match, int tick_rate);

    /// Until this is called, packets carry no inputs and those that arrive are not read. An end that
    /// `is_ready` sends inputs at once; otherwise it waits until the other end does.
    void stream_from(Tick origin, bool is_ready);
    [[nodiscard]] std::optional<InputExchange>& exchange() noexcept { return exchange_; }
    [[nodiscard]] const std::optional<InputExchange>& exchange() const noexcept { return exchange_; }

    /// Ignores a packet of another match.
    Fault receive(std::span<const std::byte> packet, Time now, const Authority& sender, Link& link,
                  InputLog& log);
    /// Is called once an update, after the last `receive`.
    void settle();
    /// Sends the unacknowledged entries of `slots`, if the match has progressed or it is time anyway.
    void send(Time now, bool has_progressed, const Match& match, PlayerSet slots, Link& link);

    [[nodiscard]] bool has_read_inputs() const noexcept { return has_read_inputs_; }
    /// The latest tick that the other end is known to have reached.
    [[nodiscard]] Tick remote_tick() const noexcept { return remote_tick_; }
    /// Its `Match::clock`, if it was heard of lately.
    [[nodiscard]] std::optional<double> remote_clock(Time now) const noexcept { return clock_.position(now); }
    [[nodiscard]] Time round_trip() const noexcept { return std::min(meter_.round_trip(), max_claimed_time); }

    /// Fills in the measurements.
    void describe(PeerStats& stats, Time now, const Match& match) const noexcept;

private:
    struct Sighting {
        Position position;
        Time time;
    };

    [[nodiscard]] Time resend_interval(const Match& match) const noexcept;

    std::uint16_t tag_;
    int tick_rate_;
    Tick start_;
    Tick remote_tick_;
    LinkMeter meter_;
    RemoteClock clock_;
    std::optional<Sighting> sighting_;
    std::optional<InputExchange> exchange_;
    std::optional<SlotTicks> sweep_; ///< Where the last update ran out of packets.
    bool sends_inputs_ = false;
    bool has_read_inputs_ = false;
    std::optional<Time> last_sent_;
};

} // namespace retick::detail

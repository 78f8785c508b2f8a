// The input packets of one connection, which are also its heartbeat and carry its clocks.
#pragma once

#include "connection/message_sender.hpp"
#include "connection/rtt_estimator.hpp"
#include "protocol/input_codec.hpp"
#include "rollback/match_runner.hpp"

namespace retick::detail {

class InputChannel {
public:
    /// `match` must outlive the channel.
    InputChannel(Side remote, std::uint16_t tag, Time round_trip, MatchRunner& match, int tick_rate);

    [[nodiscard]] std::uint16_t tag() const noexcept { return tag_; }

    /// Until this is called, packets carry no inputs and those that arrive are not read. An end that
    /// `is_ready` sends inputs at once; otherwise it waits until the other end does.
    void stream_from(Tick origin, bool is_ready);
    /// Has the acknowledgements. Needs `stream_from`.
    [[nodiscard]] InputCodec& codec() { return *codec_; }
    [[nodiscard]] const InputCodec& codec() const { return *codec_; }

    /// Adds the entries in a packet's `body` to the log.
    Outcome receive(const PacketHeader& header, ByteReader& body, Time now, PlayerSet remote_players);
    /// Updates the round trip and the remote clock. Is called once an update, after the last `receive`.
    void update_estimates();
    /// Sends the unacknowledged entries of `slots`, if the match has progressed or a resend is due.
    void send(Time now, bool has_progressed, PlayerSet slots, MessageSender& sender);

    [[nodiscard]] bool has_received_inputs() const noexcept { return has_received_inputs_; }
    /// The latest tick that the other end is known to have reached.
    [[nodiscard]] Tick remote_tick() const noexcept { return remote_tick_; }
    /// Its `MatchRunner::clock`, if a packet has arrived lately.
    [[nodiscard]] std::optional<double> remote_clock(Time now) const noexcept { return clock_.position(now); }
    [[nodiscard]] Time round_trip() const noexcept { return std::min(rtt_.round_trip(), max_claimed_time); }

    void fill_stats(PeerStats& stats, Time now) const noexcept;

private:
    struct RemotePosition {
        SimPosition position;
        Time arrival;
    };

    [[nodiscard]] Time resend_interval() const noexcept;

    Side remote_;
    std::uint16_t tag_;
    MatchRunner& match_;
    int tick_rate_;
    Tick remote_tick_;
    RttEstimator rtt_;
    RemoteClock clock_;
    std::optional<RemotePosition> newest_position_; ///< Of this update.
    std::optional<InputCodec> codec_;
    std::optional<SlotTicks> backlog_cursor_; ///< Where the last update ran out of packets.
    bool sends_inputs_ = false;
    bool has_received_inputs_ = false;
    std::optional<Time> last_sent_;
};

} // namespace retick::detail

// The input packets of one connection, which are also its heartbeat and carry its clocks.
#pragma once

#include "connection/input_receiver.hpp"
#include "connection/input_sender.hpp"
#include "connection/message_sender.hpp"
#include "connection/rtt_estimator.hpp"
#include "rollback/match_runner.hpp"

namespace retick::detail {

/// What one update asks of the input packets.
struct SendPolicy {
    bool has_progressed = false; ///< Otherwise a packet is sent only if a resend is due.
    bool measure_often = false;  ///< A state transfer depends on seeing a queue early.
    Time queue_delay{};          ///< On this peer's uplink. A long one thins the packets out.
};

class InputChannel {
public:
    /// `match` must outlive the channel. If it has a confirm limit, the host's packets carry that.
    InputChannel(Side remote, std::uint16_t tag, Time round_trip, const MatchRunner& match, int tick_rate);

    [[nodiscard]] std::uint16_t tag() const noexcept { return tag_; }

    /// Packets carry entries of `log` once the other end has acknowledged anything, which shows that it has a
    /// log for them. Both logs must outlive the channel.
    void send_from(const InputLog& log, Tick origin) { sender_.emplace(log, RemoteLog{origin}, origin); }
    /// The same, for a receiver that has the whole log before `from`.
    void continue_from(const InputLog& log, Tick from) {
        sender_.emplace(log, RemoteLog{match_.start()}, from);
    }
    /// Lets go of both logs. Entries that still arrive are ignored.
    void stop() noexcept {
        sender_.reset();
        receiver_.reset();
        is_remote_ready_ = false;
        is_stopped_ = true;
    }
    /// No entries are sent from this tick on.
    void set_send_limit(std::optional<Tick> limit) noexcept { send_limit_ = limit; }
    void receive_into(InputLog& log) { receiver_.emplace(log); }
    /// These two need `send_from`.
    [[nodiscard]] Tick acknowledged() const noexcept { return sender_->acknowledged(); }
    void set_own_slots(PlayerSet slots, Tick first) noexcept { sender_->set_own_slots(slots, first); }

    Outcome receive(const PacketHeader& header, ByteReader body, Time now);
    /// Updates the round trip and the remote clock. Is called once an update, after the last `receive`.
    void update_estimates(Time now);
    void send(Time now, const SendPolicy& policy, MessageSender& messages);

    [[nodiscard]] bool has_received_inputs() const noexcept {
        return receiver_ && receiver_->has_received_entries();
    }
    /// Whether the other end has acknowledged anything on this channel.
    [[nodiscard]] bool is_remote_ready() const noexcept { return is_remote_ready_; }
    [[nodiscard]] std::optional<Time> last_received() const noexcept { return last_received_; }
    /// On a client that has one: the highest confirm limit that the host has given.
    [[nodiscard]] Tick remote_confirm_limit() const noexcept { return remote_confirm_limit_; }
    /// The latest tick that the other end is known to have reached.
    [[nodiscard]] Tick remote_tick() const noexcept { return remote_tick_; }
    /// That of its newest packet. A rollback that finishes the match can make it the earlier one.
    [[nodiscard]] Tick present_remote_tick() const noexcept { return present_remote_tick_; }
    /// Its `MatchRunner::clock`, if a packet has arrived lately.
    [[nodiscard]] std::optional<double> remote_clock(Time now) const noexcept { return clock_.position(now); }

    [[nodiscard]] Time round_trip() const noexcept { return std::min(rtt_.round_trip(), max_claimed_time); }
    [[nodiscard]] Time queue_delay() const noexcept { return rtt_.queue_delay(); }
    [[nodiscard]] double loss() const noexcept { return rtt_.loss(); }
    /// A packet that is not answered within this time was lost, or the answer was.
    [[nodiscard]] Time resend_timeout() const noexcept;
    /// The ticks that an input takes one way, with a margin for jitter and loss.
    [[nodiscard]] double transit_ticks() const noexcept;

    void fill_stats(PeerStats& stats, Time now) const noexcept;

private:
    struct RemotePosition {
        SimPosition position;
        Time arrival;
    };

    [[nodiscard]] int fruitless_resends() const noexcept {
        return sender_ ? sender_->fruitless_resends() : 0;
    }
    [[nodiscard]] bool is_packet_due(Time now, const SendPolicy& policy) const noexcept;
    /// Returns whether more entries are waiting.
    bool send_packet(Time now, const SendPolicy& policy, MessageSender& messages);

    Side remote_;
    std::uint16_t tag_;
    const MatchRunner& match_;
    int tick_rate_;
    TickLimits limits_;
    Tick remote_tick_;
    Tick present_remote_tick_ = remote_tick_;
    bool has_confirm_limit_;
    Tick remote_confirm_limit_;
    std::optional<Tick> send_limit_;
    RttEstimator rtt_;
    RemoteClock clock_;
    std::optional<RemotePosition> newest_position_; ///< Of this update.
    std::optional<InputSender> sender_;
    std::optional<InputReceiver> receiver_;
    bool is_remote_ready_ = false;
    bool is_stopped_ = false;
    std::optional<Time> last_sent_;
    std::optional<Time> last_received_;
};

} // namespace retick::detail

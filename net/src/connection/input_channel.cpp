#include "connection/input_channel.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

/// A shorter queue is left to the state transfers, which yield first.
constexpr Time congested_queue_delay = std::chrono::milliseconds{80};

/// Resends that nothing acknowledges are spaced out, by one more step for each after the first few.
constexpr int prompt_resends = 2;
constexpr int max_backoff_steps = 8;
constexpr Time backoff_step = std::chrono::milliseconds{25};

} // namespace

InputChannel::InputChannel(Side remote, std::uint16_t tag, Time round_trip, const MatchRunner& match,
                           int tick_rate)
    : remote_(remote), tag_(tag), match_(match), tick_rate_(tick_rate), limits_(tick_rate),
      remote_tick_(match.start()), has_confirm_limit_(match.sim().confirm_limit().has_value()),
      remote_confirm_limit_(match.start()), rtt_(round_trip), clock_(tick_rate) {}

Outcome InputChannel::receive(const PacketHeader& header, ByteReader body, Time now) {
    const Tick base = match_.start() + header.position.tick;
    remote_tick_ = std::max(remote_tick_, base);
    last_received_ = now;
    if (rtt_.receive(header.ping, now)) {
        newest_position_ = {header.position, now};
        present_remote_tick_ = base;
    }

    if (is_stopped_) {
        return {};
    }
    if (has_confirm_limit_ && remote_ == Side::host) {
        const std::int64_t offset = unzigzag(read_varint(body, zigzag(max_match_length)));
        remote_confirm_limit_ =
            std::max(remote_confirm_limit_, body.ok() ? base + offset : remote_confirm_limit_);
    }

    ByteReader bytes = body;
    BitReader in{bytes};
    if (const std::optional<InputAck> ack = read_ack(base, in); ack && sender_ && in.ok()) {
        is_remote_ready_ = true;
        sender_->on_ack(*ack, now, resend_timeout());
    }
    if (receiver_) {
        const std::int64_t lead = remote_ == Side::host ? limits_.stream_lead : limits_.input_lead;
        return receiver_->receive(body, base, {remote_, match_.sim().tick() + lead, match_.pending_inputs()});
    }
    if (Outcome empty = read_no_entries(in, remote_); !empty) {
        return empty;
    }
    const Result<> whole = bytes.finish();
    return whole ? Outcome{} : protocol_error(whole.error().message);
}

void InputChannel::update_estimates(Time now) {
    rtt_.take_sample(now);
    if (const auto newest = std::exchange(newest_position_, std::nullopt)) {
        const SimPosition& position = newest->position;
        const double in_flight = position.moving ? to_ticks(round_trip() / 2, tick_rate_) : 0;
        clock_.observe(static_cast<double>(position.tick) + position.fraction + in_flight, position.moving,
                       newest->arrival);
    }
}

Time InputChannel::resend_timeout() const noexcept {
    const Time longest = std::max(rtt_.round_trip() + 2 * rtt_.jitter(), rtt_.recent_peak());
    return std::min(longest, max_claimed_time) + std::chrono::milliseconds{40};
}

double InputChannel::transit_ticks() const noexcept {
    // Half a frame at 60 Hz, as the round trip has only the mean wait for one. A lost packet costs a whole
    // one.
    const Time margin = std::chrono::milliseconds{rtt_.loss() < 0.01 ? 8 : 25};
    return to_ticks(std::min(round_trip() / 2 + rtt_.jitter() * 3 / 2, max_claimed_time) + margin,
                    tick_rate_);
}

bool InputChannel::is_packet_due(Time now, const SendPolicy& policy) const noexcept {
    if (!last_sent_) {
        return true;
    }
    const Time idle = now - *last_sent_;
    // Most of a packet is its headers, so sending fewer is the only way to send much less.
    if (policy.queue_delay > congested_queue_delay &&
        idle < std::min<Time>(policy.queue_delay / 6, std::chrono::milliseconds{100})) {
        return false;
    }
    // A backlog that overflows a queue makes new gaps, in the other clients' streams too.
    if (const int steps = std::min(fruitless_resends() - prompt_resends, max_backoff_steps);
        steps > 0 && idle < steps * backoff_step) {
        return false;
    }
    // While the match moves, each tick sends a packet before this time is up. While it waits, resends take
    // over.
    const Time period = Time{std::chrono::seconds{1}} / tick_rate_;
    return policy.has_progressed ||
           idle >= std::clamp<Time>(match_.is_waiting_for_inputs() ? period * 3 / 4 : period * 3 / 2,
                                    std::chrono::milliseconds{4}, std::chrono::milliseconds{50});
}

void InputChannel::send(Time now, const SendPolicy& policy, MessageSender& messages) {
    if (!is_packet_due(now, policy)) {
        return;
    }
    last_sent_ = now;
    const int most = fruitless_resends() > 1 ? 1 : max_input_packets_per_update;
    for (int packets = 1; send_packet(now, policy, messages) && packets < most; ++packets) {
    }
}

bool InputChannel::send_packet(Time now, const SendPolicy& policy, MessageSender& messages) {
    WireWriter out;
    write_header({tag_, rtt_.next_ping(now, policy.measure_often), match_.position()}, out);
    const Tick base = match_.sim().tick();
    if (has_confirm_limit_ && remote_ == Side::client) {
        out.varint(zigzag(match_.limit_for_clients() - base));
    }
    BitWriter bits{out};
    write_ack(receiver_ ? std::optional{receiver_->ack(rtt_.loss())} : std::nullopt, base, bits);
    bool has_more = false;
    if (is_remote_ready_) {
        const Tick limit = remote_tick_ + limits_.stream_lead;
        has_more = sender_->write(std::min(limit, send_limit_.value_or(limit)), base,
                                  policy.queue_delay > congested_queue_delay, bits);
    } else {
        write_no_entries(bits);
    }
    bits.finish();
    messages.send(Channel::input, out.written());
    return has_more;
}

void InputChannel::fill_stats(PeerStats& stats, Time now) const noexcept {
    stats.round_trip = rtt_.round_trip();
    stats.jitter = rtt_.jitter();
    stats.loss = rtt_.loss();
    stats.ticks_ahead =
        match_.clock() - remote_clock(now).value_or(static_cast<double>(remote_tick_ - match_.start()));
}

} // namespace retick::detail

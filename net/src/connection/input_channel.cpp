#include "connection/input_channel.hpp"

#include <algorithm>

namespace retick::detail {

InputChannel::InputChannel(Side remote, std::uint16_t tag, Time round_trip, MatchRunner& match, int tick_rate)
    : remote_(remote), tag_(tag), match_(match), tick_rate_(tick_rate), remote_tick_(match.start()),
      // Starting near the wrap crosses it in every match, rather than in the rare long one.
      rtt_(round_trip, 0xFF00), clock_(tick_rate) {}

void InputChannel::stream_from(Tick origin, bool is_ready) {
    codec_.emplace(origin);
    sends_inputs_ = is_ready;
}

Outcome InputChannel::receive(const PacketHeader& header, ByteReader& body, Time now,
                              PlayerSet remote_players) {
    const Tick tick = match_.start() + header.position.tick;
    remote_tick_ = std::max(remote_tick_, tick);
    if (rtt_.receive(header.ping, now)) {
        newest_position_ = {header.position, now};
    }
    if (body.remaining() == 0 || !codec_) {
        return {};
    }
    sends_inputs_ = has_received_inputs_ = true;
    const Tick limit = match_.sim().tick() + (remote_ == Side::host ? max_stream_lead : max_input_lead);
    return codec_->read(body, tick, {remote_, remote_players, limit}, match_.log());
}

void InputChannel::update_estimates() {
    rtt_.take_sample();
    if (const auto newest = std::exchange(newest_position_, std::nullopt)) {
        const SimPosition& position = newest->position;
        const double in_flight = position.moving ? to_ticks(round_trip() / 2, tick_rate_) : 0;
        clock_.observe(static_cast<double>(position.tick) + position.fraction + in_flight, position.moving,
                       newest->arrival);
    }
}

/// While the match moves, each tick sends a packet before this time is up. While it waits, resends take over.
Time InputChannel::resend_interval() const noexcept {
    const Time period = Time{std::chrono::seconds{1}} / tick_rate_;
    return std::clamp<Time>(match_.is_waiting_for_inputs() ? period * 3 / 4 : period * 3 / 2,
                            std::chrono::milliseconds{4}, std::chrono::milliseconds{50});
}

void InputChannel::send(Time now, bool has_progressed, PlayerSet slots, MessageSender& sender) {
    if (!has_progressed && last_sent_ && now - *last_sent_ < resend_interval()) {
        return;
    }
    last_sent_ = now;
    SlotTicks next = sends_inputs_ ? codec_->acknowledged() : SlotTicks{};
    const auto send_packet = [&] {
        WireWriter out;
        write_header({tag_, rtt_.next_ping(now), match_.position()}, out);
        const bool has_more =
            sends_inputs_ && codec_->write(match_.log(), slots, remote_tick_ + max_stream_lead,
                                           match_.sim().tick(), next, out);
        sender.send(Channel::input, out.written());
        return has_more;
    };
    bool has_more = send_packet();

    // A backlog too large for one update's packets is sent from end to end over several updates. Always
    // starting at the acknowledgement would move only those few packets in each round trip.
    if (has_more && backlog_cursor_) {
        std::transform(next.begin(), next.end(), backlog_cursor_->begin(), next.begin(),
                       [](Tick a, Tick b) { return std::max(a, b); });
    }
    for (int packets = 1; has_more && packets < max_input_packets_per_update; ++packets) {
        has_more = send_packet();
    }
    backlog_cursor_ = has_more ? std::optional{next} : std::nullopt;
}

void InputChannel::fill_stats(PeerStats& stats, Time now) const noexcept {
    stats.round_trip = rtt_.round_trip();
    stats.jitter = rtt_.jitter();
    stats.loss = rtt_.loss();
    stats.ticks_ahead =
        match_.clock() - remote_clock(now).value_or(static_cast<double>(remote_tick_ - match_.start()));
}

} // namespace retick::detail

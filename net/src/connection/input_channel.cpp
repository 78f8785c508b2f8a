#include "connection/input_channel.hpp"

#include <algorithm>

namespace retick::detail {

InputLine::InputLine(std::uint16_t tag, Time round_trip, const Match& match, int tick_rate)
    : tag_(tag), tick_rate_(tick_rate), start_(match.start()), remote_tick_(start_),
      // Starting near the wrap crosses it in every match, rather than in the rare long one.
      meter_(round_trip, 0xFF00), clock_(tick_rate) {}

void InputLine::stream_from(Tick origin, bool is_ready) {
    exchange_.emplace(origin);
    sends_inputs_ = is_ready;
}

Fault InputLine::receive(std::span<const std::byte> packet, Time now, const Authority& sender, Link& link,
                         InputLog& log) {
    WireReader in{packet};
    const std::optional<PacketHeader> header = read_header(in);
    if (!header) {
        return fault(EndReason::protocol_error, "an input packet has no valid header");
    }
    if (header->tag != tag_) {
        return {};
    }
    link.hear(now);
    const Tick tick = start_ + header->position.tick;
    remote_tick_ = std::max(remote_tick_, tick);
    if (meter_.receive(header->probe, now)) {
        sighting_ = {header->position, now};
    }
    if (in.at_end() || !exchange_) {
        return {};
    }
    sends_inputs_ = has_read_inputs_ = true;
    return exchange_->read(in, tick, sender, log);
}

void InputLine::settle() {
    meter_.settle();
    if (const auto sighting = std::exchange(sighting_, std::nullopt)) {
        const Position& position = sighting->position;
        const double under_way = position.moving ? to_ticks(round_trip() / 2, tick_rate_) : 0;
        clock_.observe(static_cast<double>(position.tick) + position.fraction + under_way, position.moving,
                       sighting->time);
    }
}

/// While ticks flow, each sends a packet and this never runs out. In a stall it takes their place.
Time InputLine::resend_interval(const Match& match) const noexcept {
    const Time period = Time{std::chrono::seconds{1}} / tick_rate_;
    return std::clamp<Time>(match.is_stalled() ? period * 3 / 4 : period * 3 / 2,
                            std::chrono::milliseconds{4}, std::chrono::milliseconds{50});
}

void InputLine::send(Time now, bool has_progressed, const Match& match, PlayerSet slots, Link& link) {
    if (!has_progressed && last_sent_ && now - *last_sent_ < resend_interval(match)) {
        return;
    }
    last_sent_ = now;
    SlotTicks next = sends_inputs_ ? exchange_->acknowledged() : SlotTicks{};
    const auto send_packet = [&] {
        WireWriter out;
        write_header({tag_, meter_.next_probe(now), match.position()}, out);
        const bool has_more =
            sends_inputs_ && exchange_->write(match.log(), slots, remote_tick_ + max_stream_lead,
                                              match.timeline().tick(), next, out);
        link.send(Channel::input, out.written());
        return has_more;
    };
    bool has_more = send_packet();

    // A backlog that outgrows one update's packets is swept from end to end over several. Always starting at
    // the acknowledgement would move only those few packets in each round trip.
    if (has_more && sweep_) {
        std::transform(next.begin(), next.end(), sweep_->begin(), next.begin(),
                       [](Tick a, Tick b) { return std::max(a, b); });
    }
    for (int packets = 1; has_more && packets < max_input_packets_per_update; ++packets) {
        has_more = send_packet();
    }
    sweep_ = has_more ? std::optional{next} : std::nullopt;
}

void InputLine::describe(PeerStats& stats, Time now, const Match& match) const noexcept {
    stats.round_trip = meter_.round_trip();
    stats.jitter = meter_.jitter();
    stats.loss = meter_.loss();
    stats.ticks_ahead =
        match.clock() - remote_clock(now).value_or(static_cast<double>(remote_tick_ - start_));
}

} // namespace retick::detail

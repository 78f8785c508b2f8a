// Carries events one way: unreliable ones are sent once, and reliable ones through a window with resends.
#include "simulated/lossy_link.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::size_t reliable_window = std::size_t{64} * 1024;
constexpr Time acknowledgement_slack{20'000}; // A real peer acknowledges once a frame.
constexpr Time max_backoff{1'000'000};
constexpr Time ping_interval{500'000};

Time first_resend_timeout(const NetworkConditions& out, const NetworkConditions& back) {
    return out.latency + back.latency + 2 * (out.jitter + back.jitter) + acknowledgement_slack;
}

} // namespace

void LossyLink::send(OwnedEvent event) {
    if (sending_) {
        opening_ = opening_ || event.kind == TransportEvent::Kind::connected;
        unflushed_.push_back(std::move(event));
    }
}

void LossyLink::flush(Time now, LossyLink& opposite) {
    advance(now, opposite);
    for (OwnedEvent& event : unflushed_) {
        if (event.channel == Channel::input) {
            const WireCommand command = WireCommand::unreliable(event.bytes.size());
            transmit(now, {.kind = Timer::Kind::input_arrives, .input = std::move(event)}, command, opposite);
        } else {
            waiting_bytes_ += event.bytes.size();
            waiting_.push_back(std::move(event));
        }
    }
    unflushed_.clear();
    fill_window(now, opposite);
    ping_if_idle(now, opposite);
    close_datagram(now);
    advance(now, opposite);
}

void LossyLink::advance(Time now, LossyLink& opposite) {
    for (Time due = next_due(); due <= now && due != Time::max(); due = next_due()) {
        while (!queued_.empty() && queued_.front().departure() <= due) {
            launch(due, queued_.front().contents, opposite);
            queued_.pop_front();
        }
        while (!timers_.empty() && timers_.begin()->first <= due) {
            auto timer = timers_.extract(timers_.begin());
            fire(due, timer.mapped(), opposite);
        }
        close_datagram(due);
        opposite.close_datagram(due);
    }
}

Time LossyLink::next_due() const {
    return std::min(timers_.empty() ? Time::max() : timers_.begin()->first,
                    queued_.empty() ? Time::max() : queued_.front().departure());
}

std::optional<OwnedEvent> LossyLink::receive() {
    if (inbox_.empty()) {
        return std::nullopt;
    }
    OwnedEvent event = std::move(inbox_.front());
    inbox_.pop_front();
    return event;
}

void LossyLink::kill_sender() {
    sending_ = false;
    unflushed_.clear();
    waiting_.clear();
    waiting_bytes_ = 0;
}

void LossyLink::kill_receiver() {
    receiving_ = false;
    inbox_.clear();
}

void LossyLink::fill_window(Time now, LossyLink& opposite) {
    while (!waiting_.empty()) {
        OwnedEvent& event = waiting_.front();
        const std::size_t size = event.bytes.size();
        const bool must_go_alone = event.kind == TransportEvent::Kind::disconnected;
        if (segments_in_window_ > 0 && (must_go_alone || bytes_in_window_ + size > reliable_window)) {
            return;
        }
        const std::size_t index = event.channel == Channel::transfer ? 1 : 0;
        Stream& stream = streams_[index];
        const Time timeout = std::max(first_resend_timeout(model_.conditions(), opposite.model_.conditions()),
                                      is_behind_queue(opposite) ? round_trip_.resend_timeout() : Time{});
        stream.segments.push_back({std::move(event), size, timeout});
        waiting_.pop_front();
        waiting_bytes_ -= size;
        bytes_in_window_ += size;
        ++segments_in_window_;
        transmit_segment(now, SegmentId{index, stream.first + stream.segments.size() - 1}, opposite);
    }
}

void LossyLink::transmit_segment(Time now, std::optional<SegmentId> id, LossyLink& opposite) {
    Segment* segment = unacknowledged(id);
    if (segment == nullptr || !sending_) {
        return;
    }
    transmit(now, {Timer::Kind::segment_arrives, id, now}, WireCommand::reliable(segment->size), opposite);
    timers_.emplace(now + segment->timeout, Timer{Timer::Kind::resend, id});
    const Time limit = is_behind_queue(opposite) ? round_trip_.max_resend_timeout() : max_backoff;
    segment->timeout = std::max(segment->timeout, std::min(2 * segment->timeout, limit));
}

// Pings measure a queue that inputs alone have built. Without a queue the round trip is known.
void LossyLink::ping_if_idle(Time now, LossyLink& opposite) {
    if (sending_ && receiving_ && segments_in_window_ == 0 && now >= next_ping_ &&
        is_behind_queue(opposite)) {
        next_ping_ = now + ping_interval;
        transmit(now, {.kind = Timer::Kind::ping_arrives, .sent = now}, WireCommand::ping(), opposite);
    }
}

bool LossyLink::is_behind_queue(const LossyLink& opposite) const {
    return uplink_->is_limited() || opposite.uplink_->is_limited();
}

void LossyLink::transmit(Time now, Timer arrival, WireCommand command, LossyLink& opposite) {
    if (!open_size_.has_room_for(command)) {
        close_datagram(now);
    }
    open_size_.add(command);
    if (uplink_->is_limited()) {
        open_contents_.push_back(std::move(arrival));
    } else {
        launch(now, {&arrival, 1}, opposite);
    }
}

void LossyLink::close_datagram(Time now) {
    if (open_size_.empty()) {
        return;
    }
    const std::size_t size = std::exchange(open_size_, {}).on_wire();
    std::vector<Timer> contents = std::exchange(open_contents_, {});
    if (contents.empty()) {
        uplink_->count(size);
    } else if (auto entry = uplink_->offer(size, now)) {
        queued_.push_back({std::move(entry), std::move(contents)});
    }
}

void LossyLink::launch(Time now, std::span<Timer> contents, LossyLink& opposite) {
    const auto arrival = model_.arrival(now);
    if (!arrival) {
        return;
    }
    const auto is_input = [](const Timer& timer) { return timer.kind == Timer::Kind::input_arrives; };
    if (std::any_of(contents.begin(), contents.end(), is_input) && model_.duplicates()) {
        const Time second_arrival = model_.arrival(now).value_or(*arrival);
        for (const Timer& timer : contents) {
            if (is_input(timer)) {
                timers_.emplace(second_arrival, timer);
            }
        }
    }
    for (Timer& timer : contents) {
        LossyLink& owner = timer.kind == Timer::Kind::acknowledgement_arrives ? opposite : *this;
        owner.timers_.emplace(*arrival, std::move(timer));
    }
}

void LossyLink::fire(Time now, Timer& timer, LossyLink& opposite) {
    switch (timer.kind) {
    case Timer::Kind::input_arrives:
        if (!opening_) {
            deliver(std::move(timer.input));
        }
        break;
    case Timer::Kind::segment_arrives:
    case Timer::Kind::ping_arrives:
        on_reliable(now, timer, opposite);
        break;
    case Timer::Kind::acknowledgement_arrives:
        on_acknowledgement(now, timer, opposite);
        break;
    case Timer::Kind::resend:
        transmit_segment(now, timer.segment, opposite);
        break;
    }
}

void LossyLink::on_reliable(Time now, const Timer& timer, LossyLink& opposite) {
    Segment* segment = unacknowledged(timer.segment);
    // A needless resend's acknowledgement matters only where it takes room in a queue, or measures one.
    if (!receiving_ || (segment == nullptr && !is_behind_queue(opposite))) {
        return;
    }
    if (timer.segment && is_behind_queue(opposite) &&
        timer.segment->number >= streams_[timer.segment->stream].delivered + reliable_reorder_window) {
        return;
    }
    opposite.transmit(now, {Timer::Kind::acknowledgement_arrives, timer.segment, timer.sent},
                      WireCommand::acknowledgement(), *this);
    if (segment != nullptr) {
        segment->arrived = true;
        deliver_in_order();
    }
}

void LossyLink::on_acknowledgement(Time now, const Timer& timer, LossyLink& opposite) {
    round_trip_.add_sample(now - timer.sent);
    next_ping_ = now + ping_interval;
    if (Segment* segment = unacknowledged(timer.segment)) {
        segment->acknowledged = true;
        bytes_in_window_ -= segment->size;
        --segments_in_window_;
        deliver_in_order();
        fill_window(now, opposite);
    }
}

void LossyLink::deliver_in_order() {
    for (Stream& stream : streams_) {
        while (stream.delivered - stream.first < stream.segments.size()) {
            Segment& next = stream.segments[static_cast<std::size_t>(stream.delivered - stream.first)];
            if (!next.arrived || (opening_ && next.event.kind != TransportEvent::Kind::connected)) {
                break;
            }
            opening_ = false;
            ++stream.delivered;
            deliver(std::move(next.event));
        }
        while (stream.first < stream.delivered && stream.segments.front().acknowledged) {
            stream.segments.pop_front();
            ++stream.first;
        }
    }
}

void LossyLink::deliver(OwnedEvent event) {
    if (receiving_) {
        receiving_ = event.kind != TransportEvent::Kind::disconnected;
        inbox_.push_back(std::move(event));
    }
}

LossyLink::Segment* LossyLink::unacknowledged(std::optional<SegmentId> id) {
    if (!id || id->number < streams_[id->stream].first) {
        return nullptr;
    }
    Stream& stream = streams_[id->stream];
    Segment& segment = stream.segments[static_cast<std::size_t>(id->number - stream.first)];
    return segment.acknowledged ? nullptr : &segment;
}

void advance_together(std::span<const LinkAndOpposite> links, Time now) {
    for (;;) {
        const LinkAndOpposite* first = nullptr;
        Time first_due = Time::max();
        for (const LinkAndOpposite& each : links) {
            if (const Time due = each.link->next_due(); due < first_due) {
                first = &each;
                first_due = due;
            }
        }
        if (first == nullptr || first_due > now) {
            return;
        }
        first->link->advance(first_due, *first->opposite);
    }
}

} // namespace retick::detail

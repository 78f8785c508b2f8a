// Carries events one way: unreliable ones are sent once, and reliable ones through a window with resends.
#include "transport/simulated/lossy_link.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::size_t reliable_window = std::size_t{64} * 1024;
constexpr Time acknowledgement_slack{20'000}; // A real peer acknowledges once a frame.
constexpr Time max_backoff{1'000'000};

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
            transmit_datagram(now, std::move(event));
        } else {
            waiting_bytes_ += event.bytes.size();
            waiting_.push_back(std::move(event));
        }
    }
    unflushed_.clear();
    fill_window(now, opposite.model_);
    advance(now, opposite);
}

void LossyLink::advance(Time now, LossyLink& opposite) {
    while (!timers_.empty() && timers_.begin()->first <= now) {
        auto due = timers_.extract(timers_.begin());
        fire(due.key(), due.mapped(), opposite.model_);
    }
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

void LossyLink::transmit_datagram(Time now, OwnedEvent event) {
    const auto arrival = model_.arrival(now);
    if (!arrival) {
        return;
    }
    if (model_.duplicates()) {
        timers_.emplace(model_.arrival(now).value_or(*arrival),
                        Timer{Timer::Kind::datagram_arrives, {}, event});
    }
    timers_.emplace(*arrival, Timer{Timer::Kind::datagram_arrives, {}, std::move(event)});
}

void LossyLink::fill_window(Time now, const LossModel& back) {
    while (!waiting_.empty()) {
        OwnedEvent& event = waiting_.front();
        const std::size_t size = event.bytes.size();
        const bool must_go_alone = event.kind == TransportEvent::Kind::disconnected;
        if (segments_in_window_ > 0 && (must_go_alone || bytes_in_window_ + size > reliable_window)) {
            return;
        }
        const std::size_t index = event.channel == Channel::transfer ? 1 : 0;
        Stream& stream = streams_[index];
        stream.segments.push_back(
            {std::move(event), size, first_resend_timeout(model_.conditions(), back.conditions())});
        waiting_.pop_front();
        waiting_bytes_ -= size;
        bytes_in_window_ += size;
        ++segments_in_window_;
        transmit_segment(now, {index, stream.first + stream.segments.size() - 1});
    }
}

void LossyLink::transmit_segment(Time now, SegmentId id) {
    Segment* segment = unacknowledged(id);
    if (segment == nullptr || !sending_) {
        return;
    }
    if (const auto arrival = model_.arrival(now)) {
        timers_.emplace(*arrival, Timer{Timer::Kind::segment_arrives, id});
    }
    timers_.emplace(now + segment->timeout, Timer{Timer::Kind::resend, id});
    segment->timeout = std::max(segment->timeout, std::min(2 * segment->timeout, max_backoff));
}

void LossyLink::fire(Time now, Timer& timer, LossModel& back) {
    switch (timer.kind) {
    case Timer::Kind::datagram_arrives:
        if (!opening_) {
            deliver(std::move(timer.datagram));
        }
        break;
    case Timer::Kind::segment_arrives:
        if (Segment* segment = unacknowledged(timer.segment); segment != nullptr && receiving_) {
            segment->arrived = true;
            if (const auto arrival = back.arrival(now)) {
                timers_.emplace(*arrival, Timer{Timer::Kind::acknowledgement_arrives, timer.segment});
            }
            deliver_in_order();
        }
        break;
    case Timer::Kind::acknowledgement_arrives:
        if (Segment* segment = unacknowledged(timer.segment)) {
            segment->acknowledged = true;
            bytes_in_window_ -= segment->size;
            --segments_in_window_;
            deliver_in_order();
            fill_window(now, back);
        }
        break;
    case Timer::Kind::resend:
        transmit_segment(now, timer.segment);
        break;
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

LossyLink::Segment* LossyLink::unacknowledged(SegmentId id) {
    Stream& stream = streams_[id.stream];
    if (id.number < stream.first) {
        return nullptr;
    }
    Segment& segment = stream.segments[static_cast<std::size_t>(id.number - stream.first)];
    return segment.acknowledged ? nullptr : &segment;
}

} // namespace retick::detail

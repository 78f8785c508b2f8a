// Carries parcels one way: datagrams as they fall, reliable ones through a window with resends.
#include "transport/simulated/lossy_link.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {
namespace {

constexpr std::size_t reliable_window = std::size_t{64} * 1024;
constexpr Time acknowledgement_slack{20'000}; // A real peer acknowledges once a frame.
constexpr Time longest_backoff{1'000'000};

Time first_resend_timeout(const NetworkConditions& out, const NetworkConditions& back) {
    return out.latency + back.latency + 2 * (out.jitter + back.jitter) + acknowledgement_slack;
}

} // namespace

void ImpairedPipe::send(Parcel parcel) {
    if (sending_) {
        opening_ = opening_ || parcel.kind == TransportEvent::Kind::connected;
        unflushed_.push_back(std::move(parcel));
    }
}

void ImpairedPipe::flush(Time now, ImpairedPipe& opposite) {
    advance(now, opposite);
    for (Parcel& parcel : unflushed_) {
        if (parcel.channel == Channel::input) {
            transmit_datagram(now, std::move(parcel));
        } else {
            waiting_bytes_ += parcel.bytes.size();
            waiting_.push_back(std::move(parcel));
        }
    }
    unflushed_.clear();
    fill_window(now, opposite.path_);
    advance(now, opposite);
}

void ImpairedPipe::advance(Time now, ImpairedPipe& opposite) {
    while (!timers_.empty() && timers_.begin()->first <= now) {
        auto due = timers_.extract(timers_.begin());
        fire(due.key(), due.mapped(), opposite.path_);
    }
}

std::optional<Parcel> ImpairedPipe::receive() {
    if (inbox_.empty()) {
        return std::nullopt;
    }
    Parcel parcel = std::move(inbox_.front());
    inbox_.pop_front();
    return parcel;
}

void ImpairedPipe::kill_sender() {
    sending_ = false;
    unflushed_.clear();
    waiting_.clear();
    waiting_bytes_ = 0;
}

void ImpairedPipe::kill_receiver() {
    receiving_ = false;
    inbox_.clear();
}

void ImpairedPipe::transmit_datagram(Time now, Parcel parcel) {
    const auto arrival = path_.arrival(now);
    if (!arrival) {
        return;
    }
    if (path_.duplicates()) {
        timers_.emplace(path_.arrival(now).value_or(*arrival),
                        Timer{Timer::Kind::datagram_arrives, {}, parcel});
    }
    timers_.emplace(*arrival, Timer{Timer::Kind::datagram_arrives, {}, std::move(parcel)});
}

void ImpairedPipe::fill_window(Time now, const Impairment& back) {
    while (!waiting_.empty()) {
        Parcel& parcel = waiting_.front();
        const std::size_t size = parcel.bytes.size();
        const bool must_go_alone = parcel.kind == TransportEvent::Kind::disconnected;
        if (segments_in_window_ > 0 && (must_go_alone || bytes_in_window_ + size > reliable_window)) {
            return;
        }
        const std::size_t index = parcel.channel == Channel::transfer ? 1 : 0;
        Stream& stream = streams_[index];
        stream.segments.push_back(
            {std::move(parcel), size, first_resend_timeout(path_.conditions(), back.conditions())});
        waiting_.pop_front();
        waiting_bytes_ -= size;
        bytes_in_window_ += size;
        ++segments_in_window_;
        transmit_segment(now, {index, stream.first + stream.segments.size() - 1});
    }
}

void ImpairedPipe::transmit_segment(Time now, SegmentId id) {
    Segment* segment = unacknowledged(id);
    if (segment == nullptr || !sending_) {
        return;
    }
    if (const auto arrival = path_.arrival(now)) {
        timers_.emplace(*arrival, Timer{Timer::Kind::segment_arrives, id});
    }
    timers_.emplace(now + segment->timeout, Timer{Timer::Kind::resend, id});
    segment->timeout = std::max(segment->timeout, std::min(2 * segment->timeout, longest_backoff));
}

void ImpairedPipe::fire(Time now, Timer& timer, Impairment& back) {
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

void ImpairedPipe::deliver_in_order() {
    for (Stream& stream : streams_) {
        while (stream.delivered - stream.first < stream.segments.size()) {
            Segment& next = stream.segments[static_cast<std::size_t>(stream.delivered - stream.first)];
            if (!next.arrived || (opening_ && next.parcel.kind != TransportEvent::Kind::connected)) {
                break;
            }
            opening_ = false;
            ++stream.delivered;
            deliver(std::move(next.parcel));
        }
        while (stream.first < stream.delivered && stream.segments.front().acknowledged) {
            stream.segments.pop_front();
            ++stream.first;
        }
    }
}

void ImpairedPipe::deliver(Parcel parcel) {
    if (receiving_) {
        receiving_ = parcel.kind != TransportEvent::Kind::disconnected;
        inbox_.push_back(std::move(parcel));
    }
}

ImpairedPipe::Segment* ImpairedPipe::unacknowledged(SegmentId id) {
    Stream& stream = streams_[id.stream];
    if (id.number < stream.first) {
        return nullptr;
    }
    Segment& segment = stream.segments[static_cast<std::size_t>(id.number - stream.first)];
    return segment.acknowledged ? nullptr : &segment;
}

} // namespace retick::detail

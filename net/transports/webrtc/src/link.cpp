#include "link.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace retick::detail {
namespace {

/// Each makes this peer send a few packets to an address that the far end chooses.
constexpr int max_candidates = 64;

constexpr unsigned bit_of(Channel channel) {
    return 1U << static_cast<unsigned>(channel);
}

} // namespace

Link::Link(LinkContext& context, Name name, std::unique_ptr<PeerConnection> peer)
    : context_(context), name_(name), peer_(std::move(peer)),
      deadline_(context.now + context.connect_timeout) {}

void Link::on_signal(std::string_view kind, std::string_view text) {
    if (kind == "answer" && name_.is_caller && !std::exchange(was_answered_, true)) {
        peer_->set_answer(text);
    } else if (kind == "candidate" && candidates_ < max_candidates) {
        ++candidates_;
        peer_->add_candidate(text);
    }
}

void Link::update() {
    while (state_ != State::gone) {
        const std::optional<RtcEvent> event = peer_->poll();
        if (!event) {
            break;
        }
        on_event(*event);
    }
    if (deadline_ && context_.now >= *deadline_) {
        end();
    }
}

void Link::on_event(const RtcEvent& event) {
    const auto signal = [&](const char* kind) {
        context_.room.signal(name_.member, (name_.is_caller ? "caller " : "callee ") +
                                               std::to_string(name_.number) + " " + kind + " " + event.bytes);
    };
    switch (event.kind) {
    case RtcEvent::Kind::description:
        return signal(name_.is_caller ? "offer" : "answer");
    case RtcEvent::Kind::candidate:
        has_candidates_ = true;
        has_relay_ = has_relay_ || event.bytes.find(" typ relay") != std::string::npos;
        return signal("candidate");
    case RtcEvent::Kind::open:
        is_ready_ = true;
        return state_ == State::dialling ? send_frame(Channel::control, Frame::open) : deadline_.reset();
    case RtcEvent::Kind::message:
        return event.bytes.empty() ? void() : on_frame(event.channel, std::as_bytes(std::span{event.bytes}));
    case RtcEvent::Kind::closed:
        failure_ = event.bytes.empty() ? std::nullopt : std::optional{event.bytes};
        return end();
    }
}

void Link::on_frame(Channel channel, std::span<const std::byte> frame) {
    const auto kind = static_cast<Frame>(frame.front());
    const bool is_called = state_ == State::standby && !name_.is_caller && kind == Frame::open;
    // Another channel can overtake the acceptance, and means the same.
    if (is_called || state_ == State::dialling) {
        connection_ = is_called ? ConnectionId{++context_.connections_made} : *connection_;
        state_ = State::open;
        was_opened_ = true;
        deadline_.reset();
        context_.events.push({TransportEvent::Kind::connected, *connection_});
    }
    if (is_called) {
        send_frame(Channel::control, Frame::accept);
    } else if (kind == Frame::message && state_ == State::open) {
        context_.events.push({TransportEvent::Kind::message, *connection_, channel, frame.subspan(1)});
    } else if (kind == Frame::close) {
        closed_channels_ |= bit_of(channel);
        if ((closed_channels_ | bit_of(Channel::input)) == 7) {
            end();
        }
    }
}

ConnectionId Link::dial() {
    connection_ = ConnectionId{++context_.connections_made};
    state_ = State::dialling;
    deadline_ = context_.now + context_.connect_timeout;
    if (is_ready_) {
        send_frame(Channel::control, Frame::open);
    }
    return *connection_;
}

void Link::send(Channel channel, std::span<const std::byte> message) {
    if (state_ == State::open) {
        send_frame(channel, Frame::message, message);
    }
}

void Link::send_frame(Channel channel, Frame frame, std::span<const std::byte> body) {
    std::array<std::byte, 1 + max_message_size + max_wrapper_overhead> bytes;
    bytes[0] = static_cast<std::byte>(frame);
    std::copy(body.begin(), body.end(), bytes.begin() + 1);
    peer_->send(channel, std::span{bytes}.first(1 + body.size()));
}

/// The far end shuts the WebRTC connection once it has both closes, and so all that came before them.
void Link::close() {
    if (!is_ready_ || state_ == State::standby) {
        state_ = State::gone;
    } else if (state_ < State::closing) {
        send_frame(Channel::control, Frame::close);
        send_frame(Channel::transfer, Frame::close);
        state_ = State::closing;
        deadline_ = context_.now + context_.connect_timeout;
    }
}

void Link::end() {
    if (state_ == State::open || (state_ == State::dialling && !leads_to_host)) {
        context_.events.push({TransportEvent::Kind::disconnected, *connection_});
    }
    state_ = State::gone;
}

} // namespace retick::detail

#include "client/reconnect.hpp"

namespace retick::detail {
namespace {

/// After a dial or a connection that was closed.
constexpr Time redial_interval = std::chrono::milliseconds{250};
/// Beyond two round trips, for a new connection that stays silent.
constexpr Time patience_with_a_connection = std::chrono::seconds{1};
/// Beyond a round trip, for the host to say that it hears this client again.
constexpr Time patience_with_being_unheard = std::chrono::milliseconds{100};
constexpr double high_loss = 0.25;

} // namespace

bool Reconnect::is_possible() const noexcept {
    return members_.token().value_or(RejoinToken{}) != RejoinToken{} && !members_.is_deposed() &&
           transport_.dial_support() != nullptr &&
           history_.last_host.value_or(PeerAddress{}) != PeerAddress{};
}

void Reconnect::set_heard(bool is_heard) noexcept {
    unheard_since_ = is_heard ? std::nullopt : std::optional{local_.now()};
}

/// On a link that was congested or lossy before, silence is more likely to be the same again, and dialling
/// would add to the load.
Time Reconnect::patience_with(const Connection& host) const noexcept {
    const LocalOptions& options = local_.options();
    const bool was_troubled =
        host.is_open() && (host.inputs().queue_delay() > Time{} || host.inputs().loss() > high_loss);
    return was_troubled ? std::max(options.interrupt_after, options.timeout * 3 / 5)
                        : options.interrupt_after;
}

void Reconnect::update(const Connection& host) {
    const Time now = local_.now();
    const bool is_unheard =
        unheard_since_ && now - *unheard_since_ >= host.round_trip() + patience_with_being_unheard;
    if (host.is_connected() && !is_unheard && host.silence(now) < patience_with(host)) {
        close(dialled_);
        return;
    }
    const Time interval =
        host.is_connected() ? 2 * host.round_trip() + patience_with_a_connection : redial_interval;
    if (!dialled_ && is_possible() && (!last_attempt_ || now - *last_attempt_ >= interval)) {
        transport_.dial_support()->accept_connections();
        dialled_ = transport_.dial_support()->dial(*history_.last_host);
        last_attempt_ = now;
    }
}

bool Reconnect::take(const TransportEvent& event, Connection& host) {
    if (event.connection == dialled_) {
        dialled_.reset();
        last_attempt_ = local_.now();
        if (event.kind == TransportEvent::Kind::connected) {
            if (resend_from_) {
                host.disconnect(); // it has never answered
            } else if (host.is_connected()) {
                last_ = host.id();
            }
            message::Resume resume{members_.id(), *members_.token(), ++attempts_};
            host.resume_on(event.connection, resume);
            resend_from_ = resume.received;
            unheard_since_.reset();
        }
        return true;
    }
    if (event.kind == TransportEvent::Kind::disconnected && event.connection == last_) {
        last_.reset();
        return true;
    }
    if (event.kind == TransportEvent::Kind::message && event.connection == host.id() && resend_from_) {
        host.streams().expect_resend(*std::exchange(resend_from_, std::nullopt));
        close(last_);
    }
    return false;
}

void Reconnect::close(std::optional<ConnectionId>& connection) {
    if (const std::optional<ConnectionId> open = std::exchange(connection, std::nullopt)) {
        transport_.disconnect(*open);
    }
}

void Reconnect::stop() {
    close(dialled_);
    close(last_);
    resend_from_.reset();
    unheard_since_.reset();
}

} // namespace retick::detail

// One direction of a connection over a bad network, with a model of acknowledgements and resends.
#pragma once

#include "transport/simulated/loss_model.hpp"

#include <array>
#include <deque>
#include <map>
#include <vector>

namespace retick::detail {

/// A transport event that owns its message.
struct OwnedEvent {
    TransportEvent::Kind kind = TransportEvent::Kind::message;
    Channel channel = Channel::control;
    std::vector<std::byte> bytes;

    static OwnedEvent message(Channel channel, std::span<const std::byte> bytes) {
        return {TransportEvent::Kind::message, channel, {bytes.begin(), bytes.end()}};
    }

    [[nodiscard]] TransportEvent event(ConnectionId connection) const {
        return {kind, connection, channel, bytes};
    }
};

/// `connected` and `disconnected` travel reliably. Nothing overtakes the first, and the second
/// overtakes no reliable message.
class LossyLink {
public:
    explicit LossyLink(const LossModel& model) : model_(model) {}

    void set_conditions(const NetworkConditions& conditions) { model_.set_conditions(conditions); }

    /// Holds `event` until the next flush.
    void send(OwnedEvent event);

    /// In these two, `opposite` is the link that carries the acknowledgements.
    void flush(Time now, LossyLink& opposite);
    void advance(Time now, LossyLink& opposite);

    std::optional<OwnedEvent> receive();

    /// From now on nothing is sent or resent.
    void kill_sender();
    /// From now on nothing is received or acknowledged.
    void kill_receiver();

    [[nodiscard]] bool sender_is_dead() const { return !sending_; }
    [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }

private:
    struct Segment {
        OwnedEvent event;
        std::size_t size = 0;
        Time timeout{};
        bool arrived = false;
        bool acknowledged = false;
    };

    /// A reliable channel. It keeps each segment until that is both delivered and acknowledged.
    struct Stream {
        std::deque<Segment> segments;
        std::uint64_t first = 0;
        std::uint64_t delivered = 0;
    };

    struct SegmentId {
        std::size_t stream = 0;
        std::uint64_t number = 0;
    };

    struct Timer {
        enum class Kind : std::uint8_t { datagram_arrives, segment_arrives, acknowledgement_arrives, resend };

        Kind kind;
        SegmentId segment;
        OwnedEvent datagram;
    };

    void transmit_datagram(Time now, OwnedEvent event);
    void fill_window(Time now, const LossModel& back);
    void transmit_segment(Time now, SegmentId id);
    void fire(Time now, Timer& timer, LossModel& back);
    void deliver_in_order();
    void deliver(OwnedEvent event);
    Segment* unacknowledged(SegmentId id);

    LossModel model_;
    std::vector<OwnedEvent> unflushed_;
    std::deque<OwnedEvent> waiting_;
    std::array<Stream, 2> streams_;
    std::multimap<Time, Timer> timers_; // Equal times keep their order of insertion.
    std::deque<OwnedEvent> inbox_;
    std::size_t waiting_bytes_ = 0;
    std::size_t bytes_in_window_ = 0;
    std::size_t segments_in_window_ = 0;
    bool sending_ = true;
    bool receiving_ = true;
    bool opening_ = false;
};

} // namespace retick::detail

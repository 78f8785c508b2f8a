// One direction of a connection over a bad network, with a model of acknowledgements and resends.
#pragma once

#include "simulated/bottleneck.hpp"
#include "simulated/enet_model.hpp"
#include "simulated/loss_model.hpp"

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
///
/// Messages and acknowledgements that are sent at one moment share datagrams. Behind a limited uplink a
/// datagram is lost or delayed as a whole; otherwise each of them is, and datagrams are only counted.
class LossyLink {
public:
    /// `uplink` is the sender's.
    LossyLink(const LossModel& model, std::shared_ptr<Bottleneck> uplink)
        : model_(model), uplink_(std::move(uplink)) {}

    void set_conditions(const NetworkConditions& conditions) { model_.set_conditions(conditions); }
    void set_cut(bool is_cut) { model_.set_cut(is_cut); }

    /// Holds `event` until the next flush.
    void send(OwnedEvent event);

    /// In these two, `opposite` is the link that carries the acknowledgements.
    void flush(Time now, LossyLink& opposite);
    void advance(Time now, LossyLink& opposite);

    /// When `advance` next has something to do, or `Time::max()`.
    [[nodiscard]] Time next_due() const;

    std::optional<OwnedEvent> receive();

    /// From now on nothing is sent or resent.
    void kill_sender();
    /// From now on nothing is received or acknowledged.
    void kill_receiver();

    [[nodiscard]] bool sender_is_dead() const { return !sending_; }
    [[nodiscard]] bool is_silent_for_good() const {
        return sender_is_dead() && inbox_.empty() && next_due() == Time::max();
    }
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
        enum class Kind : std::uint8_t {
            input_arrives,
            segment_arrives,
            ping_arrives,
            acknowledgement_arrives,
            resend
        };

        Kind kind;
        std::optional<SegmentId> segment; // None for an input, a ping and a ping's acknowledgement.
        Time sent{};                      // An acknowledgement echoes it.
        OwnedEvent input;
    };

    struct QueuedDatagram {
        std::shared_ptr<const Bottleneck::Entry> entry;
        std::vector<Timer> contents;

        [[nodiscard]] Time departure() const { return std::chrono::ceil<Time>(entry->departure); }
    };

    void fill_window(Time now, LossyLink& opposite);
    void transmit_segment(Time now, std::optional<SegmentId> id, LossyLink& opposite);
    void ping_if_idle(Time now, LossyLink& opposite);
    [[nodiscard]] bool is_behind_queue(const LossyLink& opposite) const;

    void transmit(Time now, Timer arrival, WireCommand command, LossyLink& opposite);
    void close_datagram(Time now);
    void launch(Time now, std::span<Timer> contents, LossyLink& opposite);

    void fire(Time now, Timer& timer, LossyLink& opposite);
    void on_reliable(Time now, const Timer& timer, LossyLink& opposite);
    void on_acknowledgement(Time now, const Timer& timer, LossyLink& opposite);
    void deliver_in_order();
    void deliver(OwnedEvent event);
    Segment* unacknowledged(std::optional<SegmentId> id);

    LossModel model_;
    std::shared_ptr<Bottleneck> uplink_;
    DatagramSize open_size_;
    std::vector<Timer> open_contents_; // Stays empty unless the uplink is limited.
    std::deque<QueuedDatagram> queued_;
    RoundTripEstimate round_trip_;
    Time next_ping_{};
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

struct LinkAndOpposite {
    LossyLink* link;
    LossyLink* opposite;
};

/// Advances links in the order of time, as those that share a limited uplink need.
void advance_together(std::span<const LinkAndOpposite> links, Time now);

} // namespace retick::detail

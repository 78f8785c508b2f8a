// A WebRTC connection to one member of the room. It is made first, perhaps long before, and then opened as a
// connection of the transport in one round trip.
#pragma once

#include "room_client.hpp"

#include <retick/net/detail/event_queue.hpp>

namespace retick::detail {

/// What the links of one transport share.
struct LinkContext {
    RoomClient& room;
    Time connect_timeout;
    EventQueue events{};
    Time now{};
    std::uint64_t connections_made = 0;
};

class Link {
public:
    /// The caller numbers its own links. Signals say whether their sender is the caller.
    struct Name {
        MemberId member;
        std::uint32_t number;
        bool is_caller; ///< This end.

        friend bool operator==(Name, Name) = default;
    };

    enum class State : std::uint8_t { standby, dialling, open, closing, gone };

    Link(LinkContext& context, Name name, std::unique_ptr<PeerConnection> peer);

    void on_signal(std::string_view kind, std::string_view text);
    void update();

    /// For the caller. It reports `connected` once the far end has accepted.
    ConnectionId dial();
    void send(Channel channel, std::span<const std::byte> message);
    /// Reports nothing from now on.
    void close();

    [[nodiscard]] Name name() const noexcept { return name_; }
    [[nodiscard]] State state() const noexcept { return state_; }
    [[nodiscard]] std::optional<ConnectionId> connection() const noexcept { return connection_; }
    [[nodiscard]] bool is_relayed() const { return peer_->is_relayed(); }
    /// Whether a relay has given this end an address.
    [[nodiscard]] bool has_relay() const noexcept { return has_relay_; }
    [[nodiscard]] bool has_candidates() const noexcept { return has_candidates_; }
    /// What went wrong at this end, if it knows.
    [[nodiscard]] const std::optional<std::string>& failure() const noexcept { return failure_; }
    [[nodiscard]] bool was_answered() const noexcept { return was_answered_; }
    [[nodiscard]] bool was_opened() const noexcept { return was_opened_; }

    /// Its failure to connect is not reported, since the session does not know of it.
    bool leads_to_host = false;

private:
    /// A message's first byte.
    enum class Frame : std::uint8_t { message, open, accept, close };

    void on_event(const RtcEvent& event);
    void on_frame(Channel channel, std::span<const std::byte> frame);
    void send_frame(Channel channel, Frame frame, std::span<const std::byte> body = {});
    void end();

    LinkContext& context_;
    Name name_;
    std::unique_ptr<PeerConnection> peer_;
    State state_ = State::standby;
    std::optional<ConnectionId> connection_;
    std::optional<Time> deadline_;
    bool is_ready_ = false; ///< Its data channels are open.
    std::optional<std::string> failure_;
    bool has_candidates_ = false;
    bool has_relay_ = false;
    bool was_answered_ = false;
    bool was_opened_ = false;
    int candidates_ = 0;
    unsigned closed_channels_ = 0; ///< By the far end: a bit for each.
};

} // namespace retick::detail

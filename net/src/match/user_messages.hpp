// The game's own messages and this peer's profile, on their way out and in.
#pragma once

#include "connection/rate_limit.hpp"
#include "protocol/messages.hpp"

#include <deque>
#include <map>
#include <vector>

namespace retick::detail {

/// What a message or a profile of so many bytes takes from its sender's allowance.
[[nodiscard]] constexpr double user_message_cost(std::size_t size) noexcept {
    const std::size_t units = 1 + size / user_message_unit;
    return static_cast<double>(units);
}

class UserMessages {
public:
    /// Forgets what arrived in the last update.
    void begin_frame(Time elapsed);

    /// Keeps a message for `take_outgoing`, unless it is past a limit.
    Result<> queue(message::UserMessage message, bool is_host);
    /// The messages that may go now. After a wait for the host, they are let out no faster than it takes
    /// them.
    [[nodiscard]] std::vector<message::UserMessage> take_outgoing(bool is_host);

    /// On a host that was replaced, before it takes another id. It stays the same sender and receiver.
    void on_new_id(PeerId last) noexcept { first_id_ = first_id_.value_or(last); }
    /// If the host may be lost before it has passed the message on. `last_id` is the roster's.
    void keep(message::UserMessage sent, PeerId last_id, Time duration);
    /// The messages that are kept, to send to a new host.
    [[nodiscard]] std::vector<message::UserMessage> repeats() const;

    void mark_profile_changed() noexcept { is_profile_changed_ = true; }
    /// Whether the profile has changed, and may be sent now.
    [[nodiscard]] bool take_profile_change(const PeerProfile& profile);

    /// `message.peer` is its sender. A repeat is dropped if `receiver` has had it, or joined after it.
    void deliver(const message::UserMessage& message, PeerId receiver);
    [[nodiscard]] std::span<const PeerMessage> delivered() const noexcept { return views_; }

private:
    struct Kept {
        message::UserMessage message;
        Time time_left;
    };

    RateLimit queued_{user_messages_per_second, user_message_burst};
    RateLimit sent_{user_messages_per_second, user_message_burst};
    RateLimit profile_changes_{profile_changes_per_second, profile_change_burst};
    std::deque<message::UserMessage> outgoing_;
    std::uint64_t queued_count_ = 0;
    std::optional<PeerId> first_id_;
    std::deque<Kept> kept_;
    std::map<PeerId, std::uint64_t> last_delivered_;
    bool is_profile_changed_ = false;

    std::deque<std::string> arrived_; ///< A deque does not move what the views point into.
    std::vector<PeerMessage> views_;
};

/// What the host holds a client's messages and profiles to. Its clock may run fast, and what it sent during
/// `timeout` may arrive at once.
[[nodiscard]] inline RateLimit user_message_allowance(Time timeout) {
    constexpr double per_second = 1.1 * (user_messages_per_second + profile_changes_per_second);
    const double seconds = std::min(std::chrono::duration<double>{timeout}.count(), 60.0);
    return {per_second, user_message_burst + profile_change_burst + per_second * seconds};
}

} // namespace retick::detail

// Counts and keeps a connection's reliable messages, so that a new connection can go on where it broke off.
#pragma once

#include "protocol/messages.hpp"

namespace retick::detail {

class MessageStreams {
public:
    /// Keeps a message until it is acknowledged. Past `max_kept_message_bytes` it forgets the oldest.
    void on_sent(Channel channel, std::span<const std::byte> message);
    /// Forgets the messages that the other end has. False if it claims more than were sent.
    [[nodiscard]] bool acknowledge(const MessageCounts& counts);

    /// False for a message that has arrived before, on the last connection.
    [[nodiscard]] bool on_received(Channel channel) noexcept;
    /// The counts, once enough have arrived to be worth acknowledging.
    [[nodiscard]] std::optional<MessageCounts> take_receipt() noexcept;

    [[nodiscard]] MessageCounts received() const noexcept {
        return {streams_[0].received, streams_[1].received};
    }
    [[nodiscard]] MessageCounts first_kept() const noexcept { return {streams_[0].first, streams_[1].first}; }
    /// Takes a client's counts, and then keeps exactly what it lacks. False, with nothing changed, if either
    /// end has forgotten a message that the other lacks.
    [[nodiscard]] bool resume(const message::Resume& resume);
    /// The other end sends again from these counts on, which are not past `received`.
    void expect_resend(const MessageCounts& from) noexcept;

    /// Calls `visit(Channel, std::span<const std::byte>)` for each message that is kept.
    template <class Visitor>
    void for_each_kept(Visitor visit) const {
        for (const Channel channel : {Channel::control, Channel::transfer}) {
            for (std::span<const std::byte> rest = streams_[index_of(channel)].kept; !rest.empty();) {
                visit(channel, take_message(rest));
            }
        }
    }

private:
    struct Stream {
        std::vector<std::byte> kept; ///< Each message after its length in two bytes.
        std::uint64_t first = 0;     ///< The number of the first that is kept.
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
        std::uint64_t repeats_due = 0;

        void forget_before(std::uint64_t number);
    };

    [[nodiscard]] static std::size_t index_of(Channel channel) noexcept {
        return channel == Channel::control ? 0 : 1;
    }
    static std::span<const std::byte> take_message(std::span<const std::byte>& kept) noexcept;

    std::array<Stream, 2> streams_;
    int since_receipt_ = 0;
};

} // namespace retick::detail

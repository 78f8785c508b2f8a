// The data channels of one connection, on usrsctp.
#pragma once

#include "platform.hpp"

#include <deque>

struct socket;

namespace retick::detail {

/// usrsctp has one stack for the process. Its timers run on whichever thread calls `run_timers`, so all calls
/// take one lock, and packets wait for their owner.
class SctpAssociation {
public:
    explicit SctpAssociation(std::uint16_t remote_port);
    SctpAssociation(const SctpAssociation&) = delete;
    SctpAssociation& operator=(const SctpAssociation&) = delete;
    ~SctpAssociation();

    static void run_timers();

    void receive(std::span<const std::byte> packet);
    /// Adds `open`, messages and `closed`, and sends what had found no room.
    void poll(std::deque<RtcEvent>& events);
    /// An input is dropped if there is no room for it.
    void send(Channel channel, std::span<const std::byte> message);
    void abort();
    [[nodiscard]] std::vector<std::vector<std::byte>> take_packets();

private:
    bool try_send(Channel channel, std::span<const std::byte> message);

    void* address_; ///< A number that no other association has had.
    struct socket* socket_;
    std::deque<std::pair<Channel, std::vector<std::byte>>> unsent_;
    std::size_t unsent_bytes_ = 0;
    bool has_failed_ = false;
};

} // namespace retick::detail

// Runs the real ENet on virtual time and a network in memory, by replacing the system calls that it makes.
#pragma once

#include <retick/net/transport.hpp>

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <vector>

namespace transport_tests {

struct Datagram {
    std::uint16_t from = 0;
    std::uint16_t to = 0;
    std::vector<std::uint8_t> bytes;
};

/// While one exists, the clocks stand still until `advance`, and no datagram leaves the process. Sockets are
/// still real, and are told apart by their ports. It must outlive them, and needs Linux.
class VirtualUdp {
public:
    VirtualUdp();
    VirtualUdp(const VirtualUdp&) = delete;
    VirtualUdp& operator=(const VirtualUdp&) = delete;
    ~VirtualUdp();

    void advance(retick::Time duration) { now += duration; }
    void inject(Datagram datagram) { queues[datagram.to].push_back(std::move(datagram)); }

    retick::Time now{};
    retick::Time wall_clock_error{};
    /// Sees each datagram that a socket sends, and returns false to lose it.
    std::function<bool(const Datagram&)> on_send = [](const Datagram&) { return true; };
    std::map<std::uint16_t, std::deque<Datagram>> queues; ///< What each port has not read yet.
};

} // namespace transport_tests

// A plain UDP socket on loopback, for tests that hold a port or send rubbish to a host of their own.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdint>
#include <random>
#include <stdexcept>
#include <vector>

namespace retick::test {

class UdpSocket {
public:
    /// Binds a free port, and answers nothing that is sent to it.
    UdpSocket() : descriptor_(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
        sockaddr_in address = loopback(0);
        socklen_t size = sizeof address;
        if (bind(descriptor_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
            getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size) != 0) {
            throw std::runtime_error{"cannot bind a UDP socket on loopback"};
        }
        port_ = ntohs(address.sin_port);
    }
    UdpSocket(const UdpSocket&) = delete;
    UdpSocket& operator=(const UdpSocket&) = delete;
    ~UdpSocket() { close(descriptor_); }

    [[nodiscard]] std::uint16_t port() const { return port_; }

    /// Sends random datagrams from empty to far over what ENet reads. Returns how many went out.
    int send_rubbish(std::uint16_t port) {
        const sockaddr_in address = loopback(port);
        int sent = 0;
        for (const std::size_t size : {0U, 1U, 4U, 12U, 48U, 300U, 1400U, 4096U, 4097U, 20'000U}) {
            std::vector<std::uint8_t> bytes(size);
            for (std::uint8_t& byte : bytes) {
                byte = static_cast<std::uint8_t>(random_());
            }
            sent += sendto(descriptor_, bytes.data(), size, 0, reinterpret_cast<const sockaddr*>(&address),
                           sizeof address) >= 0;
        }
        return sent;
    }

private:
    static sockaddr_in loopback(std::uint16_t port) {
        return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    }

    int descriptor_;
    std::uint16_t port_ = 0;
    std::mt19937 random_{1};
};

} // namespace retick::test

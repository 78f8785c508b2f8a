// The dynamic linker prefers these definitions to the C library's, for ENet too.
#include "virtual_udp.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

namespace {

using namespace std::chrono_literals;
using transport_tests::Datagram;

thread_local transport_tests::VirtualUdp* active = nullptr;

std::uint16_t port_of(int socket) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

} // namespace

transport_tests::VirtualUdp::VirtualUdp() {
    active = this;
}

transport_tests::VirtualUdp::~VirtualUdp() {
    active = nullptr;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved
extern "C" {

int gettimeofday(timeval* time, void* zone) noexcept {
    if (active == nullptr) {
        return static_cast<int>(syscall(SYS_gettimeofday, time, zone));
    }
    const retick::Time now = 100'000h + active->now + active->wall_clock_error;
    *time = {.tv_sec = now / 1s, .tv_usec = (now % 1s).count()};
    return 0;
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
    if (active == nullptr || clock != CLOCK_MONOTONIC) {
        return static_cast<int>(syscall(SYS_clock_gettime, clock, time));
    }
    *time = {.tv_sec = active->now / 1s, .tv_nsec = active->now % 1s / 1ns};
    return 0;
}

ssize_t sendmsg(int socket, const msghdr* message, int flags) {
    if (active == nullptr) {
        return syscall(SYS_sendmsg, socket, message, flags);
    }
    Datagram datagram{port_of(socket), ntohs(static_cast<const sockaddr_in*>(message->msg_name)->sin_port)};
    for (const iovec& part : std::span{message->msg_iov, message->msg_iovlen}) {
        const auto* bytes = static_cast<const std::uint8_t*>(part.iov_base);
        datagram.bytes.insert(datagram.bytes.end(), bytes, bytes + part.iov_len);
    }
    const ssize_t size = std::ssize(datagram.bytes);
    if (active->on_send(datagram)) {
        active->inject(std::move(datagram));
    }
    return size;
}

ssize_t recvmsg(int socket, msghdr* message, int flags) {
    if (active == nullptr) {
        return syscall(SYS_recvmsg, socket, message, flags);
    }
    std::deque<Datagram>& queue = active->queues[port_of(socket)];
    if (queue.empty()) {
        errno = EWOULDBLOCK;
        return -1;
    }
    const Datagram datagram = std::move(queue.front());
    queue.pop_front();
    const std::size_t size = std::min(datagram.bytes.size(), message->msg_iov->iov_len);
    std::copy_n(datagram.bytes.begin(), size, static_cast<std::uint8_t*>(message->msg_iov->iov_base));
    message->msg_flags = size < datagram.bytes.size() ? MSG_TRUNC : 0;
    *static_cast<sockaddr_in*>(message->msg_name) = {
        .sin_family = AF_INET, .sin_port = htons(datagram.from), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return static_cast<ssize_t>(size);
}

// ENet polls one socket, for reading. The C library's header may call the array write-only, which it is not.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
int poll(pollfd* sockets, nfds_t count, int timeout_ms) {
    if (active == nullptr) {
        const timespec timeout{.tv_sec = timeout_ms / 1000, .tv_nsec = timeout_ms % 1000 * 1'000'000L};
        return ppoll(sockets, count, timeout_ms < 0 ? nullptr : &timeout, nullptr);
    }
    if (active->queues[port_of(sockets->fd)].empty()) {
        active->advance(std::chrono::milliseconds{timeout_ms});
        return 0;
    }
    sockets->revents = POLLIN;
    return 1;
}
#pragma GCC diagnostic pop
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

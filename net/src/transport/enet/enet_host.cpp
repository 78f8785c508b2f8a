// Addresses and sockets for the ENet transport.
#include "transport/enet/enet_host.hpp"

#include <retick/net/transport.hpp>

#include <array>
#include <cerrno>
#include <system_error>

namespace retick::detail {
namespace {

std::string last_socket_error() {
#ifdef _WIN32
    const int code = WSAGetLastError();
    const bool busy = code == WSAEADDRINUSE;
#else
    const int code = errno;
    const bool busy = code == EADDRINUSE;
#endif
    return busy ? "the port is already in use" : std::system_category().message(code);
}

std::string address_text(const ENetAddress& address) {
    std::array<char, 32> text{};
    enet_address_get_host_ip(&address, text.data(), text.size());
    return std::string{text.data()} + ":" + std::to_string(address.port);
}

} // namespace

Result<ENetAddress> resolve_address(std::string_view name, std::uint16_t port) {
    constexpr std::string_view name_characters =
        "0123456789.-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const std::string text{name};
    const bool numeric = name.find_first_not_of("0123456789.") == std::string_view::npos;
    ENetAddress address{.host = ENET_HOST_ANY, .port = port};
    if (name.find_first_not_of(name_characters) != std::string_view::npos ||
        (numeric && enet_address_set_host_ip(&address, text.c_str()) != 0)) {
        return Error{ErrorCode::invalid_argument, "\"" + text + "\" is not an IPv4 address or a host name"};
    }
    if (!numeric && enet_address_set_host(&address, text.c_str()) != 0) {
        return Error{ErrorCode::not_found, "no IPv4 address was found for \"" + text + "\""};
    }
    return address;
}

Result<EnetHost> open_host(const ENetAddress& address, std::size_t slots) {
    // Bandwidths of 0 keep ENet's throttle off. The bind is a step of its own so that its error can be read.
    EnetHost host{enet_host_create(nullptr, slots, enet_channel_count, 0, 0)};
    if (!host) {
        return Error{ErrorCode::io, "cannot open a UDP socket: " + last_socket_error()};
    }
    if (enet_socket_bind(host->socket, &address) != 0 ||
        enet_socket_get_address(host->socket, &host->address) != 0) {
        const std::string cause = last_socket_error();
        return Error{ErrorCode::io, "cannot listen on " + address_text(address) + ": " + cause};
    }
    // By default any peer could make this host allocate 32 MiB with one datagram.
    host->maximumPacketSize = max_message_size + max_wrapper_overhead;
    host->maximumWaitingData = std::size_t{1} << 20;
    return host;
}

ENetAddress local_address_for(const ENetAddress& remote) {
    const bool loopback = ENET_NET_TO_HOST_32(remote.host) >> 24 == 127;
    return {.host = loopback ? ENET_HOST_TO_NET_32(0x7F000001) : ENET_HOST_ANY, .port = ENET_PORT_ANY};
}

} // namespace retick::detail

// Name lookup, socket options and their errors.
#include "enet/enet_socket.hpp"

#include <retick/core/detail/base/escape.hpp>

#ifdef _WIN32
#include <mswsock.h>
#else
#include <fcntl.h>
#endif

#include <array>
#include <cerrno>
#include <system_error>

namespace retick::detail {
namespace {

std::string address_text(const ENetAddress& address) {
    return to_peer_address(address).host + ":" + std::to_string(address.port);
}

// A child process that inherited the socket would keep the port in use. The socket works without these
// options, so a system that refuses one is no error.
void set_socket_options(ENetSocket socket) {
#ifdef _WIN32
    SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
    // Windows would report a crashed peer's "port unreachable" as a failed receive.
    BOOL report = FALSE;
    DWORD returned = 0;
    WSAIoctl(socket, SIO_UDP_CONNRESET, &report, sizeof report, nullptr, 0, &returned, nullptr, nullptr);
#else
    fcntl(socket, F_SETFD, FD_CLOEXEC);
#endif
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
        return Error{ErrorCode::invalid_argument, quote(name) + " is not an IPv4 address or a host name"};
    }
    if (!numeric && enet_address_set_host(&address, text.c_str()) != 0) {
        return Error{ErrorCode::not_found, "no IPv4 address was found for " + quote(name)};
    }
    return address;
}

PeerAddress to_peer_address(const ENetAddress& address) {
    std::array<char, 32> text{};
    enet_address_get_host_ip(&address, text.data(), text.size());
    return {text.data(), address.port};
}

std::optional<ENetAddress> from_peer_address(const PeerAddress& address) {
    constexpr enet_uint32 first_multicast = 0xE0000000;
    ENetAddress parsed{.host = ENET_HOST_ANY, .port = address.port};
    const bool is_usable = enet_address_set_host_ip(&parsed, address.host.c_str()) == 0 &&
                           address.port != 0 && parsed.host != ENET_HOST_ANY &&
                           ENET_NET_TO_HOST_32(parsed.host) < first_multicast;
    return is_usable ? std::optional{parsed} : std::nullopt;
}

ENetAddress local_address_for(const ENetAddress& remote) {
    const bool loopback = ENET_NET_TO_HOST_32(remote.host) >> 24 == 127;
    return {.host = loopback ? ENET_HOST_TO_NET_32(0x7F000001) : enet_uint32{ENET_HOST_ANY},
            .port = ENET_PORT_ANY};
}

Result<ENetAddress> bind_socket(ENetSocket socket, const ENetAddress& address) {
    ENetAddress bound{};
    set_socket_options(socket);
    if (enet_socket_bind(socket, &address) != 0 || enet_socket_get_address(socket, &bound) != 0) {
        const std::string cause = last_socket_error();
        return Error{ErrorCode::io, "cannot listen on " + address_text(address) + ": " + cause};
    }
    return bound;
}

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

} // namespace retick::detail

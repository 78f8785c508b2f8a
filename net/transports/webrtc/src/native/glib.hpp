// libnice and libsoup run on GLib. Each transport has a main context of its own, which only its calls
// iterate.
#pragma once

#include "encryption/tls/certificates.hpp"

#include <gio/gio.h>

#include <array>

namespace retick::detail {

template <class T>
using GObjectPtr = Owned<T, g_object_unref>;

/// While it lasts, what GLib begins asynchronously is completed in this context.
class GLibScope {
public:
    explicit GLibScope(GMainContext* context) : context_(context) {
        g_main_context_push_thread_default(context);
    }
    GLibScope(const GLibScope&) = delete;
    GLibScope& operator=(const GLibScope&) = delete;
    ~GLibScope() { g_main_context_pop_thread_default(context_); }

private:
    GMainContext* context_;
};

/// Cancels its operations when it goes. Their callbacks must then not touch its owner.
class Cancellation {
public:
    Cancellation() = default;
    Cancellation(const Cancellation&) = delete;
    Cancellation& operator=(const Cancellation&) = delete;
    ~Cancellation() { g_cancellable_cancel(get()); }

    [[nodiscard]] GCancellable* get() const noexcept { return cancellable_.get(); }

private:
    GObjectPtr<GCancellable> cancellable_{g_cancellable_new()};
};

struct GLibError {
    GLibError() = default;
    GLibError(const GLibError&) = delete;
    GLibError& operator=(const GLibError&) = delete;
    ~GLibError() { g_clear_error(&error); }

    [[nodiscard]] bool is_cancellation() const {
        return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) != 0;
    }

    GError* error = nullptr;
};

/// GLib aborts the process if it cannot get a file descriptor, so this is asked before making anything that
/// needs some.
inline Result<> check_spare_descriptors() {
    std::array<GObjectPtr<GSocket>, 16> spare;
    for (GObjectPtr<GSocket>& socket : spare) {
        GLibError failure;
        socket.reset(g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP,
                                  &failure.error));
        if (!socket) {
            return Error{ErrorCode::io,
                         std::string{"WebRTC cannot get its sockets: "} + failure.error->message};
        }
    }
    return {};
}

/// `handler` is a lambda with no captures, whose last parameter is `owner`.
void connect_signal(void* object, const char* signal, void* owner, auto handler) {
    g_signal_connect_data(object, signal, reinterpret_cast<GCallback>(+handler), owner, nullptr,
                          GConnectFlags{});
}

inline void disconnect_signals(void* object, void* owner) {
    g_signal_handlers_disconnect_matched(object, G_SIGNAL_MATCH_DATA, 0, 0, nullptr, nullptr, owner);
}

} // namespace retick::detail

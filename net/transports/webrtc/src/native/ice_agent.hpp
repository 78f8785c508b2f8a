// Finds and keeps a path to one peer, with libnice.
#pragma once

#include "native/glib.hpp"
#include "platform.hpp"

#include <nice/agent.h>

#include <deque>

namespace retick::detail {

struct IceCredentials {
    std::string user;
    std::string password;
};

class IceAgent {
public:
    /// It gathers candidates once the servers' names have been looked up. libnice's agent outlives this
    /// object until the context has run for a few milliseconds more, and holds a copy of `lease` for as long.
    IceAgent(GMainContext* context, std::shared_ptr<void> lease, IceConfig config, bool is_controlling);
    IceAgent(const IceAgent&) = delete;
    IceAgent& operator=(const IceAgent&) = delete;
    ~IceAgent();

    [[nodiscard]] IceCredentials credentials() const;
    void set_remote_credentials(const IceCredentials& credentials);
    /// One that has a name for its address, as a browser's local ones do, is ignored. That peer's checks
    /// reveal it.
    void add_candidate(std::string_view line);

    [[nodiscard]] bool has_path() const noexcept { return has_path_; }
    [[nodiscard]] bool is_relayed() const;
    void send(std::span<const std::byte> datagram);

    std::deque<std::string> new_candidates;
    std::deque<std::vector<std::byte>> received;

private:
    static void on_resolved(GObject* resolver, GAsyncResult* result, void* owner);
    void use_server(const IceServer& server, GInetAddress* address);
    void resolve_next();

    GMainContext* context_;
    IceConfig config_;
    std::size_t resolved_servers_ = 0;
    bool has_stun_over_ipv4_ = false;
    std::vector<std::string> early_candidates_; ///< From before it had its own.
    GObjectPtr<NiceAgent> agent_;
    unsigned stream_ = 0;
    bool is_gathering_ = false;
    bool has_path_ = false;
    Cancellation cancellation_;
};

} // namespace retick::detail

// The host's side of comparing hashes with one joiner, and of hunting a desync.
#pragma once

#include "desync/world_exchange.hpp"
#include "host/rate_limit.hpp"
#include "rollback/match_runner.hpp"

namespace retick::detail {

/// Hashes by the number of their check.
using HashRing = Ring<Hash, std::int64_t>;

class Audit {
public:
    /// All of these must outlive the audit.
    struct Context {
        const Match& match;
        const HashRing& host_hashes;
        const MatchSettings& settings;
        const LocalOptions& options;
        Journal& journal;
        Link& link;
        StateTransfer& transfer;
    };

    /// The joiner has the host's state of `from`.
    Audit(const Context& context, PeerId peer, Tick from);

    Fault on(const message::Checksum& checksum);
    Fault on(const message::HashList& list, Time round_trip);
    Fault on(const message::Resynced& resynced);
    void on_confirmed(const World& world);

    /// Compares what can be compared, and moves a hunt on. Without resync, a finished hunt is a fault.
    Fault run(Time elapsed);

    /// The host keeps its hashes, and wants its states, from here on.
    [[nodiscard]] Tick agreed() const noexcept { return agreed_; }
    /// Whether the hashes of the end tick were equal.
    [[nodiscard]] bool is_finished() const noexcept;

private:
    enum class Stage { comparing, awaiting_list, inspecting, explained };

    void compare();
    [[nodiscard]] message::Inspect choose_tick(const message::HashList& list, Time round_trip) const;
    [[nodiscard]] bool is_too_far_ahead(Tick tick) const noexcept;

    Context context_;
    PeerId peer_;
    Tick agreed_;
    Stage stage_ = Stage::comparing;
    HashRing peer_hashes_; ///< Those of ticks that the host has not confirmed yet.
    RateLimit state_requests_{state_requests_per_second, state_request_burst};
    std::optional<Inspection> inspection_;
    std::string finding_;
};

} // namespace retick::detail

// The host's side of comparing checksums with one client, and of explaining a desync.
#pragma once

#include "connection/connection.hpp"
#include "connection/rate_limit.hpp"
#include "match/desync/past_states.hpp"
#include "match/desync/world_exchange.hpp"
#include "match/match.hpp"

#include <utility>

namespace retick::detail {

/// What the host remembers of its own confirmed ticks, for all its clients' checkers.
struct HostPast {
    ChecksumRing checksums{0};
    PastStates states;
};

class HostDesyncChecker {
public:
    /// The client has the host's state of `from`.
    HostDesyncChecker(const Match& match, const HostPast& host, DesyncLog& desyncs, Connection& connection,
                      PeerId client, Tick from, std::size_t max_state_size);

    Outcome on(const message::Checksum& checksum);
    Outcome on(const message::HashList& list);
    Outcome on(const message::Resynced& resynced);
    void on_confirmed(const World& world);

    /// Compares the checksums that both have, and advances the search for a desync's cause. Without resync it
    /// fails once a desync is explained. Unless `may_finish`, it leaves the last checksum unanswered.
    Outcome update(Time elapsed, bool may_finish);
    /// The client's checksum that differed from the host's in that update, if one did.
    [[nodiscard]] std::optional<message::Checksum> take_mismatch() noexcept {
        return std::exchange(mismatch_, std::nullopt);
    }

    /// The last tick known to agree. The host keeps its checksums and states from here on.
    [[nodiscard]] Tick agreed() const noexcept { return agreed_; }
    [[nodiscard]] bool is_in_sync() const noexcept { return stage_ == Stage::in_sync; }
    /// Whether the checksums of the end tick were equal.
    [[nodiscard]] bool is_finished() const noexcept;

private:
    enum class Stage { in_sync, awaiting_hash_list, exchanging_worlds, explained };

    void compare_checksums(bool may_finish);
    [[nodiscard]] message::ExchangeWorlds find_first_difference(const message::HashList& list) const;
    [[nodiscard]] Tick latest_allowed_tick() const noexcept;
    [[nodiscard]] const char* situation() const noexcept;

    const Match& match_;
    const HostPast& host_;
    DesyncLog& desyncs_;
    Connection& connection_;
    PeerId client_;
    std::size_t max_state_size_;
    Tick agreed_;
    Stage stage_ = Stage::in_sync;
    ChecksumRing client_checksums_; ///< Those of ticks that the host has not confirmed yet.
    std::optional<message::Checksum> mismatch_;
    RateLimit state_requests_{state_requests_per_second, state_request_burst};
    std::optional<WorldExchange> exchange_;
    std::string summary_; ///< The first line of the report.
};

} // namespace retick::detail

// A client's side of comparing checksums, and of explaining a desync.
#pragma once

#include "connection/connection.hpp"
#include "match/desync/past_states.hpp"
#include "match/desync/world_exchange.hpp"
#include "match/match.hpp"

namespace retick::detail {

class ClientDesyncChecker {
public:
    /// Compares from `from` on, which is not before the confirmed tick.
    ClientDesyncChecker(const Match& match, MatchRunner& runner, const LocalOptions& options,
                        DesyncLog& desyncs, Connection& connection, PeerId client, Tick from);

    Outcome on(const message::Checksum& answer);
    Outcome on(const message::ExchangeWorlds& request);
    void on_confirmed(const ConfirmedStep& step);

    /// Advances the search for a desync's cause, or the resync.
    Outcome update();

    /// The last tick known to agree. A resync simulates again from no earlier than this.
    [[nodiscard]] Tick agreed() const noexcept { return agreed_; }
    /// Whether the checksums of the end tick were equal.
    [[nodiscard]] bool is_finished() const noexcept;

private:
    enum class Stage { in_sync, awaiting_request, exchanging_worlds, explained };

    void start_comparing(Tick from);
    void send_checksum_if_due(const World& confirmed);
    void send_hash_list();
    Outcome finish_exchange();
    void continue_resync();
    [[nodiscard]] const char* situation() const noexcept;

    const Match& match_;
    MatchRunner& runner_;
    std::size_t max_state_size_;
    DesyncLog& desyncs_;
    Connection& connection_;
    PeerId client_;
    Tick agreed_;
    Stage stage_ = Stage::in_sync;
    ChecksumRing unanswered_{0};
    /// It stops on a desync, so that play goes on without pushing out the state that the host will ask for.
    PastStates past_;
    std::optional<World> last_of_past_; ///< The confirmed world at that moment.
    std::optional<WorldExchange> exchange_;
    std::optional<World> resynced_; ///< The host's world of the desync, on its way to the confirmed tick.
};

} // namespace retick::detail

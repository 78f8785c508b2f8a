// Starts a checker for each client, keeps what they all need of the host's confirmed ticks, and notices when
// it is the host that is out of sync.
#pragma once

#include "host/clients/client_table.hpp"

namespace retick::detail {

class HostCheckers {
public:
    /// Begins at the match's confirmed tick.
    HostCheckers(const Match& match, const LocalOptions& options, ClientTable& clients, DesyncLog& desyncs);

    /// The client has, or is being sent, the state of `from`.
    void start(ClientRecord& client, Tick from);
    void on_confirmed(const ConfirmedStep& step);
    /// The end may have moved to a tick that is confirmed already.
    void add_checksum_if_due(const World& confirmed);
    /// Updates the client's checker.
    Outcome update(ClientRecord& client, Time elapsed);
    /// The client's step did not finish the match where the host's did.
    void on_played_past_the_end(const ClientRecord& client);
    /// Fails once most of the peers with players, among which the host always counts, have agreed with each
    /// other and not with the host, and their desyncs are explained.
    Outcome check_host() const;
    /// Drops what every client has agreed with.
    void trim();

private:
    struct Objection {
        PeerId peer;
        Tick tick;
        std::optional<Hash> hash; ///< None agrees with every other objection.
    };

    [[nodiscard]] bool has_objected(PeerId peer, Tick tick) const;
    [[nodiscard]] bool may_be_right(const ClientRecord& client) const;
    void add(const ClientRecord& client, Tick tick, std::optional<Hash> hash);

    const Match& match_;
    std::size_t max_state_size_;
    ClientTable& clients_;
    DesyncLog& desyncs_;
    HostPast past_;
    std::vector<Objection> objections_; ///< They outlast the clients that were dropped for them.
    std::optional<Tick> outvoted_on_;
};

} // namespace retick::detail

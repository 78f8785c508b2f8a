// The host's side of the handshake: whether a client may join, and into which slots.
#pragma once

#include "host/client_table.hpp"
#include "host/slot_table.hpp"

namespace retick::detail {

class HostHandshake {
public:
    /// The references must outlive the handshake.
    HostHandshake(SessionContext& session, ClientTable& clients, SlotTable& slots, const HostOptions& options,
                  const GameSignature& game);

    Outcome on(ClientRecord& client, const message::Hello& hello);
    static Outcome on(ClientRecord& client, const message::CommandTypes& types);
    /// `is_late` says that the match has started.
    Outcome on(ClientRecord& client, const message::JoinRequest& request, bool is_late);

private:
    /// Finds slots but does not take them: their last holder may have to go first.
    Outcome find_slots(const message::JoinRequest& request, PlayerSet& players) const;
    [[nodiscard]] RejoinToken new_token() const;
    void admit(ClientRecord& client, const message::JoinRequest& request, const Applicant& applicant);

    SessionContext& session_;
    ClientTable& clients_;
    SlotTable& slots_;
    GameSignature game_;
    PlayerSet host_players_;
    int max_spectators_;
    decltype(HostOptions::admit) admit_;
    decltype(HostOptions::entropy) entropy_;
    std::uint64_t admitted_count_ = 0;
};

} // namespace retick::detail

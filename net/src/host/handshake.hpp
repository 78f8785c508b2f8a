// The host's side of the handshake: whether a client may join, into which slots, and which match it is given.
#pragma once

#include "host/client_table.hpp"

namespace retick::detail {

/// The game's functions that judge a client.
struct Admission {
    decltype(HostOptions::admit) admit;
    decltype(HostOptions::assign_slots) assign_slots;
    decltype(HostOptions::entropy) entropy = system_entropy;
};

class HostHandshake {
public:
    /// The references must outlive the handshake.
    HostHandshake(SessionContext& session, ClientTable& clients, Admission admission)
        : session_(session), clients_(clients), admission_(std::move(admission)) {}

    Outcome on(ClientRecord& client, const message::Hello& hello);
    static Outcome on(ClientRecord& client, const message::CommandTypes& types);
    Outcome on(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase);

    /// Gives a client the present match, from the beginning. One that is admitted keeps its id and its slots.
    void offer_match(ClientRecord& client);
    /// Starts the client's unreliable packets afresh, and returns their tag.
    std::uint16_t open(ClientRecord& client, Time round_trip, bool reads_zstd) const;
    [[nodiscard]] RejoinToken new_token() const;

private:
    /// Finds slots but does not take them: their last holder may have to go first.
    Outcome find_slots(const message::JoinRequest& request, Applicant& applicant) const;
    Outcome admit(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase);
    void accept(ClientRecord& client, const message::JoinRequest& request, MatchPhase phase);

    SessionContext& session_;
    ClientTable& clients_;
    Admission admission_;
};

} // namespace retick::detail

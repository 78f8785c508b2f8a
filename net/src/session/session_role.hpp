// What a session asks of its host's part or its client's part, and what the two have in common.
#pragma once

#include "protocol/outcome.hpp"
#include "session/session_context.hpp"

#include <vector>

namespace retick::detail {

class SessionRole {
public:
    SessionRole(const SessionRole&) = delete;
    SessionRole& operator=(const SessionRole&) = delete;
    virtual ~SessionRole() = default;

    // An update calls these three in order.
    virtual void begin_frame(Time elapsed) = 0;
    virtual void on_event(const TransportEvent& event) = 0;
    virtual void run_frame(Time elapsed) = 0;
    virtual void on_confirmed(const ConfirmedStep& step) = 0;

    /// Ends the session, and tells the others.
    void end(Ending ending);
    /// What the others are told when this peer leaves.
    [[nodiscard]] virtual Ending leave_reason() const = 0;

    /// The state for as long as the session has not ended.
    [[nodiscard]] virtual SessionState live_state() const noexcept = 0;
    virtual void list_peers(std::vector<PeerStats>& peers) const = 0;

protected:
    /// `context` must outlive the role.
    explicit SessionRole(SessionContext& context) noexcept : context_(context) {}

    /// Sends `Disconnect` on every connection, and closes it.
    virtual void disconnect_all(const Ending& ending) = 0;

    /// After `leave`, a peer plays on while it has commands to deliver, or until the timeout has passed.
    [[nodiscard]] bool is_ready_to_leave(bool has_commands) const noexcept;

    SessionContext& context_;
};

/// Advances the match, and counts the frame if the session is running.
void advance_match(SessionContext& session, Time elapsed, const AdvanceParams& params, bool is_running);

} // namespace retick::detail

// Follows a session's events through their stages, as the code that plays sounds would.
#pragma once

#include <retick/net/session.hpp>

#include <cstdint>
#include <map>
#include <set>

namespace rig {

using namespace retick;

class EventLog {
public:
    /// Call it after each update. It fails the test unless each event is raised once, corrected only if it
    /// has a key, and settled once with its last value, at the latest when the session ends.
    void listen(const Session& session);
    void forget_confirmed() { confirmed_.clear(); }

    /// Whether these, in any order, are the events that were confirmed for `tick`.
    [[nodiscard]] bool has_confirmed(Tick tick, const EventList& expected) const;
    [[nodiscard]] int corrections() const { return corrections_; }

private:
    struct OpenEvent {
        Tick tick;
        EventList value; ///< It holds one event, which would not outlive the update as a view.
    };

    void remember(const GameEvent& event);
    void settle(const GameEvent& event);

    std::set<std::uint64_t> ids_;
    std::map<std::uint64_t, OpenEvent> open_;
    std::map<Tick, EventList> confirmed_;
    int corrections_ = 0;
};

} // namespace rig

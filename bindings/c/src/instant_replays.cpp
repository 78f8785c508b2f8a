// The last seconds of a match, played again.
#include "sessions.hpp"

namespace retick::c {

template <>
struct Object<retick_instant_replay> {
    static constexpr const char* name = "the instant replay";

    SharedLock lock; ///< Its session's, with which it shares the past.
    InstantReplay replay;

    Loan<retick_world> world{{.find = [this]() -> const World& { return replay.world(); }}};
    Loan<retick_world> previous_world{{.find = [this]() -> const World& { return replay.previous_world(); }}};
    retick_instant_replay_status status{};
    LentEvent event{};
};

namespace {

void require_no_replay_loops(const Object<retick_instant_replay>& object) {
    require_no_loop(object.replay.world());
    require_no_loop(object.replay.previous_world());
}

} // namespace
} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_instant_replay_new(retick_session* session, double seconds,
                                        retick_instant_replay** replay) {
    return guarded([&] {
        const Locked locked{at(session).lock};
        hand_out(replay, at(session).lock,
                 unwrap(at(session).session.instant_replay(to_time(seconds, "the length"))));
    });
}

retick_status retick_instant_replay_update(retick_instant_replay* replay, double now) {
    return guarded([&] {
        const InUse in_use{replay};
        const Locked locked{at(replay).lock};
        require_no_replay_loops(at(replay));
        at(replay).replay.update(to_time(now, "the time"));
    });
}

retick_status retick_instant_replay_get_status(retick_instant_replay* replay,
                                               const retick_instant_replay_status** status) {
    return guarded([&] {
        Object<retick_instant_replay>& object = at(replay);
        object.status = {object.world.from(replay), object.previous_world.from(replay), object.replay.blend(),
                         object.replay.at_end()};
        give(status, &object.status);
    });
}

retick_status retick_instant_replay_event(retick_instant_replay* replay, size_t index,
                                          const retick_event** event) {
    return guarded([&] { return give(event, at(replay).event.show(at(replay).replay.events(), index)); });
}

retick_status retick_instant_replay_free(retick_instant_replay* replay) {
    return guarded([&] { free_locked(replay, require_no_replay_loops); });
}

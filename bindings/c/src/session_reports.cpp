// What a session tells the game.
#include "sessions.hpp"

#include <retick/core/detail/reflect/untyped_access.hpp>

namespace retick::c {
namespace {

static_assert(RETICK_ENDED == static_cast<int>(SessionState::ended) &&
              RETICK_END_HOST_REPLACED == static_cast<int>(EndReason::host_replaced) &&
              RETICK_NOTICE_RECORDED == static_cast<int>(Notice::Kind::recorded) &&
              RETICK_CORRECTED == static_cast<int>(EventStage::corrected));
static_assert(PeerId{RETICK_NO_PEER} == PeerId::none);
static_assert(sizeof(retick_entity) == sizeof(Entity) && std::is_standard_layout_v<retick_type>);

std::int32_t reason_number(std::optional<EndReason> reason) {
    return reason ? static_cast<std::int32_t>(*reason) : RETICK_END_NONE;
}

/// Lends the game one of a session's items, in the place that is kept for that kind.
template <class Lent>
retick_status lend(retick_session* session, Lent Object<retick_session>::*place, std::size_t index,
                   const Lent** out, const auto& items_of, const auto& convert) {
    return guarded([&] {
        const auto items = items_of(at(session).session);
        return give(out, index < items.size() ? &(at(session).*place = convert(items[index])) : nullptr);
    });
}

double in_seconds(Time time) {
    return std::chrono::duration<double>{time}.count();
}

retick_peer roster_entry(const Session& session, const PeerInfo& info) {
    retick_peer peer = to_c(info.peer, info.players, info.profile);
    peer.is_ready = info.is_ready;
    peer.is_interrupted = info.is_interrupted;
    for (const PeerStats& stats : session.peers()) {
        if (stats.peer == info.peer) {
            std::tie(peer.round_trip, peer.jitter, peer.loss) =
                std::tuple{in_seconds(stats.round_trip), in_seconds(stats.jitter), stats.loss};
        }
    }
    return peer;
}

} // namespace

const retick_event* LentEvent::show(std::span<const GameEvent> events, std::size_t index) {
    if (index >= events.size()) {
        return nullptr;
    }
    const GameEvent& shown = events[index];
    const auto& type = reinterpret_cast<const retick_type&>(detail::EventAccess::type(shown));
    value_.assign(type.info.size / sizeof(std::uint64_t) + 1, 0);
    unpack_standalone(type, detail::EventAccess::packed(shown), value_.data(), type.info.size);
    return &(event_ = {&type, value_.data(), shown.id, shown.tick.value});
}

} // namespace retick::c

using namespace retick;
using namespace retick::c;

retick_status retick_session_get_status(retick_session* session, const retick_session_status** status) {
    return guarded([&] {
        Object<retick_session>& object = at(session);
        const Session& own = object.session;
        const Ending* const ending = own.ending();
        Time round_trip{};
        for (const PeerStats& peer : own.peers()) {
            round_trip = std::max(round_trip, peer.round_trip);
        }
        const Recording* const recording = own.recording();
        if (recording != nullptr && recording->path != object.recording_path) {
            object.recording_path = recording->path;
            object.recording_name = recording->path.u8string();
        }
        object.match = to_c(own.settings());
        object.token = own.rejoin_token();
        object.status = {
            .world = own.has_world() ? object.world.from(session) : nullptr,
            .previous_world = own.has_world() ? object.previous_world.from(session) : nullptr,
            .confirmed_world = own.has_world() ? object.confirmed_world.from(session) : nullptr,
            .match = &object.match,
            .end_message = ending != nullptr ? ending->message.c_str() : nullptr,
            .desync = own.desync() != nullptr ? own.desync()->text.c_str() : nullptr,
            .token = object.token ? retick_bytes{object.token->bytes.data(), object.token->bytes.size()}
                                  : retick_bytes{},
            .local_peer = static_cast<std::uint64_t>(own.local_peer()),
            .host_peer = static_cast<std::uint64_t>(own.host_peer()),
            .local_players = own.local_players().mask(),
            .rollbacks = own.stats().rollbacks,
            .stalled_frames = own.stats().stalled_frames,
            .round_trip = in_seconds(round_trip),
            .blend = own.blend(),
            .state = static_cast<std::int32_t>(own.state()),
            .end_reason = reason_number(ending != nullptr ? std::optional{ending->reason} : std::nullopt),
            .is_paused = own.paused_on().has_value(),
            .all_ready = own.all_ready(),
            .input_delay = own.input_delay(),
            .recording =
                recording != nullptr ? reinterpret_cast<const char*>(object.recording_name.c_str()) : nullptr,
            .recording_error = recording != nullptr && !recording->status
                                   ? recording->status.error().message.c_str()
                                   : nullptr,
            .received_bytes = own.join_progress().received_bytes,
            .total_bytes = own.join_progress().total_bytes,
            .ticks_behind = own.join_progress().ticks_behind};
        give(status, &object.status);
    });
}

retick_status retick_session_notice(retick_session* session, size_t index, const retick_notice** notice) {
    return lend(
        session, &Object<retick_session>::notice, index, notice, std::mem_fn(&Session::notices),
        [](const Notice& each) {
            return retick_notice{
                each.message.c_str(), static_cast<std::uint64_t>(each.peer), each.players.mask(),
                each.tick.value,      static_cast<std::int32_t>(each.kind),  reason_number(each.reason)};
        });
}

retick_status retick_session_event(retick_session* session, retick_event_stage stage, size_t index,
                                   const retick_event** event) {
    return guarded([&] {
        detail::require_in_range("the stage", stage, RETICK_RAISED, RETICK_CORRECTED);
        return give(
            event, at(session).event.show(at(session).session.events(static_cast<EventStage>(stage)), index));
    });
}

retick_status retick_session_message(retick_session* session, size_t index, const retick_message** message) {
    return lend(session, &Object<retick_session>::message, index, message, std::mem_fn(&Session::messages),
                [](const PeerMessage& each) {
                    const retick_bytes bytes = each.text
                                                   ? retick_bytes{each.text->data(), each.text->size()}
                                                   : retick_bytes{each.bytes().data(), each.bytes().size()};
                    return retick_message{static_cast<std::uint64_t>(each.from), bytes, each.text.has_value(),
                                          each.is_private};
                });
}

retick_status retick_session_roster(retick_session* session, size_t index, const retick_peer** peer) {
    return lend(session, &Object<retick_session>::peer, index, peer, std::mem_fn(&Session::roster),
                [&](const PeerInfo& each) { return roster_entry(at(session).session, each); });
}

retick_status retick_session_entity_changes(retick_session* session, retick_entity_change change,
                                            const retick_entity** entities, size_t* count) {
    return guarded([&] {
        detail::require_in_range("the change", change, RETICK_VANISHED, RETICK_REPLACED);
        const EntityChanges changes = at(session).session.entity_changes();
        const std::span<const Entity> changed = std::array{
            changes.vanished, changes.appeared, changes.replaced}[static_cast<std::size_t>(change)];
        give_all(entities, count, changed);
    });
}

retick_status retick_session_correction(retick_session* session, size_t index,
                                        retick_correction* correction) {
    return guarded([&] {
        Object<retick_session>& object = at(session);
        const std::span<const Correction> all = object.session.corrections();
        for (std::size_t i = object.corrections.size() / 2; i < all.size(); ++i) {
            for (const World* world : {&all[i].before, &all[i].after}) {
                object.corrections.emplace_back(
                    Object<retick_world>{.find = [world]() -> const World& { return *world; }});
            }
        }
        if (index < all.size()) {
            need(correction, "the result") = {object.corrections[2 * index].from(session),
                                              object.corrections[2 * index + 1].from(session)};
        }
        return index < all.size();
    });
}

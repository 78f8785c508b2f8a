#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/bit_scan.hpp>
#include <retick/net/detail/session_access.hpp>
#include <retick/net/detail/view_tracker.hpp>

#include <cmath>

namespace retick::detail {
namespace {

ViewPosition plus(ViewPosition a, ViewPosition b, float times) {
    return {a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

/// Zero if it is longer than that, or not a number.
ViewPosition unless_longer(ViewPosition move, float longest) {
    return move.x * move.x + move.y * move.y + move.z * move.z <= longest * longest ? move : ViewPosition{};
}

} // namespace

void ViewTracker::follow(const Session& session, float seconds) {
    require(SessionAccess::tracks_entities(session),
            "a View needs its session to have LocalOptions::track_entities");
    const auto [updates, matches] = SessionAccess::counts(session);
    const bool is_next_update = std::exchange(updates_, updates) + 1 == updates;
    const bool is_same_match = std::exchange(matches_, matches) == matches && session.has_world();
    const bool has_rolled_back =
        std::exchange(rollbacks_, session.stats().rollbacks) != session.stats().rollbacks;
    // If it has missed an update's changes, a predicted entity's handle may now be another's.
    for (Track& track : tracks_) {
        track.is_member = is_same_match && (is_next_update || !has_rolled_back || track.is_confirmed);
    }
    remove_former_members();
    if (!session.has_world()) {
        return;
    }
    follow({session.previous_world(), session.world(), session.blend(),
            is_next_update ? session.entity_changes() : EntityChanges{}, has_rolled_back},
           seconds);
    const World& confirmed = session.confirmed_world();
    for (Track& track : tracks_) {
        track.is_confirmed = confirmed.alive(track.entity);
    }
}

void ViewTracker::follow(const ViewFrame& frame, float seconds) {
    follow_handles(frame.changes);
    follow_members(frame.current);
    const float decay = options_.correction_half_life > 0
                            ? std::exp2(-std::max(seconds, 0.0F) / options_.correction_half_life)
                            : 0;
    for (std::size_t member = 0; member < tracks_.size(); ++member) {
        place(member, tracks_[member].entity, advance(tracks_[member], frame, decay));
    }
    last_tick_ = frame.current.tick();
}

std::optional<std::size_t> ViewTracker::member_of(Entity entity) const noexcept {
    const std::size_t member = entity.index < members_by_index_.size() ? members_by_index_[entity.index] : 0;
    return entity && member < tracks_.size() && tracks_[member].entity == entity ? std::optional{member}
                                                                                 : std::nullopt;
}

void ViewTracker::set_entity(std::size_t member, Entity entity) {
    tracks_[member].entity = entity;
    if (entity) {
        members_by_index_.resize(std::max<std::size_t>(members_by_index_.size(), entity.index + 1));
        members_by_index_[entity.index] = member;
    }
}

/// One entity may take the handle that another gives up, so all give theirs up first.
void ViewTracker::follow_handles(const EntityChanges& changes) {
    moves_.clear();
    for (const auto [from, to] : changes.moved) {
        if (const std::optional<std::size_t> member = member_of(from)) {
            moves_.emplace_back(*member, to);
        }
    }
    for (const std::span<const Entity> gone : {changes.vanished, changes.replaced}) {
        for (const Entity entity : gone) {
            if (const std::optional<std::size_t> member = member_of(entity)) {
                set_entity(*member, {});
            }
        }
    }
    for (const auto& [member, to] : moves_) {
        set_entity(member, to);
    }
}

void ViewTracker::remove_former_members() {
    for (std::size_t member = tracks_.size(); member-- > 0;) {
        if (!tracks_[member].is_member) {
            remove(member);
            const Track last = tracks_.back();
            tracks_.pop_back();
            if (member < tracks_.size()) {
                tracks_[member] = last;
                set_entity(member, last.entity);
            }
        }
    }
}

void ViewTracker::follow_members(const World& world) {
    for (Track& track : tracks_) {
        track.is_member = false;
    }
    newcomers_.clear();
    const Storage& storage = Access::storage(world);
    const auto generations = storage.column<std::uint32_t>(generations_column);
    for_each_bit(storage.bits(storage.layout().find(filter_).members), [&](std::uint32_t index) {
        const Entity entity{index, generations[index]};
        if (const std::optional<std::size_t> member = member_of(entity)) {
            tracks_[*member].is_member = true;
        } else {
            newcomers_.push_back(entity);
        }
    });
    remove_former_members();
    for (const Entity entity : newcomers_) {
        add(world, entity);
        tracks_.emplace_back();
        set_entity(tracks_.size() - 1, entity);
    }
}

/// A correction is how far the entity's place on the last frame's tick has moved. If that tick is one of this
/// frame's two, the place is known. Otherwise it is estimated from the speed.
ViewPosition ViewTracker::advance(Track& track, const ViewFrame& frame, float decay) const {
    const std::optional<ViewPosition> now = position_in(frame.current, track.entity);
    require(now.has_value(), "a member of a View's filter lacks the component that gives its position");
    const ViewPosition before = position_in(frame.previous, track.entity).value_or(*now);
    const ViewPosition move = unless_longer(plus(*now, before, -1), options_.longest_move);
    if (const std::int64_t ticks = frame.current.tick() - last_tick_; track.was && frame.has_rolled_back) {
        const ViewPosition corrected = ticks == 1 ? before : plus(*now, move, -static_cast<float>(ticks));
        track.offset =
            unless_longer(plus(track.offset, plus(*track.was, corrected, -1), 1), options_.longest_move);
    }
    track.was = now;
    track.offset = plus({}, track.offset, decay);
    return plus(plus(*now, move, frame.blend - 1), track.offset, 1);
}

} // namespace retick::detail

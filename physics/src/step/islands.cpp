#include "step/islands.hpp"

#include <cstring>

namespace retick::detail {

void Islands::ask_to_wake(const Roster& roster, Entity body) {
    if (const std::uint32_t island = roster.island_of(body); island != 0) {
        asked_.push_back(island);
    }
}

void Islands::ask_to_wake_all(const Roster& roster) {
    roster.each_sleeper([&](Entity /*body*/, std::uint32_t island) { asked_.push_back(island); });
}

void Islands::ask_to_wake_unsupported(const World& world, const Space& space) {
    const auto is_lost = [&](Entity entity) {
        return entity &&
               (space.find(entity) == nullptr || (world.get<Stamp>(entity).bits & supports_sleepers) == 0);
    };
    for (const RestingContact& resting : world.read(world.singleton<PhysicsState>().resting)) {
        if (is_lost(resting.contact.a) || is_lost(resting.contact.b)) {
            asked_.push_back(resting.island);
        }
    }
}

bool Islands::wake(World& world, const Roster& roster, Contacts& contacts) {
    if (asked_.empty()) {
        return false;
    }
    std::sort(asked_.begin(), asked_.end());
    asked_.erase(std::unique(asked_.begin(), asked_.end()), asked_.end());
    const auto is_asked = [&](std::uint32_t island) {
        return std::binary_search(asked_.begin(), asked_.end(), island);
    };
    roster.each_sleeper([&](Entity entity, std::uint32_t island) {
        if (is_asked(island)) {
            Body& body = world.get<Body>(entity);
            body.island = 0;
            body.still_ticks = 0;
        }
    });
    auto& state = world.singleton<PhysicsState>();
    const std::span<const RestingContact> all = world.read(state.resting);
    // Only what lies after the first of them is written.
    const auto first = static_cast<std::size_t>(
        std::find_if(all.begin(), all.end(),
                     [&](const RestingContact& each) { return is_asked(each.island); }) -
        all.begin());
    const std::span<RestingContact> rest = world.edit(state.resting).span(first, all.size() - first);
    woken_.clear();
    std::size_t kept = 0;
    for (const RestingContact& each : rest) {
        is_asked(each.island) ? woken_.push_back(each.contact) : void(rest[kept++] = each);
    }
    world.edit(state.resting).erase(first + kept, rest.size() - kept);
    std::sort(woken_.begin(), woken_.end(), [](const Contact& a, const Contact& b) {
        const auto bits = [](const Contact& each) {
            std::array<std::uint32_t, sizeof(Contact) / 4> words{};
            std::memcpy(words.data(), &each, sizeof words);
            return words;
        };
        return a.key() != b.key() ? a.key() < b.key() : bits(a) < bits(b);
    });
    contacts.add_woken(woken_);
    asked_.clear();
    return true;
}

std::uint32_t Islands::root_of(std::uint32_t mover) {
    for (; parents_[mover] != mover; mover = parents_[mover]) {
        parents_[mover] = parents_[parents_[mover]];
    }
    return mover;
}

/// What is at rest joins nothing. A kinematic mover is joined to the ground already.
void Islands::join(std::uint32_t a, std::uint32_t b) {
    if (a != 0 && b != 0) {
        const std::uint32_t one = root_of(a);
        const std::uint32_t other = root_of(b);
        parents_[std::max(one, other)] = std::min(one, other);
    }
}

void Islands::let_sleep(World& world, const Space& space, Roster& roster, const Joints& joints,
                        Contacts& contacts, int tick_rate) {
    const std::span<const Mover> movers = roster.movers();
    const int needed = std::clamp(tick_rate / 2, 2, 30'000);
    bool is_any_ready = false;
    parents_.assign(movers.size(), 0);
    for (std::uint32_t i = 1; i < movers.size(); ++i) {
        const SolverBody& solved = roster.bodies()[i];
        Body& body = world.get<Body>(movers[i].entity);
        const auto pace = [&](Vec2 linear, Fixed angular) {
            return abs(linear.x) + abs(linear.y) + abs(angular) * movers[i].reach;
        };
        const bool is_still =
            movers[i].is_dynamic && body.can_sleep && solved.force.linear == Vec2{} &&
            solved.force.torque == 0 &&
            10 * max(pace(solved.velocity, solved.spin), pace(solved.moved, solved.turned) * tick_rate / 2) <
                movers[i].scale;
        body.still_ticks = is_still ? static_cast<std::uint16_t>(std::min(body.still_ticks + 1, needed)) : 0;
        parents_[i] = body.still_ticks == needed ? i : 0;
        is_any_ready = is_any_ready || body.still_ticks == needed;
    }
    if (!is_any_ready) {
        return;
    }
    for (const SolverContact& contact : contacts.solved()) {
        join(contact.a, contact.b);
    }
    for (const SolverJoint& joint : joints.loaded()) {
        join(joint.a, joint.b);
        if (joint.options.motor.speed != 0 && joint.options.motor.max_force > 0) {
            parents_[root_of(std::max(joint.a, joint.b))] = 0;
        }
    }
    put_to_sleep(world, space, roster, contacts);
}

void Islands::put_to_sleep(World& world, const Space& space, const Roster& roster, Contacts& contacts) {
    auto& state = world.singleton<PhysicsState>();
    const std::uint32_t last_before = state.last_island;
    numbers_.assign(parents_.size(), 0);
    for (std::uint32_t i = 1; i < parents_.size(); ++i) {
        if (const std::uint32_t root = root_of(i); root != 0) {
            state.last_island = root == i ? std::max(state.last_island + 1, 1U) : state.last_island;
            numbers_[i] = root == i ? state.last_island : numbers_[root];
            Body& body = world.get<Body>(roster.movers()[i].entity);
            body.island = numbers_[i];
            body.velocity = {};
            body.spin = 0;
            space.each_collider_of(roster.movers()[i].entity, [&](const Proxy& proxy) {
                world.get<Stamp>(proxy.entity).bits = stamp_of(world, proxy);
            });
        }
    }
    if (state.last_island == last_before) {
        return;
    }
    moved_.clear();
    const auto island_of = [&](Entity collider) {
        return collider ? numbers_[roster.mover_of(space[collider.index].body)] : 0;
    };
    std::erase_if(contacts.current(), [&](const Contact& contact) {
        const std::uint32_t island = (contact.flags & Contact::has_sensor) == 0
                                         ? std::max(island_of(contact.a), island_of(contact.b))
                                         : 0;
        if (island != 0) {
            moved_.push_back({island, contact});
            world.get<Stamp>(contact.a).bits |= supports_sleepers;
            world.get<Stamp>(contact.b ? contact.b : contact.a).bits |= supports_sleepers;
        }
        return island != 0;
    });
    require_room(world.edit(state.resting).append(moved_));
}

} // namespace retick::detail

#include "rollback/entity_tracker.hpp"

#include <algorithm>
#include <utility>

namespace retick::detail {

EntityTracker::EntityTracker(const World& world) : steps_(world.tick()) {
    restart(world);
}

void EntityTracker::record(const World& world) {
    catch_up_with(world, steps_.push());
}

void EntityTracker::rewind(Tick tick) {
    for (Tick step = steps_.end() - 1; step >= tick; --step) {
        for (const Occupant& overwritten : steps_[step]) {
            set_occupant(overwritten);
        }
    }
    steps_.drop_from(tick);
}

void EntityTracker::restart(const World& world) {
    std::vector<Occupant> overwritten;
    catch_up_with(world, overwritten);
    steps_.restart(world.tick());
}

void EntityTracker::catch_up_with(const World& world, std::vector<Occupant>& overwritten) {
    const auto changes = diff_.changes_in(world);
    creations_.resize(diff_.index_count());
    stable_ids_.resize(diff_.index_count());
    is_changed_.resize(diff_.index_count());
    overwritten.clear();
    for (const IndexState state : changes) {
        overwritten.push_back(occupant(state.index));
        set_occupant(
            {state,
             {world.tick(), state.entity() ? hash_entity(world, state.entity(), Handles::ignored) : 0},
             state.entity() ? stable_id_of(world, state.entity()) : 0});
    }
}

void EntityTracker::set_occupant(const Occupant& next) {
    const std::uint32_t index = next.state.index;
    if (!is_changed_[index]) {
        is_changed_[index] = true;
        published_.push_back(occupant(index));
    }
    diff_.remember(next.state);
    creations_[index] = next.creation;
    stable_ids_[index] = next.stable_id;
}

void EntityTracker::list_published(std::vector<Entity>& entities) const {
    const auto add_if_alive = [&](IndexState state) {
        if (state.entity()) {
            entities.push_back(state.entity());
        }
    };
    for (std::uint32_t index = 0; index < is_changed_.size(); ++index) {
        if (!is_changed_[index]) {
            add_if_alive(diff_.remembered(index));
        }
    }
    for (const Occupant& changed : published_) {
        add_if_alive(changed.state);
    }
}

/// Takes the pairs out of both lists. Entities that are alike are paired in the order of their indices.
void EntityTracker::pair_moved(const auto& key_of) {
    if (gone_.empty() || new_.empty()) {
        return;
    }
    const auto by_key = [&](const Occupant& a, const Occupant& b) {
        return std::pair{key_of(a), a.state.index} < std::pair{key_of(b), b.state.index};
    };
    std::sort(gone_.begin(), gone_.end(), by_key);
    std::sort(new_.begin(), new_.end(), by_key);
    for (auto from = gone_.begin(), to = new_.begin(); from != gone_.end() && to != new_.end();) {
        if (key_of(*from) == key_of(*to)) {
            moved_.push_back(
                {std::exchange(from++->state, {}).entity(), std::exchange(to++->state, {}).entity()});
        } else {
            ++(key_of(*from) < key_of(*to) ? from : to);
        }
    }
    for (std::vector<Occupant>* const list : {&gone_, &new_}) {
        std::erase_if(*list, [](const Occupant& each) { return !each.state.entity(); });
    }
}

void EntityTracker::publish() {
    vanished_.clear();
    appeared_.clear();
    replaced_.clear();
    for (const auto& [state, creation, stable_id] : published_) {
        const Entity before = state.entity();
        const Entity now = diff_.remembered(state.index).entity();
        is_changed_[state.index] = false;
        if (before != now) {
            if (before) {
                vanished_.push_back(before);
            }
            if (now) {
                appeared_.push_back(now);
            }
        } else if (now && creation != creations_[state.index]) {
            replaced_.push_back(now);
        } else {
            continue;
        }
        before ? gone_.push_back({state, creation, stable_id}) : void();
        now ? new_.push_back(occupant(state.index)) : void();
    }
    published_.clear();
    moved_.clear();
    pair_moved([](const Occupant& each) { return each.creation; });
    std::erase_if(new_, [](const Occupant& each) { return each.stable_id == 0; });
    pair_moved([](const Occupant& each) { return each.stable_id; });
    gone_.clear();
    new_.clear();
}

} // namespace retick::detail

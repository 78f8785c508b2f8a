#include "step/contacts.hpp"

#include <retick/core/scheduler.hpp>

namespace retick::detail {
namespace {

bool has_lower_key(const Contact& a, const Contact& b) {
    return a.key() < b.key();
}

bool has_flag(const Contact& contact, std::uint8_t flag) {
    return (contact.flags & flag) != 0;
}

/// Whether they are between the same two things, in the same roles.
bool is_same_meeting(const Contact& a, const Contact& b) {
    return a.a == b.a && a.b == b.b && (a.flags | Contact::is_touching) == (b.flags | Contact::is_touching);
}

/// A one-way collider takes what comes onto its top, and keeps it for as long as they touch.
bool passes_through(const Pair& pair, const Touch& found, bool is_known, const Pairs& pairs,
                    const PhysicsSetup& setup, Roster& roster, int tick_rate) {
    const bool is_a_one_way = pair.a->options.one_way;
    const bool is_b_one_way =
        (pair.b != nullptr ? pair.b->options : pairs.edge_of(pair).edge->options).one_way;
    if ((!is_a_one_way && !is_b_one_way) || pair.has_sensor()) {
        return false;
    }
    if (!(is_a_one_way && setup.faces_up(found.normal)) && !(is_b_one_way && setup.faces_up(-found.normal))) {
        return true;
    }
    const Vec2 of_b = pair.b != nullptr ? roster.bodies()[roster.mover_of(pair.b->body)].velocity : Vec2{};
    const Fixed approach =
        dot(roster.bodies()[roster.mover_of(pair.a->body)].velocity - of_b, from_direction(found.normal)) /
        tick_rate;
    const Fixed margin = margin_at(Pairs::scale_of(pair));
    return !is_known && -Fixed::from_raw(found.deepest().distance) > 2 * margin + max(approach, 0);
}

/// The contacts from `at` on that are between the same two indices.
std::span<const Contact> group_at(std::span<const Contact> all, std::size_t at, std::uint64_t group) {
    std::size_t end = at;
    while (end < all.size() && all[end].key() >> 8U == group) {
        ++end;
    }
    return all.subspan(at, end - at);
}

const Contact* first_touching(std::span<const Contact> group) {
    const auto found = std::find_if(group.begin(), group.end(),
                                    [](const Contact& each) { return has_flag(each, Contact::is_touching); });
    return found != group.end() ? &*found : nullptr;
}

ContactEnded meeting_of(const Contact& contact) {
    const Entity b = contact.b ? contact.b : Entity{};
    const bool is_swapped = has_flag(contact, Contact::has_sensor_as_b);
    return {is_swapped ? b : contact.a, is_swapped ? contact.a : b, has_flag(contact, Contact::has_sensor)};
}

} // namespace

void Contacts::begin(const World& world) {
    const std::span<const Contact> stored = world.read(world.singleton<PhysicsState>().contacts);
    previous_.assign(stored.begin(), stored.end());
    passing_.clear();
}

void Contacts::add_woken(std::span<const Contact> contacts) {
    current_.resize(previous_.size() + contacts.size());
    std::merge(previous_.begin(), previous_.end(), contacts.begin(), contacts.end(), current_.begin(),
               has_lower_key);
    previous_.swap(current_);
}

std::span<SolverContact> Contacts::collide(const World& world, const Space& space, Roster& roster,
                                           const Pairs& pairs, int tick_rate) {
    constexpr std::size_t task_size = 256;
    const std::span<const Pair> all = pairs.all();
    // These only grow, since clearing an element takes as long as filling it.
    touches_.resize(std::max(touches_.size(), all.size()));
    solved_.resize(touches_.size());
    const auto task = [this, &pairs](std::size_t number) {
        for (std::size_t i = number * task_size; i < std::min((number + 1) * task_size, pairs.all().size());
             ++i) {
            pairs.find_touch(pairs.all()[i], touches_[i]);
        }
    };
    const std::size_t tasks = (all.size() + task_size - 1) / task_size;
    const bool is_parallel = tasks > 1 && world.scheduler() != nullptr;
    if (is_parallel) {
        world.scheduler()->run(tasks, task);
    }
    for (std::size_t number = 0; !is_parallel && number < tasks; ++number) {
        task(number);
    }

    current_.clear();
    details_.clear();
    solved_count_ = 0;
    seams_.clear();
    auto old = previous_.begin();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const std::uint64_t key = all[i].key;
        for (; old != previous_.end() && old->key() < key; ++old) {
            keep_if_untested(*old, space, roster);
        }
        const Contact* known = old != previous_.end() && old->key() == key ? &*old++ : nullptr;
        known = known != nullptr && known->a == all[i].a->entity && known->b == all[i].second_entity &&
                        (known->flags & ~Contact::is_touching) == all[i].flags
                    ? known
                    : nullptr;
        if (touches_[i].count != 0 &&
            !passes_through(all[i], touches_[i], known != nullptr, pairs, space.setup(), roster, tick_rate)) {
            add(all[i], touches_[i], known, pairs, roster);
        }
    }
    for (; old != previous_.end(); ++old) {
        keep_if_untested(*old, space, roster);
    }
    seams_.smooth(solved_);
    return std::span{solved_}.first(solved_count_);
}

/// Two colliders of which neither is active are as they were.
void Contacts::keep_if_untested(const Contact& old, const Space& space, const Roster& roster) {
    const auto is_as_it_was = [&](Entity entity) {
        return !roster.active().has(entity.index) && space.find(entity) != nullptr;
    };
    if (old.features[0] != Contact::only_passed && is_as_it_was(old.a) && (!old.b || is_as_it_was(old.b))) {
        current_.push_back(old);
        details_.emplace_back();
    }
}

void Contacts::add(const Pair& pair, const Touch& found, const Contact* old, const Pairs& pairs,
                   Roster& roster) {
    const Vec2 origin = pair.b != nullptr ? pair.b->position : pair.a->position;
    const Fixed scale = Pairs::scale_of(pair);
    const Point middle =
        found.count == 2 && absolute(found.spots[0].distance - found.spots[1].distance) < scale.raw() / 64
            ? (found.spots[0].at + found.spots[1].at) >> 1
            : found.deepest().at;
    Contact& contact = current_.emplace_back();
    pair.describe(contact);
    Detail& detail = details_.emplace_back();
    detail.point = pair.b != nullptr ? origin + from_raw(middle)
                                     : pairs.edge_of(pair).just_inside(origin + from_raw(middle));
    detail.normal = found.normal;
    // Once they touch they do so until they are a margin apart, so that a contact does not flicker.
    if (found.deepest().distance <=
        (old != nullptr && has_flag(*old, Contact::is_touching) ? margin_at(scale).raw() : 0)) {
        contact.flags |= Contact::is_touching;
    }
    const std::uint32_t a = roster.mover_of(pair.a->body);
    const std::uint32_t b = pair.b != nullptr ? roster.mover_of(pair.b->body) : 0;
    if (has_flag(contact, Contact::has_sensor) ||
        (!roster.movers()[a].is_dynamic && !roster.movers()[b].is_dynamic)) {
        return;
    }
    const ColliderOptions& of_a = pair.a->options;
    const ColliderOptions& of_b = pair.b != nullptr ? pair.b->options : pairs.edge_of(pair).edge->options;
    detail.solved = solved_count_++;
    SolverContact& solved = solved_[detail.solved];
    solved.a = a;
    solved.b = b;
    solved.normal = found.normal;
    solved.friction = of_a.friction == of_b.friction ? of_a.friction : sqrt(of_a.friction * of_b.friction);
    solved.restitution = max(of_a.restitution, of_b.restitution);
    solved.scale = scale;
    solved.count = found.count;
    solved.impulses = {};
    solved.is_shielded = false;
    if (a == 0 || b == 0) {
        seams_.note((a == 0 ? pair.b : pair.a)->entity.index, detail.solved);
    }
    const Point from_a = a != 0 ? raw_point(origin - roster.movers()[a].centre) : Point{};
    const Point from_b = b != 0 ? raw_point(origin - roster.movers()[b].centre) : Point{};
    for (std::size_t i = 0; i < found.count; ++i) {
        const Touch::Spot& spot = found.spots[i];
        solved.spots[i] = {from_a + spot.at, from_b + spot.at, spot.distance};
        contact.features[i] = spot.feature;
        for (std::size_t known = 0; old != nullptr && known < 2; ++known) {
            if (old->features[known] == spot.feature) {
                solved.impulses[2 * i] = old->impulses[2 * known];
                solved.impulses[2 * i + 1] = old->impulses[2 * known + 1];
            }
        }
    }
}

void Contacts::take_results() {
    for (std::size_t i = 0; i < current_.size(); ++i) {
        if (details_[i].solved != BoundsTree::none) {
            const SolverContact& solved = solved_[details_[i].solved];
            current_[i].impulses = solved.impulses;
            current_[i].flags |= solved.pushed > 0 ? Contact::is_touching : std::uint8_t{0};
            details_[i].impulse = solved.pushed;
        }
    }
}

void Contacts::add_passing(const Contact& contact, Vec2 point, Vec2 normal) {
    passing_.push_back({contact, {point, to_direction(normal)}});
    passing_.back().contact.flags |= Contact::is_touching;
    passing_.back().contact.features[0] = Contact::only_passed;
}

void Contacts::merge_passing() {
    const auto rank = [](const Passing& each) {
        return std::tuple{each.contact.key(), each.detail.point.x, each.detail.point.y, each.detail.normal.x,
                          each.detail.normal.y};
    };
    std::sort(passing_.begin(), passing_.end(),
              [&](const Passing& a, const Passing& b) { return rank(a) < rank(b); });
    passing_.erase(
        std::unique(passing_.begin(), passing_.end(),
                    [](const Passing& a, const Passing& b) { return a.contact.key() == b.contact.key(); }),
        passing_.end());
    std::erase_if(passing_, [&](const Passing& each) {
        return std::binary_search(current_.begin(), current_.end(), each.contact, has_lower_key);
    });
    // From the back, so that each moves once.
    std::size_t kept = current_.size();
    current_.resize(kept + passing_.size());
    details_.resize(current_.size());
    for (std::size_t end = current_.size(); !passing_.empty();) {
        --end;
        if (kept != 0 && has_lower_key(passing_.back().contact, current_[kept - 1])) {
            current_[end] = current_[--kept];
            details_[end] = details_[kept];
        } else {
            current_[end] = passing_.back().contact;
            details_[end] = passing_.back().detail;
            passing_.pop_back();
        }
    }
}

void Contacts::report(World& world) {
    merge_passing();
    began_.clear();
    ended_.clear();
    for (std::size_t old = 0, now = 0; old < previous_.size() || now < current_.size();) {
        const std::uint64_t group = std::min(old < previous_.size() ? previous_[old].key() : UINT64_MAX,
                                             now < current_.size() ? current_[now].key() : UINT64_MAX) >>
                                    8U;
        const std::span<const Contact> before = group_at(previous_, old, group);
        const std::span<const Contact> after = group_at(current_, now, group);
        const Contact* const was = first_touching(before);
        const Contact* const is = first_touching(after);
        const bool goes_on = was != nullptr && is != nullptr && is_same_meeting(*was, *is);
        if (was != nullptr && !goes_on) {
            ended_.push_back(meeting_of(*was));
        }
        if (is != nullptr && !goes_on) {
            const ContactEnded meeting = meeting_of(*is);
            const Detail& detail = details_[static_cast<std::size_t>(is - current_.data())];
            began_.push_back({meeting.a, meeting.b, detail.point,
                              from_direction(meeting.a == is->a ? detail.normal : -detail.normal), 0,
                              meeting.is_sensor});
            for (const Detail& each : std::span{details_}.subspan(now, after.size())) {
                began_.back().impulse += each.impulse;
            }
        }
        old += before.size();
        now += after.size();
    }
    auto& state = world.singleton<PhysicsState>();
    require_room(world.edit(state.began).assign(began_) && world.edit(state.ended).assign(ended_));
}

} // namespace retick::detail

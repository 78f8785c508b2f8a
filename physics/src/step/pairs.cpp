#include "step/pairs.hpp"

namespace retick::detail {

namespace {

bool can_be_moved(const Roster& roster, const Proxy& proxy) {
    return roster.movers()[roster.mover_of(proxy.body)].is_dynamic || roster.island_of(proxy.body) != 0;
}

} // namespace

Contact contact_between(const Proxy& one, const Proxy& other) {
    const bool is_in_order = one.entity.index < other.entity.index;
    const Proxy& a = is_in_order ? one : other;
    const Proxy& b = is_in_order ? other : one;
    Contact contact;
    Pair{a, b}.describe(contact);
    return contact;
}

Contact contact_between(const Proxy& one, const Ground& ground, const PlacedEdge& edge) {
    return {one.entity,
            {ground.surface_of(edge), 0},
            static_cast<std::uint8_t>(edge.id),
            one.options.sensor ? Contact::has_sensor : std::uint8_t{0}};
}

void Pairs::find(Space& space, const Roster& roster, const Joints& joints) {
    update_neighbours(space, roster);
    in_order_.clear();
    others_.clear();
    with_sleepers_.clear();
    edges_.clear();
    bool does_any_swing = false;
    roster.active().each([&](std::uint32_t index) {
        const Proxy& own = space[index];
        const std::uint32_t mover = roster.mover_of(own.body);
        const bool is_dynamic = roster.movers()[mover].is_dynamic;
        for (const std::uint32_t near : neighbours_of(space, index)) {
            const Proxy* const other =
                near > index || !roster.active().has(near) ? space.find(near) : nullptr;
            if (other == nullptr || !own.bounds.overlaps(other->bounds) || own.body == other->body ||
                !can_meet(own.options, other->options)) {
                continue;
            }
            if ((is_dynamic || own.options.sensor || other->options.sensor || can_be_moved(roster, *other)) &&
                !joints.keeps_apart(own.body, other->body)) {
                near > index ? void(in_order_.emplace_back(own, *other))
                             : void(others_.emplace_back(*other, own));
                if (roster.island_of(other->body) != 0) {
                    with_sleepers_.push_back((near > index ? in_order_ : others_).back());
                }
            }
        }
        if (roster.movers()[mover].swing != 0 && !own.options.sensor) {
            does_any_swing = true;
            add_swung_pairs(space, roster, joints, own);
        }
        if ((is_dynamic || own.options.sensor) && !space.ground().empty()) {
            add_terrain_pairs(space, own);
        }
    });
    const auto by_key = [](const Pair& a, const Pair& b) { return a.key < b.key; };
    std::sort(others_.begin(), others_.end(), by_key);
    others_.erase(std::unique(others_.begin(), others_.end(),
                              [](const Pair& a, const Pair& b) { return a.key == b.key; }),
                  others_.end());
    pairs_.resize(in_order_.size() + others_.size());
    std::merge(in_order_.begin(), in_order_.end(), others_.begin(), others_.end(), pairs_.begin(), by_key);
    for (std::vector<Pair>* const list : {&pairs_, &with_sleepers_}) {
        for (Pair& pair : does_any_swing ? std::span{*list} : std::span<Pair>{}) {
            const auto swing_at = [&](const Proxy& own, const Proxy& other) {
                return can_be_moved(roster, other) ? roster.movers()[roster.mover_of(own.body)].swing : 0;
            };
            pair.swing =
                pair.b != nullptr ? 3 * (swing_at(*pair.a, *pair.b) + swing_at(*pair.b, *pair.a)) / 2 : 0;
        }
    }
}

/// A sweep follows only a body's path. So what its turning could reach, such as a flipper's ball, gets a
/// contact early.
void Pairs::add_swung_pairs(const Space& space, const Roster& roster, const Joints& joints,
                            const Proxy& own) {
    const Bounds area = own.bounds.grown(3 * roster.movers()[roster.mover_of(own.body)].swing / 2);
    space.tree().search(area, [&](std::uint32_t index) {
        const Proxy& other = space[index];
        if (area.overlaps(other.bounds) && !own.bounds.overlaps(other.bounds) &&
            can_be_moved(roster, other) && own.body != other.body && can_meet(own.options, other.options) &&
            !other.options.sensor && !joints.keeps_apart(own.body, other.body)) {
            others_.push_back(own.entity.index < index ? Pair{own, other} : Pair{other, own});
            if (roster.island_of(other.body) != 0) {
                with_sleepers_.push_back(others_.back());
            }
        }
    });
}

void Pairs::add_terrain_pairs(const Space& space, const Proxy& own) {
    const auto first = std::ssize(in_order_);
    space.ground().search(own.bounds, [&](const PlacedEdge& placed) {
        if (can_meet(own.options, placed.edge->options)) {
            in_order_.emplace_back(own, contact_between(own, space.ground(), placed),
                                   static_cast<std::uint32_t>(edges_.size()));
            edges_.push_back(placed);
        }
    });
    std::sort(in_order_.begin() + first, in_order_.end(), [&](const Pair& a, const Pair& b) {
        return std::pair{a.key, edges_[a.edge].id} < std::pair{b.key, edges_[b.edge].id};
    });
}

void Pairs::update_neighbours(Space& space, const Roster& roster) {
    space.regrown.each([&](std::uint32_t index) {
        neighbours_.resize(std::max<std::size_t>(neighbours_.size(), index + std::size_t{1}));
        neighbours_[index].is_known = false;
        const Proxy* const own = space.find(index);
        if (own == nullptr || (!own->options.sensor && !roster.has_body(own->body))) {
            receptive_.remove(index);
        } else if (!receptive_.nudge({own->room, index})) {
            receptive_.insert({own->room, index});
        }
    });
    space.regrown.each([&](std::uint32_t index) {
        if (space.find(index) != nullptr) {
            ask_tree(space, index);
            for (const std::uint32_t near : found_) {
                add_neighbour(space, near, index);
            }
        }
    });
    space.regrown.clear();
}

void Pairs::ask_tree(const Space& space, std::uint32_t index) {
    found_.clear();
    (receptive_.has(index) ? space.tree() : receptive_).search(space[index].room, [&](std::uint32_t near) {
        if (near != index) {
            found_.push_back(near);
        }
    });
    std::sort(found_.begin(), found_.end());
    Neighbours& own = neighbours_[index];
    own.is_known = found_.size() <= own.indices.size();
    own.count = own.is_known ? static_cast<std::uint8_t>(found_.size()) : 0;
    std::copy_n(found_.begin(), own.count, own.indices.begin());
}

void Pairs::add_neighbour(const Space& space, std::uint32_t owner, std::uint32_t index) {
    Neighbours& own = neighbours_[owner];
    const auto first = own.indices.begin();
    if (!own.is_known || std::find(first, first + own.count, index) != first + own.count) {
        return;
    }
    const auto end = std::remove_if(first, first + own.count, [&](std::uint32_t near) {
        return space.find(near) == nullptr || !space[near].room.overlaps(space[owner].room);
    });
    own.is_known = end != own.indices.end();
    if (own.is_known) {
        *end = index;
        std::rotate(std::lower_bound(first, end, index), end, end + 1);
        own.count = static_cast<std::uint8_t>(end + 1 - first);
    }
}

std::span<const std::uint32_t> Pairs::neighbours_of(const Space& space, std::uint32_t index) {
    if (const Neighbours& own = neighbours_[index]; own.is_known) {
        return {own.indices.data(), own.count};
    }
    ask_tree(space, index);
    return found_;
}

void Pairs::find_touch(const Pair& pair, Touch& found) const {
    const bool has_sensor = pair.has_sensor();
    const std::int64_t margin = has_sensor ? 0 : margin_at(scale_of(pair)).raw();
    if (pair.b != nullptr) {
        touch(pair.a->shape, pair.b->shape, raw_point(pair.b->position - pair.a->position),
              margin + (has_sensor ? 0 : pair.swing.raw()), margin / 32, found);
    } else {
        const PlacedEdge& placed = edges_[pair.edge];
        const Point offset = raw_point(pair.a->position - placed.start);
        found = has_sensor ? touch(placed.edge->shape, pair.a->shape, offset, 0, 0)
                           : touch_edge(*placed.edge, pair.a->shape, offset, margin, margin / 32);
        found.normal = -found.normal;
    }
    found.count = has_sensor && !found.overlaps() ? 0 : found.count;
}

} // namespace retick::detail

#include "space/space.hpp"

namespace retick {
namespace detail {
namespace {

bool is_wanted(const Proxy& proxy, const QueryFilter& filter) {
    return (proxy.options.layer & filter.mask) != 0 && (filter.sensors || !proxy.options.sensor) &&
           proxy.entity != filter.ignore && proxy.body != filter.ignore;
}

/// Keeps the best of some results, whatever order they come in.
template <class Found>
class Best {
public:
    /// The terrain's orders are those of its edges.
    static constexpr std::uint64_t order_of(Entity entity) { return std::uint64_t{1} << 63U | entity.index; }

    bool offer(Fixed measure, std::uint64_t order, const Found& found) {
        const bool is_better = !found_ || std::pair{measure, order} < rank_;
        if (is_better) {
            rank_ = {measure, order};
            found_ = found;
        }
        return is_better;
    }
    [[nodiscard]] const std::optional<Found>& found() const { return found_; }

private:
    std::pair<Fixed, std::uint64_t> rank_;
    std::optional<Found> found_;
};

void cast_at_terrain(const Ground& ground, const Convex& shape, Vec2 from, std::uint32_t mask,
                     SweptBounds& path, Best<Hit>& best) {
    const Vec2 way = path.translation();
    // A centre that lies on the surface counts as being where it is heading.
    if (const Vec2 centre = from + from_raw(shape.centre);
        ground.is_solid(centre + normalise(way) * (smallest_size / 16), mask) &&
        (shape.reach > 1 || ground.is_solid(centre, mask) || way == Vec2{})) {
        best.offer(0, 0, {{}, centre, -normalise(way), 0});
        return path.end_at(0);
    }
    ground.search(path, [&](const PlacedEdge& placed) {
        const Edge& edge = *placed.edge;
        const Point offset = raw_point(from - placed.start);
        if ((edge.options.layer & mask) == 0 || edge.height_of(offset + shape.centre) < -smallest_size / 16) {
            return;
        }
        const Vec2 front = from_direction(edge.normal());
        // Only a shape can start within a thin wall, and none counts as within what is one-way.
        std::optional<CastHit> hit = edge.options.one_way || shape.reach <= 1
                                         ? sweep(edge.shape, shape, offset, way, 0)
                                         : cast_convex(edge.shape, shape, offset, way);
        if (hit &&
            (dot(front, way) < 0 || (hit->fraction == 0 && !edge.options.one_way && shape.reach > 1)) &&
            best.offer(hit->fraction, placed.id + 1,
                       {{},
                        placed.just_inside(placed.start + hit->point),
                        shape.reach <= 1 ? front : hit->normal,
                        hit->fraction})) {
            path.end_at(hit->fraction);
        }
    });
}

} // namespace
} // namespace detail

std::optional<Hit> Physics::shape_cast(const World& world, const Shape& shape, Transform from,
                                       Vec2 translation, const QueryFilter& filter) const {
    const detail::Space& space = detail::Space::of(world, setup_);
    const detail::Convex convex = detail::convex_of(shape, from.angle);
    detail::SweptBounds path{detail::Bounds::around(convex, from.position), translation};
    detail::Best<Hit> best;
    if (filter.terrain && !space.ground().empty()) {
        detail::cast_at_terrain(space.ground(), convex, from.position, filter.mask, path, best);
    }
    space.tree().search(path, [&](std::uint32_t index) {
        const detail::Proxy& proxy = space[index];
        if (!path.meets(proxy.bounds) || !detail::is_wanted(proxy, filter)) {
            return;
        }
        const detail::Point offset = detail::raw_point(from.position - proxy.position);
        const auto hit = cast_convex(proxy.shape, convex, offset, translation);
        if (hit &&
            (!proxy.options.one_way ||
             (setup_->faces_up(detail::to_direction(hit->normal)) && dot(hit->normal, translation) < 0 &&
              !touch(proxy.shape, convex, offset, 0, 0).overlaps())) &&
            best.offer(hit->fraction, best.order_of(proxy.entity),
                       {proxy.entity, proxy.position + hit->point, hit->normal, hit->fraction})) {
            path.end_at(hit->fraction);
        }
    });
    return best.found();
}

std::optional<Nearest> Physics::nearest(const World& world, Vec2 point, Fixed max_distance,
                                        const QueryFilter& filter) const {
    const detail::Space& space = detail::Space::of(world, setup_);
    if (filter.terrain && max_distance >= 0 && space.ground().is_solid(point, filter.mask)) {
        return Nearest{{}, point, 0};
    }
    const detail::Convex dot_shape = detail::circle_at({}, 0);
    const detail::Bounds origin = detail::Bounds::between(point, point);
    detail::Bounds area = origin.grown(max(max_distance, 0));
    detail::Best<Nearest> best;
    const auto measure = [&](const detail::Convex& shape, Vec2 position, Entity entity, std::uint64_t order) {
        const detail::Touch found =
            touch(shape, dot_shape, detail::raw_point(point - position), detail::any_distance, 0);
        const Fixed distance = max(Fixed::from_raw(found.deepest().distance), 0);
        if (distance <= max_distance &&
            best.offer(distance, order,
                       {entity, point - from_direction(found.normal) * distance, distance})) {
            area = origin.grown(distance + Fixed::from_raw(found.error));
        }
    };
    const auto remoteness = [&](detail::Bounds bounds) {
        const detail::Point apart = bounds.centre() - origin.centre();
        return std::max(detail::absolute(apart.x) - bounds.half_size().x,
                        detail::absolute(apart.y) - bounds.half_size().y);
    };
    space.tree().search([&](detail::Bounds bounds) { return area.overlaps(bounds); }, remoteness,
                        [&](std::uint32_t index) {
                            if (const detail::Proxy& proxy = space[index]; detail::is_wanted(proxy, filter)) {
                                measure(proxy.shape, proxy.position, proxy.entity,
                                        best.order_of(proxy.entity));
                            }
                        });
    // The terrain is searched in ever larger squares, until one holds all that could be nearer.
    for (Fixed reach = space.ground().tiles().cell_size().x; filter.terrain && !space.ground().empty();
         reach *= 4) {
        const bool is_last = origin.grown(reach).contains(area);
        space.ground().search(is_last ? area : origin.grown(reach), [&](const detail::PlacedEdge& placed) {
            if ((placed.edge->options.layer & filter.mask) != 0) {
                measure(placed.edge->shape, placed.start, {}, placed.id);
            }
        });
        if (is_last) {
            break;
        }
    }
    return best.found();
}

Overlaps Physics::overlap(const World& world, const Shape& shape, Transform at,
                          const QueryFilter& filter) const {
    return {world, setup_, shape, at, filter};
}

Overlaps::Overlaps(const World& world, const std::shared_ptr<const detail::PhysicsSetup>& setup,
                   const Shape& shape, Transform at, const QueryFilter& filter)
    : world_(&world), shape_(shape), at_(at), filter_(filter) {
    const detail::Space& space = detail::Space::of(world, setup);
    find_from(space, 0);
    has_entities_ = count_ != 0;
    if (count_ == batch_size) {
        setup_ = setup;
    }
    if (filter.terrain && !space.ground().empty()) {
        const detail::Convex convex = detail::convex_of(shape, at.angle);
        has_terrain_ = space.ground().is_solid(at.position + from_raw(convex.centre), filter.mask);
        space.ground().search(
            detail::Bounds::around(convex, at.position), [&](const detail::PlacedEdge& placed) {
                has_terrain_ = has_terrain_ || ((placed.edge->options.layer & filter.mask) != 0 &&
                                                touch(placed.edge->shape, convex,
                                                      detail::raw_point(at.position - placed.start), 0, 0)
                                                    .overlaps());
            });
    }
}

void Overlaps::find_from(const detail::Space& space, std::uint32_t first_index) const {
    const detail::Convex convex = detail::convex_of(shape_, at_.angle);
    const detail::Bounds area = detail::Bounds::around(convex, at_.position);
    first_index_ = first_index;
    count_ = 0;
    // It is a heap, so that a full batch drops its highest index.
    space.tree().search(area, [&](std::uint32_t index) {
        const detail::Proxy& proxy = space[index];
        if (index >= first_index && (count_ < batch_size || index < found_[0].index) &&
            area.overlaps(proxy.bounds) && detail::is_wanted(proxy, filter_) &&
            touch(proxy.shape, convex, detail::raw_point(at_.position - proxy.position), 0, 0).overlaps()) {
            if (count_ == batch_size) {
                std::pop_heap(found_, found_ + count_--);
            }
            found_[count_++] = proxy.entity;
            std::push_heap(found_, found_ + count_);
        }
    });
    std::sort_heap(found_, found_ + count_);
}

Overlaps::Iterator Overlaps::begin() const {
    if (first_index_ != 0) {
        find_from(detail::Space::of(*world_, setup_), 0);
    }
    return {*this, next_alive(0)};
}

std::size_t Overlaps::next_alive(std::size_t position) const {
    for (;; ++position) {
        if (position == batch_size) {
            find_from(detail::Space::of(*world_, setup_), found_[batch_size - 1].index + 1);
            position = 0;
        }
        if (position == count_ || world_->alive(found_[position])) {
            return position;
        }
    }
}

} // namespace retick

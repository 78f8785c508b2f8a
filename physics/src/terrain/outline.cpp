// Each edge is cut wherever another ring meets it. A piece stays if the ground just in front of it is free.
#include "terrain/outline.hpp"

#include "geometry/tree.hpp"

#include <retick/core/fixed_text.hpp>

#include <numeric>

namespace retick::detail {
namespace {

/// Points this close are one. Editors write six digits, so it is no smaller.
constexpr Fixed weld_distance = smallest_size;
constexpr Fixed furthest_terrain = 1'000'000;

bool are_welded(Vec2 a, Vec2 b) {
    return is_shorter(a - b, Vec2{weld_distance, 0});
}

bool can_join(const ColliderOptions& a, const ColliderOptions& b) {
    return a.layer == b.layer && a.mask == b.mask && !a.one_way && !b.one_way;
}

BoundsTree tree_of(std::size_t count, const auto& bounds_at) {
    std::vector<BoundsTree::Item> items(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        items[i] = {bounds_at(i), i};
    }
    BoundsTree tree;
    tree.build(items);
    return tree;
}

struct Stretch {
    Vec2 start, end;
    std::uint32_t ring;

    [[nodiscard]] Bounds bounds() const { return bounds_of(std::array{start, end}); }
};

std::vector<Stretch> stretches_of(std::span<const Ring> rings) {
    std::vector<Stretch> all;
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
        const std::vector<Vec2>& points = rings[ring].points;
        for (std::size_t i = 0; i < points.size(); ++i) {
            all.push_back({points[i], points[(i + 1) % points.size()], ring});
        }
    }
    return all;
}

/// Where `other` crosses the line of `own`, if its ends lie on the two sides of that.
std::optional<Vec2> crossing(const Stretch& own, const Stretch& other) {
    const Vec2 way = normalise(own.end - own.start);
    const Fixed first = cross(way, other.start - own.start);
    const Fixed second = cross(way, other.end - own.start);
    if (min(first, second) >= -weld_distance || max(first, second) <= weld_distance) {
        return std::nullopt;
    }
    const Vec2 span = other.end - other.start;
    return other.start + Vec2{mul_div(span.x, first, first - second), mul_div(span.y, first, first - second)};
}

class Outliner {
public:
    explicit Outliner(std::span<const Ring> rings)
        : rings_(rings), stretches_(stretches_of(rings)),
          ring_tree_(tree_of(rings.size(), [&](std::size_t i) { return bounds_of(rings[i].points); })),
          stretch_tree_(tree_of(stretches_.size(), [&](std::size_t i) { return stretches_[i].bounds(); })) {}

    std::vector<Edge> run() {
        for (const Stretch& stretch : stretches_) {
            const std::vector<Vec2> cuts = cuts_of(stretch);
            for (std::size_t i = 1; i < cuts.size(); ++i) {
                Edge edge = edge_between(cuts[i - 1], cuts[i]);
                edge.options = rings_[stretch.ring].options;
                edge.ring = stretch.ring;
                if (is_exposed(edge)) {
                    edges_.push_back(edge);
                }
            }
        }
        link();
        return std::move(edges_);
    }

private:
    [[nodiscard]] bool are_joined(std::uint32_t a, std::uint32_t b) const {
        return a != b && can_join(rings_[a].options, rings_[b].options);
    }

    /// From its start to its end.
    [[nodiscard]] std::vector<Vec2> cuts_of(const Stretch& own) const {
        const Vec2 way = normalise(own.end - own.start);
        const auto travel = [&](Vec2 point) { return dot(way, point - own.start); };
        std::vector<Vec2> cuts{own.start};
        const auto cut = [&](Vec2 point) {
            if (abs(cross(way, point - own.start)) <= weld_distance && travel(point) > weld_distance &&
                travel(point) < travel(own.end) - weld_distance) {
                cuts.push_back(point);
            }
        };
        stretch_tree_.search(own.bounds(), [&](std::uint32_t index) {
            if (const Stretch& other = stretches_[index]; are_joined(own.ring, other.ring)) {
                cut(other.start);
                cut(crossing(own, other).value_or(other.end));
            }
        });
        std::sort(cuts.begin(), cuts.end(), [&](Vec2 a, Vec2 b) {
            return std::tuple{travel(a), a.x, a.y} < std::tuple{travel(b), b.x, b.y};
        });
        cuts.erase(std::unique(cuts.begin(), cuts.end(), are_welded), cuts.end());
        cuts.push_back(own.end);
        return cuts;
    }

    /// Of two edges that lie on each other, that of the earlier ring stays.
    [[nodiscard]] bool is_exposed(const Edge& edge) const {
        const Vec2 middle = edge.start + from_raw(edge.shape.centre);
        const Vec2 step = from_direction(edge.normal()) * weld_distance * 2;
        bool is_covered = false;
        ring_tree_.search(Bounds::between(middle, middle).grown(2 * weld_distance), [&](std::uint32_t other) {
            is_covered = is_covered || (are_joined(edge.ring, other) &&
                                        (rings_[other].contains(middle + step) ||
                                         (other < edge.ring && rings_[other].contains(middle - step))));
        });
        return !is_covered;
    }

    /// Where several edges begin at the end of one, the one that turns furthest inwards continues it.
    void link() {
        const BoundsTree starts = tree_of(edges_.size(), [&](std::size_t i) {
            return bounds_of({&edges_[i].start, 1});
        });
        std::vector<std::uint32_t> surfaces(edges_.size());
        std::iota(surfaces.begin(), surfaces.end(), 0U);
        const auto surface_of = [&](std::uint32_t edge) {
            for (; surfaces[edge] != edge; edge = surfaces[edge]) {
                surfaces[edge] = surfaces[surfaces[edge]];
            }
            return edge;
        };
        for (std::uint32_t own = 0; own < edges_.size(); ++own) {
            Edge& edge = edges_[own];
            std::pair<Fixed, std::uint32_t> next{Fixed::max(), own};
            starts.search(Bounds::between(edge.end(), edge.end()), [&](std::uint32_t index) {
                const Edge& other = edges_[index];
                if (index != own && (other.ring == edge.ring || are_joined(edge.ring, other.ring)) &&
                    is_shorter(other.start - edge.end(), Vec2{2 * weld_distance, 0})) {
                    const Vec2 from = from_direction(edge.normal());
                    const Vec2 to = from_direction(other.normal());
                    const Fixed turn = atan2(cross(from, to), dot(from, to));
                    next = std::min(next, {turn < weld_distance - pi ? pi : turn, index});
                }
            });
            if (next.second != own) {
                edge.after = edges_[next.second].normal();
                edges_[next.second].before = edge.normal();
            }
            if (abs(next.first) < pi / 6) {
                const std::uint32_t joined = surface_of(next.second);
                surfaces[joined] = surface_of(own);
            }
        }
        for (std::uint32_t own = 0; own < edges_.size(); ++own) {
            edges_[own].surface = surface_of(own);
        }
    }

    std::span<const Ring> rings_;
    std::vector<Stretch> stretches_;
    BoundsTree ring_tree_;
    BoundsTree stretch_tree_;
    std::vector<Edge> edges_;
};

bool crosses_itself(const Ring& ring) {
    const std::vector<Stretch> stretches = stretches_of({&ring, 1});
    const BoundsTree tree = tree_of(stretches.size(), [&](std::size_t i) { return stretches[i].bounds(); });
    bool crosses = false;
    for (const Stretch& own : stretches) {
        tree.search(own.bounds(), [&](std::uint32_t other) {
            crosses = crosses || (crossing(own, stretches[other]) && crossing(stretches[other], own));
        });
    }
    return crosses;
}

} // namespace

Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds = Bounds::between(points[0], points[0]);
    for (const Vec2 point : points) {
        bounds = bounds.joined(Bounds::between(point, point));
    }
    return bounds.grown(weld_distance);
}

bool Ring::contains(Vec2 point) const {
    bool is_inside = false;
    Vec2 last = points.back();
    for (const Vec2 next : is_solid ? std::span{points} : std::span<const Vec2>{}) {
        if ((last.y > point.y) != (next.y > point.y)) {
            is_inside =
                is_inside != (point.x < last.x + mul_div(next.x - last.x, point.y - last.y, next.y - last.y));
        }
        last = next;
    }
    return is_inside;
}

Ring Ring::moved(Vec2 by) const {
    Ring copy = *this;
    for (Vec2& point : copy.points) {
        point += by;
    }
    return copy;
}

Result<> check_options(const ColliderOptions& options) {
    if (options.friction < 0 || options.density < 0 || options.restitution < 0 || options.restitution > 1) {
        return Error{ErrorCode::invalid_argument, "its friction is " + to_string(options.friction) +
                                                      ", its density " + to_string(options.density) +
                                                      " and its restitution " +
                                                      to_string(options.restitution) +
                                                      ". None may be negative, and the last is at most 1"};
    }
    return {};
}

Result<Ring> ring_of(const Chain& chain) {
    const auto refuse = [](const char* problem) { return Error{ErrorCode::invalid_argument, problem}; };
    if (const Result<> checked = check_options(chain.options); !checked || chain.options.sensor) {
        return checked ? refuse("terrain cannot be a sensor. Make that an entity") : checked.error();
    }
    Ring ring{chain.points, chain.closed, chain.options};
    std::vector<Vec2>& points = ring.points;
    points.erase(std::unique(points.begin(), points.end(), are_welded), points.end());
    const bool comes_back = points.size() > 2 && are_welded(points.front(), points.back());
    if (chain.closed && comes_back) {
        points.pop_back();
    }
    if (points.size() < (chain.closed ? 3 : 2)) {
        return refuse(chain.closed ? "it has fewer than three different points"
                                   : "it has fewer than two different points");
    }
    if (std::any_of(points.begin(), points.end(),
                    [](Vec2 point) { return max(abs(point.x), abs(point.y)) > furthest_terrain; })) {
        return refuse("it reaches more than 1,000,000 from the origin");
    }
    if (!chain.closed) {
        const std::vector<Vec2> back{points.rbegin() + 1, points.rend() - 1};
        points.insert(points.end(), back.begin(), back.end());
        return ring;
    }
    if (crosses_itself(ring)) {
        return refuse("it crosses itself");
    }
    // The corner with the least x is convex, and no area has to be summed, which could overflow.
    const auto corner = std::min_element(points.begin(), points.end(), [](Vec2 a, Vec2 b) {
        return std::pair{a.x, a.y} < std::pair{b.x, b.y};
    });
    const Vec2 before = corner == points.begin() ? points.back() : corner[-1];
    const Vec2 after = corner + 1 == points.end() ? points.front() : corner[1];
    const Fixed turn = cross(normalise(*corner - before), normalise(after - *corner));
    if (turn < 0) {
        std::reverse(points.begin(), points.end());
    }
    return turn != 0 ? Result<Ring>{std::move(ring)} : refuse("it has no area");
}

std::vector<Edge> outline_of(std::span<const Ring> rings) {
    return Outliner{rings}.run();
}

} // namespace retick::detail

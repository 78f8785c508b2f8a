// Moves a character: with its ground, out of what it overlaps, along what it meets, and down onto the ground
// again.
#include "character/surroundings.hpp"

#include <retick/core/culling.hpp>

namespace retick {
namespace detail {
namespace {

struct CharacterMemory {
    std::vector<Obstacle> obstacles;
    std::vector<ContactBegan> passes;
};

class CharacterMove {
public:
    CharacterMove(World& world, const Space& space, const Proxy& own, Vec2 velocity, int tick_rate)
        : world_(world), space_(space), own_(own), character_(world.get<const Character>(own.entity)),
          up_(from_direction(space.setup().up)), has_gravity_(space.setup().gravity != Vec2{}),
          flat_enough_(cos(character_.max_slope)),
          at_(own.position + space.ground().way_out(own.centre(), own.options).value_or(Vec2{})),
          velocity_(velocity), tick_rate_(tick_rate), below_(extent_along(-up_)),
          step_height_(character_.step_height >= 0 ? character_.step_height
                                                   : (below_ + extent_along(up_)) / 4),
          snap_(character_.snap_distance >= 0 ? character_.snap_distance : (below_ + extent_along(up_)) / 4),
          carried_(ground_move()),
          around_(world, space, own,
                  length(at_ - own.position) + 2 * length(carried_) + length(velocity) / tick_rate +
                      step_height_ + snap_ + 2 * own.thickness,
                  world.cache<CharacterMemory>().obstacles) {}

    Vec2 run() {
        const Entity carrier = character_.ground;
        const bool is_jumping = dot(velocity_, up_) > 0;
        is_walking_ = has_gravity_ && character_.on_ground && !is_jumping;
        character_.on_ground = character_.on_wall = character_.on_ceiling = false;
        character_.ground = character_.wall = {};
        if (carried_ != Vec2{}) {
            ride(carrier);
            velocity_ += is_jumping ? up_ * max(dot(carried_, up_), 0) * tick_rate_ : Vec2{};
        }
        at_ = around_.free_place(at_, [&](const Obstacle& obstacle) { return lift_onto(obstacle); });
        character_.is_crushed =
            around_.overlaps(at_, [&](const Obstacle& obstacle) { return !pushes(obstacle); });
        if (is_walking_ && find_ground(snap_)) {
            velocity_ = level(velocity_);
            slide(along_ground(velocity_ / tick_rate_, character_.ground_normal));
        } else {
            const bool steps_off = std::exchange(is_walking_, false) && character_.drops;
            slide(velocity_ / tick_rate_ - (steps_off ? up_ * 2 * around_.gap() : Vec2{}));
        }
        if (has_gravity_ && !is_jumping && find_ground(is_walking_ ? snap_ : 0)) {
            velocity_ = level(velocity_);
        }
        character_.is_dropping =
            (character_.drops || character_.is_dropping) && !character_.on_ground && !is_jumping;
        character_.ground_place = place_of(world_, character_.ground);
        world_.get<Character>(own_.entity) = character_;
        if (at_ != own_.position) {
            note_sensors_passed();
            world_.get<Transform>(own_.entity).position = at_;
        }
        return velocity_;
    }

private:
    [[nodiscard]] Fixed extent_along(Vec2 direction) const {
        Fixed furthest = Fixed::min();
        for (std::size_t i = 0; i < own_.shape.count; ++i) {
            furthest = max(furthest, dot(direction, from_raw(own_.shape.corners[i].at)));
        }
        return furthest + Fixed::from_raw(own_.shape.radius);
    }

    [[nodiscard]] Vec2 level(Vec2 v) const { return v - up_ * dot(v, up_); }

    /// It keeps its speed, and climbs or descends with the slope.
    [[nodiscard]] Vec2 along_ground(Vec2 move, Vec2 normal) const {
        const Vec2 ahead{-normal.y, normal.x};
        return ahead * cross(up_, move);
    }

    /// How far the place where it stood has moved since.
    [[nodiscard]] Vec2 ground_move() const {
        if (!character_.on_ground || !world_.alive(character_.ground)) {
            return {};
        }
        const Transform was = character_.ground_place;
        const Transform is = place_of(world_, character_.ground);
        const Vec2 arm = at_ - up_ * below_ - was.position;
        const Vec2 move = is.position - was.position +
                          (is.angle == was.angle ? Vec2{} : rotate(arm, is.angle - was.angle) - arm);
        // Either of them may have been put somewhere else.
        const Proxy* const ground = space_.find(character_.ground);
        const bool is_near =
            ground == nullptr ||
            ground->bounds.grown(2 * step_height_ + own_.scale).overlaps(own_.bounds.moved(move));
        return is_near && is_shorter(move, Vec2{16 * own_.scale, 0}) ? move : Vec2{};
    }

    /// What is one-way or dynamic can only lift it, and by this much: not at all while it goes up past that,
    /// or drops.
    [[nodiscard]] std::optional<Fixed> lift_onto(const Obstacle& obstacle) const {
        const Body* const body = std::as_const(world_).try_get<Body>(obstacle.body);
        const Fixed rise = body != nullptr ? max(dot(body->velocity, up_), 0) : 0;
        if (!obstacle.is_one_way && !pushes(obstacle)) {
            return std::nullopt;
        }
        const bool passes =
            (character_.is_dropping && obstacle.is_one_way) || dot(velocity_, up_) > rise || !has_gravity_;
        return passes ? -own_.thickness : step_height_ + max(dot(carried_, up_), rise / tick_rate_);
    }

    /// The step would see only where it ends up.
    void note_sensors_passed() {
        const Vec2 move = at_ - own_.position;
        if (is_shorter(move, Vec2{own_.thickness / 2, 0})) {
            return;
        }
        const ListEditor<ContactBegan> passes = world_.edit(world_.singleton<PhysicsState>().passes);
        const auto is_own = [&](const ContactBegan& pass) {
            return pass.b == own_.entity || !world_.alive(pass.b);
        };
        passes.resize(
            static_cast<std::size_t>(std::remove_if(passes.begin(), passes.end(), is_own) - passes.begin()));
        std::vector<ContactBegan>& found = world_.cache<CharacterMemory>().passes;
        found.clear();
        space_.tree().search(own_.bounds.swept(move), [&](std::uint32_t index) {
            const Proxy& other = space_[index];
            if (other.options.sensor && other.body != own_.body && can_meet(own_.options, other.options)) {
                const auto hit = sweep(other.shape, own_.shape, raw_point(own_.position - other.position),
                                       move, -around_.gap().raw() / 2);
                if (hit && hit->fraction != 0) {
                    found.push_back(
                        {other.entity, own_.entity, other.position + hit->point, hit->normal, 0, true});
                }
            }
        });
        std::sort(found.begin(), found.end(),
                  [](const ContactBegan& a, const ContactBegan& b) { return a.a < b.a; });
        require_room(passes.append(found));
    }

    void ride(Entity carrier) {
        Vec2 move = carried_;
        for (int round = 0; round < 3 && move != Vec2{}; ++round) {
            const std::optional<Bump> bump = around_.cast(at_, move, carrier);
            at_ += bump ? move * bump->fraction : move;
            move = bump ? (move - bump->normal * dot(move, bump->normal)) * (1 - bump->fraction) : Vec2{};
        }
    }

    /// A round foot meets a ledge at any angle, so for a low corner it is the ledge's top that counts.
    [[nodiscard]] bool is_ground(const Bump& bump, Vec2 at) const {
        const Fixed rise = dot(bump.normal, up_);
        if (!has_gravity_ || rise >= flat_enough_ || rise < 0.1_fx) {
            return has_gravity_ && rise >= flat_enough_;
        }
        const Obstacle& obstacle = *bump.obstacle;
        const auto is_top = [&](Point normal, Point corner) {
            return dot(from_direction(normal), up_) >= flat_enough_ && obstacle.shape->radius == 0 &&
                   is_shorter(obstacle.position + from_raw(corner) - bump.point, Vec2{around_.gap(), 0});
        };
        const Convex& shape = *obstacle.shape;
        bool is_ledge = obstacle.edge != nullptr && (dot(from_raw(shape.corners[1].at), up_) < 0
                                                         ? is_top(obstacle.edge->before, shape.corners[0].at)
                                                         : is_top(obstacle.edge->after, shape.corners[1].at));
        for (std::size_t i = 0; i < (obstacle.edge != nullptr ? 1 : shape.count); ++i) {
            is_ledge = is_ledge || is_top(shape.corners[i].normal, shape.corners[i].at) ||
                       is_top(shape.corners[i].normal, shape.corners[shape.next(i)].at);
        }
        return is_ledge &&
               dot(bump.point - at, up_) + below_ + around_.gap() <= step_height_ + around_.gap() / 2;
    }

    /// Whether it is on a steep slope, down which another stops it from sliding.
    [[nodiscard]] bool is_in_a_vee(const Bump& slope, Vec2 at) const {
        if (dot(slope.normal, up_) >= flat_enough_) {
            return false;
        }
        const std::optional<Bump> other =
            around_.cast(at, normalise(slope.normal * dot(slope.normal, up_) - up_) * 4 * around_.gap());
        return other && dot(other->normal, up_) < flat_enough_ &&
               dot(level(other->normal), level(slope.normal)) < 0;
    }

    /// Looks this much further down than its gap, and comes to stand on what it finds.
    bool find_ground(Fixed distance) {
        const Vec2 down = -up_ * (distance + 2 * around_.gap());
        const std::optional<Bump> bump = around_.cast(at_, down);
        const bool is_wedged = bump && is_in_a_vee(*bump, at_ + down * bump->fraction);
        character_.on_ground = is_wedged || (bump && is_ground(*bump, at_ + down * bump->fraction));
        character_.ground = character_.on_ground ? bump->obstacle->body : Entity{};
        character_.ground_normal = is_wedged ? up_ : character_.on_ground ? bump->normal : Vec2{};
        // One that stands already stays exactly where it is.
        if (character_.on_ground && !is_shorter(down * bump->fraction, Vec2{around_.gap() / 8, 0})) {
            at_ += down * bump->fraction;
        }
        return character_.on_ground;
    }

    void slide(Vec2 move) {
        std::optional<Vec2> last_normal;
        for (int round = 0; round < 6 && move != Vec2{}; ++round) {
            const std::optional<Bump> bump = around_.cast(at_, move);
            at_ += bump ? move * bump->fraction : move;
            if (!bump) {
                return;
            }
            move *= 1 - bump->fraction;
            if (is_ground(*bump, at_)) {
                is_walking_ = is_walking_ || dot(velocity_, up_) <= 0;
                move = is_walking_ ? along_ground(move, bump->normal)
                                   : move - bump->normal * dot(move, bump->normal);
                continue;
            }
            if (is_walking_ && step_up(level(move))) {
                return;
            }
            const Vec2 normal = meet_wall(*bump, move);
            move -= normal * dot(move, normal);
            if (last_normal && dot(move, *last_normal) < -around_.gap() / 64) {
                velocity_ = pushes(*bump->obstacle)                                   ? velocity_
                            : is_walking_ || dot(velocity_, up_) > 0 || !has_gravity_ ? Vec2{}
                                                                                      : level(velocity_);
                return; // it is wedged between two
            }
            last_normal = normal;
        }
    }

    bool step_up(Vec2 move) {
        const auto advanced = [&](Vec2 from, Vec2 way) {
            const std::optional<Bump> bump = around_.cast(from, way);
            return from + (bump ? way * bump->fraction : way);
        };
        const Vec2 raised = advanced(at_, up_ * (step_height_ + around_.gap()));
        // It must get over the edge, however slowly it walks.
        const Vec2 ahead = advanced(raised, is_shorter(move, Vec2{2 * around_.gap(), 0})
                                                ? normalise(move) * around_.gap() * 2
                                                : move);
        const std::optional<Bump> landing = around_.cast(ahead, at_ - raised);
        if (!landing || is_shorter(ahead - raised, Vec2{around_.gap(), 0})) {
            return false;
        }
        const Vec2 end = ahead + (at_ - raised) * landing->fraction;
        const bool is_step = is_ground(*landing, end) &&
                             dot(landing->point - at_, up_) + below_ + around_.gap() / 2 <= step_height_;
        at_ = is_step ? end : at_;
        return is_step;
    }

    [[nodiscard]] bool pushes(const Obstacle& obstacle) const {
        const Body* const body = std::as_const(world_).try_get<Body>(obstacle.body);
        return body != nullptr && body->type == BodyType::dynamic;
    }

    /// Returns the normal to slide along.
    Vec2 meet_wall(const Bump& bump, Vec2 move) {
        const Fixed rise = has_gravity_ ? dot(bump.normal, up_) : 0;
        // A body that is no heavier takes on its speed, and a heavier one its momentum.
        const Fixed share =
            pushes(*bump.obstacle)
                ? min(max(own_.mass, Fixed::epsilon()) / space_.mass_of(world_, bump.obstacle->body).mass, 1)
                : 0;
        if (rise <= -flat_enough_) {
            character_.on_ceiling = share < 1;
        } else {
            character_.on_wall = true;
            character_.wall = bump.obstacle->entity;
            character_.wall_normal = bump.normal;
        }
        // A slope that is too steep can be slid down, but not climbed.
        const bool would_climb =
            rise > 0 && dot(move - bump.normal * dot(move, bump.normal), up_) > max(dot(move, up_), 0);
        const Vec2 normal = would_climb || (is_walking_ && rise > -flat_enough_)
                                ? normalise(level(bump.normal))
                                : bump.normal;
        const Fixed speed = -dot(velocity_, normal);
        if (share != 0 && !character_.on_ceiling) {
            Vec2& its_velocity = world_.get<Body>(bump.obstacle->body).velocity;
            its_velocity -= normal * max(speed * share + dot(its_velocity, normal), 0);
        } else if (rise > 0 && dot(velocity_, up_) < 0) {
            // It goes on falling down a steep slope, so that a game may set its sideways speed in each tick.
            const Vec2 away = normalise(level(bump.normal));
            velocity_ -= away * min(dot(velocity_, away), 0);
        } else if (speed > 0) {
            velocity_ += normal * speed;
        }
        return normal;
    }

    World& world_;
    const Space& space_;
    const Proxy& own_;
    Character character_;
    Vec2 up_;
    bool has_gravity_;
    Fixed flat_enough_; // the least that the normal of ground points up
    Vec2 at_;
    Vec2 velocity_;
    int tick_rate_;
    Fixed below_; // from its position to its feet
    Fixed step_height_;
    Fixed snap_;
    Vec2 carried_;
    Surroundings around_;
    bool is_walking_ = false;
};

} // namespace
} // namespace detail

Vec2 Physics::move_at(World& world, int tick_rate, Entity character, Vec2 velocity) const {
    const detail::Space& space = detail::Space::of(world, setup_);
    const detail::Proxy* const own = space.find(character);
    const Body* const body = std::as_const(world).try_get<Body>(character);
    if (own == nullptr || own->body != character || (body != nullptr && body->type == BodyType::dynamic)) {
        detail::fail("move_and_slide was given " + to_string(character) +
                     ", which needs a Collider of its own, and no dynamic Body");
    }
    return world.has<Culled>(character)
               ? velocity
               : detail::CharacterMove{world, space, *own, velocity, tick_rate}.run();
}

} // namespace retick

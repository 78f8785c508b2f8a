#include "space/space.hpp"

#include "geometry/mix.hpp"

#include <mutex>

namespace retick::detail {
namespace {

struct SharedSpace {
    std::mutex mutex;
    Space space;
};

void require_valid_collider(Entity entity, const Result<>& checked) {
    if (!checked) {
        fail("the collider of " + to_string(entity) + " is not valid: " + checked.error().message);
    }
}

} // namespace

Space& Space::of(const World& world, const std::shared_ptr<const PhysicsSetup>& setup) {
    // Threads that share a world do not change it, so only the first of them changes the space.
    auto& shared = world.cache<SharedSpace>();
    const std::lock_guard lock{shared.mutex};
    shared.space.update(world, setup);
    return shared.space;
}

void Space::update(const World& world, const std::shared_ptr<const PhysicsSetup>& setup) {
    if (setup_ != setup && (setup_ == nullptr || setup_->manifest.hash != setup->manifest.hash)) {
        if (setup_ != nullptr && setup_->least_scale != setup->least_scale) {
            *this = Space{};
        }
        setup_ = setup;
    }
    ground_.update(world, setup_);
    const std::span<const Entity> reshaped = shapes_.update(world);
    for (const Entity entity : reshaped) {
        reshape(world, entity);
    }
    for (const Entity entity : reshaped) {
        place_with_parts(world, entity.index);
    }
    const std::span<const Entity> moved = places_.update(world);
    for (std::size_t i = 0; i < moved.size(); ++i) {
        prefetch(moved[std::min(i + 6, moved.size() - 1)].index);
        place_with_parts(world, moved[i].index);
    }
    if (!outgrown_.empty()) {
        update_tree();
    }
}

/// Proxies are large, so the processor does not see the next coming.
void Space::prefetch([[maybe_unused]] std::uint32_t index) const {
#ifdef __GNUC__
    if (index < slots_.size() && slots_[index] != BoundsTree::none) {
        __builtin_prefetch(&(*this)[index].entity);
        __builtin_prefetch(&(*this)[index].room);
    }
#endif
}

void Space::reshape(const World& world, Entity entity) {
    const Collider* const collider = world.try_get<Collider>(entity);
    const std::uint32_t index = entity.index;
    const bool had_proxy = index < slots_.size() && slots_[index] != BoundsTree::none;
    if (had_proxy) {
        unlink_part((*this)[index]);
        regrown.set(index, true);
    }
    if (collider == nullptr) {
        if (had_proxy) {
            free_slots_.push_back(std::exchange(slots_[index], BoundsTree::none));
            tree_.remove(index);
            orphans.set(index, false);
        }
        return;
    }
    if (!had_proxy) {
        slots_.resize(std::max<std::size_t>(slots_.size(), index + std::size_t{1}), BoundsTree::none);
        if (free_slots_.empty()) {
            free_slots_.reserve(proxies_.capacity() + 1);
            free_slots_.push_back(static_cast<std::uint32_t>(proxies_.size()));
            proxies_.emplace_back();
        }
        slots_[index] = free_slots_.back();
        free_slots_.pop_back();
    }
    Proxy& proxy = proxies_[slots_[index]];
    const Hull* const hull = world.try_get<Hull>(entity);
    proxy.entity = proxy.body = entity;
    if (!had_proxy || hull != nullptr || proxy.has_hull || proxy.options != collider->options ||
        proxy.box.size != collider->shape.size || proxy.box.radius != collider->shape.radius) {
        shape_proxy(proxy, *collider, hull);
    }
    if (const PartOf* const part = world.try_get<PartOf>(entity);
        part != nullptr && part->body.index != index) {
        proxy.body = part->body.index < world.schema().max_entities() ? part->body : Entity{};
        first_parts_.resize(std::max<std::size_t>(first_parts_.size(), proxy.body.index + std::size_t{1}),
                            BoundsTree::none);
        proxy.next_part = std::exchange(first_parts_[proxy.body.index], index);
    }
    proxy.shape_hash =
        Mix{}
            .add(entity, proxy.body, proxy.box.size, proxy.box.radius, proxy.options,
                 hull != nullptr ? std::span<const Vec2>{hull->corners} : std::span<const Vec2>{})
            .value();
}

void Space::shape_proxy(Proxy& proxy, const Collider& collider, const Hull* hull) const {
    require_valid_collider(proxy.entity, check_options(collider.options));
    Convex& shape = proxy.unturned;
    require_valid_collider(
        proxy.entity,
        make_convex(hull != nullptr ? Shape{*hull, collider.shape.radius} : Shape{collider.shape}, shape));
    if (shape.count == 1 && shape.radius < smallest_size.raw()) {
        require_valid_collider(proxy.entity,
                               Error{ErrorCode::invalid_argument, "it has neither a size nor a radius"});
    }
    const MassProperties mass = convex_mass(shape, collider.options.sensor ? 0 : collider.options.density);
    shape.centre = hull != nullptr ? raw_point(mass.centre) : Point{};
    const auto [low, high] = shape.extents();
    const Fixed thickness = shape.thickness();
    const Fixed own_scale = max(thickness, max(high.x - low.x, high.y - low.y) / 16);
    proxy.scale = max(own_scale, setup_->least_scale);
    proxy.thickness = max(thickness, own_scale / 4);
    proxy.mass = mass.mass;
    proxy.inertia_per_mass = mass.inertia_per_mass;
    proxy.options = collider.options;
    proxy.box = collider.shape;
    proxy.has_hull = hull != nullptr;
    proxy.is_turned = false;
}

void Space::unlink_part(const Proxy& part) {
    if (part.body != part.entity) {
        std::uint32_t* link = &first_parts_[part.body.index];
        while (*link != part.entity.index) {
            link = &proxies_[slots_[*link]].next_part;
        }
        *link = part.next_part;
    }
}

void Space::place_with_parts(const World& world, std::uint32_t index) {
    if (index < slots_.size() && slots_[index] != BoundsTree::none) {
        place(world, proxies_[slots_[index]]);
    }
    for (std::uint32_t part = first_part(index); part != BoundsTree::none; part = (*this)[part].next_part) {
        place(world, proxies_[slots_[part]]);
    }
}

void Space::place(const World& world, Proxy& proxy) {
    const std::uint32_t index = proxy.entity.index;
    proxy.is_placed = proxy.body == proxy.entity || world.alive(proxy.body);
    orphans.set(index, !proxy.is_placed);
    if (!proxy.is_placed) {
        tree_.remove(index);
        return;
    }
    if (proxy.body != proxy.entity && world.has<PartOf>(proxy.body)) {
        fail(to_string(proxy.entity) + " is a part of " + to_string(proxy.body) + ", which is a part itself");
    }
    const Transform at = place_of(world, proxy);
    const Vec2 moved = at.position - std::exchange(proxy.position, at.position);
    if (!std::exchange(proxy.is_turned, true) || proxy.angle != at.angle) {
        proxy.angle = at.angle;
        turn_convex(proxy.unturned, at.angle, proxy.shape);
        const auto [low, high] = proxy.shape.extents();
        const Vec2 margin{margin_at(proxy.scale), margin_at(proxy.scale)};
        proxy.low = low - margin;
        proxy.high = high + margin;
    }
    proxy.bounds = Bounds::between(at.position + proxy.low, at.position + proxy.high);
    changed.set(index, true);
    // One that has moved will move again. It gets room for a few more such moves, either way for a rollback,
    // and gives that up when it slows down.
    const bool is_known = tree_.has(index);
    const Fixed pace = min(abs(moved.x) + abs(moved.y), proxy.scale);
    const Fixed spare = Fixed::from_raw(
        proxy.scale.raw() / 8 + std::min(5 * pace.raw(), std::max(2 * pace.raw(), proxy.scale.raw())));
    if (!is_known || !proxy.room.contains(proxy.bounds) ||
        proxy.room.girth() - proxy.bounds.girth() > std::int64_t{16} * Bounds::coarse(spare, 2)) {
        proxy.room = is_known ? proxy.bounds.grown(spare) : proxy.bounds;
        if (!tree_.nudge({proxy.room, index})) {
            outgrown_.push_back({proxy.room, index});
        }
        regrown.set(index, true);
    }
}

/// Building anew gives a better tree, and is quicker once most of it changes.
void Space::update_tree() {
    if (outgrown_.size() < 64 || 2 * outgrown_.size() < proxies_.size() - free_slots_.size()) {
        for (const BoundsTree::Item& item : outgrown_) {
            tree_.insert({(*this)[item.id].room, item.id});
        }
    } else {
        outgrown_.clear();
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (const Proxy* const proxy = find(index)) {
                outgrown_.push_back({proxy->room, index});
            }
        }
        tree_.build(outgrown_);
    }
    outgrown_.clear();
}

MassProperties Space::mass_of(const World& world, Entity body) const {
    MassProperties sum;
    int count = 0;
    each_collider_of(body, [&](const Proxy& proxy) {
        sum = {sum.mass + proxy.mass, proxy.centre(), proxy.inertia_per_mass};
        ++count;
    });
    if (sum.mass == 0) {
        return {1, place_of(world, body).position, 0};
    }
    if (count > 1) {
        const Vec2 origin = place_of(world, body).position;
        sum.centre = origin;
        sum.inertia_per_mass = 0;
        each_collider_of(body, [&](const Proxy& proxy) {
            sum.centre += (proxy.centre() - origin) * (proxy.mass / sum.mass);
        });
        each_collider_of(body, [&](const Proxy& proxy) {
            sum.inertia_per_mass += (proxy.inertia_per_mass + length_squared(proxy.centre() - sum.centre)) *
                                    (proxy.mass / sum.mass);
        });
    }
    return sum;
}

} // namespace retick::detail

// What a query looks for, and what it finds. The null handle stands for the terrain.
#pragma once

#include <retick/core/world.hpp>
#include <retick/physics/geometry.hpp>

#include <iterator>

namespace retick {
namespace detail {
struct PhysicsSetup;
class Space;
} // namespace detail

struct QueryFilter {
    std::uint32_t mask = ~std::uint32_t{0}; ///< Of the layers to look at.
    Entity ignore{};                        ///< With its parts.
    bool sensors = false;
    bool terrain = true;
};

struct Hit {
    Entity entity;
    Vec2 point;
    Vec2 normal;    ///< Out of what was hit.
    Fixed fraction; ///< Of the translation. It is 0 for a cast that starts inside.
};

struct Nearest {
    Entity entity;
    Vec2 point;
    Fixed distance; ///< It is 0 from inside.
};

/// The entities that overlap a shape, in the order of their indices. Those that only touch it are not among
/// them. The body of a loop over them may change the world, and is not given one that it has destroyed.
class Overlaps {
public:
    class Iterator {
    public:
        using value_type = Entity;
        using difference_type = std::ptrdiff_t;

        Entity operator*() const noexcept { return all_->found_[position_]; }
        Iterator& operator++() {
            position_ = all_->next_alive(position_ + 1);
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const noexcept { return position_ == all_->count_; }

    private:
        friend Overlaps;
        Iterator(const Overlaps& all, std::size_t position) noexcept : all_(&all), position_(position) {}

        const Overlaps* all_;
        std::size_t position_;
    };

    [[nodiscard]] Iterator begin() const;
    [[nodiscard]] std::default_sentinel_t end() const noexcept { return {}; }

    [[nodiscard]] bool has_terrain() const noexcept { return has_terrain_; }
    /// Whether neither an entity nor the terrain overlaps the shape.
    [[nodiscard]] bool is_free() const noexcept { return !has_terrain_ && !has_entities_; }

private:
    friend class Physics;

    /// So that it allocates nothing, it asks again for each further batch of this many.
    static constexpr std::size_t batch_size = 256;

    Overlaps(const World& world, const std::shared_ptr<const detail::PhysicsSetup>& setup, const Shape& shape,
             Transform at, const QueryFilter& filter);

    void find_from(const detail::Space& space, std::uint32_t first_index) const;
    [[nodiscard]] std::size_t next_alive(std::size_t position) const;

    const World* world_;
    std::shared_ptr<const detail::PhysicsSetup> setup_; // only if there may be another batch
    Shape shape_;
    Transform at_;
    QueryFilter filter_;
    bool has_terrain_ = false;
    bool has_entities_ = false;
    mutable std::uint32_t first_index_ = 0;
    mutable std::size_t count_ = 0;
    union { // not initialised
        mutable Entity found_[batch_size];
    };
};

} // namespace retick

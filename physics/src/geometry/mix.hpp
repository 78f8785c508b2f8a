// Sums numbers up into a hash. It is the same on every platform, and reaches the state.
#pragma once

#include <retick/physics/body.hpp>

namespace retick::detail {

class Mix {
public:
    template <class... Values>
    Mix& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }
    [[nodiscard]] std::uint64_t value() const { return value_; }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    void add_one(T number) {
        value_ = (value_ ^ static_cast<std::uint64_t>(number)) * 0xD6E8'FEB8'6659'FD93U;
        value_ ^= value_ >> 32U;
    }
    void add_one(Fixed number) { add(number.raw()); }
    void add_one(Vec2 v) { add(v.x, v.y); }
    void add_one(Entity entity) { add(entity.index, entity.generation); }
    void add_one(const Transform& place) { add(place.position, place.angle); }
    void add_one(const ColliderOptions& own) {
        add(own.friction, own.restitution, own.density, own.layer, own.mask, own.sensor, own.one_way);
    }
    void add_one(std::span<const Vec2> points) {
        add(points.size());
        for (const Vec2 point : points) {
            add(point);
        }
    }

    std::uint64_t value_ = 1;
};

} // namespace retick::detail

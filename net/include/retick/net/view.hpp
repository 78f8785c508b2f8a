// Keeps one of the game's own objects, such as a sprite, for each member of a filter, and says where to draw
// it.
#pragma once

#include <retick/net/detail/view_tracker.hpp>

#include <functional>

namespace retick {

/// An object stays with its entity through rollbacks, even if the handle changes. `Object` must be movable.
/// Each member of the filter must have a `Place`.
template <class Object, class Place>
class View final : detail::ViewTracker {
public:
    struct Member {
        Entity entity; ///< In the newest world.
        Object object;
        ViewPosition at; ///< Between the last two ticks, plus what is left of the corrections.
    };

    /// `position` is a field of `Place`, or a function of one, that gives a Vec2, a Vec3 or a ViewPosition.
    /// `make` is an `Object(const World&, Entity)`.
    template <bool Packed, class... Ts, class Position, class Make>
    View(detail::Selection<Packed, Ts...> filter, Position position, Make make,
         const ViewOptions& options = {})
        : ViewTracker(detail::SelectionAccess::handle(filter), options) {
        constexpr bool gives_position =
            requires(const Place& place) { detail::to_view(std::invoke(position, place)); };
        constexpr bool makes_object = std::is_invocable_r_v<Object, Make&, const World&, Entity>;
        static_assert(gives_position,
                      "retick: a View's position is a Vec2 or a Vec3 in its second type, or a function "
                      "from that type to a retick::ViewPosition");
        static_assert(
            makes_object,
            "retick: a View makes its objects with an Object(const retick::World&, retick::Entity)");
        if constexpr (gives_position && makes_object) {
            make_ = std::move(make);
            position_ = [position](const Place& place) {
                return detail::to_view(std::invoke(position, place));
            };
        }
    }

    /// Call it after each update of the session, which needs `LocalOptions::track_entities`. `seconds` have
    /// passed since the last call. After updates that it has missed, it makes the objects of predicted
    /// entities again.
    void update(const Session& session, float seconds) { follow(session, seconds); }
    /// The same for worlds from elsewhere, such as a replay.
    void update(const ViewFrame& frame, float seconds) { follow(frame, seconds); }

    /// In no particular order. These and the members are valid until the next `update`.
    [[nodiscard]] auto begin() noexcept { return members_.begin(); }
    [[nodiscard]] auto end() noexcept { return members_.end(); }
    [[nodiscard]] auto begin() const noexcept { return members_.begin(); }
    [[nodiscard]] auto end() const noexcept { return members_.end(); }
    /// Null if the entity is no member.
    [[nodiscard]] Member* find(Entity entity) noexcept {
        const std::optional<std::size_t> member = member_of(entity);
        return member ? &members_[*member] : nullptr;
    }
    [[nodiscard]] const Member* find(Entity entity) const noexcept {
        const std::optional<std::size_t> member = member_of(entity);
        return member ? &members_[*member] : nullptr;
    }

private:
    [[nodiscard]] std::optional<ViewPosition> position_in(const World& world, Entity entity) const override {
        const Place* const place = world.try_get<Place>(entity);
        return place != nullptr ? std::optional{position_(*place)} : std::nullopt;
    }
    void add(const World& world, Entity entity) override {
        members_.push_back({entity, make_(world, entity), {}});
    }
    void remove(std::size_t member) override {
        std::swap(members_[member], members_.back());
        members_.pop_back();
    }
    void place(std::size_t member, Entity entity, ViewPosition at) override {
        members_[member].entity = entity;
        members_[member].at = at;
    }

    std::function<Object(const World&, Entity)> make_;
    std::function<ViewPosition(const Place&)> position_;
    std::vector<Member> members_;
};

} // namespace retick

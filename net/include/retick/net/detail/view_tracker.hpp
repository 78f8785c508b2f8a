// The part of a View that does not depend on the game's types.
#pragma once

#include <retick/core/vec.hpp>
#include <retick/net/session.hpp>
#include <retick/net/view_frame.hpp>

namespace retick::detail {

constexpr ViewPosition to_view(ViewPosition at) noexcept {
    return at;
}
constexpr ViewPosition to_view(Vec2 at) noexcept {
    return {at.x.to_float(), at.y.to_float()};
}
constexpr ViewPosition to_view(Vec3 at) noexcept {
    return {at.x.to_float(), at.y.to_float(), at.z.to_float()};
}

/// It numbers the members as the derived class does.
class ViewTracker {
public:
    virtual ~ViewTracker() = default;

protected:
    ViewTracker(FilterHandle filter, const ViewOptions& options) : filter_(filter), options_(options) {}
    ViewTracker(ViewTracker&&) noexcept = default;
    ViewTracker& operator=(ViewTracker&&) noexcept = default;

    void follow(const Session& session, float seconds);
    void follow(const ViewFrame& frame, float seconds);
    [[nodiscard]] std::optional<std::size_t> member_of(Entity entity) const noexcept;

private:
    struct Track {
        Entity entity;                     ///< Null once it is gone.
        std::optional<ViewPosition> was{}; ///< In the last frame's newest world.
        ViewPosition offset{};
        bool is_member = false;
        bool is_confirmed = false; ///< So no rollback can give its handle to another.
    };

    [[nodiscard]] virtual std::optional<ViewPosition> position_in(const World& world,
                                                                  Entity entity) const = 0;
    /// As the last member.
    virtual void add(const World& world, Entity entity) = 0;
    /// The last member takes its number.
    virtual void remove(std::size_t member) = 0;
    virtual void place(std::size_t member, Entity entity, ViewPosition at) = 0;

    void set_entity(std::size_t member, Entity entity);
    void follow_handles(const EntityChanges& changes);
    void remove_former_members();
    void follow_members(const World& world);
    [[nodiscard]] ViewPosition advance(Track& track, const ViewFrame& frame, float decay) const;

    FilterHandle filter_;
    ViewOptions options_;
    std::vector<Track> tracks_;
    std::vector<std::size_t> members_by_index_; ///< An entry counts only if that track has the entity.
    Tick last_tick_;
    // The session's counts at the last call.
    std::uint64_t updates_ = 0;
    std::uint64_t matches_ = 0;
    std::uint64_t rollbacks_ = 0;
    // Kept for their memory.
    std::vector<std::pair<std::size_t, Entity>> moves_;
    std::vector<Entity> newcomers_;
};

} // namespace retick::detail

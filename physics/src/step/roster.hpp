// Which bodies move in a step, and which colliders have to look for contacts.
#pragma once

#include "solver/solver.hpp"
#include "space/space.hpp"

namespace retick::detail {

/// A body that moves in this step.
struct Mover {
    Entity entity;
    bool is_dynamic = false;
    Vec2 centre;
    Fixed scale, thickness, reach; // the least, the least and the greatest of its colliders', or 0 with none
    Fixed swing;                   // how far its outline turns in this tick, if that is far for its thickness
};

/// For one that is at rest.
[[nodiscard]] std::uint32_t stamp_of(const World& world, const Proxy& proxy);

class Roster {
public:
    /// Catches up with the world's bodies.
    void update(const World& world, Space& space);

    /// Once in each step: finds the colliders at rest that have been changed, and stamps them anew. They are
    /// active in this step.
    void find_disturbed(World& world, Space& space);
    [[nodiscard]] const IndexSet& disturbed() const { return disturbed_; }
    /// Whether sleeping bodies may have been resting on one of them, or on one that has begun to move.
    [[nodiscard]] bool has_lost_supports() const { return has_lost_supports_; }

    /// Lists the movers, in the order of their indices, after the ground.
    void list(const World& world, const Space& space, int tick_rate);
    [[nodiscard]] std::span<const Mover> movers() const { return movers_; }
    [[nodiscard]] std::span<SolverBody> bodies() { return bodies_; }
    /// Its place in those two, or 0.
    [[nodiscard]] std::uint32_t mover_of(Entity body) const {
        return body.index < places_.size() && body ? places_[body.index] : 0;
    }
    /// The colliders of the movers, and the disturbed ones.
    [[nodiscard]] const IndexSet& active() const { return active_; }

    [[nodiscard]] bool has_body(Entity entity) const {
        return entity && entity.index < notes_.size() && notes_[entity.index].entity == entity;
    }
    /// 0 if it does not sleep.
    [[nodiscard]] std::uint32_t island_of(Entity body) const {
        return body.index < notes_.size() && body ? notes_[body.index].island : 0;
    }
    /// Calls `visit(Entity, island)` for each body that sleeps.
    template <class Visit>
    void each_sleeper(const Visit& visit) const {
        for (const Note& note : notes_) {
            if (note.island != 0) {
                visit(note.entity, note.island);
            }
        }
    }
    /// The bodies that are awake, or that sleep but have been given a velocity or a force.
    template <class Visit>
    void each_lively(const Visit& visit) const {
        lively_.each([&](std::uint32_t index) { visit(notes_[index].entity); });
    }

private:
    struct Note {
        Entity entity;
        std::uint32_t island = 0;
    };

    void add_mover(const World& world, const Space& space, Entity entity, int tick_rate);

    ChangeWatcher watcher_ = ChangeWatcher::of<Body, Force>();
    ChangeWatcher stamps_ = ChangeWatcher::of<Stamp>();
    std::vector<Note> notes_; // by index, for the entities that have a Body
    IndexSet lively_;
    IndexSet disturbed_;
    bool has_lost_supports_ = false;
    IndexSet active_;
    std::vector<Mover> movers_;
    std::vector<SolverBody> bodies_;
    std::vector<std::uint32_t> places_; // by index
};

} // namespace retick::detail

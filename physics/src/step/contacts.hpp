// Carries a world's contacts from one step to the next, and finds those that begin and end.
#pragma once

#include "step/pairs.hpp"
#include "step/seams.hpp"

namespace retick::detail {

class Contacts {
public:
    /// Starts from those that the last step left.
    void begin(const World& world);
    /// Takes back those of islands that wake.
    void add_woken(std::span<const Contact> contacts);

    /// Works out where each pair touches, on the world's scheduler, and returns the contacts that are to be
    /// solved.
    std::span<SolverContact> collide(const World& world, const Space& space, Roster& roster,
                                     const Pairs& pairs, int tick_rate);
    void take_results();
    /// For a sensor that something has passed through within this step.
    void add_passing(const Contact& contact, Vec2 point, Vec2 normal);
    /// Writes the events into the world.
    void report(World& world);

    /// In the order of their keys.
    [[nodiscard]] std::vector<Contact>& current() { return current_; }
    [[nodiscard]] std::span<const SolverContact> solved() const {
        return std::span{solved_}.first(solved_count_);
    }

private:
    /// What an event needs to know of a contact.
    struct Detail {
        Vec2 point;
        Point normal{};
        Fixed impulse;
        std::uint32_t solved = BoundsTree::none;
    };
    struct Passing {
        Contact contact;
        Detail detail;
    };

    void keep_if_untested(const Contact& old, const Space& space, const Roster& roster);
    void add(const Pair& pair, const Touch& found, const Contact* old, const Pairs& pairs, Roster& roster);
    void merge_passing();

    std::vector<Contact> previous_;
    std::vector<Contact> current_;
    std::vector<Detail> details_; // one for each of those
    std::vector<Touch> touches_;  // one for each pair
    std::vector<SolverContact> solved_;
    std::uint32_t solved_count_ = 0;
    Seams seams_;
    std::vector<Passing> passing_;
    std::vector<ContactBegan> began_;
    std::vector<ContactEnded> ended_;
};

} // namespace retick::detail

// Puts bodies to sleep and wakes them, an island at a time: all the dynamic bodies that contacts and joints
// hold together.
#pragma once

#include "step/contacts.hpp"

namespace retick::detail {

class Islands {
public:
    /// Asks for the body's island to wake, if it sleeps.
    void ask_to_wake(const Roster& roster, Entity body);
    void ask_to_wake_all(const Roster& roster);
    /// The same for the islands that rest on what has changed or gone.
    void ask_to_wake_unsupported(const World& world, const Space& space);
    /// Wakes those that were asked for. Returns whether there was any.
    bool wake(World& world, const Roster& roster, Contacts& contacts);

    /// Counts how long each body has been still, after it has moved. It takes the contacts of the islands
    /// that fall asleep out of `contacts`.
    void let_sleep(World& world, const Space& space, Roster& roster, const Joints& joints, Contacts& contacts,
                   int tick_rate);

private:
    std::uint32_t root_of(std::uint32_t mover);
    void join(std::uint32_t a, std::uint32_t b);
    void put_to_sleep(World& world, const Space& space, const Roster& roster, Contacts& contacts);

    std::vector<std::uint32_t> asked_;
    std::vector<RestingContact> moved_;
    std::vector<Contact> woken_;
    std::vector<std::uint32_t> parents_; // for each mover. What must stay awake is joined to the ground
    std::vector<std::uint32_t> numbers_; // for each root, its new island
};

} // namespace retick::detail

// A step that copies a generator out of its world, draws from the copy and drops it, draws the same for ever.
#pragma once

#include <retick/core/random.hpp>
#include <retick/core/world.hpp>

#include <vector>

namespace retick::c {

class LostDraws {
public:
    void begin_step() noexcept;
    /// The step has reached the singleton that has this key.
    void note_singleton(std::uint64_t key);
    /// For a draw from a generator that does not lie in the world.
    void note(const Random& before, const Random& after);
    /// It is misuse if one of the world's generators is still as a copy was, on a second tick or for a second
    /// copy. Many generators are zeros by chance, so such a one counts only in a singleton that the step has
    /// reached.
    void end_step(const World& world, const void* game, Tick tick);

private:
    struct Suspect {
        const void* game;
        Random generator;
        Tick tick;
    };

    /// Whether it was suspected on another tick.
    bool suspect_again(const Suspect& suspect);

    std::vector<Random> copies_; // as each was before its first draw
    std::optional<Random> last_;
    std::vector<std::uint64_t> singletons_;
    std::vector<Suspect> suspects_;
};

} // namespace retick::c

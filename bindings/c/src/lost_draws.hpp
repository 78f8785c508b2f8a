// A step that copies a generator out of its world, draws from the copy and drops it, draws the same for ever.
#pragma once

#include <retick/core/random.hpp>
#include <retick/core/world.hpp>

#include <vector>

namespace retick::c {

class LostDraws {
public:
    /// It forgets what it saw of another game.
    void begin_step(const void* game) noexcept;
    /// For a draw from a generator that does not lie in the world.
    void note(const Random& before, const Random& after);
    /// It is misuse if one of the world's generators is still as a copy was, and that happens twice. Once may
    /// be chance, as when a generator that is seeded by the tick meets one that was never seeded.
    void end_step(const World& world, Tick tick);

private:
    const void* game_ = nullptr;
    std::vector<Random> copies_; // as each was before its first draw
    std::optional<Random> last_;
    std::vector<Random> suspects_;
    Tick suspected_on_;
};

} // namespace retick::c

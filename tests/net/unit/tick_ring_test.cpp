// TickRing against a deque.
#include "net/support/match_harness.hpp"
#include "rollback/tick_ring.hpp"

#include <retick/core/random.hpp>

namespace tick_ring_test {

using namespace rig;
using namespace retick::detail;

TEST(TickRing, BehavesAsADeque) {
    Random random{1};
    TickRing<std::uint64_t, std::int64_t> ring{-5, 2};
    std::deque<std::uint64_t> model;
    for (std::uint64_t step = 0; step < 5000; ++step) {
        const auto count = static_cast<std::int64_t>(random.next() % (model.size() / 4 + 1));
        if (step % 8 == 0) {
            ring.drop_before(ring.begin() + count);
            model.erase(model.begin(), model.begin() + count);
        } else if (step % 37 == 0) {
            ring.drop_from(ring.end() - count);
            model.erase(model.end() - count, model.end());
        } else {
            model.push_back(ring.push() = step);
        }
        ASSERT_EQ(ring.end() - ring.begin(), std::ssize(model));
        for (std::int64_t key = ring.begin(); key < ring.end(); ++key) {
            ASSERT_EQ(ring[key], model[static_cast<std::size_t>(key - ring.begin())]);
        }
    }
}

} // namespace tick_ring_test

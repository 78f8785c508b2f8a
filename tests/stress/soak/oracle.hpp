// Judges a match of any length against an offline run of its confirmed inputs, in constant memory.
#pragma once

#include "net/support/test_game.hpp"

#include <retick/net/session_options.hpp>
#include <retick/snapshot/hash.hpp>

#include <gtest/gtest.h>

#include <deque>

namespace soak {

using namespace retick;

/// What a peer says of one step.
struct Claim {
    Tick tick;

    Hash after;
};

inline Claim claim_of(const ConfirmedStep& step) {
    return {step.before.tick(), hash(step.after)};
}

class Oracle {
public:
    Oracle(const test_game::Rules& rules, World start)
        : rules_(rules), world_(std::move(start)), simulation_(test_game::make_simulation(rules)) {}

    /// Takes the host's next step.
    void follow(const ConfirmedStep& step) {
        const Tick tick = world_.tick();
        ASSERT_EQ(step.before.tick().value, tick.value);
        for (const PlayerId player : step.inputs.players()) {
            ASSERT_TRUE(std::ranges::equal(step.inputs.input_bytes(player),
                                           test_game::input_bytes_of(rules_, player, tick)))
                << "player " << +player.index << " did not give the input of tick " << tick.value;
        }
        simulation_.step(world_, step.inputs);
        truth_on(tick) = {tick, hash(world_)};
        ASSERT_TRUE(hash(step.after) == hash(world_)) << "the host is wrong on tick " << tick.value;
    }

    /// Checks the claims of a client as far as the host has come.
    void judge(std::deque<Claim>& claims) {
        for (; !claims.empty() && claims.front().tick < world_.tick(); claims.pop_front()) {
            const Claim& claim = claims.front();
            const Claim& truth = truth_on(claim.tick);

            EXPECT_TRUE(claim.tick == truth.tick && claim.after == truth.after)
                << "a client is wrong on tick " << claim.tick.value;
            ++judged_;
        }
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] std::int64_t judged() const { return judged_; }

private:
    Claim& truth_on(Tick tick) {
        return recent_[static_cast<std::size_t>(tick - rules_.start) % recent_.size()];
    }

    test_game::Rules rules_;
    World world_;
    Simulation simulation_;
    std::vector<Claim> recent_{4096};
    std::int64_t judged_ = 0;
};

} // namespace soak

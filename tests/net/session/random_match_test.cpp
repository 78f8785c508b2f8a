// Matches of random size, settings and faults. RETICK_MATCHES sets how many, and RETICK_FIRST_SEED the first.
#include "net/support/random_choices.hpp"

#include <algorithm>
#include <set>

namespace random_match_test {

using namespace rig;

class RandomMatch : RandomChoices {
public:
    explicit RandomMatch(std::uint64_t seed)
        : RandomChoices(seed), conditions_(draw_conditions()), rig_(conditions_, draw_rules(), seed) {}

    testing::AssertionResult play() {
        assemble();
        for (int mishaps = pick(0, 5); mishaps > 0 && !rig_[0].is_over(); --mishaps) {
            rig_.run_for(pick_ms(0, 1200));
            cause_mishap();
        }
        if (one_in(10) && rig_.run_to(rig_[0], 1)) {
            rig_[0]->leave();
            has_host_left_ = true;
        }
        if (!rig_.run_out(600s)) {
            return testing::AssertionFailure() << "the match hangs";
        }
        for (const Node& node : rig_.nodes) {
            if (auto result = ended_well(node); !result) {
                return result;
            }
        }
        return rig_.agrees();
    }

    [[nodiscard]] const Rig& rig() const { return rig_; }

private:
    Node& join(int players, std::optional<RejoinToken> token = {}) {
        const JoinOptions options{
            .local_players = players, .token = token, .connect_timeout = 30s, .local = draw_local()};
        return give_quirks(rig_, one_in(10) ? rig_.join_faulty(rig_.rules.start + pick(0, 150), options)
                                            : rig_.join(options));
    }

    void assemble() {
        const int players = one_in(6) ? pick(5, one_in(20) ? 64 : 16) : pick(2, 4);
        const MatchSettings match{.players = players,
                                  .tick_rate = one_in(3) ? pick(20, 240) : 60,
                                  .prediction_window = one_in(3) ? 0 : pick(1, 16),
                                  .input_delay = pick(0, 8),
                                  .hash_interval = pick(1, 60),
                                  .end_tick = rig_.rules.start + pick(1, 250),
                                  .resync = one_in(2),
                                  .paced = !one_in(10),
                                  .replace_late_inputs = one_in(2),
                                  .adaptive_delay = one_in(2)};
        int taken = pick(0, 2);
        const int start_with = one_in(2) ? players : pick(std::max(taken, 1), players);
        give_quirks(
            rig_,
            rig_.host(
                {.match = match, .local_players = taken, .start_with = start_with, .local = draw_local()}));
        while (taken < start_with) {
            const int count = one_in(4) ? pick(0, start_with - taken) : 1;
            if (const Node& node = join(count); count == 0) {
                latecomers_.insert(&node); // the match does not wait for a spectator
            }
            taken += count;
        }
        // Mishaps come after the roster is fixed, as a peer lost before that is waited for.
        rig_.run_until([&] {
            int admitted = rig_[0]->local_players().size();
            for (const PeerStats& peer : rig_[0]->peers()) {
                admitted += peer.interrupted ? 0 : peer.players.size();
            }
            return admitted >= start_with;
        });
    }

    void cause_mishap() {
        Node& node = rig_[static_cast<std::size_t>(pick(0, static_cast<int>(rig_.nodes.size()) - 1))];
        const bool is_client = &node != &rig_[0];
        if (!node.is_there()) {
            return;
        }
        switch (pick(is_client ? 0 : 4, 11)) {
        case 0:
            node->leave();
            victims_.insert(&node);
            break;
        case 1:
            void(rig_[0]->kick(node->local_peer()));
            victims_.insert(&node);
            break;
        case 2:
        case 3:
            node.crash();
            victims_.insert(&node);
            if (node->rejoin_token() && !one_in(4)) {
                latecomers_.insert(&join(node->local_players().size(), node->rejoin_token()));
            }
            break;
        case 4:
            node.next_frame += pick_ms(50, 1500);
            break;
        case 5:
            node.tap.wire.set_conditions(outage, one_in(2) ? outage : conditions_);
            rig_.run_for(pick_ms(100, 2000));
            node.tap.wire.set_conditions(conditions_);
            break;
        case 6:
            latecomers_.insert(&join(pick(0, 1)));
            break;
        case 7: {
            NetworkConditions far_away = conditions_;
            far_away.latency = pick_ms(150, 400);
            node.tap.wire.set_conditions(far_away);
            break;
        }
        case 8: {
            // A thin uplink for the host, which may dip first.
            const Uplink usual{std::uint64_t(pick(300, 3000)) * 1000 * (1 + rig_.nodes.size() / 8),
                               std::size_t(pick(4, 100)) * 1000};
            rig_[0].tap.wire.set_uplink({usual.bits_per_second / 20, usual.queue_bytes});
            rig_.run_for(pick_ms(0, 1000));
            rig_[0].tap.wire.set_uplink(usual);
            break;
        }
        default:
            void(node->set_input_delay(pick(0, 20)));
            for (const PlayerId player : node->local_players()) {
                for (int count = pick(1, 3); count > 0; --count) {
                    rig_.send_command(node, player, draw_command_size());
                }
            }
        }
    }

    testing::AssertionResult ended_well(const Node& node) const {
        const EndReason reason = node.reason().value_or(EndReason::finished);
        const bool was_turned_away = latecomers_.contains(&node) && node->local_peer() == PeerId::none &&
                                     reason != EndReason::protocol_error;
        const bool may_desync = node.corrupt_on || &node == &rig_.nodes[0];
        if (node->desync() != nullptr && (!may_desync || !was_corrupted(node->desync()->peer))) {
            return testing::AssertionFailure() << "a false desync: " << node->desync()->text;
        }
        const bool went_with_the_host =
            has_host_left_ && reason == (&node == &rig_.nodes[0] ? EndReason::left : EndReason::host_left);
        const bool is_expected = reason == EndReason::finished || was_turned_away || went_with_the_host ||
                                 (reason == EndReason::desync && !node->settings().resync) ||
                                 (victims_.contains(&node) && reason != EndReason::protocol_error);
        if (!is_expected) {
            return testing::AssertionFailure() << "a peer ended with: " << node.message();
        }
        if (node.reason() == EndReason::finished && hash(node->world()) != hash(rig_.nodes[0]->world())) {
            return testing::AssertionFailure() << "a peer finished on another world than the host's";
        }
        for (const Notice& notice : node.notices) {
            if (notice.reason == EndReason::protocol_error || notice.reason == EndReason::over_limit) {
                return testing::AssertionFailure() << "an honest peer was blamed: " << notice.message;
            }
        }
        return testing::AssertionSuccess();
    }

    bool was_corrupted(PeerId peer) const {
        return std::ranges::any_of(
            rig_.nodes, [&](const Node& node) { return node.corrupt_on && node->local_peer() == peer; });
    }

    NetworkConditions conditions_;
    Rig rig_;
    bool has_host_left_ = false;
    std::set<const Node*> victims_;
    std::set<const Node*> latecomers_;
};

TEST(RandomMatches, NeitherDesyncNorHang) {
    play_random_matches<RandomMatch>(300);
}

} // namespace random_match_test

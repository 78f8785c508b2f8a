// Whole sessions with random features and faults: lobby, pause, finish, rematch, resume, reconnects and the
// loss of hosts. RETICK_MATCHES sets how many, and RETICK_FIRST_SEED the first.
#include "net/support/random_choices.hpp"

#include <set>

namespace random_life_test {

using namespace rig;
using Kind = Notice::Kind;

class RandomLife : RandomChoices {
public:
    explicit RandomLife(std::uint64_t seed)
        : RandomChoices(seed), conditions_(draw_conditions()), rig_(conditions_, draw_rules(), seed) {}

    testing::AssertionResult play() {
        assemble();
        for (int matches = options_.lobby ? pick(1, 3) : 1; matches > 0; --matches) {
            for (int mishaps = pick(0, 8); mishaps > 0; --mishaps) {
                rig_.run_for(pick_ms(0, 900));
                cause_mishap();
                void(one_in(2) && rig_.present_host() != nullptr && options_.lobby &&
                     (*rig_.present_host())->start());
            }
            if (!rig_.run_until([&] { return play_on(); }, 400s)) {
                return testing::AssertionFailure() << "the match hangs";
            }
            if (auto result = judge(); !result) {
                return result;
            }
            if (matches > 1 && rig_.present_host() != nullptr) {
                rig_.rules.change_every = pick(0, 7);
                if (const Result<> set = rig_.set_match(draw_match()); !set) {
                    return testing::AssertionFailure() << set.error().message;
                }
                rig_.run_for(100ms);
            }
        }
        return testing::AssertionSuccess();
    }

    [[nodiscard]] const Rig& rig() const { return rig_; }

private:
    MatchSettings draw_match() {
        return {.players = slots_,
                .tick_rate = one_in(4) ? pick(20, 120) : 60,
                .prediction_window = one_in(3) ? 0 : pick(1, 16),
                .input_delay = pick(0, 8),
                .hash_interval = pick(1, 60),
                .end_tick = rig_.rules.start + pick(1, 300),
                .resync = one_in(2),
                .paced = !one_in(12),
                .replace_late_inputs = one_in(2),
                .adaptive_delay = one_in(2),
                .resumed_players = one_in(4) ? PlayerSet::first(pick(1, slots_)) : PlayerSet{}};
    }

    LocalOptions draw_patient_local() {
        LocalOptions local = draw_local();
        local.timeout = 15s;
        local.interrupt_after = conditions_.loss > 0.1 || conditions_.outage_interval != 0s ? 1500ms : 500ms;
        return local;
    }

    Node& join(const PeerAddress& address, int players, std::optional<RejoinToken> token = {}) {
        const PlayerSet all = PlayerSet::first(slots_);
        JoinOptions options{.local_players = players,
                            .token = token,
                            .connect_timeout = 15s,
                            .local = draw_patient_local(),
                            .wanted_slots = players == 1 && one_in(4) && rig_.nodes.size() > founders_
                                                ? all - PlayerSet::first(pick(0, slots_ - 1))
                                                : PlayerSet{}};
        if (address.host.empty() && options_.send_world && !options_.lobby && one_in(2)) {
            Game game = test_game::make_game(rig_.rules);
            game.world = World{game.world.schema()};
            return give_quirks(rig_, rig_.join(options, game));
        }
        return give_quirks(rig_, rig_.join_at(address, options));
    }

    void assemble() {
        slots_ = one_in(8) ? pick(6, 10) : pick(2, 5);
        rig_.rules.finish_from = one_in(2) ? std::optional{rig_.rules.start + pick(0, 250)} : std::nullopt;
        const int own_players = one_in(5) ? 0 : 1;
        const int present = one_in(3) ? pick(2, slots_) : slots_;
        options_ = {.match = draw_match(),
                    .local_players = own_players,
                    .local = draw_patient_local(),
                    .send_world = one_in(3),
                    .lobby = one_in(2),
                    .migrate_host = !one_in(4)};
        options_.start_with = options_.lobby ? std::nullopt : std::optional{present};
        founders_ = static_cast<std::size_t>(1 + present - own_players);
        give_quirks(rig_, rig_.host(options_));
        while (rig_.nodes.size() < founders_) {
            join({}, 1);
        }
        for (Node& node : rig_.nodes) {
            rig_.admit(node);
        }
    }

    [[nodiscard]] static PeerAddress address_of(const Node& host) {
        return std::ranges::find(host->roster(), host->local_peer(), &PeerInfo::peer)->address;
    }

    void leave(Node& node) {
        node->leave();
        leavers_.insert(&node);
        has_lost_a_peer_ = true;
    }

    /// Waits, and sometimes has a peer leave or be kicked meanwhile.
    void sit_out_a_fault() {
        rig_.run_for(pick_ms(100, 1500));
        Node& other = draw_node();
        Node* const host = rig_.present_host();
        if (options_.migrate_host && host != nullptr && other.is_there() && one_in(3)) {
            one_in(2) ? leave(other) : void((*host)->kick(other->local_peer()));
        }
        rig_.run_for(options_.migrate_host && one_in(6) ? pick_ms(0, 17'000) : pick_ms(0, 1500));
        has_lost_a_peer_ = has_lost_a_peer_ || options_.migrate_host;
    }

    /// In either direction, or in both.
    void cut_off(Node& node) {
        const int directions = pick(1, 3);
        node.tap.wire.set_conditions((directions & 1) != 0 ? outage : conditions_,
                                     (directions & 2) != 0 ? outage : conditions_);
        sit_out_a_fault();
        node.tap.wire.set_conditions(conditions_);
    }

    /// A client that is admitted comes back by itself. A host is left to the other faults.
    void break_connection(Node& node, const Node& host) {
        if (&node != &host && node->local_peer() != PeerId::none) {
            one_in(2) ? node.tap.wire.change_address() : node.tap.break_connections();
        }
    }

    void partition() {
        for (Node& node : rig_.nodes) {
            node.tap.wire.set_partition(pick(0, 1));
        }
        sit_out_a_fault();
        for (Node& node : rig_.nodes) {
            node.tap.wire.set_partition(0);
        }
    }

    /// Within a few frames of a start, a pause or a finish.
    void leave_around_a_turn(Node& host, Node& leaver) {
        if (one_in(2)) {
            void(host->start() || host->set_paused(!host->paused_on()));
        } else {
            const Tick end = std::min(*host->settings().end_tick,
                                      rig_.rules.finish_from.value_or(*host->settings().end_tick));
            const Tick near = end - pick(0, 6);
            rig_.run_until([&] { return host->confirmed_world().tick() >= near; }, 5s);
        }
        rig_.run_for(one_in(2) ? Time{} : pick_ms(0, 300));
        if (leaver.is_there()) {
            leave(leaver);
        }
    }

    Node& draw_node() {
        return rig_[static_cast<std::size_t>(pick(0, static_cast<int>(rig_.nodes.size()) - 1))];
    }

    void cause_mishap() {
        Node* const host = rig_.present_host();
        Node& node = host != nullptr && one_in(3) ? *host : draw_node();
        if (host == nullptr || !node.is_there()) {
            return;
        }
        const bool may_be_lost = options_.migrate_host || &node != host;
        switch (pick(may_be_lost ? 0 : 3, 20)) {
        case 0:
            leave(node);
            break;
        case 1:
        case 2:
            node.crash();
            has_lost_a_peer_ = true;
            rig_.run_for(pick_ms(0, 2500));
            if (node->rejoin_token() && rig_.present_host() != nullptr && one_in(2)) {
                join(address_of(*rig_.present_host()), 1, node->rejoin_token());
            }
            break;
        case 3:
            node.next_frame += pick_ms(50, 2500);
            has_lost_a_peer_ = has_lost_a_peer_ || options_.migrate_host;
            break;
        case 4:
            cut_off(node);
            break;
        case 13:
            partition();
            break;
        case 14:
            node.tap.wire.set_uplink({.bits_per_second = std::uint64_t(pick(20'000, 200'000))});
            rig_.run_for(pick_ms(100, 3000));
            node.tap.wire.set_uplink({});
            has_lost_a_peer_ = has_lost_a_peer_ || options_.migrate_host;
            break;
        case 15:
        case 16:
            leave_around_a_turn(*host, may_be_lost ? node : rig_[1]);
            break;
        case 17:
            if ((*host)->kick(node->local_peer())) {
                has_lost_a_peer_ = true;
            }
            break;
        case 18:
        case 19:
        case 20:
            break_connection(node, *host);
            break;
        case 5:
        case 6:
            join(address_of(*host), pick(0, 1));
            break;
        case 7:
        case 8:
            void((*host)->set_paused(!one_in(3)));
            break;
        case 9:
            if (!has_finished(*host) &&
                (*host)->state() != SessionState::closing) { // or it is the next match's
                rig_.send_host_command(*host, draw_command_size());
            }
            break;
        case 10:
            void(node->send_message("hello") && node->set_profile({std::to_string(pick(0, 99))}));
            break;
        default:
            for (const PlayerId player : node->local_players()) {
                for (int count = pick(1, 3); count > 0 && node->state() == SessionState::running; --count) {
                    rig_.send_command(node, player, draw_command_size());
                }
            }
        }
    }

    /// Has each host start and unpause. Returns whether the match is over for everyone.
    bool play_on() {
        bool is_over = true;
        for (Node& node : rig_.nodes) {
            if (!node.is_there()) {
                continue;
            }
            const bool can_start = node->is_host() && node->start();
            void(node->is_host() && node->set_paused(false));
            const bool is_idle = options_.lobby && node->state() == SessionState::waiting && !can_start &&
                                 !leavers_.contains(&node);
            is_over = is_over && is_idle && (node->is_host() ? has_finished(node) : has_a_host(node));
        }
        return is_over;
    }

    [[nodiscard]] static bool has_finished(const Node& node) {
        const auto last = std::find_if(node.notices.rbegin(), node.notices.rend(), [](const Notice& notice) {
            return notice.kind == Kind::finished || notice.kind == Kind::match_changed;
        });
        return last != node.notices.rend() && last->kind == Kind::finished;
    }

    [[nodiscard]] bool has_a_host(const Node& client) {
        const Node* const host = rig_.present_host();
        return host != nullptr && (*host)->local_peer() == client->host_peer() &&
               std::ranges::count((*host)->roster(), client->local_peer(), &PeerInfo::peer) != 0;
    }

    testing::AssertionResult judge() {
        for (const Node& node : rig_.nodes) {
            for (const Notice& notice : node.notices) {
                if (notice.reason == EndReason::protocol_error || notice.reason == EndReason::over_limit ||
                    notice.kind == Kind::desync_detected || notice.reason == EndReason::desync) {
                    return testing::AssertionFailure() << "an honest peer was blamed: " << notice.message;
                }
            }
            const bool was_admitted = node->local_peer() != PeerId::none;
            if (!has_lost_a_peer_ && was_admitted && node.is_over() && node.reason() != EndReason::finished) {
                return testing::AssertionFailure()
                       << "nothing was lost, but a peer ended with: " << node.message();
            }
        }
        const bool has_played =
            std::ranges::any_of(rig_.nodes, [](const Node& node) { return !node.confirmed.empty(); });
        return has_played || !has_lost_a_peer_ ? rig_.agrees() : testing::AssertionSuccess();
    }

    NetworkConditions conditions_;
    Rig rig_;
    HostOptions options_;
    int slots_ = 0;
    std::set<const Node*> leavers_;
    std::size_t founders_ = 0;
    bool has_lost_a_peer_ = false;
};

TEST(RandomLives, ALeaveMayCrossAnAcceptanceAndASpectatorMayBeOfferedAnOlderWorld) {
    for (const std::uint64_t seed : {1'071'171U, 1'086'328U}) {
        EXPECT_TRUE(RandomLife{seed}.play()) << seed;
    }
}

TEST(RandomLives, NeitherDisagreeNorHang) {
    play_random_matches<RandomLife>(200);
}

} // namespace random_life_test

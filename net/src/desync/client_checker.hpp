// A joiner's side of comparing hashes, of hunting a desync, and of taking the host's state after one.
#pragma once

#include "desync/world_exchange.hpp"
#include "rollback/match_runner.hpp"

namespace retick::detail {

class Witness {
public:
    /// All of these must outlive the witness.
    struct Context {
        Match& match;
        const MatchSettings& settings;
        const LocalOptions& options;
        Journal& journal;
        Link& link;
        StateTransfer& transfer;
    };

    /// Starts from the match's confirmed world, which is the host's.
    Witness(const Context& context, PeerId peer);

    Fault on(const message::Checksum& answer);
    Fault on(const message::Inspect& subject);
    void on_confirmed(const World& world);

    /// Moves a hunt or a resync on.
    Fault run();

    /// A resync simulates again from no earlier than this.
    [[nodiscard]] Tick agreed() const noexcept { return agreed_; }
    [[nodiscard]] bool is_in_sync() const noexcept { return stage_ == Stage::comparing; }
    /// Whether the hashes of the end tick were equal.
    [[nodiscard]] bool is_finished() const noexcept;

private:
    enum class Stage { comparing, awaiting_subject, inspecting, explained };

    void compare_from_here();
    void send_hash_list();
    void repair();

    Context context_;
    PeerId peer_;
    Tick agreed_;
    Stage stage_ = Stage::comparing;
    Ring<Hash, std::int64_t> unanswered_{0}; ///< By the number of their check.
    /// Set aside on a desync, so that play goes on without pushing out the state that the host will ask for.
    std::optional<StateStore> evidence_;
    std::optional<Inspection> inspection_;
    /// The host's world, on its way to the confirmed tick. The wrong one stays in play until then, so that
    /// this peer's inputs keep coming and nobody waits.
    std::optional<World> replacement_;
};

} // namespace retick::detail

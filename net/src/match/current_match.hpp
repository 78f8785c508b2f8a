// The match that a session is at.
#pragma once

#include "match/match.hpp"
#include "match/settings.hpp"

#include <utility>

namespace retick::detail {

/// It is used like an optional. A client has settings but no match while it is being given one.
class CurrentMatch {
public:
    /// The references must outlive this.
    CurrentMatch(const LocalOptions& options, Reports& reports,
                 std::function<void(const ConfirmedStep&)> on_confirmed)
        : options_(options), reports_(reports), on_confirmed_(std::move(on_confirmed)) {}

    explicit operator bool() const noexcept { return match_.has_value(); }
    [[nodiscard]] const Match& operator*() const noexcept { return *match_; }
    [[nodiscard]] const Match* operator->() const noexcept { return &*match_; }
    [[nodiscard]] Match& operator*() noexcept { return *match_; }
    [[nodiscard]] Match* operator->() noexcept { return &*match_; }

    [[nodiscard]] const MatchSettings& settings() const noexcept { return settings_; }
    /// That of the last match that was created. The host counts them from 1.
    [[nodiscard]] std::uint64_t number() const noexcept { return number_; }
    /// Those who were in its starting world already.
    [[nodiscard]] PlayerSet resumed_players() const noexcept { return resumed_players_; }

    [[nodiscard]] std::uint64_t frames() const noexcept { return frames_; }
    [[nodiscard]] std::uint64_t matches_created() const noexcept { return matches_created_; }

    void begin_frame() noexcept {
        ++frames_;
        dropped_entities_.clear();
    }
    /// If the match was replaced in this frame, all the entities of the last one have vanished.
    [[nodiscard]] EntityChanges entity_changes() const noexcept {
        EntityChanges changes = match_ ? match_->sim().entities()->changes() : EntityChanges{};
        changes.vanished = dropped_entities_.empty() ? changes.vanished : dropped_entities_;
        return changes;
    }

    /// Drops the match, if there is one, and takes the settings of the next. Nothing may refer to it any
    /// more.
    void prepare_next(MatchSettings settings, PlayerSet resumed_players) {
        resumed_players_ = resumed_players;
        if (match_) {
            if (const std::optional<EntityTracker>& entities = match_->sim().entities()) {
                entities->list_published(dropped_entities_);
            }
            reports_.events.cancel_all(match_->sim().tick());
            match_.reset();
            reports_.stats.agreed_tick.reset();
            reports_.notices.match_changed();
        }
        settings_ = with_defaults(std::move(settings));
    }

    void create(Game game, const GameSignature& hosts_game, std::uint64_t number, bool can_migrate) {
        const auto delivered =
            std::exchange(number_, number) == number ? reports_.events.delivered_ticks() : std::nullopt;
        ++matches_created_;
        game.world.set_players(resumed_players_);
        match_.emplace(std::move(game), settings_, options_, reports_,
                       Match::Setup{hosts_game, can_migrate, on_confirmed_});
        reports_.events.ignore(delivered);
    }

private:
    const LocalOptions& options_;
    Reports& reports_;
    std::function<void(const ConfirmedStep&)> on_confirmed_;
    MatchSettings settings_ = with_defaults({});
    std::uint64_t number_ = 0;
    std::uint64_t frames_ = 0;
    std::uint64_t matches_created_ = 0;
    PlayerSet resumed_players_;
    std::optional<Match> match_;
    std::vector<Entity> dropped_entities_;
};

} // namespace retick::detail

#include "match/match.hpp"

#include <utility>

namespace retick::detail {
namespace {

std::vector<std::byte> neutral_input_of(const Simulation& step) {
    const TickInputs inputs = step.first_inputs(1);
    const std::span<const std::byte> bytes = inputs.input_bytes({});
    return {bytes.begin(), bytes.end()};
}

} // namespace

Match::Match(Game game, const MatchSettings& settings, const LocalOptions& options, Reports& reports,
             Setup setup)
    : settings_(settings), options_(options), reports_(reports), signature_(setup.signature),
      replacer_(std::move(game.replacer)), neutral_input_(neutral_input_of(game.step)),
      runner_(std::move(game), settings, options, reports.stats, reports.events,
              std::move(setup.on_confirmed)),
      pause_(runner_, reports.notices), end_(runner_, settings.end_tick),
      confirm_limit_(runner_.sim(), setup.can_migrate || settings.resync) {}

void Match::advance(Time now, Time elapsed, const AdvanceParams& params, bool is_running) {
    pause_.end_if_due(now);
    runner_.advance(elapsed, params);
    if (is_running) {
        ++reports_.stats.frames;
        reports_.stats.stalled_frames += runner_.is_stalled() ? 1U : 0U;
    }
}

void Match::report_start(PeerId peer, PlayerSet players) {
    if (!std::exchange(has_reported_start_, true)) {
        reports_.notices.started(peer, players, sim().tick());
    }
}

void Match::report_finish() {
    if (!std::exchange(has_reported_finish_, true)) {
        reports_.events.cancel_all(sim().tick());
        pause_.forget();
        reports_.notices.finished(*end_.tick());
    }
}

} // namespace retick::detail

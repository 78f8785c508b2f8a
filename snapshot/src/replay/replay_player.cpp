#include "replay/playback.hpp"
#include "save/load.hpp"

namespace retick {

using detail::OnDamage;
using detail::Playback;
using detail::RecordReader;

Result<ReplayPlayer> ReplayPlayer::from(const std::filesystem::path& path,
                                        Result<std::unique_ptr<Playback>> playback) {
    return detail::with_path(path, playback ? Result<ReplayPlayer>{ReplayPlayer{std::move(*playback)}}
                                            : playback.error());
}

Result<ReplayPlayer> ReplayPlayer::open(const std::filesystem::path& path, const Schema& schema,
                                        Simulation simulation, const FileLimits& limits) {
    return from(path, Playback::open(path, RecordReader::open(path, detail::limits_for(schema, limits)),
                                     schema, std::move(simulation), OnDamage::fail));
}

Result<ReplayPlayer> ReplayPlayer::from_bytes(std::span<const std::byte> bytes, const Schema& schema,
                                              Simulation simulation, const FileLimits& limits) {
    return from({}, Playback::open({}, RecordReader::open(bytes, detail::limits_for(schema, limits)), schema,
                                   std::move(simulation), OnDamage::fail));
}

Result<ReplayPlayer> ReplayPlayer::recover(const std::filesystem::path& path, const Schema& schema,
                                           Simulation simulation, const FileLimits& limits) {
    return from(path, Playback::open(path, RecordReader::open(path, detail::limits_for(schema, limits)),
                                     schema, std::move(simulation), OnDamage::skip));
}

Result<ReplayPlayer> ReplayPlayer::recover_from_bytes(std::span<const std::byte> bytes, const Schema& schema,
                                                      Simulation simulation, const FileLimits& limits) {
    return from({}, Playback::open({}, RecordReader::open(bytes, detail::limits_for(schema, limits)), schema,
                                   std::move(simulation), OnDamage::skip));
}

ReplayPlayer::ReplayPlayer(std::unique_ptr<Playback> playback) noexcept : playback_(std::move(playback)) {}
ReplayPlayer::ReplayPlayer(ReplayPlayer&& other) noexcept = default;
ReplayPlayer& ReplayPlayer::operator=(ReplayPlayer&& other) noexcept = default;
ReplayPlayer::~ReplayPlayer() = default;

const World& ReplayPlayer::world() const noexcept {
    return playback_->world();
}

const TickInputs& ReplayPlayer::inputs() const noexcept {
    return playback_->inputs();
}

Tick ReplayPlayer::first_tick() const noexcept {
    return playback_->file().first_tick();
}

Tick ReplayPlayer::last_tick() const noexcept {
    return playback_->file().last_tick();
}

int ReplayPlayer::tick_rate() const noexcept {
    return playback_->file().tick_rate();
}

bool ReplayPlayer::is_cut_short() const noexcept {
    return playback_->file().is_cut_short();
}

std::span<const std::string> ReplayPlayer::changed_content() const noexcept {
    return playback_->changed_content();
}

std::optional<Error> ReplayPlayer::damage() const {
    const std::optional<Error>& damage = playback_->file().damage();
    return damage ? std::optional{detail::with_path(playback_->path(), Result<>{*damage}).error()} : damage;
}

Result<> ReplayPlayer::step(EventList* events, DebugDrawing* drawing) {
    return detail::with_path(playback_->path(), playback_->step(events, drawing));
}

Result<> ReplayPlayer::seek(Tick tick) {
    return detail::with_path(playback_->path(), playback_->seek(tick));
}

} // namespace retick

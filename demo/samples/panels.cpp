#include "samples/panels.hpp"

#include <retick/imgui/draw.hpp>
#include <retick/imgui/timeline.hpp>

namespace samples {
namespace {

constexpr float left_width = 260;
constexpr float right_width = 440;

void begin_column(const char* name, float left, float width) {
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({width, ImGui::GetIO().DisplaySize.y});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

} // namespace

void Panels::press(char key) {
    if (key == '1' || key == '2' || key == 'r') {
        peers_ = key == 'r' ? peers_ : key - '0';
        restart();
    } else if (key == 'p') {
        is_paused_ = !is_paused_;
    } else if (key == 'n') {
        is_paused_ = true;
        advance(tick_time);
    } else if (key == 'v' && stage_ && !replay_) {
        start_replay();
    }
}

void Panels::frame(retick::Time elapsed, const Controls& controls) {
    controls_ = controls;
    // Whole ticks, so that a single step always shows the next one.
    unplayed_ = is_paused_ ? retick::Time{} : std::min(unplayed_ + elapsed, 4 * tick_time);
    for (; unplayed_ >= tick_time; unplayed_ -= tick_time) {
        advance(tick_time);
    }
    show_controls();
    show_pictures();
    show_tools();
}

void Panels::restart() {
    replay_.reset();
    stage_.reset();
    is_paused_ = false;
    inspector_ = {};
    times_ = {};
    network_ = retick::imgui::NetworkPanel{};
    auto game = scene_->make_game([this](retick::PlayerId player, retick::Tick tick) {
        return player.index == 0 ? controls_ : bot_controls(player, tick);
    });
    error_ = game ? "" : game.error().message;
    if (game) {
        stage_.emplace(*std::move(game), peers_, link());
    }
}

void Panels::start_replay() {
    auto replay = stage_->end_and_replay();
    if (!replay) {
        error_ = replay.error().message;
        return;
    }
    replay_.emplace(*std::move(replay));
    replayed_.clear();
    is_paused_ = false;
}

/// Only a step draws, so it plays the last one.
void Panels::seek(retick::Tick tick) {
    replayed_.clear();
    retick::Result<> result = replay_->seek(std::max(tick - 1, replay_->first_tick()));
    result = result && replay_->world().tick() < tick ? replay_->step(nullptr, &replayed_) : result;
    error_ = result ? error_ : result.error().message;
}

void Panels::advance(retick::Time time) {
    if (replay_ && !replay_->at_end()) {
        seek(replay_->world().tick() + 1);
    } else if (stage_ && !replay_) {
        stage_->advance(time, times_.profiler());
        network_.update(stage_->peers()[0], stage_->now());
    }
}

retick::NetworkConditions Panels::link() const {
    return {.latency = retick::Time{500 * round_trip_ms_}, .loss = loss_percent_ / 100.0};
}

void Panels::show_controls() {
    begin_column("controls", 0, left_width);
    for (const Scene& scene : all_scenes()) {
        if (ImGui::Selectable(scene.name, &scene == scene_)) {
            scene_ = &scene;
            restart();
        }
    }
    ImGui::Separator();
    ImGui::TextWrapped("%s", scene_->about);
    ImGui::Separator();
    for (const auto& [label, key] : {std::pair{"Alone (1)", '1'}, {"Against a peer (2)", '2'}}) {
        if (ImGui::RadioButton(label, peers_ == key - '0')) {
            press(key);
        }
    }
    ImGui::BeginDisabled(peers_ == 1);
    ImGui::PushItemWidth(-1);
    const bool has_new_delay =
        ImGui::SliderInt("##delay", &round_trip_ms_, 0, 600, "round trip %d ms", ImGuiSliderFlags_NoInput);
    const bool has_new_loss =
        ImGui::SliderInt("##loss", &loss_percent_, 0, 50, "loss %d%%", ImGuiSliderFlags_NoInput);
    if ((has_new_delay || has_new_loss) && stage_) {
        stage_->set_link(link());
    }
    ImGui::PopItemWidth();
    ImGui::EndDisabled();
    ImGui::Separator();
    for (const auto& [label, key] : {std::pair{is_paused_ ? "Go on (P)###pause" : "Pause (P)###pause", 'p'},
                                     {"One tick (N)", 'n'},
                                     {"Restart (R)", 'r'},
                                     {"Watch the replay (V)", 'v'}}) {
        if (ImGui::Button(label, {-1, 0})) {
            press(key);
        }
    }
    if (stage_ && !replay_ && peers_ > 1 &&
        ImGui::CollapsingHeader("Network", ImGuiTreeNodeFlags_DefaultOpen)) {
        network_.show(stage_->peers()[0]);
    }
    ImGui::End();
}

void Panels::show_pictures() {
    begin_column("pictures", left_width, ImGui::GetIO().DisplaySize.x - left_width - right_width);
    if (!error_.empty()) {
        ImGui::TextWrapped("%s", error_.c_str());
    }
    if (replay_) {
        if (const std::optional<retick::Tick> tick = retick::imgui::show_timeline(*replay_, is_paused_)) {
            seek(*tick);
        }
        show_picture(replayed_, "replay", ImGui::GetContentRegionAvail());
    } else if (stage_) {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        for (retick::Session& peer : stage_->peers()) {
            const std::string state = peer.ending() != nullptr
                                          ? peer.ending()->message
                                          : "tick " + std::to_string(peer.world().tick().value);
            show_picture(peer.debug_drawing(), (peer.is_host() ? "you, " : "the bot's peer, ") + state,
                         {room.x, room.y / static_cast<float>(peers_) - ImGui::GetStyle().ItemSpacing.y});
        }
    }
    ImGui::End();
}

void Panels::show_picture(const retick::DebugDrawing& drawing, const std::string& title, ImVec2 size) const {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const retick::Vec2 extent = scene_->bottom_right - scene_->top_left;
    const retick::Vec2 middle = lerp(scene_->top_left, scene_->bottom_right, retick::Fixed{1} / 2);
    const float scale = std::min(size.x / extent.x.to_float(), size.y / extent.y.to_float());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(corner, {corner.x + size.x, corner.y + size.y},
                      /*intersect_with_current_clip_rect=*/true);
    retick::imgui::draw(drawing,
                        {{corner.x + size.x / 2 - middle.x.to_float() * scale,
                          corner.y + size.y / 2 - middle.y.to_float() * scale},
                         {scale, scale}},
                        list);
    list.PopClipRect();
    ImGui::TextDisabled("%s", title.c_str());
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(size);
}

void Panels::show_tools() {
    begin_column("tools", ImGui::GetIO().DisplaySize.x - right_width, right_width);
    if (replay_) {
        inspector_.show(replay_->world());
    } else if (stage_) {
        if (ImGui::CollapsingHeader("Time", ImGuiTreeNodeFlags_DefaultOpen)) {
            times_.show();
        }
        if (ImGui::CollapsingHeader("Entities", ImGuiTreeNodeFlags_DefaultOpen)) {
            inspector_.show(stage_->peers()[0]);
        }
    }
    ImGui::End();
}

} // namespace samples

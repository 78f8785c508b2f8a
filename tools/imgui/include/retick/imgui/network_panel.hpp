// Shows a session's ping, bandwidth, stalls, replaced inputs and rollbacks.
#pragma once

#include <retick/imgui/row.hpp>
#include <retick/net/session.hpp>

#include <algorithm>
#include <cmath>

namespace retick::imgui {

class NetworkPanel {
public:
    /// `header_bytes` is what the transport adds to each message. It counts towards the bandwidth.
    explicit NetworkPanel(std::size_t header_bytes = 0) noexcept : header_bytes_(header_bytes) {}

    /// Call it after each update of the session, with the same time.
    void update(const Session& session, Time now) {
        const SessionStats& stats = session.stats();
        std::shift_left(rollback_depths_.begin(), rollback_depths_.end(), 1);
        rollback_depths_.back() = static_cast<float>(stats.rollback_depth);
        const Totals totals{now, bytes_of(stats.sent), bytes_of(stats.received),
                            static_cast<double>(stats.frames), static_cast<double>(stats.stalled_frames)};
        if (!last_ || totals.sent < last_->sent || now < last_->time) { // it is another session
            last_ = totals;
        } else if (const double seconds = std::chrono::duration<double>{now - last_->time}.count();
                   seconds >= 1) {
            sent_per_second_ = (totals.sent - last_->sent) / seconds;
            received_per_second_ = (totals.received - last_->received) / seconds;
            stalled_share_ = (totals.stalled_frames - last_->stalled_frames) /
                             std::max(totals.frames - last_->frames, 1.0);
            last_ = totals;
        }
    }
    template <class Number, class Period>
    void update(const Session& session, std::chrono::duration<Number, Period> now) {
        update(session, std::chrono::duration_cast<Time>(now));
    }

    /// Into the current window. The ping and the loss are those of the worst link.
    void show(const Session& session) const {
        const int window = session.settings().prediction_window;
        Time ping{};
        double loss = 0;
        for (const PeerStats& peer : session.peers()) {
            ping = std::max(ping, peer.round_trip);
            loss = std::max(loss, peer.loss);
        }
        show_row("mode", window == 0 ? "lockstep" : "rollback");
        show_row("ping", rounded(static_cast<double>(ping.count()) / 1000, " ms"));
        show_row("loss", rounded(100 * loss, "%"));
        show_row("delay", std::to_string(session.input_delay()) + " ticks");
        show_row("up", rounded(sent_per_second_, " B/s"));
        show_row("down", rounded(received_per_second_, " B/s"));
        show_row("stalled", rounded(100 * stalled_share_, "% of frames"));
        show_replaced_inputs(session);
        show_row("rollbacks", std::to_string(session.stats().rollbacks));
        const float row_width = ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x;
        ImGui::PlotHistogram("##depth", rollback_depths_.data(), static_cast<int>(rollback_depths_.size()), 0,
                             nullptr, 0, static_cast<float>(std::max(window, 1)), ImVec2{row_width, 40});
    }

private:
    struct Totals {
        Time time;
        double sent, received, frames, stalled_frames;
    };

    static std::string rounded(double number, const char* unit) {
        return std::to_string(std::llround(number)) + unit;
    }

    static void show_replaced_inputs(const Session& session) {
        std::uint64_t own = 0;
        std::uint64_t others = 0;
        for (const PlayerId player : PlayerSet::first(session.settings().players)) {
            (session.local_players().contains(player) ? own : others) +=
                session.stats().replaced_inputs[player.index];
        }
        if (session.settings().replace_late_inputs || own + others != 0) {
            show_row("replaced", std::to_string(own) + " of yours");
            show_row("", std::to_string(others) + " of others'");
        }
    }

    [[nodiscard]] double bytes_of(const Traffic& traffic) const {
        return static_cast<double>(traffic.bytes + header_bytes_ * traffic.messages);
    }

    std::size_t header_bytes_;
    std::array<float, 180> rollback_depths_{}; // one for each frame, the oldest first
    std::optional<Totals> last_;
    double sent_per_second_ = 0;
    double received_per_second_ = 0;
    double stalled_share_ = 0;
};

} // namespace retick::imgui

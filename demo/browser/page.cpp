// What the page's script can do with the arena. arena.d.ts describes it.
#include "arena/bots.hpp"
#include "browser/describe_match.hpp"
#include "program/drawing/scene_view.hpp"
#include "program/drivers/offline_driver.hpp"
#include "program/process/terminal.hpp"

#include <retick/webrtc/webrtc_transport.hpp>

#include <emscripten/bind.h>

#include <cstdio>

namespace demo {

void print_message(std::string_view message) {
    std::puts(std::string{message}.c_str());
}

namespace {

using emscripten::val;
using retick::WebRtcTransport;

/// Rollback, with all that helps a match through tabs that freeze and close.
Options options_for(const val& request) {
    const auto role = request["role"].as<std::string>();
    Options options{.command = role == "host"     ? Command::host
                               : role == "player" ? Command::join
                                                  : Command::spectate,
                    .settings = {.seed = retick::system_entropy() % 1000},
                    .players = 8,
                    .ticks = std::clamp(request["seconds"].as<int>(), 1, 3600) * std::int64_t{tick_rate},
                    .rollback = true,
                    .replace_late = true,
                    .lobby = true,
                    .migrate = true,
                    .name = request["name"].as<std::string>(),
                    .rooms = request["rooms"].as<std::string>(),
                    .room = request["code"].as<std::string>(),
                    .timeout = std::chrono::seconds{10},
                    .window = true};
    // The page's field is too short for this to cut a name.
    options.name.resize(std::min(options.name.size(), retick::max_peer_name_size));
    if (const val token = request["token"]; token.isArray()) {
        auto& bytes = options.token.emplace().bytes;
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bytes[i] = static_cast<std::byte>(token[i].as<int>());
        }
    }
    return options;
}

class Page {
public:
    /// Returns the `Problem` with the request, or nothing.
    std::string enter(const val& request) {
        close();
        const Options options = options_for(request);
        auto transport = options.command == Command::host
                             ? WebRtcTransport::host(options.rooms)
                             : WebRtcTransport::join(options.rooms, options.room);
        if (!transport) {
            print_message(transport.error().message);
            const bool is_about_the_code =
                transport.error().message.find("is not a room code") != std::string::npos;
            return transport.error().code == retick::ErrorCode::unsupported ? "noWebRtc"
                   : is_about_the_code                                      ? "notACode"
                                                                            : "noServer";
        }
        peer_.emplace(role_of(options.command), transport_.emplace(*std::move(transport)), options);
        return "";
    }

    void close() {
        peer_.reset();
        transport_.reset();
    }

    void update(double milliseconds, bool is_drawn) {
        const Time now{static_cast<Time::rep>(milliseconds * 1000)};
        if (peer_) {
            peer_->update(now);
        }
        if (is_drawn && &shown() == &bots_) {
            bots_.update(now);
        }
        follow_shown();
    }

    /// The match may have been closed since the update.
    void draw(float width, float height, float seconds) {
        follow_shown();
        view_.update(*shown().scene());
        view_.draw(*shown().scene(), {width, height}, seconds);
    }

    val match() {
        if (!peer_) {
            return val::null();
        }
        const retick::TransportStatus status = transport_->transport_status();
        val match = describe_match(*peer_);
        match.set("code", transport_->room_code());
        match.set("problem", status.error ? val{problem_of(*status.error)} : val::null());
        return match;
    }

    /// `turn` is from -1 to 1.
    void steer(double turn, bool thrust, bool fire) {
        if (peer_) {
            peer_->set_player_input(
                {.turn = static_cast<std::int8_t>(std::clamp(turn, -1.0, 1.0) * arena::full_turn),
                 .thrust = thrust,
                 .fire = fire});
        }
    }

    // These need a match.
    void say(const std::string& text) { peer_->lobby().say(text); }
    void toggle_ready() { peer_->lobby().toggle_ready(); }
    void toggle_pause() { peer_->lobby().toggle_pause(); }
    void start() { peer_->start_match(); }
    void next_map() { peer_->next_map(); }
    void toggle_bots() { peer_->toggle_bots(); }
    void remove(double peer) {
        (void)peer_->session().kick(retick::PeerId{static_cast<std::uint64_t>(peer)}); // It may have left.
    }
    void leave() { peer_->leave(); }

private:
    [[nodiscard]] std::string problem_of(const retick::Error& error) const {
        switch (error.code) {
        case retick::ErrorCode::not_found:
            return transport_->room_code().empty() ? "noRoom" : "noHost";
        case retick::ErrorCode::too_large:
            return "busy";
        case retick::ErrorCode::unsupported:
            return transport_->room_code().empty() ? "noServer" : "noWebRtc";
        default:
            return "noServer";
        }
    }

    Driver& shown() { return peer_ && peer_->session().has_world() ? static_cast<Driver&>(*peer_) : bots_; }
    void follow_shown() {
        if (std::exchange(last_shown_, &shown()) != &shown()) {
            view_ = {};
        }
    }

    OfflineDriver bots_{{.players = 6,
                         .ticks = std::numeric_limits<std::int32_t>::max(),
                         .window = true}}; // Behind the menus.
    std::optional<WebRtcTransport> transport_;
    std::optional<SessionDriver> peer_;
    const Driver* last_shown_ = nullptr;
    SceneView view_;
};

/// As `retick-demo offline` does.
std::string play_offline(int ticks) {
    return to_string(retick::hash(arena::play_bots({}, 2, ticks)));
}

} // namespace

EMSCRIPTEN_BINDINGS(arena) {
    emscripten::function("playOffline", play_offline);
    emscripten::class_<Page>("Page")
        .constructor()
        .function("enter", &Page::enter)
        .function("close", &Page::close)
        .function("update", &Page::update)
        .function("draw", &Page::draw)
        .function("match", &Page::match)
        .function("steer", &Page::steer)
        .function("say", &Page::say)
        .function("toggleReady", &Page::toggle_ready)
        .function("togglePause", &Page::toggle_pause)
        .function("start", &Page::start)
        .function("nextMap", &Page::next_map)
        .function("toggleBots", &Page::toggle_bots)
        .function("remove", &Page::remove)
        .function("leave", &Page::leave);
}

} // namespace demo

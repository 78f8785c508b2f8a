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
                    .name = request["name"].as<std::string>().substr(0, retick::max_peer_name_size),
                    .rooms = request["rooms"].as<std::string>(),
                    .room = request["code"].as<std::string>(),
                    .window = true};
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
    /// Returns what is wrong with the request, or nothing.
    std::string enter(const val& request) {
        close();
        const Options options = options_for(request);
        auto transport = options.command == Command::host
                             ? WebRtcTransport::host(options.rooms)
                             : WebRtcTransport::join(options.rooms, options.room);
        if (!transport) {
            return transport.error().message;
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
        if (is_drawn) {
            if (std::exchange(last_shown_, &shown()) != &shown()) {
                view_ = {};
            }
            view_.update(*shown().scene());
        }
    }

    void draw(float width, float height, float seconds) {
        view_.draw(*shown().scene(), {width, height}, seconds);
    }

    val match() {
        if (!peer_) {
            return val::null();
        }
        const retick::TransportStatus status = transport_->transport_status();
        val match = describe_match(*peer_);
        match.set("code", transport_->room_code());
        match.set("roomError", status.error ? status.error->message : "");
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
    void leave() { peer_->leave(); }

private:
    Driver& shown() { return peer_ && peer_->session().has_world() ? static_cast<Driver&>(*peer_) : bots_; }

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
        .function("leave", &Page::leave);
}

} // namespace demo

// A tug of war across the internet. The same file builds as a program and as a page, and the two play each
// other.
//
//   example-internet URL        hosts, and prints a room code
//   example-internet URL CODE   joins
#include <retick/net/session.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/webrtc/webrtc_transport.hpp>

#include <cstdio>
#include <thread>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

struct Input {
    bool pulls = false;
};
struct Rope {
    std::int32_t position = 0;
};
RETICK_STRUCT(Input, pulls);
RETICK_COMPONENT(Rope, position);

void step(retick::World& world, const retick::StepContext<Input>& context) {
    Rope& rope = world.singleton<Rope>();
    rope.position += int{context.input({0}).pulls} - int{context.input({1}).pulls};
    if (std::abs(rope.position) == 20) {
        context.finish();
    }
}

Input pull(retick::PlayerId player, retick::Tick tick) {
    return {tick.value % (player.index + 2) == 0};
}

/// Calls `frame` until it returns false. A page must give control back between frames.
template <class Frame>
void run(Frame frame) {
#ifdef __EMSCRIPTEN__
    const auto call = [](void* function) {
        (*static_cast<Frame*>(function))() ? void() : emscripten_cancel_main_loop();
    };
    emscripten_set_main_loop_arg(call, &frame, /*fps=*/60, /*simulate_infinite_loop=*/1);
#else
    while (frame()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{16});
    }
#endif
}

int main(int argc, char** argv) {
    const char* const rooms = argc > 1 ? argv[1] : "";
    const char* const code = argc > 2 ? argv[2] : nullptr;
    const retick::Game game{retick::World{retick::SchemaBuilder{}.singletons<Rope>().build()}, step, pull};

    using retick::WebRtcTransport;
    auto webrtc = code ? WebRtcTransport::join(rooms, code) : WebRtcTransport::host(rooms);
    if (!webrtc) {
        std::puts(webrtc.error().message.c_str());
        return 2;
    }
    auto session = code ? retick::Session::join(*webrtc, game) : retick::Session::host(*webrtc, game);

    bool has_shown_code = code != nullptr;
    run([&] {
        session->update(std::chrono::steady_clock::now().time_since_epoch());
        if (!has_shown_code && !webrtc->room_code().empty()) {
            has_shown_code = std::printf("the room code is %s\n", webrtc->room_code().c_str()) > 0;
        } else if (const auto error = webrtc->transport_status().error; !has_shown_code && error) {
            std::puts(error->message.c_str());
            return false;
        } else if (const retick::Ending* ending = session->ending()) {
            std::printf("%s, hash %s\n", ending->message.c_str(), to_string(hash(session->world())).c_str());
        }
        std::fflush(stdout);
        return session->ending() == nullptr;
    });
    return session->ending() != nullptr && session->ending()->reason == retick::EndReason::finished ? 0 : 1;
}

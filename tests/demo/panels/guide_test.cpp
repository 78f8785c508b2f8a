// The code that docs/guide/tools.md shows for the panels.
#include "samples/scene.hpp"
#include "screen.hpp"

#include <retick/imgui/draw.hpp>
#include <retick/imgui/inspector.hpp>
#include <retick/imgui/network_panel.hpp>
#include <retick/imgui/time_panel.hpp>
#include <retick/net/simulated_network.hpp>

#include <gmock/gmock.h>

namespace guide_test {

struct Tools {
    retick::imgui::Inspector inspector;
    retick::imgui::NetworkPanel network;
    retick::imgui::TimePanel times;

    void update(retick::Session& session, retick::Time now) {
        const retick::ProfileScope scope{times.profiler()};
        session.update(now);
        network.update(session, now);
    }

    void show(retick::Session& session) { // between ImGui::Begin and ImGui::End
        retick::imgui::draw(session.debug_drawing(), {.origin = {640, 360}, .scale = {32, 32}});
        network.show(session);
        times.show();
        inspector.show(session);
    }
};

TEST(ToolsGuide, ThePanelsShowASession) {
    retick::SimulatedNetwork network{1};
    auto end = network.listen();
    auto session = retick::Session::host(end, *samples::drawing_scene().make_game(samples::bot_controls),
                                         {.match = {.players = 1}});
    panels_tests::Screen screen;
    Tools tools;
    std::string words;
    for (int frame = 0; frame < 70; ++frame) {
        network.advance(retick::Time{16'667});
        tools.update(*session, network.now());
        words = screen.words([&] { tools.show(*session); });
    }
    EXPECT_THAT(words, testing::ContainsRegex("rollbacks 0 .* steer 1.0 .* 0:1 Ball"));
}

} // namespace guide_test

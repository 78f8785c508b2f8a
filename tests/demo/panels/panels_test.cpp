// What the panels of retick::imgui say, against the sessions and worlds that they show.
#include "samples/panels.hpp"
#include "screen.hpp"
#include "support/rich_components.hpp"

#include <retick/core/systems.hpp>
#include <retick/imgui/draw.hpp>
#include <retick/imgui/timeline.hpp>

#include <gmock/gmock.h>

namespace panels_test {

using namespace retick;
using namespace rich;
using namespace std::chrono_literals;
using panels_tests::Screen;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Input {
    std::int8_t push = 0;
};
RETICK_STRUCT(Input, push);

constexpr Entity hero{0, 1};

Game counting_game() {
    World world{builder().build()};
    world.create(Unit{.points = 0, .team = Team::red, .name = "%s##%n"});
    Systems<StepContext<Input>> systems;
    systems.add("count %s",
                [](World& own, const StepContext<Input>& /*context*/) { ++own.get<Unit>(hero).points; });
    return {.world = world, .step = systems, .input = [](PlayerId /*player*/, Tick tick) {
                return Input{static_cast<std::int8_t>(tick.value % 7)};
            }};
}

class Panels : public testing::Test {
protected:
    Panels() {
        for (int frame = 0; frame < 200; ++frame) {
            stage.advance(samples::tick_time, times.profiler());
            network.update(host, stage.now());
        }
    }

    Screen screen;
    samples::Stage stage{counting_game(), 2, {.latency = 100ms}};
    Session& host = stage.peers()[0];
    imgui::TimePanel times;
    imgui::NetworkPanel network;
    imgui::Inspector inspector;
};

TEST_F(Panels, TheInspectorShowsAPredictedValueBesideTheConfirmedOne) {
    ASSERT_NE(host.world().tick(), host.confirmed_world().tick());
    const auto show = [&] { inspector.show(host); };
    screen.words(show);
    EXPECT_THAT(screen.words(show), HasSubstr("wind 3 3"));
    screen.click({60, 55}, show);
    ASSERT_EQ(inspector.selected, hero);
    const std::string words = screen.words(show);
    EXPECT_THAT(words, HasSubstr("points " + std::to_string(host.world().tick().value) + " " +
                                 std::to_string(host.confirmed_world().tick().value) + " team red red"));
    EXPECT_THAT(words, HasSubstr(R"(name "%s##%n" "%s##%n")"));
    EXPECT_THAT(words, Not(HasSubstr("wind")));
}

TEST_F(Panels, TheInspectorTakesALongListAndAStaleHandle) {
    World world = host.world();
    world.edit(world.singleton<Weather>().history).resize(1'000'000);
    const auto show = [&] { inspector.show(world); };
    screen.words(show);
    EXPECT_THAT(screen.words(show), HasSubstr("history 1000000 elements [0...] [0...]"));
    inspector.selected = hero;
    world.destroy(hero);
    EXPECT_THAT(screen.words(show), Not(HasSubstr("points")));
}

TEST_F(Panels, TheNetworkAndTheTimesAreThoseOfTheSession) {
    const std::string words = screen.words([&] { network.show(host); });
    EXPECT_THAT(words, ContainsRegex("mode rollback ping 2[0-3][0-9] ms loss 0% .* up [1-9][0-9]{2,3} B/s"));
    EXPECT_THAT(words, HasSubstr("rollbacks " + std::to_string(host.stats().rollbacks)));
    screen.words([&] { times.show(); });
    EXPECT_THAT(screen.words([&] { times.show(); }),
                ContainsRegex("update 1.0 [0-9.]+ step [2-9].[0-9] [0-9.]+ count %s [2-9].[0-9] "));
}

TEST_F(Panels, TheTimelinePausesStepsAndSeeks) {
    ReplayPlayer replay = *stage.end_and_replay();
    bool paused = false;
    const auto show = [&] {
        if (const std::optional<Tick> tick = imgui::show_timeline(replay, paused)) {
            ASSERT_TRUE(replay.seek(*tick));
        }
    };
    screen.click({110, 15}, show);
    EXPECT_TRUE(paused);
    EXPECT_EQ(replay.world().tick(), Tick{1});
    screen.click({1270, 15}, show);
    EXPECT_TRUE(replay.at_end());
    screen.click({20, 15}, show);
    EXPECT_FALSE(paused);
    EXPECT_EQ(replay.world().tick(), Tick{0});
}

TEST_F(Panels, ADrawingLandsWhereTheCameraPutsIt) {
    DebugDrawing drawing;
    DebugDraw{&drawing}.box({1, 1}, {3, 2}, DebugColour{0x102030});
    DebugDraw{&drawing}.polygon({});
    screen.words([&] {
        imgui::draw(drawing, {.origin = {100, 500}, .scale = {10, -10}});
        const ImVector<ImDrawVert>& corners = ImGui::GetBackgroundDrawList()->VtxBuffer;
        EXPECT_EQ(corners.size(), 4 * 4);
        for (const ImDrawVert& corner : corners) {
            EXPECT_NEAR(std::abs(corner.pos.x - 120), 10, 2.5);
            EXPECT_NEAR(std::abs(corner.pos.y - 485), 5, 2.5);
            EXPECT_EQ(corner.col, IM_COL32(0x10, 0x20, 0x30, 0xFF));
        }
    });
}

TEST_F(Panels, ADrawingOfAnySizeSuitsABackendWithSixteenBitIndices) {
    DebugDrawing drawing;
    for (int i = 0; i < 5000; ++i) {
        DebugDraw{&drawing}.circle({i % 1000, 500}, 30);
    }
    for (const float left : {0.0F, -9000.0F}) {
        screen.words([&] {
            imgui::draw(drawing, {.origin = {left, 0}});
            EXPECT_EQ(ImGui::GetBackgroundDrawList()->VtxBuffer.Size / 10'000, left == 0 ? 6 : 0);
        });
    }
}

TEST(SamplesWindow, ShowsEachSceneThroughEachOfItsKeys) {
    for (const samples::Scene& scene : samples::all_scenes()) {
        const Screen screen;
        samples::Panels panels{scene};
        // The picture stands still exactly while the match is paused.
        const auto picture_after = [&](int frames) {
            std::vector<float> picture;
            for (int frame = 0; frame < frames; ++frame) {
                ImGui::NewFrame();
                panels.frame(samples::tick_time, {{1, 0}, true});
                ImGui::Begin("pictures");
                picture.clear();
                for (const ImDrawVert& corner : ImGui::GetWindowDrawList()->VtxBuffer) {
                    picture.push_back(corner.pos.x + corner.pos.y + corner.uv.x);
                }
                ImGui::End();
                ImGui::Render();
            }
            return picture;
        };
        for (const char key : {'2', 'v', '1'}) {
            panels.press(key);
            const std::vector<float> running = picture_after(key == 'v' ? 10 : 80);
            EXPECT_NE(picture_after(5), running) << scene.name << key;
            panels.press('p');
            const std::vector<float> paused = picture_after(3);
            EXPECT_EQ(picture_after(5), paused) << scene.name << key;
            panels.press('n');
            EXPECT_NE(picture_after(1), paused) << scene.name << key;
        }
    }
}

} // namespace panels_test

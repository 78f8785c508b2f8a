// Dear ImGui with no window, whose text a test can read.
#pragma once

#include <imgui.h>

#include <functional>
#include <string>

namespace panels_tests {

class Screen {
public:
    Screen() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {1280, 2000};
        unsigned char* pixels = nullptr;
        int size[2];
        io.Fonts->GetTexDataAsAlpha8(&pixels, &size[0], &size[1]);
        io.ClipboardUserData = &text_;
        io.SetClipboardTextFn = [](void* text, const char* logged) {
            *static_cast<std::string*>(text) += logged;
        };
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() { ImGui::DestroyContext(); }

    /// Draws a frame with one window, and returns its words, with one space between each two.
    std::string words(const std::function<void()>& show) {
        text_.clear();
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("test", nullptr, ImGuiWindowFlags_NoTitleBar);
        ImGui::LogToClipboard(/*auto_open_depth=*/3);
        show();
        ImGui::End();
        ImGui::Render();
        std::string plain;
        for (const char letter : text_) {
            const bool is_gap = letter == ' ' || letter == '\n' || letter == '|' || letter == '>';
            plain += !is_gap ? std::string(1, letter) : plain.ends_with(' ') ? "" : " ";
        }
        return plain;
    }

    void click(ImVec2 at, const std::function<void()>& show) {
        for (const bool is_down : {false, true, false}) {
            ImGui::GetIO().MousePos = at;
            ImGui::GetIO().MouseDown[0] = is_down;
            words(show);
        }
    }

private:
    std::string text_;
};

} // namespace panels_tests

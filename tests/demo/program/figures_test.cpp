// The first table of sessions in docs/reference/performance.md, against the commands that it gives. Only its
// rows for two players are quick enough for every run: RETICK_ALL_FIGURES=1 checks them all.
#include "demo/program/process.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace demo_tests {
namespace {

/// The host's stalled frames in percent and its bytes a second, and then the same for the worst client.
using Figures = std::array<double, 4>;

Figures measure_figures(const std::string& options) {
    Figures worst{};
    for (const char* seed : {"1", "2", "3"}) {
        Demo demo{"simulate --ticks 3600 --rtt 100 " + options + " --seed " + seed};
        demo.agreed_hash();
        const auto frames = demo.json("frames");
        const auto stalled = demo.json("stalled_frames");
        const auto bytes = demo.json("sent_bytes_per_second");
        for (std::size_t peer = 0; peer < frames.size(); ++peer) {
            const std::size_t column = peer == 0 ? 0 : 2;
            worst.at(column) =
                std::max(worst.at(column), 100 * std::stod(stalled[peer]) / std::stod(frames[peer]));
            worst.at(column + 1) = std::max(worst.at(column + 1), std::stod(bytes[peer]));
        }
    }
    return worst;
}

TEST(NetcodeFigures, AreThoseOfTheManual) {
    const std::string page = read_file(RETICK_SOURCE_DIR "/docs/reference/performance.md");
    int rows = 0;
    for (std::string row : find_all(page, "\n(\\| `--mode [^\n]*)")) {
        std::erase(row, ',');
        const std::vector<std::string> cells = find_all(row, R"(\| `?([^|`]*[^|` ]))");
        if (cells.at(1) != "2" && std::getenv("RETICK_ALL_FIGURES") == nullptr) {
            continue;
        }
        const Figures measured = measure_figures(cells.at(0) + " --players " + cells.at(1));
        for (std::size_t column = 0; column < measured.size(); ++column) {
            // The handshake's random numbers take a byte more or less.
            EXPECT_NEAR(measured.at(column), std::stod(cells.at(2 + column)), column % 2 == 0 ? 0.005 : 5)
                << row;
        }
        ++rows;
    }
    EXPECT_GE(rows, 2);
}

} // namespace
} // namespace demo_tests

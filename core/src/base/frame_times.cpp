#include <retick/core/detail/base/escape.hpp>
#include <retick/core/frame_times.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

namespace retick {

std::uint64_t FrameTimes::calls(Zone zone) const noexcept {
    std::uint64_t sum = 0;
    for (const Row& row : rows_) {
        sum += row.zone == zone ? row.calls : 0;
    }
    return sum;
}

void FrameTimes::begin(Zone zone, std::string_view name) {
    const auto found = std::find_if(rows_.begin(), rows_.end(),
                                    [&](const Row& row) { return row.zone == zone && row.name == name; });
    const auto row = static_cast<std::size_t>(found - rows_.begin());
    if (found == rows_.end()) {
        rows_.push_back({zone, std::string{name}});
    }
    ++rows_[row].calls;
    open_.push_back({row, std::chrono::steady_clock::now()});
}

void FrameTimes::end() noexcept {
    if (!open_.empty()) {
        rows_[open_.back().row].time += std::chrono::steady_clock::now() - open_.back().began;
        open_.pop_back();
    }
}

std::string to_string(const FrameTimes& times) {
    const auto frames = static_cast<double>(std::max<std::uint64_t>(times.calls(Zone::update), 1));
    std::string text = "   calls  microseconds\n";
    for (const FrameTimes::Row& row : times.rows()) {
        std::array<char, 80> figures{};
        std::snprintf(figures.data(), figures.size(), "%8.2f  %12.1f  ",
                      static_cast<double>(row.calls) / frames,
                      std::chrono::duration<double, std::micro>{row.time}.count() / frames);
        text.append(figures.data()).append(row.zone == Zone::system ? "  " : "");
        text.append(detail::printable(row.name)).append("\n");
    }
    return text;
}

} // namespace retick

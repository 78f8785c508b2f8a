// A profiler that adds up the time of each system, and of the library's own work.
#pragma once

#include <retick/core/profiler.hpp>

#include <chrono>
#include <span>
#include <string>
#include <vector>

namespace retick {

/// It reads the steady clock. To start again, assign a new one between two updates.
class FrameTimes final : public Profiler {
public:
    struct Row {
        Zone zone;
        std::string name;
        std::uint64_t calls = 0;
        std::chrono::nanoseconds time{}; ///< With that of the zones inside it.
    };

    /// One for each system and each other zone, in the order in which they first began.
    [[nodiscard]] std::span<const Row> rows() const noexcept { return rows_; }
    /// How often such a zone has begun. That of `Zone::update` is the number of frames.
    [[nodiscard]] std::uint64_t calls(Zone zone) const noexcept;

    void begin(Zone zone, std::string_view name) override;
    void end() noexcept override;

private:
    struct OpenZone {
        std::size_t row;
        std::chrono::steady_clock::time_point began;
    };

    std::vector<Row> rows_;
    std::vector<OpenZone> open_;
};

/// A table with the calls and the microseconds of each row, for one frame on average. With no update, it has
/// the totals.
[[nodiscard]] std::string to_string(const FrameTimes& times);

} // namespace retick

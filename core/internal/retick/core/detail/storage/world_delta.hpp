// The bytes that turn one world into another of the same schema. They are never stored or sent.
#pragma once

#include <retick/core/world.hpp>

#include <vector>

namespace retick::detail {

class ByteSink {
public:
    virtual ~ByteSink() = default;
    virtual void write(std::span<const std::byte> bytes) = 0;
};

/// Its time and a delta's size follow the lines that differ. It keeps its memory from one delta to the next.
class DeltaWriter {
public:
    /// Compares the worlds, and returns the size of the delta that turns `from` into `to`.
    std::size_t prepare(const World& from, const World& to);
    /// Writes that delta. `to` must not have changed since.
    void write(const World& to, ByteSink& sink) const;

private:
    std::vector<ColumnRange> ranges_;
};

/// `world` must equal the delta's `from`.
void apply_delta(std::span<const std::byte> delta, World& world);

/// For a sink whose bytes are rarely read again: a long run does not push the worlds out of the caches.
void copy_past_the_caches(std::span<const std::byte> from, std::byte* to) noexcept;

} // namespace retick::detail

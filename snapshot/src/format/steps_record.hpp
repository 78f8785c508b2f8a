// The record that holds a run of a replay's steps.
#pragma once

#include "format/container.hpp"

#include <retick/core/tick_inputs.hpp>
#include <retick/snapshot/hash.hpp>

namespace retick::detail {

inline constexpr int max_steps_in_record = 4096;
/// Large commands could otherwise take a record past what a reader allows by default.
inline constexpr std::size_t max_steps_record_bytes = std::size_t{240} << 20U;

struct RecordedStep {
    TickInputs inputs;
    Hash hash; // of the world after it
};

class StepEncoder {
public:
    [[nodiscard]] int count() const { return count_; }
    /// All the steps of a record have the same number of slots, and its first decides whether they have room
    /// for the host's commands.
    [[nodiscard]] bool accepts(const TickInputs& inputs) const {
        return count_ == 0 ||
               (bytes_.size() < max_steps_record_bytes && inputs.player_count() == previous_.player_count() &&
                (has_host_commands_ || inputs.host_commands().empty()));
    }

    void add(const TickInputs& inputs, Hash hash);
    /// Returns the record's payload, and starts the next record.
    Bytes take();

private:
    Bytes bytes_;
    TickInputs previous_;
    int count_ = 0;
    bool has_host_commands_ = false;
};

Result<std::vector<RecordedStep>> decode_steps(RecordType type, ByteView bytes, std::int64_t count,
                                               const TypeInfo& input_type);

} // namespace retick::detail

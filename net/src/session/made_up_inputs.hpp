// Makes up inputs and commands from their types, such as a faulty or hostile peer could send.
#pragma once

#include <retick/core/random.hpp>
#include <retick/core/tick_inputs.hpp>
#include <retick/core/world.hpp>

#include <string>
#include <vector>

namespace retick::detail {

/// It draws from a fixed seed, so a test does the same on every run.
class MadeUpInputs {
public:
    explicit MadeUpInputs(const TypeInfo& input_type);

    /// Replaces the input and the commands of one player. Its handles and ids are of `world`, or nearly so.
    void change(TickInputs& inputs, const World& world);
    /// What the last call gave, for a person.
    [[nodiscard]] const std::string& description() const noexcept { return description_; }

private:
    std::vector<std::byte> make(const TypeInfo& type, const World& world);
    void fill(const TypeInfo& type, std::span<std::byte> packed, const World& world);
    void fill_sequence(const TypeInfo& type, std::span<std::byte> packed, const World& world);
    void fill_number(const TypeInfo& type, std::span<std::byte> packed);
    Entity handle(const World& world);
    std::uint64_t stable_id(const World& world);
    void describe(std::string_view text);

    const TypeInfo& input_type_;
    std::vector<const TypeInfo*> command_types_;
    std::size_t next_command_ = 0;
    Random random_{0};
    std::string description_;
};

} // namespace retick::detail

// Loops over a filter or a group whose components are known only by their ids.
#pragma once

#include <retick/core/detail/storage/bit_batches.hpp>
#include <retick/core/reflection.hpp>

namespace retick {

inline constexpr std::size_t max_loop_values = 16;

struct FilterTerm {
    /// A loop is handed the values of the terms that are read or written, in their order.
    enum class Use : std::uint8_t { read, write, with, without };

    ComponentId component;
    Use use = Use::read;
};

/// One of a schema's filters or groups. It is valid in every world of that schema.
class AnyFilter {
public:
    /// The filter that was declared with these terms, if there is one. With `is_group`, it is the group that
    /// owns the terms that are read or written. More than `max_loop_values` of those, or a tag among them, is
    /// misuse.
    [[nodiscard]] static std::optional<AnyFilter>
    find(const Schema& schema, std::span<const FilterTerm> terms, bool is_group = false);

    /// The number of its members, in constant time.
    [[nodiscard]] std::size_t count(const World& world) const;

private:
    friend class RunLoop;
    AnyFilter() = default;

    detail::FilterHandle handle_;
    bool is_group_ = false;
    std::array<FilterTerm, max_loop_values> values_{};
    std::size_t value_count_ = 0;
};

/// Cuts a loop into runs of members whose values lie in arrays. In a group, and in pools by entity, those are
/// long. It counts as a loop of the world until it is destroyed.
class RunLoop {
public:
    /// Over a const world, no value may be written.
    RunLoop(World& world, const AnyFilter& filter);
    RunLoop(const World& world, const AnyFilter& filter);

    /// Goes to the next run, which has at least one member. False after the last.
    [[nodiscard]] bool next();

    /// Where the run's members lie in each array, in ascending order. Other places are not to be touched.
    [[nodiscard]] std::span<const std::uint16_t> offsets() const noexcept { return offsets_; }
    /// For each term that has values, its array.
    [[nodiscard]] std::span<void* const> values() const noexcept { return {values_.data(), pool_count_}; }
    /// Null if the entity at this offset has left the filter since the run began. An offset past the last is
    /// misuse.
    [[nodiscard]] Entity entity(std::size_t offset) const;

private:
    static constexpr std::size_t max_run = 1024;

    struct Pool {
        detail::ColumnMemory memory;
        const std::uint32_t* sparse = nullptr; // null by entity
        bool is_written = false;

        [[nodiscard]] std::size_t position(std::size_t index) const {
            return sparse != nullptr ? sparse[index] & ~detail::absent_bit : index;
        }
    };

    void find_pools(const detail::Registry& registry, const AnyFilter& filter, bool may_write);
    [[nodiscard]] std::uint32_t index_at(std::size_t offset) const;
    bool take_consecutive(std::size_t count);
    bool next_by_entity();
    bool next_in_order();
    void drop_former_members();

    detail::Loop loop_;
    detail::BitBatches batches_{loop_.bits(), loop_.count()};
    std::array<Pool, max_loop_values> pools_;
    std::size_t pool_count_;
    bool is_by_entity_ = true;
    std::size_t first_ = 0;  // of the current run: a position in a group, and otherwise an index
    std::size_t cursor_ = 0; // the same for the next
    std::size_t batch_end_ = 0;
    std::span<const std::uint16_t> offsets_;
    std::array<void*, max_loop_values> values_{};
    std::array<std::uint16_t, max_run> remaining_;
};

} // namespace retick

// Tells a cache which entities have changed.
#pragma once

#include <retick/core/world.hpp>

#include <functional>

namespace retick {

/// Keeps a copy of some components, and compares a world with it. So it sees every change, whether it came
/// from a step, a rollback or a load. What it reports depends on when it was last asked, so it may decide how
/// a step works something out, but never the result.
class ChangeWatcher {
public:
    template <class... Components>
    [[nodiscard]] static ChangeWatcher of() {
        return ChangeWatcher{{&detail::component_info<Components>...}};
    }

    /// The entities that were created or destroyed since the last call, or in which one of the components
    /// came, went or changed, in the order of their indices. It may name a few others. One that is gone has
    /// its index and a generation of 0. The result is valid until the next call, which must be on a world of
    /// the same schema.
    ///
    /// It compares only the pages that may have been written: those that differ from the last call's, and
    /// those that were handed out since the last snapshot. It allocates only while the world grows.
    std::span<const Entity> update(const World& world);

private:
    /// The copy of one column.
    struct Shadow {
        /// What an element stands for.
        enum class Role : std::uint8_t { index, bits, position };

        detail::ColumnId column;
        Role role;
        detail::ColumnId entities{}; // of a packed pool
        std::vector<std::byte> bytes{};
        std::vector<detail::PageVersion> versions{};
        std::vector<std::uint64_t> dirty_lines{}; // for each page
        bool is_settled = false;                  // every page has a version, and is clean
    };

    explicit ChangeWatcher(std::vector<const detail::ComponentInfo*> components)
        : components_(std::move(components)) {}

    void find_columns(const World& world);
    void compare(const detail::Storage& storage, Shadow& shadow);
    void compare_elements(const detail::Storage& storage, Shadow& shadow, std::size_t first, std::size_t end);
    void take_arrivals(const detail::Storage& storage, Shadow& shadow);
    void note(std::size_t word, std::uint64_t indices);

    std::vector<const detail::ComponentInfo*> components_;
    std::optional<Schema> schema_;
    std::vector<Shadow> shadows_;
    std::vector<std::uint64_t> is_changed_; // a bit for each index
    bool has_changes_ = false;
    std::vector<std::uint32_t> arrivals_; // the indices whose bit has just been set
    std::vector<Entity> changed_;
};

namespace detail {
void write_briefly(World& world, const ComponentInfo& component, const std::function<void()>& write);
}

/// Calls `write`, which must keep none of the references to a `T` that it gets. A ChangeWatcher then compares
/// what it wrote only once, and not on each call until the next snapshot. Use it around a loop that moves
/// many colliders.
template <class T, class Write>
void write_briefly(World& world, const Write& write) {
    detail::write_briefly(world, detail::component_info<T>, std::cref(write));
}

} // namespace retick

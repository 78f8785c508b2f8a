// Gives the library's other modules access to the private parts of a schema or a world.
#pragma once

#include <retick/core/world.hpp>

namespace retick::detail {

/// Is called after each system that `Systems::run` runs on a world.
class SystemObserver {
public:
    virtual ~SystemObserver() = default;
    virtual void after_system(std::string_view name, const World& world) = 0;
};

struct Access {
    static Schema make_schema(std::shared_ptr<const Layout> layout) { return Schema{std::move(layout)}; }
    static const Layout& layout(const Schema& schema) {
        require(schema.layout_ != nullptr, "a world or a schema was used after it was moved from");
        return *schema.layout_;
    }

    // For types that are known only at run time.
    static void add(SchemaBuilder& builder, const ComponentInfo& component) { builder.add(component); }
    /// Its components must be added too.
    static void add(SchemaBuilder& builder, const FilterSpec& filter) { builder.add(filter); }

    static Storage& storage(World& world) { return world.storage(); }
    static const Storage& storage(const World& world) { return world.storage(); }

    static Registry& registry(World& world) { return world.registry_; }
    static const Registry& registry(const World& world) { return world.registry_; }

    static WorldOrigin& origin(World& world) { return world.origin_; }
    static const WorldOrigin& origin(const World& world) { return world.origin_; }

    static bool checks_writes(const World& world) { return world.checker_ != nullptr; }
    static Allocator* allocator(const World& world) { return world.storage().allocator(); }
    static std::unique_ptr<ParallelMemory>& parallel_memory(World& world) { return world.parallel_memory_; }

    /// The storage, for reading as a whole. Inside a loop that is misuse, reported under the name
    /// `operation`.
    static const Storage& snapshot(const World& world, const char* operation) {
        world.prepare_snapshot(operation);
        return world.storage();
    }

    /// Other threads may be reading the world. Hold this to commit its dirty lines, or to use its hash cache
    /// or its packing buffer.
    static Mutex& snapshot_mutex(const World& world) { return world.snapshot_mutex_; }

    /// A copy that reserves only what is live. It may be read and assigned to, but not changed otherwise.
    static World compact_copy(const World& source) {
        World copy{source.schema_,
                   {.allocator = allocator(source), .scheduler = source.scheduler_},
                   Storage::Fit::compact};
        copy = source;
        return copy;
    }

    /// Stays with the object through assignments, and is not copied.
    static SystemObserver*& observer(World& world) { return world.observer_; }
};

} // namespace retick::detail

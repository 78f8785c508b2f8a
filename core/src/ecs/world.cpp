#include "parallel/parallel_memory.hpp"
#include "storage/write_checker.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/reflect/value_parts.hpp>
#include <retick/core/detail/storage/missed_writes.hpp>
#include <retick/core/world.hpp>

#include <algorithm>
#include <mutex>

namespace retick {

using detail::Access;
using Fit = detail::Storage::Fit;

namespace {

[[noreturn]] void fail_inside_loop(const char* operation) {
    detail::fail(std::string{operation} + " a world is not allowed inside a loop over it");
}

} // namespace

World::World(const Schema& schema, const WorldOptions& options, Fit fit)
    : schema_(schema), registry_(Access::layout(schema), options.allocator, fit),
      checker_(options.check_writes ? std::make_unique<detail::WriteChecker>(storage()) : nullptr),
      scheduler_(options.scheduler) {}

World::World(const Schema& schema, const WorldOptions& options) : World(schema, options, Fit::full) {
    const detail::Layout& layout = registry_.layout();
    for (std::uint32_t id = 0; id < layout.components.size(); ++id) {
        const detail::ComponentInfo& component = layout.components[id].info;
        if (component.role == detail::Role::singleton) {
            write_defaults(*component.type,
                           storage().raw_column(values_column(detail::ComponentId{id})).grow(1));
        }
    }
}

World::World(const World& other) : World(other.schema_, other.options(), Fit::full) {
    *this = other;
}

World& World::operator=(const World& other) {
    if (this == &other) {
        return *this;
    }
    require_no_loop("assigning to");
    other.prepare_snapshot("copying");
    if (!storage().is_allocated() || &registry_.layout() != &other.registry_.layout()) {
        *this = World{other.schema_, options(), storage().fit()};
    }
    if (checker_) {
        checker_->verify(storage());
    }
    const std::lock_guard lock{other.snapshot_mutex_};
    const std::size_t copied = storage().copy_from(other.storage());
    origin_ = other.origin_;
    // Nothing writes to a compact world, and a write to this one shows when it is saved.
    if (other.storage().fit() == Fit::full) {
        detail::check_part_of_copy(other.storage(), storage(), copied);
    }
    if (checker_) {
        checker_->remember(storage());
    }
    return *this;
}

World::World(World&& other) noexcept
    : schema_(std::move(other.schema_)), registry_(std::move(other.registry_)),
      origin_(std::move(other.origin_)), checker_(std::move(other.checker_)), scheduler_(other.scheduler_),
      parallel_memory_(std::move(other.parallel_memory_)), caches_(std::move(other.caches_)) {
    require_no_loop("moving");
}

World& World::operator=(World&& other) noexcept {
    require_no_loop("assigning to");
    other.require_no_loop("moving");
    if (this != &other) {
        checker_ = std::move(other.checker_);
        scheduler_ = other.scheduler_;
        parallel_memory_ = std::move(other.parallel_memory_);
        caches_ = std::move(other.caches_);
        registry_ = std::move(other.registry_);
        origin_ = std::move(other.origin_);
        schema_ = std::move(other.schema_);
    }
    return *this;
}

World::~World() {
    require_no_loop("destroying");
}

ComponentMask World::mask(Entity entity) const {
    registry_.require_alive(entity, "mask");
    const std::uint32_t words = registry_.layout().mask_words;
    ComponentMask result;
    std::copy_n(&storage().column<std::uint32_t>(detail::masks_column)[entity.index * words], words,
                result.words_.begin());
    return result;
}

std::span<const std::byte> World::block() const {
    prepare_snapshot("taking the block of");
    const std::lock_guard lock{snapshot_mutex_};
    return storage().full_block();
}

std::span<std::byte> World::writable_block() {
    require_no_loop("taking the block of");
    return storage().writable_block();
}

WorldOptions World::options() const noexcept {
    return {.allocator = storage().allocator(), .check_writes = checker_ != nullptr, .scheduler = scheduler_};
}

void* World::find_cache(std::uint64_t key, std::shared_ptr<void> (*make)()) const {
    const std::lock_guard lock{snapshot_mutex_};
    for (const auto& [own_key, cache] : caches_) {
        if (own_key == key) {
            return cache.get();
        }
    }
    return caches_.emplace_back(key, make()).second.get();
}

void World::require_no_loop(const char* operation) const {
    if (registry_.loops().in_loop()) [[unlikely]] {
        fail_inside_loop(operation);
    }
}

void World::prepare_snapshot(const char* operation) const {
    detail::require(storage().is_allocated(), "a world was used after it was moved from");
    if (registry_.loops().is_changing_world()) [[unlikely]] {
        fail_inside_loop(operation);
    }
    if (checker_) {
        const std::lock_guard lock{snapshot_mutex_};
        checker_->verify(storage());
    }
}

} // namespace retick

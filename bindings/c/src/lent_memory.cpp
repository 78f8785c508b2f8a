#include "lent_memory.hpp"

#include <retick/core/detail/ecs/access.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace retick::c {
namespace {

class LentBlocks {
public:
    /// It is never destroyed, since a runtime may free worlds while the process exits.
    static LentBlocks& get() {
        static LentBlocks& blocks = *new LentBlocks;
        return blocks;
    }

    void lend(const void* memory) {
        if (newest_.load(std::memory_order_relaxed) == memory) {
            return;
        }
        Block dropped;
        {
            const std::lock_guard lock{mutex_};
            Block* const place = std::min(find(memory), &blocks_.back());
            if (place->memory != memory) {
                dropped = std::exchange(*place, Block{memory});
            }
            std::rotate(blocks_.data(), place, place + 1);
            newest_ = memory;
        }
        detail::deallocate(nullptr, dropped.orphan, 0);
    }

    bool keep(void* memory) noexcept {
        const std::lock_guard lock{mutex_};
        Block* const found = find(memory);
        if (memory == nullptr || found == blocks_.data() + blocks_.size()) {
            return false;
        }
        found->orphan = memory;
        return true;
    }

private:
    struct Block {
        const void* memory = nullptr;
        void* orphan = nullptr; ///< The same, once its world is gone.
    };

    Block* find(const void* memory) {
        return std::find_if(blocks_.data(), blocks_.data() + blocks_.size(),
                            [&](const Block& block) { return block.memory == memory; });
    }

    std::mutex mutex_;
    std::array<Block, 8> blocks_; // the newest first
    std::atomic<const void*> newest_ = nullptr;
};

[[maybe_unused]] const detail::MemoryKeeper no_keeper =
    detail::set_memory_keeper([](void* memory) noexcept { return LentBlocks::get().keep(memory); });

} // namespace

void keep_memory_of(const World& world) {
    LentBlocks::get().lend(detail::Access::storage(world).block().data());
}

} // namespace retick::c

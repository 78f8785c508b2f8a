#include "loops.hpp"

#include "types.hpp"

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/storage/bit_batches.hpp>

#include <algorithm>
#include <deque>
#include <numeric>

namespace retick::c {
namespace {

constexpr std::size_t max_run = 1024;
constexpr std::array<std::uint16_t, max_run> consecutive = [] {
    std::array<std::uint16_t, max_run> offsets{};
    std::iota(offsets.begin(), offsets.end(), std::uint16_t{0});
    return offsets;
}();

/// Cuts a loop into runs. In a group, and by entity, those are long. Packed pools that no group orders give a
/// run for each stretch in which they all happen to be in order.
class RunLoop {
public:
    template <class AnyWorld>
    RunLoop(retick_loop name, AnyWorld& world, const retick_filter& filter)
        : id(name),
          loop_(detail::Access::registry(world), find_filter(world, &filter), !filter.spec.owned.empty()),
          batches_(loop_.bits(), loop_.count()), pool_count_(filter.values.size()) {
        const detail::Storage& storage = detail::Access::storage(world);
        for (std::size_t i = 0; i < pool_count_; ++i) {
            const detail::ComponentId pool = storage.layout().find(filter.values[i].type->component);
            const bool is_by_entity = storage.layout()[pool].store == detail::Store::by_entity;
            pools_[i] = {storage.memory(values_column(pool)),
                         is_by_entity ? nullptr : storage.column<std::uint32_t>(sparse_column(pool)).data(),
                         !std::is_const_v<AnyWorld> && filter.values[i].use == RETICK_WRITE};
            is_by_entity_ = is_by_entity_ && is_by_entity;
            if (is_by_entity && pools_[i].is_written) {
                mark_dirty_where(pools_[i].memory, loop_.bits(), loop_.count());
            }
        }
    }

    /// Null after the last.
    const retick_run* next() {
        do {
            if (!(loop_.is_packed() ? next_of_group() : is_by_entity_ ? next_by_entity() : next_in_order())) {
                return nullptr;
            }
            drop_former_members();
        } while (run_.count == 0);
        run_.extent = run_.offsets[run_.count - 1] + 1U;
        for (std::size_t i = 0; i < pool_count_; ++i) {
            const Pool& pool = pools_[i];
            const std::size_t position = loop_.is_packed() ? first_ : pool.position(first_);
            run_.values[i] = pool.memory.data + position * pool.memory.element_size;
            if (pool.sparse != nullptr && pool.is_written) {
                std::fill(pool.memory.line_versions + (position >> pool.memory.line_shift),
                          pool.memory.line_versions +
                              ((position + run_.extent - 1) >> pool.memory.line_shift) + 1,
                          detail::LineVersion::dirty);
            }
        }
        return &run_;
    }

    [[nodiscard]] std::optional<Entity> entity_at(std::uint32_t offset) const {
        if (offset >= run_.extent) {
            misuse("offset " + std::to_string(offset) + " is outside a run whose extent is " +
                   std::to_string(run_.extent));
        }
        const std::uint32_t index = index_at(offset);
        return loop_.members().is_member(index) ? std::optional{loop_.members().entity(index)} : std::nullopt;
    }

    const retick_loop id;

private:
    struct Pool {
        detail::ColumnMemory memory;
        const std::uint32_t* sparse = nullptr; // Null by entity.
        bool is_written = false;

        [[nodiscard]] std::size_t position(std::size_t index) const {
            return sparse != nullptr ? sparse[index] & ~detail::absent_bit : index;
        }
    };

    [[nodiscard]] std::uint32_t index_at(std::size_t offset) const {
        return loop_.is_packed() ? loop_.order()[first_ + offset]
                                 : static_cast<std::uint32_t>(first_ + offset);
    }

    bool take_consecutive(std::size_t count) {
        run_.offsets = consecutive.data();
        run_.count = static_cast<std::uint32_t>(std::min(count, max_run));
        first_ = std::exchange(cursor_, cursor_ + run_.count);
        return run_.count != 0;
    }

    bool next_of_group() { return take_consecutive(loop_.order().size() - cursor_); }

    bool next_by_entity() {
        if (cursor_ == batch_end_) {
            if (!batches_.next(/*may_run=*/true)) {
                return false;
            }
            first_ = cursor_ = batches_.first();
            batch_end_ = cursor_ + (batches_.is_run() ? batches_.size() : 0);
        }
        if (batches_.is_run()) {
            return take_consecutive(batch_end_ - cursor_);
        }
        run_.offsets = batches_.offsets();
        run_.count = static_cast<std::uint32_t>(batches_.size());
        return true;
    }

    bool next_in_order() {
        cursor_ = loop_.next_member(static_cast<std::uint32_t>(cursor_));
        const auto continues = [&](std::size_t index) {
            return (loop_.bits()[index / 64] >> (index % 64) & 1U) != 0 &&
                   std::all_of(pools_.begin(), pools_.begin() + static_cast<std::ptrdiff_t>(pool_count_),
                               [&](const Pool& pool) {
                                   return pool.position(index) == pool.position(cursor_) + (index - cursor_);
                               });
        };
        std::size_t count = 0;
        while (cursor_ + count < loop_.end() && count < max_run && continues(cursor_ + count)) {
            ++count;
        }
        return take_consecutive(count);
    }

    void drop_former_members() {
        if (!loop_.members().is_unedited()) {
            const std::uint16_t* const end = std::copy_if(
                run_.offsets, run_.offsets + run_.count, remaining_.data(),
                [&](std::uint16_t offset) { return loop_.members().is_member(index_at(offset)); });
            run_.offsets = remaining_.data();
            run_.count = static_cast<std::uint32_t>(end - remaining_.data());
        }
    }

    detail::Loop loop_;
    detail::BitBatches batches_;
    std::array<Pool, RETICK_MAX_LOOP_VALUES> pools_;
    std::size_t pool_count_;
    bool is_by_entity_ = true;
    std::size_t first_ = 0;  // of the current run: a position in a group, and otherwise an index
    std::size_t cursor_ = 0; // the same for the next
    std::size_t batch_end_ = 0;
    retick_run run_{};
    std::array<std::uint16_t, max_run> remaining_;
};

class LoopStack {
public:
    template <class AnyWorld>
    retick_loop begin(AnyWorld& world, const retick_filter* filter) {
        constexpr std::size_t max_open_loops = 1000;
        if (size == max_open_loops) {
            misuse("1,000 loops are open. End one that is left early with retick_loop_end");
        }
        if (size == loops_.size()) {
            loops_.emplace_back();
        }
        loops_[size].emplace(loops_begun_ + 1, world, need(filter, "the filter"));
        ++size;
        return ++loops_begun_;
    }

    /// Its place, or `size`.
    [[nodiscard]] std::size_t find(retick_loop id) const {
        std::size_t place = 0;
        while (place < size && loops_[place]->id != id) {
            ++place;
        }
        return place;
    }

    RunLoop& at(std::size_t place) {
        if (place == size) {
            misuse("this loop has ended, or was begun on another thread");
        }
        return *loops_[place];
    }

    void end_from(std::size_t place) {
        for (; size > place; --size) {
            loops_[size - 1].reset();
        }
    }

    std::size_t size = 0;
    std::size_t floor = 0; // The loops below it are from outside the current callback.

private:
    std::deque<std::optional<RunLoop>> loops_; // kept for their memory
    retick_loop loops_begun_ = 0;
};

thread_local LoopStack open_loops;

} // namespace

LoopScope::LoopScope() : outer_floor_(std::exchange(open_loops.floor, open_loops.size)) {}

LoopScope::~LoopScope() {
    open_loops.end_from(open_loops.floor);
    open_loops.floor = outer_floor_;
}

} // namespace retick::c

using namespace retick::c;

retick_status retick_loop_begin(retick_world* world, const retick_filter* filter, retick_loop* loop) {
    return guarded([&] {
        retick_loop& result = need(loop, "the result");
        result = open_loops.begin(world_at(world), filter);
    });
}

retick_status retick_loop_begin_reading(const retick_world* world, const retick_filter* filter,
                                        retick_loop* loop) {
    return guarded([&] {
        retick_loop& result = need(loop, "the result");
        result = open_loops.begin(world_at(world), filter);
    });
}

retick_status retick_loop_next(retick_loop loop, const retick_run** run) {
    return guarded([&] {
        const retick_run*& result = need(run, "the result");
        const std::size_t place = open_loops.find(loop);
        const retick_run* const next = open_loops.at(place).next();
        next != nullptr ? void(result = next) : open_loops.end_from(place);
        return next != nullptr;
    });
}

retick_status retick_loop_entity(retick_loop loop, uint32_t offset, retick_entity* entity) {
    return guarded([&] {
        const std::optional<retick::Entity> member = open_loops.at(open_loops.find(loop)).entity_at(offset);
        if (member) {
            need(entity, "the result") = to_c(*member);
        }
        return member.has_value();
    });
}

retick_status retick_loop_end(retick_loop loop) {
    return guarded([&] {
        const std::size_t place = open_loops.find(loop);
        const bool was_open = place != open_loops.size;
        open_loops.end_from(place);
        return was_open;
    });
}

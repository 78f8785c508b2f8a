#include "loops.hpp"

#include "types.hpp"

#include <algorithm>
#include <deque>

namespace retick::c {
namespace {

static_assert(RETICK_MAX_LOOP_VALUES == max_loop_values);

constexpr std::size_t max_run = 1024;

Claim& claim_of(const retick_world* world) {
    at(world);
    return *slot_of(world).claim;
}

struct OpenLoop {
    template <class AnyWorld>
    OpenLoop(retick_loop name, AnyWorld* world, const retick_filter* filter)
        : id(name), pin(claim_of(world)), runs(world_at(world), find_filter(world_at(world), filter)) {
        lend_from(world, filter->writes_lists && !std::is_const_v<AnyWorld>);
    }

    /// Null after the last.
    const retick_run* next() {
        if (!runs.next()) {
            return nullptr;
        }
        std::copy(runs.values().begin(), runs.values().end(), run.values);
        run.offsets = runs.offsets().data();
        run.count = static_cast<std::uint32_t>(runs.offsets().size());
        run.extent = runs.offsets().back() + 1U;
        return &run;
    }

    retick_loop id;
    Pin pin;
    RunLoop runs;
    retick_run run{};
    union { // not initialised
        retick_entity entities[max_run];
    };
};

class LoopStack {
public:
    template <class AnyWorld>
    retick_loop begin(AnyWorld* world, const retick_filter* filter) {
        constexpr std::size_t max_open_loops = 1000;
        if (size == max_open_loops) {
            misuse("1,000 loops are open. One that is left early must be ended");
        }
        if (size == loops_.size()) {
            loops_.emplace_back();
        }
        loops_[size].emplace(loops_begun_ + 1, world, filter);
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

    OpenLoop& at(std::size_t place) {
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
    std::deque<std::optional<OpenLoop>> loops_; // kept for their memory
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
        result = open_loops.begin(world, filter);
    });
}

retick_status retick_loop_begin_reading(const retick_world* world, const retick_filter* filter,
                                        retick_loop* loop) {
    return guarded([&] {
        retick_loop& result = need(loop, "the result");
        result = open_loops.begin(world, filter);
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
    return guarded([&] { return give(entity, open_loops.at(open_loops.find(loop)).runs.entity(offset)); });
}

retick_status retick_loop_entities(retick_loop loop, const retick_entity** entities) {
    return guarded([&] {
        OpenLoop& own = open_loops.at(open_loops.find(loop));
        std::transform(own.runs.offsets().begin(), own.runs.offsets().end(), own.entities,
                       [&](std::uint16_t offset) { return to_c(own.runs.entity(offset)); });
        need(entities, "the result") = own.entities;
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

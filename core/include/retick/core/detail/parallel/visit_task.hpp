// Runs a callback on each member of one task. Nothing joins or leaves meanwhile, and no line is marked.
#pragma once

#include <retick/core/detail/ecs/access.hpp>
#include <retick/core/detail/parallel/tasks.hpp>

#include <bit>

namespace retick::detail {

/// One component as the tasks reach it. The members' values are marked dirty when it is made, because
/// neighbouring tasks share the marks.
template <class T>
struct TaskPool {
    template <class AnyRegistry>
    TaskPool(AnyRegistry& registry, const Loop& loop) {
        const ComponentId id = registry.template find<T>(component_info<T>);
        const auto column = registry.storage().template column<T>(values_column(id));
        if (loop.is_packed()) {
            values = column.edit(0, loop.count()).data();
        } else if (registry.layout()[id].store == Store::by_entity) {
            values = column.edit_where(loop.bits(), loop.count());
        } else {
            if constexpr (!std::is_const_v<T>) {
                mark_packed_dirty(registry.storage(), id, loop);
            }
            values = column.edit(0, 0).data();
            sparse = registry.storage().template column<std::uint32_t>(sparse_column(id)).data();
        }
    }

    T* values = nullptr;
    const std::uint32_t* sparse = nullptr; // null if a cursor is a position in `values`
};

/// Calls `visit(index)` for each of the task's set bits, in ascending order.
template <class Visitor>
void for_each_task_bit(const std::uint64_t* words, Task task, const Visitor& visit) {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    for (std::size_t base = task.first & ~63U; base < task.last; base += 64) {
        std::uint64_t bits = words[base / 64];
        bits &= base < task.first ? all << (task.first - base) : all;
        bits &= task.last - base < 64 ? ~(all << (task.last - base)) : all;
        if (bits == all) {
            for (std::size_t i = 0; i < 64; ++i) {
                visit(base + i);
            }
        } else {
            for (; bits != 0; bits &= bits - 1) {
                visit(base + static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }
}

/// An exception could not pass through every scheduler, so it ends the program.
template <bool Packed, class Function, class... Ts>
void visit_task(const Loop& loop, Task task, const Function& function, const TaskPool<Ts>... pools) noexcept {
    const Loop::Members members = loop.members();
    const auto look_up = [&](std::size_t index) {
        function(members.entity(static_cast<std::uint32_t>(index)),
                 pools.values[pools.sparse != nullptr ? pools.sparse[index] : index]...);
    };
    if (Packed && loop.is_packed()) {
        for (std::size_t i = task.first; i < task.last; ++i) {
            function(members.entity(task.order[i]), pools.values[i]...);
        }
    } else if (!Packed && (true && ... && (pools.sparse == nullptr))) {
        for_each_task_bit(loop.bits().data(), task, [&](std::size_t index) {
            function(members.entity(static_cast<std::uint32_t>(index)), pools.values[index]...);
        });
    } else if (task.order != nullptr) {
        for (std::size_t i = task.first; i < task.last; ++i) {
            look_up(task.order[i]);
        }
    } else {
        for_each_task_bit(loop.bits().data(), task, look_up);
    }
}

/// Whether `Function` takes `Arguments`, after an optional Entity.
template <class Function, class... Arguments>
concept TakesAfterEntity = std::is_invocable_v<const Function&, Entity, Arguments...> ||
                           std::is_invocable_v<const Function&, Arguments...>;

template <class Function, class... Arguments>
void call_body(const Function& function, Entity entity, Arguments&... arguments) {
    if constexpr (std::is_invocable_v<const Function&, Entity, Arguments&...>) {
        static_assert(check_callback<const Function, Entity, Arguments&...>(TypeList<Arguments...>{}));
        function(entity, arguments...);
    } else {
        static_assert(
            std::is_invocable_v<const Function&, Arguments&...>,
            "retick: the body of a parallel loop must take an optional Entity, the filter's components in "
            "order, and an optional DeferredChanges& unless the world is const. It may not be mutable");
        if constexpr (std::is_invocable_v<const Function&, Arguments&...>) {
            static_assert(check_callback<const Function, Arguments&...>(TypeList<Arguments...>{}));
            function(arguments...);
        }
    }
}

template <bool Packed, class Function, class... Ts>
void read_in_parallel(const World& world, FilterHandle filter, const Function& function,
                      TypeList<Ts...> /*args*/) {
    const Registry& registry = Access::registry(world);
    const Loop loop{registry, filter, Packed};
    const auto visit = [&](Entity entity, Ts&... values) { call_body(function, entity, values...); };
    const auto run = [&](const TaskPool<Ts>... pools) {
        const auto body = [&](Task task) { visit_task<Packed>(loop, task, visit, pools...); };
        registry.tasks().begin_reading_tasks();
        Tasks{loop, loop.order(), world.scheduler()}.run(std::cref(body));
        registry.tasks().end_reading_tasks();
    };
    run(TaskPool<Ts>{registry, loop}...);
}

template <bool Packed, class Function, class... Ts>
bool write_in_parallel(World& world, FilterHandle filter, const Function& function,
                       TypeList<Ts...> /*args*/) {
    using DefersChanges = std::bool_constant<!TakesAfterEntity<Function, Ts&...>>;
    Registry& registry = Access::registry(world);
    WritingTasks tasks{world};

    std::array<ComponentId, sizeof...(Ts)> written{};
    std::size_t written_count = 0;
    ((std::is_const_v<Ts> ? void()
                          : void(written[written_count++] = registry.layout().find(component_info<Ts>))),
     ...);

    const auto run = [&](const Loop& loop, const TaskPool<Ts>... pools) {
        const auto body = [&](Task task) {
            const auto visit = [&](Entity entity, Ts&... values) {
                if constexpr (DefersChanges::value) {
                    DeferredChanges changes = tasks.changes_of(task, entity);
                    call_body(function, entity, values..., changes);
                } else {
                    call_body(function, entity, values...);
                }
            };
            visit_task<Packed>(loop, task, visit, pools...);
        };
        tasks.run(loop, {written.data(), written_count}, DefersChanges::value, std::cref(body));
    };
    {
        const Loop loop{registry, filter, Packed};
        run(loop, TaskPool<Ts>{registry, loop}...);
    }
    return tasks.apply_changes();
}

} // namespace retick::detail

// The changes that the body of a parallel loop asks for.
#pragma once

#include <retick/core/detail/parallel/call_queue.hpp>
#include <retick/core/event.hpp>
#include <retick/core/world.hpp>

// Qt defines emit as a macro. It is restored at the end of this header.
#pragma push_macro("emit")
#undef emit

namespace retick {

namespace detail {
class WritingTasks;
}

/// Records changes, which `parallel_each` makes once it has visited every member: in the order of the
/// members, and for one member in the order of the calls. Values are copied. It is valid for one call of the
/// body.
///
/// A stale handle is misuse. A change to an entity that an earlier change destroys is skipped.
class DeferredChanges {
public:
    DeferredChanges(const DeferredChanges&) = delete;
    DeferredChanges& operator=(const DeferredChanges&) = delete;
    ~DeferredChanges() = default;

    /// The handle is not known yet. To get it, create the entity in a `call`.
    template <class... Components>
    void create(const Components&... components) {
        const auto make = [](World& world, const Components&... values) {
            return static_cast<bool>(world.create(detail::copy_source(values)...));
        };
        queue_.push(member_, make, components...);
    }

    void destroy(Entity entity) {
        change("destroy", entity, [](World& world, Entity target) {
            world.destroy(target);
            return true;
        });
    }

    /// Adding what the entity has by then is misuse. Use `set` where several members may add it.
    template <class T>
    void add(Entity entity, const T& value) {
        change(
            "add", entity,
            [](World& world, Entity target, const T& copy) {
                return world.add(target, detail::copy_source(copy));
            },
            value);
    }
    template <class T>
    void add(Entity entity) {
        change("add", entity, [](World& world, Entity target) { return world.add<T>(target); });
    }

    template <class T>
    void set(Entity entity, const T& value) {
        change(
            "set", entity,
            [](World& world, Entity target, const T& copy) {
                return world.set(target, detail::copy_source(copy));
            },
            value);
    }
    template <class T>
    void set(Entity entity) {
        change("set", entity, [](World& world, Entity target) { return world.set<T>(target); });
    }

    template <class T>
    void remove(Entity entity) {
        change("remove", entity, [](World& world, Entity target) {
            world.remove<T>(target);
            return true;
        });
    }

    /// `context` is the step's StepContext.
    template <class Context, class T>
    void emit(const Context& context, const T& event, const EventOptions& options = {}) {
        call([](World& /*world*/, const Context* step, const T& value,
                const EventOptions& given) { step->emit(value, given); },
             &context, event, options);
    }
    /// The same, for a file in which Qt has made `emit` a macro.
    template <class Context, class T>
    void emit_event(const Context& context, const T& event, const EventOptions& options = {}) {
        emit(context, event, options);
    }

    /// For any other change: `function(world, values...)` runs on the thread that began the loop, and may do
    /// anything with the world. It is a function, or a lambda that captures nothing.
    template <class Function, class... Values>
    void call(Function function, const Values&... values) {
        static_assert(std::is_empty_v<Function> || std::is_function_v<std::remove_pointer_t<Function>>,
                      "retick: a deferred call may not capture anything, since it runs after the body has "
                      "returned. Pass values after the function");
        static_assert(
            (true && ... && (std::is_trivially_copyable_v<Values> && !std::is_array_v<Values>)),
            "retick: the values of a deferred call must be trivially copyable, and not plain arrays");
        const auto make = [function](World& world, const Values&... copies) {
            function(world, copies...);
            return true;
        };
        queue_.push(member_, make, values...);
    }

private:
    friend class detail::WritingTasks;

    DeferredChanges(const detail::Registry& registry, detail::CallQueue& queue, std::uint32_t member) noexcept
        : registry_(registry), queue_(queue), member_(member) {}

    template <class Change, class... Values>
    void change(const char* operation, Entity entity, Change make, const Values&... values) {
        registry_.require_alive(entity, operation);
        const auto make_if_alive = [entity, make](World& world, const Values&... copies) {
            return !world.alive(entity) || make(world, entity, copies...);
        };
        queue_.push(member_, make_if_alive, values...);
    }

    const detail::Registry& registry_;
    detail::CallQueue& queue_;
    std::uint32_t member_;
};

} // namespace retick

#pragma pop_macro("emit")

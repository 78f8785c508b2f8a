// A game's rules as named functions that run in a fixed order.
#pragma once

#include <retick/core/profiler.hpp>
#include <retick/core/world.hpp>

#include <functional>
#include <string>

namespace retick {

namespace detail {
void require_unique_system_name(std::span<const std::string> names, std::string_view name);
void notify_system_observer(World& world, std::string_view name);
} // namespace detail

/// Runs systems in the order in which they were added. The sync test uses their names to say which one makes
/// two worlds differ.
///
/// Each system gets the world and then `Context...`, such as the step's context. It has no state of its own,
/// so one list serves every world of a schema.
template <class... Context>
class Systems {
public:
    /// Adds `system(world, context..., selections...)`: a function, or a lambda that captures nothing.
    /// `selections` are its filters and groups. A repeated name is misuse.
    template <class Function, class... Selections>
    Systems& add(std::string_view name, Function system, Selections... selections) {
        static_assert(
            std::is_empty_v<Function> || std::is_function_v<std::remove_pointer_t<Function>>,
            "retick: a system may not capture anything, since a rollback would not restore it. Keep "
            "state in a singleton, pass filters after the system, and reach assets through the context");
        static_assert((true && ... && requires(const World& world) { world.count(selections); }),
                      "retick: only filters and groups may follow a system");
        static_assert(std::is_invocable_v<const Function&, World&, const Context&..., const Selections&...>,
                      "retick: a system takes World&, then the context by const reference, then its filters");
        detail::require_unique_system_name(names_, name);
        names_.emplace_back(name);
        systems_.emplace_back([system, selections...](World& world, const Context&... context) {
            system(world, context..., selections...);
        });
        return *this;
    }

    void run(World& world, const Context&... context) const {
        for (std::size_t i = 0; i < systems_.size(); ++i) {
            const detail::ProfiledZone zone{Zone::system, names_[i]};
            systems_[i](world, context...);
            detail::notify_system_observer(world, names_[i]);
        }
    }

    /// As `run`. With it a `Systems<StepContext<Input>>` is a step function.
    void operator()(World& world, const Context&... context) const { run(world, context...); }

    /// In running order.
    [[nodiscard]] std::span<const std::string> names() const noexcept { return names_; }

private:
    std::vector<std::string> names_;
    std::vector<std::function<void(World&, const Context&...)>> systems_;
};

} // namespace retick

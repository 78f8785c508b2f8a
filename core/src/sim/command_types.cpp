#include <retick/core/detail/reflect/command_types.hpp>
#include <retick/core/detail/reflect/component_info.hpp>
#include <retick/core/detail/reflect/packing.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

namespace retick::detail {

/// An instance holds the lock on the list, as another thread may be loading a shared library. The statics are
/// constant-initialised and never destroyed, so registrations can come and go in any order.
class CommandRegistry {
public:
    CommandRegistry() noexcept {
        while (is_locked.exchange(true, std::memory_order_acquire)) {
        }
    }
    CommandRegistry(const CommandRegistry&) = delete;
    CommandRegistry& operator=(const CommandRegistry&) = delete;
    ~CommandRegistry() { is_locked.store(false, std::memory_order_release); }

    void add(CommandRegistration& entry) noexcept { entry.next_ = std::exchange(first_, &entry); }

    void remove(const CommandRegistration& entry) noexcept {
        CommandRegistration** link = &first_;
        while (*link != &entry) {
            link = &(*link)->next_;
        }
        *link = entry.next_;
    }

    void for_each(const auto& visit) const {
        for (const CommandRegistration* entry = first_; entry != nullptr; entry = entry->next_) {
            visit(*entry->type_);
        }
    }

private:
    static inline constinit std::atomic<bool> is_locked{false};
    static inline constinit CommandRegistration* head = nullptr;

    CommandRegistration*& first_ = head;
};

CommandRegistration::CommandRegistration(const TypeInfo& type) noexcept : type_(&type) {
    CommandRegistry{}.add(*this);
}

CommandRegistration::~CommandRegistration() {
    CommandRegistry{}.remove(*this);
}

CommandSignature command_signature(const TypeInfo& type) {
    const std::uint64_t fields = hash_name(signature(type));
    return {static_cast<std::uint32_t>(hash_name(type.name)),
            static_cast<std::uint32_t>(fields ^ fields >> 32U)};
}

std::vector<CommandSignature> command_signatures() {
    std::vector<CommandSignature> all;
    CommandRegistry{}.for_each([&](const TypeInfo& type) { all.push_back(command_signature(type)); });
    return all;
}

std::vector<const TypeInfo*> command_types() {
    std::vector<const TypeInfo*> all;
    CommandRegistry{}.for_each([&](const TypeInfo& type) { all.push_back(&type); });
    std::sort(all.begin(), all.end(),
              [](const TypeInfo* a, const TypeInfo* b) { return signature(*a) < signature(*b); });
    return all;
}

std::optional<std::string> find_changed_command(std::span<const CommandSignature> other) {
    // A program with two games may have two structs of one name, so any match for a name will do.
    std::vector<CommandSignature> shared = command_signatures();
    std::erase_if(shared, [&](CommandSignature own) {
        return std::find(other.begin(), other.end(), own) == other.end();
    });
    std::optional<std::string> changed;
    CommandRegistry{}.for_each([&](const TypeInfo& type) {
        const auto has_name = [name = command_signature(type).name](CommandSignature candidate) {
            return candidate.name == name;
        };
        if (std::any_of(other.begin(), other.end(), has_name) &&
            std::none_of(shared.begin(), shared.end(), has_name)) {
            changed = signature(type);
        }
    });
    return changed;
}

} // namespace retick::detail

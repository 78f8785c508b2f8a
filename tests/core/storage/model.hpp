// A naive world, written from docs/guide/world.md and docs/reference/formats.md alone, to check the real one
// against.
#pragma once

#include <retick/snapshot/hash.hpp>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace model {

using retick::Entity;
using Bytes = std::vector<std::uint8_t>;
using Names = std::set<std::string>;

struct Rule {
    Names required;
    Names excluded;
    Names owned; // for a group
};

template <class T>
void append(Bytes& bytes, T value) {
    for (std::size_t i = 0; i < sizeof(T); ++i) {
        bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * i)));
    }
}

/// A component is its name, and a value is its packed bytes. A tag has none.
class World {
public:
    explicit World(std::vector<Rule> rules, Names by_entity = {})
        : rules_(std::move(rules)), by_entity_(std::move(by_entity)), fronts_(rules_.size()) {}

    std::int64_t tick = 0;
    std::map<std::string, Bytes> singletons;

    struct Slot {
        std::uint32_t generation = 0;
        bool alive = false;
        std::map<std::string, Bytes> components;
    };
    [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
    [[nodiscard]] Entity entity(std::uint32_t index) const { return {index, slots_[index].generation}; }
    [[nodiscard]] std::size_t room(std::size_t capacity) const {
        return capacity - slots_.size() + free_.size();
    }

    Entity create(const std::map<std::string, Bytes>& components) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        change(index, [&](Slot& slot) { slot = {slot.generation + 1, true, components}; });
        return entity(index);
    }
    void destroy(std::uint32_t index) {
        change(index, [](Slot& slot) { slot = {slot.generation, false, {}}; });
        when_possible([index](World& world) { world.free_.push_back(index); });
    }
    void set(std::uint32_t index, const std::string& name, const Bytes& value) {
        change(index, [&](Slot& slot) { slot.components[name] = value; });
    }
    void remove(std::uint32_t index, const std::string& name) {
        change(index, [&](Slot& slot) { slot.components.erase(name); });
    }
    void clear(const std::string& name) {
        for (const auto order = pools_.contains(name) ? pools_[name] : members({{name}});
             const std::uint32_t index : Indices(order.rbegin(), order.rend())) {
            remove(index, name);
        }
    }

    void begin_loop() { ++depth_; }
    void end_loop() {
        if (--depth_ == 0) {
            groups_with_deferred_moves_.clear();
            for (const auto& work : std::exchange(deferred_, {})) {
                work(*this);
            }
        }
    }

    using Indices = std::vector<std::uint32_t>;

    [[nodiscard]] bool is_member(std::size_t rule, std::uint32_t index) const {
        return matches(rules_[rule], index);
    }

    /// In the order of a loop that begins now.
    [[nodiscard]] Indices members(std::size_t rule) const {
        if (rules_[rule].owned.empty() || groups_with_deferred_moves_.contains(rule) || fronts_[rule] == 0) {
            return members(rules_[rule]);
        }
        const Indices& pool = pools_.at(*rules_[rule].owned.begin());
        return {pool.begin(), pool.begin() + static_cast<std::ptrdiff_t>(fronts_[rule])};
    }

    [[nodiscard]] retick::Hash hash() const {
        Bytes parts;
        append(parts, tick);
        append(parts, hash_column(slots_, [](Bytes& out, const Slot& slot) {
                   append(out, slot.generation | (slot.alive ? 0U : 1U << 31U));
               }));
        append(parts, hash_column(free_, append<std::uint32_t>));
        Names used;
        for (const Slot& slot : slots_) {
            for (const auto& [name, value] : slot.components) {
                used.insert(name);
            }
        }
        for (const std::string& name : used) {
            append(parts, hash(name).value);
        }
        for (const auto& [name, value] : singletons) {
            append(parts, hash(name).value);
        }
        return {xxh3(parts)};
    }

    [[nodiscard]] retick::Hash hash(const std::string& name) const {
        const Indices pool = pools_.contains(name) ? pools_.at(name) : Indices{};
        std::vector<Bytes> values;
        if (singletons.contains(name)) {
            values.push_back(singletons.at(name));
        } else if (pools_.contains(name)) {
            std::ranges::transform(pool, std::back_inserter(values),
                                   [&](std::uint32_t i) { return slots_[i].components.at(name); });
        } else { // a tag's bits, or those of a pool by entity
            for (const std::uint32_t index : members({{name}})) {
                values.resize(index / 64 + 1, Bytes(8));
                values.back()[index % 64 / 8] |= static_cast<std::uint8_t>(1U << (index % 8));
            }
        }
        std::uint64_t fnv = 14695981039346656037U;
        for (const char letter : name) {
            fnv = (fnv ^ static_cast<std::uint8_t>(letter)) * 1099511628211U;
        }
        Bytes parts;
        append(parts, fnv);
        const std::uint64_t column = hash_column(values, [](Bytes& out, const Bytes& value) {
            out.insert(out.end(), value.begin(), value.end());
        });
        append(parts, by_entity_.contains(name) ? column : hash_column(pool, append<std::uint32_t>));
        append(parts, by_entity_.contains(name) ? hash_values_by_entity(name) : column);
        return {xxh3(parts)};
    }

private:
    static std::uint64_t xxh3(const Bytes& bytes) {
        return retick::hash_bytes(std::as_bytes(std::span{bytes})).value;
    }

    [[nodiscard]] std::uint64_t hash_values_by_entity(const std::string& name) const {
        std::map<std::size_t, Bytes> chunks;
        for (const std::uint32_t index : members({{name}})) {
            const Bytes& value = slots_[index].components.at(name);
            Bytes& chunk = chunks[index / std::bit_floor(16384 / value.size())];
            chunk.insert(chunk.end(), value.begin(), value.end());
        }
        std::uint64_t result = 0;
        for (const auto& [number, chunk] : chunks) {
            Bytes pair;
            append(pair, result);
            append(pair, xxh3(chunk));
            result = xxh3(pair);
        }
        return result;
    }

    static std::uint64_t hash_column(const auto& elements, auto write) {
        Bytes digests;
        Bytes chunk;
        for (std::size_t i = 0, in_chunk = 1; i < elements.size(); ++i, ++in_chunk) {
            write(chunk, elements[i]);
            if (i + 1 == elements.size() || (std::has_single_bit(in_chunk) && 2 * chunk.size() > 16384)) {
                append(digests, xxh3(std::exchange(chunk, {})));
                in_chunk = 0;
            }
        }
        return xxh3(digests);
    }

    [[nodiscard]] bool matches(const Rule& rule, std::uint32_t index) const {
        const auto has = [&](const std::string& name) { return slots_[index].components.contains(name); };
        return slots_[index].alive && std::ranges::all_of(rule.required, has) &&
               std::ranges::none_of(rule.excluded, has);
    }

    [[nodiscard]] Indices members(const Rule& rule) const {
        Indices result;
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            if (matches(rule, index)) {
                result.push_back(index);
            }
        }
        return result;
    }

    void when_possible(std::function<void(World&)> work) {
        depth_ == 0 ? work(*this) : deferred_.push_back(std::move(work));
    }

    /// New values are appended, then groups are joined and left, and then lost values are erased.
    void change(std::uint32_t index, auto edit) {
        const Slot before = slots_[index];
        std::vector<bool> was_member;
        std::ranges::transform(rules_, std::back_inserter(was_member),
                               [&](const Rule& rule) { return matches(rule, index); });
        edit(slots_[index]);

        for (const auto& [name, value] : slots_[index].components) {
            if (!value.empty() && !by_entity_.contains(name) && !before.components.contains(name) &&
                std::ranges::count(pools_[name], index) == 0) {
                pools_[name].push_back(index);
            }
        }
        for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
            if (!rules_[rule].owned.empty() && was_member[rule] != is_member(rule, index)) {
                if (depth_ != 0) {
                    groups_with_deferred_moves_.insert(rule);
                }
                when_possible([rule, index](World& world) { world.regroup(rule, index); });
            }
        }
        for (const auto& entry : before.components) {
            if (pools_.contains(entry.first) && !slots_[index].components.contains(entry.first)) {
                when_possible([name = entry.first, index](World& world) { world.erase(name, index); });
            }
        }
    }

    void regroup(std::size_t rule, std::uint32_t index) {
        const Indices& first = pools_[*rules_[rule].owned.begin()];
        const bool in_front =
            static_cast<std::size_t>(std::ranges::find(first, index) - first.begin()) < fronts_[rule];
        if (in_front != is_member(rule, index)) {
            const std::size_t edge = in_front ? --fronts_[rule] : fronts_[rule]++;
            for (const std::string& name : rules_[rule].owned) {
                std::swap(*std::ranges::find(pools_[name], index), pools_[name][edge]);
            }
        }
    }

    void erase(const std::string& name, std::uint32_t index) {
        Indices& pool = pools_[name];
        if (const auto hole = std::ranges::find(pool, index);
            hole != pool.end() && !slots_[index].components.contains(name)) {
            *hole = pool.back();
            pool.pop_back();
        }
    }

    std::vector<Rule> rules_;
    Names by_entity_;
    std::vector<Slot> slots_;
    Indices free_;
    std::map<std::string, Indices> pools_;
    std::vector<std::size_t> fronts_;
    int depth_ = 0;
    std::set<std::size_t> groups_with_deferred_moves_;
    std::vector<std::function<void(World&)>> deferred_;
};

} // namespace model

// Full copies and hashes beside memcpy, and a roomy schema beside a tight one.
#include "game_tick.hpp"
#include "sides.hpp"
#include "support/many_components.hpp"

#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <cstring>

namespace bench {
namespace {

using retick::World;

/// Its padding is between its fields.
struct Target {
    bool locked;
    std::int64_t distance;
};
RETICK_COMPONENT(Target, locked, distance);

World aged_world(std::uint32_t count) {
    RetickFilter side{count};
    populate_aged(side, count);
    return side.world;
}

/// Every value in it has padding.
template <retick::PoolLayout Pools>
World padded_world(std::uint32_t count) {
    World world{retick::SchemaBuilder{}.components<game::Vitals, game::Weapon, Target>().build(
        {.max_entities = count, .pools = Pools})};
    const auto create = [&](const game::Unit& unit) {
        const retick::Entity entity = world.create(unit.vitals);
        if (unit.weapon) {
            world.add(entity, *unit.weapon);
        }
        if (unit.heading) {
            world.add(entity, Target{unit.vitals.shielded, unit.vitals.points});
        }
        return entity;
    };
    game::populate_aged(count, 0, create, [&](retick::Entity entity) { world.destroy(entity); });
    return world;
}

/// Taking the block for writing makes a world forget what it has in common with others, and its cached
/// hashes.
void mark_all_dirty(World& world) {
    static_cast<void>(world.writable_block());
}

class Clone : public Workload {
public:
    explicit Clone(std::uint32_t count) : source_(aged_world(count)), target_(source_.schema()) {}

    void run() override {
        mark_all_dirty(target_);
        target_ = source_;
    }
    std::uint64_t result() override {
        return retick::hash(target_) == retick::hash(source_) ? target_.size() : 0;
    }

private:
    World source_;
    World target_;
};

template <World (*Make)(std::uint32_t)>
class FullHash : public Workload {
public:
    explicit FullHash(std::uint32_t count) : world_(Make(count)) {}

    void run() override {
        mark_all_dirty(world_);
        hash_ = retick::hash(world_);
    }
    std::uint64_t result() override { return hash_ == retick::hash(World{world_}) ? world_.size() : 0; }

private:
    World world_;
    retick::Hash hash_;
};

/// Copies as many bytes as the world has live. Its result is the world's size, if they all arrived.
template <World (*Make)(std::uint32_t)>
class Memcpy : public Workload {
public:
    explicit Memcpy(std::uint32_t count) {
        const World world = Make(count);
        size_ = world.size();
        source_.assign(world.live_bytes(), std::byte{1});
        target_.resize(source_.size());
    }

    void run() override { std::memcpy(target_.data(), source_.data(), source_.size()); }
    std::uint64_t result() override { return source_ == target_ ? size_ : 0; }

private:
    std::vector<std::byte> source_;
    std::vector<std::byte> target_;
    std::size_t size_ = 0;
};

enum class Operation { save, restore, hash };

/// Each run touches the whole world. A roomy schema has room for a million entities, and 100 unused types.
template <bool Roomy, Operation Timed>
class Snapshot : public Workload {
public:
    explicit Snapshot(std::uint32_t count)
        : side_(Roomy ? 1'000'000 : count,
                Roomy ? support::with_many_components<100>() : retick::SchemaBuilder{}) {
        populate_aged(side_, count);
        history_.save(side_.world);
    }

    void run() override {
        World& world = side_.world;
        mark_all_dirty(world);
        if constexpr (Timed == Operation::save) {
            history_.save(world);
        } else if constexpr (Timed == Operation::restore) {
            static_cast<void>(history_.restore(world.tick(), world));
        } else {
            static_cast<void>(retick::hash(world));
        }
    }
    std::uint64_t result() override {
        return retick::hash(side_.world).value + retick::hash(*history_.find(side_.world.tick())).value;
    }

private:
    RetickFilter side_;
    retick::History history_{1};
};

template <Operation Timed>
void add_roomy(const std::string& name) {
    add<Snapshot<true, Timed>>(name, "retick", {1'000});
    add<Snapshot<false, Timed>>(name, "tight", {1'000});
}

} // namespace

void add_snapshot_cases() {
    add<Clone>("clone", "retick", scaling_sizes);
    add<Memcpy<aged_world>>("clone", "memcpy");
    add<FullHash<aged_world>>("hash", "retick", scaling_sizes);
    add<Memcpy<aged_world>>("hash", "memcpy");
    add<FullHash<padded_world<retick::PoolLayout::packed>>>("hash_padded", "retick");
    add<Memcpy<padded_world<retick::PoolLayout::packed>>>("hash_padded", "memcpy");
    add<FullHash<padded_world<retick::PoolLayout::by_entity>>>("hash_padded", "retick_by_entity");
    add<Memcpy<padded_world<retick::PoolLayout::by_entity>>>("hash_padded", "memcpy_by_entity");
    add_roomy<Operation::save>("roomy_save");
    add_roomy<Operation::restore>("roomy_restore");
    add_roomy<Operation::hash>("roomy_hash");
}

} // namespace bench

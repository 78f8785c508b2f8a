// The kinds of state that 1.1 added, in both layouts. It writes a save of each into the current folder, and
// reads those that it wrote at the release from the folder that is its argument.
#include "print.hpp"

#include <retick/core/deferred_changes.hpp>
#include <retick/core/external_state.hpp>
#include <retick/core/filter_watcher.hpp>
#include <retick/core/fixed.hpp>
#include <retick/core/hierarchy.hpp>
#include <retick/core/list.hpp>
#include <retick/core/parallel.hpp>
#include <retick/core/player.hpp>
#include <retick/core/scheduler.hpp>
#include <retick/core/stable_id.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/hash_assets.hpp>
#include <retick/snapshot/save.hpp>

#include <map>

using namespace retick;

struct Unit {
    std::int32_t rank = 0;
    PlayerSet seen_by;
    List<std::int16_t> path;
};
RETICK_COMPONENT(Unit, rank, seen_by, path);

struct Veteran {};
RETICK_COMPONENT(Veteran);

struct Script {
    List<std::byte> bytes;
};
RETICK_COMPONENT(Script, bytes);

namespace {

class Backwards final : public Scheduler {
    [[nodiscard]] std::size_t thread_count() const override { return 3; }
    void run(std::size_t task_count, const std::function<void(std::size_t)>& task) override {
        while (task_count != 0) {
            task(--task_count);
        }
    }
};

class Counter final : public ExternalState {
public:
    std::int32_t count = 0;

private:
    Result<> store(std::vector<std::byte>& bytes) override {
        bytes = to_bytes(count);
        return {};
    }
    Result<> load(std::span<const std::byte> bytes) override {
        count = from_bytes<std::int32_t>(bytes).value_or(0);
        return {};
    }
};

struct Level {
    std::string name;
    std::map<std::string, std::vector<std::uint16_t>> layers;
    std::optional<std::pair<bool, Fixed>> wind;

    [[nodiscard]] auto hashed_fields() const { return std::tie(name, layers, wind); }
};

void edit_path(ListEditor<std::int16_t> path, std::int16_t rank) {
    const std::array<std::int16_t, 3> cells{7, rank, 3};
    path.assign(cells);
    path.reserve(40);
    path.resize(static_cast<std::size_t>(rank) + 3, 5);
    path.push_back(9);
    path.append(cells);
    path.insert(1, 8);
    path.erase(0);
    path.pop_back();
    path.sort();
    path.front() = path.back();
    path.shrink_to_fit();
}

void play(PoolLayout pools, const char* file, const std::filesystem::path& released) {
    SchemaBuilder builder;
    builder.components<Hierarchy, Veteran>().singletons<Script>();
    register_stable_ids(builder);
    const auto units = builder.filter<Unit>();
    const Schema schema = builder.build({.max_entities = 500, .pools = pools, .max_list_bytes = 1U << 20U});
    Backwards scheduler;
    World world{schema, {.scheduler = &scheduler}};

    std::vector<Entity> made;
    for (std::int16_t rank = 0; rank < 200; ++rank) {
        const Entity unit = made.emplace_back(world.create(Unit{rank, PlayerSet::from_mask(1ULL << 40U)}));
        edit_path(world.edit(world.get<Unit>(unit).path), rank);
        if (rank != 0 && !set_parent(world, unit, made[static_cast<std::size_t>(rank / 3)])) {
            print("no parent", rank);
        }
    }
    const StableId id = assign_stable_id(world, made[5]);
    print("ids", id.value, assign_stable_id(world, made[6], 77).value, find_entity(world, id) == made[5]);
    print("cycle", set_parent(world, made[0], made[5]).error().code == ErrorCode::invalid_argument);

    FilterWatcher watcher{units};
    print("entered", watcher.update(world).entered.size());
    clear_parent(world, made[7]);
    destroy_subtree(world, made[2]);
    print("parallel", parallel_each(world, units, [](Entity entity, Unit& unit, DeferredChanges& changes) {
              if (++unit.rank % 7 == 0) {
                  changes.add<Veteran>(entity);
              } else if (unit.rank % 11 == 0) {
                  changes.destroy(entity);
                  changes.create(Unit{.rank = 1000});
              }
          }));
    const FilterChanges changes = watcher.update(world);
    print("changes", changes.left.size(), changes.entered.size(), changes.entered.back().index);

    std::vector<std::int32_t> order;
    each_parent_first(world, units, [&](const Unit& unit) { order.push_back(unit.rank); });
    for (const Entity child : children_of(world, parent_of(world, made[4]))) {
        order.push_back(world.read(world.get<const Unit>(child).path).back());
    }
    print("order", order.size(), hash_assets(order));

    Counter counter;
    const Result<> updated =
        counter.update(world, world.singleton<Script>().bytes, [&] { counter.count = 9; });
    print("hashes", static_cast<bool>(updated), schema_hash(schema), hash(world));

    print("saved", static_cast<bool>(save_world(file, world, {.compress = false})));
    World loaded{schema};
    const bool is_exact = load_world(released / file, loaded)->is_exact();
    Counter restored;
    const bool was_restored = static_cast<bool>(restored.restore(loaded, loaded.singleton<Script>().bytes));
    print("released", is_exact, hash(loaded), find_entity(loaded, id) == made[5], was_restored,
          restored.count);
}

} // namespace

int main(int /*count*/, char** arguments) {
    play(PoolLayout::packed, "packed.save", arguments[1]);
    play(PoolLayout::by_entity, "by_entity.save", arguments[1]);
    print("assets", hash_assets(Level{"pit", {{"floor", {1, 2, 3}}}, std::pair{true, Fixed{2}}}, 0.5F));
}

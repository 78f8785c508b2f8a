// Lists beside std::vector, and a large map that changes a little.
#include "harness.hpp"

#include <retick/core/list.hpp>
#include <retick/core/schema.hpp>
#include <retick/snapshot/hash.hpp>

#include <benchmark/benchmark.h>

namespace bench {
namespace {

using retick::World;

struct PathCell {
    std::int16_t x = 0;
    std::int16_t y = 0;
};
struct Path {
    retick::List<PathCell> cells;
};
struct Terrain {
    retick::List<std::uint8_t> cells;
};
RETICK_STRUCT(PathCell, x, y);
RETICK_COMPONENT(Path, cells);
RETICK_COMPONENT(Terrain, cells);

/// From 0 to 40 cells.
template <class Cells>
void append_path(Cells path, std::uint32_t owner) {
    const auto size = static_cast<std::int16_t>(owner * 7919 % 41);
    for (std::int16_t cell = 0; cell < size; ++cell) {
        path.push_back({cell, size});
    }
}

std::uint64_t sum_of(std::span<const PathCell> path) {
    std::uint32_t sum = 0;
    for (const PathCell cell : path) {
        sum += static_cast<std::uint32_t>(cell.x + cell.y);
    }
    return sum;
}

class VectorPaths {
public:
    explicit VectorPaths(std::uint32_t count) : paths_(count) {}

    template <bool Frees>
    void refill() {
        for (std::uint32_t owner = 0; owner < paths_.size(); ++owner) {
            Frees ? std::vector<PathCell>{}.swap(paths_[owner]) : paths_[owner].clear();
            append_path<std::vector<PathCell>&>(paths_[owner], owner);
        }
    }

    [[nodiscard]] std::uint64_t sum() const {
        std::uint64_t total = 0;
        for (const std::vector<PathCell>& path : paths_) {
            total += sum_of(path);
        }
        return total;
    }

private:
    std::vector<std::vector<PathCell>> paths_;
};

class ListPaths {
public:
    explicit ListPaths(std::uint32_t count)
        : world_(builder_.build({.max_entities = count, .pools = retick::PoolLayout::by_entity})) {
        while (world_.create(Path{})) {
        }
    }

    template <bool Frees>
    void refill() {
        world_.each(paths_, [&](retick::Entity entity, Path& path) {
            const retick::ListEditor<PathCell> cells = world_.edit(path.cells);
            cells.clear();
            if constexpr (Frees) {
                cells.shrink_to_fit();
            }
            append_path(cells, entity.index);
        });
    }

    [[nodiscard]] std::uint64_t sum() const {
        std::uint64_t total = 0;
        world_.each(paths_, [&](const Path& path) { total += sum_of(world_.read(path.cells)); });
        return total;
    }

private:
    retick::SchemaBuilder builder_;
    retick::Filter<Path> paths_ = builder_.filter<Path>();
    World world_;
};

enum class PathWork : std::uint8_t { iterate, append, grow };

template <class Paths, PathWork Work>
class OnPaths : public Workload {
public:
    explicit OnPaths(std::uint32_t count) : paths_(count) { paths_.template refill<true>(); }

    void run() override {
        if constexpr (Work == PathWork::iterate) {
            benchmark::DoNotOptimize(paths_.sum());
        } else {
            paths_.template refill<Work == PathWork::grow>();
        }
    }
    std::uint64_t result() override { return paths_.sum(); }

private:
    Paths paths_;
};

/// Writes one cell, and then saves and hashes the world.
template <bool ForgetsChanges>
class MapFrame : public Workload {
public:
    explicit MapFrame(std::uint32_t bytes) { world_.edit(world_.singleton<Terrain>().cells).resize(bytes); }

    void run() override {
        const auto cells = world_.edit(world_.singleton<Terrain>().cells);
        ++cells[++frame_ * 7919 % cells.size()];
        if constexpr (ForgetsChanges) {
            static_cast<void>(world_.writable_block());
        }
        saved_ = world_;
        benchmark::DoNotOptimize(hash(world_));
    }
    std::uint64_t result() override { return hash(saved_).value; }

private:
    World world_{retick::SchemaBuilder{}.singletons<Terrain>().build()};
    World saved_{world_.schema()};
    std::size_t frame_ = 0;
};

template <PathWork Work>
void add_path_case(const char* name) {
    add<OnPaths<VectorPaths, Work>>(name, "vector");
    add<OnPaths<ListPaths, Work>>(name, "retick_by_entity");
}

} // namespace

void add_list_cases() {
    add_path_case<PathWork::iterate>("list_iterate");
    add_path_case<PathWork::append>("list_append");
    add_path_case<PathWork::grow>("list_grow");
    add<MapFrame<true>>("map_frame", "full", {10'000'000});
    add<MapFrame<false>>("map_frame", "retick", {10'000'000});
}

} // namespace bench

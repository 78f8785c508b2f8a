// Random changes to lists and to the hierarchy, beside plain containers, through every way of keeping a
// world.
#include "support/layouts.hpp"
#include "support/list_types.hpp"

#include <retick/core/random.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>
#include <retick/snapshot/save.hpp>

#include <map>

namespace state_model_test {

using namespace retick;
using namespace support;

using NaiveSquad = std::pair<std::uint8_t, std::vector<std::uint16_t>>;

struct NaiveEntity {
    std::optional<std::vector<Stop>> stops;
    std::optional<std::vector<NaiveSquad>> squads;
    Entity parent;
    std::vector<Entity> children;

    friend bool operator==(const NaiveEntity&, const NaiveEntity&) = default;
};

struct Naive {
    std::map<Entity, NaiveEntity> entities;
    std::array<std::vector<std::uint8_t>, 2> layers;

    friend bool operator==(const Naive&, const Naive&) = default;

    void clear_parent(Entity child) {
        if (const Entity parent = std::exchange(entities[child].parent, {})) {
            std::erase(entities[parent].children, child);
        }
    }
    void isolate(Entity entity) {
        clear_parent(entity);
        while (!entities[entity].children.empty()) {
            clear_parent(entities[entity].children[0]);
        }
    }
    void destroy(Entity entity) {
        isolate(entity);
        entities.erase(entity);
    }
    void list_subtree(Entity root, std::vector<Entity>& list) const {
        list.push_back(root);
        for (const Entity child : entities.at(root).children) {
            list_subtree(child, list);
        }
    }
};

template <class T>
std::vector<T> copy_of(const World& world, const List<T>& list) {
    return {world.read(list).begin(), world.read(list).end()};
}

Naive observe(const ListScene& scene, const World& world) {
    Naive seen;
    world.each(scene.all, [&](Entity entity) {
        NaiveEntity& own = seen.entities[entity];
        if (const auto* route = world.try_get<Route>(entity)) {
            own.stops = copy_of(world, route->stops);
        }
        if (const auto* army = world.try_get<Army>(entity)) {
            own.squads.emplace();
            for (const Squad& squad : world.read(army->squads)) {
                own.squads->emplace_back(squad.rank, copy_of(world, squad.members));
            }
        }
        own.parent = parent_of(world, entity);
        for (const Entity child : children_of(world, entity)) {
            own.children.push_back(child);
        }
    });
    for (std::size_t i = 0; i < 2; ++i) {
        seen.layers[i] = copy_of(world, world.singleton<Terrain>().layers[i]);
    }
    return seen;
}

class Player {
public:
    Player(const ListScene& scene, std::uint64_t seed)
        : world(scene.schema, {.check_writes = true}), random(seed), scene_(scene) {}

    void change() {
        if (naive.entities.size() < 3 || one_in(8)) {
            naive.entities[world.create(Route{}, Army{})] = {std::vector<Stop>{}, std::vector<NaiveSquad>{}};
            return;
        }
        const Entity entity = any_entity();
        NaiveEntity& own = naive.entities[entity];
        const int kind = random.below(12);
        if (kind < 3 && own.stops) {
            change_list(world.get<Route>(entity).stops, *own.stops,
                        Stop{random.below<std::uint8_t>(4), any_entity()}, 60);
        } else if (kind < 6 && own.squads) {
            change_army(world.get<Army>(entity), *own.squads);
        } else if (kind < 8) {
            const auto layer = random.below<std::size_t>(2);
            change_list(world.singleton<Terrain>().layers[layer], naive.layers[layer],
                        random.below<std::uint8_t>(255), 20'000);
        } else if (kind < 11) {
            change_parent(entity);
        } else {
            change_components(entity);
        }
    }

    void change_in_a_loop() {
        int left = 5;
        world.each(scene_.all, [&](Entity) { left-- > 0 ? change() : void(); });
    }

    bool one_in(int count) { return random.below(count) == 0; }

    World world;
    Naive naive;
    Random random;
    int refusals = 0;

private:
    Entity any_entity() {
        return std::next(naive.entities.begin(), random.below(std::ssize(naive.entities)))->first;
    }

    bool fits(bool did) {
        refusals += did ? 0 : 1;
        return did;
    }

    template <class T>
    void change_list(List<T>& list, std::vector<T>& vector, T value, std::size_t most) {
        const ListEditor<T> editor = world.edit(list);
        const std::size_t at = random.below(vector.size() + 1);
        const std::size_t count = random.below(vector.size() - at + 1);
        const auto place = vector.begin() + std::ptrdiff_t(at);
        const std::vector<T> part{place, place + std::ptrdiff_t(count)};
        switch (random.below(11)) {
        case 0: // while another editor moves the list
            for (int left = random.below(40); left > 0 && fits(editor.push_back(value)); --left) {
                vector.push_back(value);
                one_in(20) ? world.edit(list).shrink_to_fit()
                           : void(one_in(20) && world.edit(list).reserve(2 * vector.size()));
            }
            return;
        case 1:
            return fits(editor.insert(at, value)) ? void(vector.insert(place, value)) : void();
        case 2: // its own elements
            return fits(editor.insert(0, world.read(list).subspan(at, count)))
                       ? void(vector.insert(vector.begin(), part.begin(), part.end()))
                       : void();
        case 3:
            return fits(editor.assign(world.read(list).subspan(at, count))) ? void(vector = part) : void();
        case 4:
            editor.erase(at, count);
            return void(vector.erase(place, place + std::ptrdiff_t(count)));
        case 5:
        case 6: {
            const std::size_t size = random.below(2 * most);
            return fits(editor.resize(size, value)) ? vector.resize(size, value) : void();
        }
        case 7:
            return one_in(2) ? editor.shrink_to_fit() : void(fits(editor.reserve(most)));
        case 8:
            if (vector.size() < 500) {
                editor.sort(std::greater{});
                std::ranges::sort(vector, std::greater{});
            }
            return;
        case 9:
            std::ranges::fill(editor.span(at, std::min(count, most / 50)), value);
            return void(std::fill_n(place, std::min(count, most / 50), value));
        default:
            return at < vector.size() ? void(editor[at] = vector[at] = value) : void();
        }
    }

    void change_army(Army& army, std::vector<NaiveSquad>& squads) {
        const ListEditor<Squad> editor = world.edit(army.squads);
        const std::size_t at = random.below(squads.size() + 1);
        const auto place = squads.begin() + std::ptrdiff_t(at);
        if (const auto rank = random.below<std::uint8_t>(3); at == squads.size() || one_in(4)) {
            fits(editor.insert(at, Squad{rank})) ? void(squads.insert(place, {rank, {}})) : void();
        } else if (one_in(6)) {
            editor.erase(at);
            squads.erase(place);
        } else if (one_in(6)) {
            editor.sort([](const Squad& a, const Squad& b) { return a.rank < b.rank; });
            std::ranges::stable_sort(squads, {}, &NaiveSquad::first);
        } else {
            change_list(editor[at].members, place->second, random.below<std::uint16_t>(999), 200);
        }
    }

    void change_parent(Entity child) {
        const Entity parent = any_entity();
        std::vector<Entity> below;
        naive.list_subtree(child, below);
        if (one_in(6)) {
            clear_parent(world, child);
            naive.clear_parent(child);
        } else if (std::ranges::count(below, parent) != 0) {
            EXPECT_EQ(set_parent(world, child, parent).error().code, ErrorCode::invalid_argument);
        } else {
            EXPECT_TRUE(set_parent(world, child, parent));
            if (naive.entities[child].parent != parent) {
                naive.clear_parent(child);
                naive.entities[child].parent = parent;
                naive.entities[parent].children.push_back(child);
            }
        }
    }

    void change_components(Entity entity) {
        std::vector<Entity> below;
        naive.list_subtree(entity, below);
        switch (random.below(8)) {
        case 0:
            world.destroy(entity);
            return naive.destroy(entity);
        case 1:
        case 2:
            one_in(2) ? destroy_subtree(world, entity) : world.destroy_many(below);
            return void(std::ranges::for_each(below, [&](Entity each) { naive.destroy(each); }));
        case 3:
            world.remove<Army>(entity);
            return naive.entities[entity].squads.reset();
        case 4:
            world.remove<Hierarchy>(entity);
            return naive.isolate(entity);
        case 5:
            if (one_in(10)) {
                world.clear();
                naive.entities.clear();
            } else if (one_in(3)) {
                world.clear<Route>();
                std::ranges::for_each(naive.entities, [](auto& each) { each.second.stops.reset(); });
            }
            return;
        default:
            world.set(entity, Route{});
            naive.entities[entity].stops.emplace();
        }
    }

    const ListScene& scene_;
};

class ListsAndHierarchy : public testing::TestWithParam<PoolLayout> {};
INSTANTIATE_TEST_SUITE_P(Both, ListsAndHierarchy, both_layouts, layout_name);

TEST_P(ListsAndHierarchy, BehaveAsPlainContainersThroughCopiesRollbacksAndSaves) {
    const ListScene scene{GetParam(), 100'000};
    const ListScene other{GetParam() == PoolLayout::packed ? PoolLayout::by_entity : PoolLayout::packed};
    int refusals = 0;
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Player player{scene, seed};
        World& world = player.world;
        World copy{scene.schema};
        History history{4};
        std::vector<std::pair<Naive, Hash>> past;
        for (int round = 0; round < 80; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (int changes = player.random.between(1, 20); changes > 0; --changes) {
                player.one_in(10) ? player.change_in_a_loop() : player.change();
            }
            world.set_tick({std::ssize(past)});
            history.save(world);
            past.emplace_back(player.naive, hash(world));
            if (const Tick back = world.tick() - player.random.below(12); history.restore(back, world)) {
                past.resize(std::size_t(back.value) + 1);
                player.naive = past.back().first;
            }
            ASSERT_TRUE(observe(scene, world) == player.naive);
            ASSERT_EQ(hash(world), past.back().second);

            copy.set_tick(world.tick());
            ASSERT_EQ(diff(copy, world).empty(), hash(copy) == hash(world));
            copy = world;
            ASSERT_EQ(hash(copy), hash(world));

            // A loaded world has no cached hash, and has rebuilt its arena from the handles.
            const std::vector<std::byte> save = *world_to_bytes(world, {.compress = false});
            World loaded{scene.schema};
            ASSERT_TRUE(world_from_bytes(save, loaded));
            ASSERT_EQ(hash(loaded), hash(world));
            if (player.one_in(4)) {
                Player twin = player;
                twin.world = loaded;
                for (int changes = 0; changes < 10; ++changes) {
                    player.change();
                    twin.change();
                }
                ASSERT_EQ(hash(twin.world), hash(world));
            } else if (player.one_in(4)) {
                World across{other.schema};
                ASSERT_TRUE(world_from_bytes(save, across));
                ASSERT_TRUE(observe(other, across) == player.naive);
            }

            std::vector<Entity> expected;
            for (const auto& [entity, own] : player.naive.entities) {
                own.parent ? void() : player.naive.list_subtree(entity, expected);
            }
            std::erase_if(expected, [&](Entity entity) { return !player.naive.entities[entity].stops; });
            std::vector<Entity> visited;
            each_parent_first(std::as_const(world), scene.routes,
                              [&](Entity entity, const Route&) { visited.push_back(entity); });
            ASSERT_EQ(visited, expected);
        }
        std::ranges::copy(world.block(), copy.writable_block().begin());
        ASSERT_TRUE(observe(scene, copy) == player.naive);
        ASSERT_EQ(hash(copy), hash(world));
        refusals += player.refusals;
    }
    EXPECT_GT(refusals, 10);
}

} // namespace state_model_test

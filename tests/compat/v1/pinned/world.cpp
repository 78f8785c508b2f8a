// The world: its order of iteration, its reuse of indices, copies, hashes, history and differences.
#include "game.hpp"
#include "print.hpp"

#include <retick/core/allocator.hpp>
#include <retick/core/component_mask.hpp>
#include <retick/core/event.hpp>
#include <retick/core/failure.hpp>
#include <retick/core/group_entities.hpp>
#include <retick/snapshot/diff.hpp>
#include <retick/snapshot/hash.hpp>
#include <retick/snapshot/history.hpp>

#include <cstdlib>
#include <cstring>
#include <new>

using namespace retick;

namespace {

class CountingAllocator final : public Allocator {
public:
    void* allocate(std::size_t size, std::size_t alignment) override {
        ++live;
        return ::operator new(size, std::align_val_t{alignment});
    }
    void deallocate(void* memory, std::size_t /*size*/, std::size_t alignment) noexcept override {
        --live;
        ::operator delete(memory, std::align_val_t{alignment});
    }

    int live = 0;
};

void entities() {
    SchemaBuilder builder;
    builder.components<Ship, Frozen>();
    const Group<Body> moving = builder.group<Body>(without<Frozen>);
    const Filter<const Body> bodies = builder.filter<const Body>();
    const Schema schema = builder.build(SchemaOptions{.max_entities = 8});
    World world{schema};

    std::array<Entity, 6> made{};
    print("create_many", world.create_many(made, Body{{1, 2}, {3, 4}}));
    world.destroy(made[1]);
    world.destroy(made[4]);
    world.tag_many<Frozen>(std::span{made}.first(1));
    for (int i = 0; i < 5; ++i) {
        const Entity entity = world.create(Body{{i, 0}, {}});
        print("create", entity.index, entity.generation, static_cast<bool>(entity));
    }
    world.set(made[2], Ship{.name = "two"});
    print("remove", world.remove<Body>(made[3]));
    world.untag_many<Frozen>(std::span{made}.first(1));

    world.each(bodies, [](Entity entity, const Body& body) { print("filter", entity.index, body.at); });
    world.with_spans(moving, [](GroupEntities members, std::span<Body> values) {
        for (std::size_t i = 0; i < members.size(); ++i) {
            print("group", members[i].index, values[i].at);
        }
    });
    print("queries", world.size(), world.count(moving), world.alive(made[1]), world.has<Ship>(made[2]),
          world.try_get<Body>(made[3]) == nullptr, schema.max_entities());
    const ComponentMask mask = world.mask(made[2]);
    print("mask", mask.contains_all(schema.mask<Body, Ship>()), mask.contains_any(schema.mask<Frozen>()),
          schema.names(mask).front());
    print("hashes", hash(world), hash<Body>(world), schema_hash(schema));
    world.clear<Ship>();
    print("without ships", hash(world));
    world.clear();
    print("cleared", to_string(hash(world)));
}

void snapshots(Allocator& allocator) {
    Space space = make_space();
    World world{space.schema, WorldOptions{.allocator = &allocator, .check_writes = true}};
    History history{8};
    EventList events;
    TickInputs inputs = space.simulation.first_inputs(max_players);
    while (world.tick() < Tick{40}) {
        for (const PlayerId player : inputs.players()) {
            inputs.set_input(player, pad_of(player, world.tick()));
        }
        space.simulation.step(world, inputs, StepOptions{.tick_rate = 30, .events = &events});
        history.save(world);
        inputs.next_tick();
    }
    print("played", hash(world), hash<Scores>(world), schema_hash(space.schema), world.size());
    print("events", events.size(), events[0].as<Fired>()->by, events[0].as<Load>().has_value());

    World earlier = world;
    const Result<> restored = history.restore(Tick{35}, earlier);
    print("history", static_cast<bool>(restored), hash(earlier), history.find(Tick{32}) == nullptr,
          history.restore(Tick{2}, earlier).error().code == ErrorCode::not_found);

    World copy{space.schema};
    std::memcpy(copy.writable_block().data(), world.block().data(), world.block().size());
    print("block", hash(copy) == hash(world), diff(copy, world).empty(), world.live_bytes() > 0);

    copy.get<Body>(copy.singleton<Scores>().ships[15]).at.y = 7;
    const Diff found = diff(world, copy, 5);
    const Difference& first = found.differences.front();
    print("diff", found.differences.size(), found.omitted, first.kind == Difference::Kind::value,
          *first.entity, first.component, first.field, first.first, first.second);
    const std::string text = to_string(found, DiffLabels{.first = "here", .second = "yonder"});
    print("diff text", text.find("yonder") != std::string::npos);
}

} // namespace

int main() {
    print("constants", max_component_types, max_input_size, max_command_size);
    print("hash_bytes", hash_bytes(std::as_bytes(std::span{"retick"})));
    entities();
    CountingAllocator allocator;
    snapshots(allocator);
    print("allocations left", allocator.live);

    set_failure_handler([](std::string_view message) {
        print("misuse reported", !message.empty());
        std::cout.flush();
        std::_Exit(0);
    });
    World{make_space().schema}.destroy(Entity{3, 1});
    return 1;
}

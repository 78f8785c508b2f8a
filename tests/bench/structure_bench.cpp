// Changes of membership: tags, and entities that come and go.
#include "sides.hpp"

namespace bench {
namespace {

template <class Side>
std::uint64_t checksum_of_movers(Side& side) {
    std::uint64_t sum = 0;
    side.each_mover(
        [&](const Position& position, const Velocity& /*velocity*/) { sum += checksum(position); });
    return sum;
}

/// Two filters watch the tag: the movers exclude it, and this one includes it.
struct RetickTwoFilters : RetickFilter {
    explicit RetickTwoFilters(std::uint32_t count) : RetickFilter(count, with_frozen_filter()) {}

    static retick::SchemaBuilder with_frozen_filter() {
        retick::SchemaBuilder builder;
        static_cast<void>(builder.filter<Position, Frozen>());
        return builder;
    }
};

/// Takes the tenths of a shuffled population in turn, so that the processor cannot learn one by heart.
template <class Side>
class TagChurn : public Workload {
public:
    explicit TagChurn(std::uint32_t count) : side_(count), entities_(populate_aged(side_, count, false)) {
        retick::Random{2}.shuffle(entities_);
    }

    void run() override {
        for (const auto entity : freeze_a_tenth()) {
            side_.thaw(entity);
        }
    }
    std::uint64_t result() override {
        freeze_a_tenth();
        return checksum_of_movers(side_);
    }

private:
    std::span<const typename Side::Entity> freeze_a_tenth() {
        const std::size_t size = entities_.size() / 10;
        const auto tenth = std::span{entities_}.subspan(turn_++ % 10 * size, size);
        for (const auto entity : tenth) {
            side_.freeze(entity);
        }
        return tenth;
    }

    Side side_;
    std::vector<typename Side::Entity> entities_;
    std::size_t turn_ = 0;
};

template <class Side>
struct OneByOne {
    static void create(Side& side, std::span<typename Side::Entity> entities) {
        std::int64_t serial = 0;
        for (auto& entity : entities) {
            entity = side.create(Position{++serial, 2}, Velocity{3, 4});
        }
    }
    static void destroy(Side& side, std::span<typename Side::Entity> entities) {
        for (const auto entity : entities) {
            side.destroy(entity);
        }
    }
};

template <class Side>
struct InBulk {
    static void create(Side& side, std::span<typename Side::Entity> entities) {
        if constexpr (requires { side.world; }) {
            side.world.create_many(entities, Position{1, 2}, Velocity{3, 4});
        } else {
            side.registry.create(entities.begin(), entities.end());
            side.registry.insert(entities.begin(), entities.end(), Position{1, 2});
            side.registry.insert(entities.begin(), entities.end(), Velocity{3, 4});
        }
    }
    static void destroy(Side& side, std::span<typename Side::Entity> entities) {
        if constexpr (requires { side.world; }) {
            side.world.destroy_many(entities);
        } else {
            side.registry.destroy(entities.begin(), entities.end());
        }
    }
};

template <class Side, template <class> class Manner>
class CreateDestroy : public Workload {
public:
    explicit CreateDestroy(std::uint32_t count) : side_(count), entities_(count) {}

    void run() override {
        Manner<Side>::create(side_, entities_);
        Manner<Side>::destroy(side_, entities_);
    }
    std::uint64_t result() override {
        Manner<Side>::create(side_, entities_);
        return checksum_of_movers(side_);
    }

private:
    Side side_;
    std::vector<typename Side::Entity> entities_;
};

} // namespace

void add_structure_cases() {
    add<TagChurn<RetickTwoFilters>>("tag_churn", "retick");
    add<CreateDestroy<RetickFilter, OneByOne>>("create_destroy", "retick");
    add<CreateDestroy<RetickFilter, InBulk>>("create_destroy_bulk", "retick");
#ifdef RETICK_BENCH_ENTT
    add<TagChurn<EnttSide<false, Frozen>>>("tag_churn", "entt");
    add<CreateDestroy<EnttSide<false>, OneByOne>>("create_destroy", "entt");
    add<CreateDestroy<EnttSide<false>, InBulk>>("create_destroy_bulk", "entt");
#endif
}

} // namespace bench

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
    static void freeze(Side& side, std::span<typename Side::Entity> entities) {
        for (const auto entity : entities) {
            side.freeze(entity);
        }
    }
    static void thaw(Side& side, std::span<typename Side::Entity> entities) {
        for (const auto entity : entities) {
            side.thaw(entity);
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
    static void destroy(Side& side, std::span<typename Side::Entity> entities) { side.destroy(entities); }
    static void freeze(Side& side, std::span<typename Side::Entity> entities) {
        if constexpr (requires { side.world; }) {
            side.world.template tag_many<Frozen>(entities);
        } else {
            side.template storage<Frozen>().insert(entities.begin(), entities.end());
        }
    }
    static void thaw(Side& side, std::span<typename Side::Entity> entities) {
        if constexpr (requires { side.world; }) {
            side.world.template untag_many<Frozen>(entities);
        } else {
            side.template storage<Frozen>().erase(entities.begin(), entities.end());
        }
    }
};

/// Two filters watch the tag: the movers exclude it, and this one includes it.
template <class Side>
struct TwoFilters : Side {
    explicit TwoFilters(std::uint32_t count) : Side(count, with_frozen_filter()) {}

    static retick::SchemaBuilder with_frozen_filter() {
        retick::SchemaBuilder builder;
        static_cast<void>(builder.filter<Position, Frozen>());
        return builder;
    }
};

/// Takes the tenths of a shuffled population in turn, so that the processor cannot learn one by heart.
template <class Side, template <class> class Manner>
class TagChurn : public Workload {
public:
    explicit TagChurn(std::uint32_t count) : side_(count), entities_(populate_aged(side_, count, false)) {
        retick::Random{2}.shuffle(entities_);
    }

    void run() override { Manner<Side>::thaw(side_, freeze_a_tenth()); }
    std::uint64_t result() override {
        freeze_a_tenth();
        return checksum_of_movers(side_);
    }

private:
    std::span<typename Side::Entity> freeze_a_tenth() {
        const std::size_t size = entities_.size() / 10;
        const auto tenth = std::span{entities_}.subspan(turn_++ % 10 * size, size);
        Manner<Side>::freeze(side_, tenth);
        return tenth;
    }

    Side side_;
    std::vector<typename Side::Entity> entities_;
    std::size_t turn_ = 0;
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

template <template <class> class Manner>
void add_cases(const std::string& suffix) {
    add<TagChurn<TwoFilters<RetickFilter>, Manner>>("tag_churn" + suffix, "retick");
    add<TagChurn<TwoFilters<RetickByEntity>, Manner>>("tag_churn" + suffix, "retick_by_entity");
    add<CreateDestroy<RetickFilter, Manner>>("create_destroy" + suffix, "retick");
    add<CreateDestroy<RetickByEntity, Manner>>("create_destroy" + suffix, "retick_by_entity");
#ifdef RETICK_BENCH_ENTT
    add<TagChurn<EnttSide<false, Frozen>, Manner>>("tag_churn" + suffix, "entt");
    add<CreateDestroy<EnttSide<false>, Manner>>("create_destroy" + suffix, "entt");
#endif
}

} // namespace

void add_structure_cases() {
    add_cases<InBulk>("");
    add_cases<OneByOne>("_singly");
}

} // namespace bench

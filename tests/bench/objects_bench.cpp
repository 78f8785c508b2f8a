// Each entity sums ten components into an eleventh: in pools, and as objects on the heap.
#include "harness.hpp"

#include <retick/core/world.hpp>

#include <unordered_map>

namespace bench {
namespace {

template <int Number>
struct Term {
    std::int32_t value;
};
RETICK_COMPONENT(Term<0>, value);
RETICK_COMPONENT(Term<1>, value);
RETICK_COMPONENT(Term<2>, value);
RETICK_COMPONENT(Term<3>, value);
RETICK_COMPONENT(Term<4>, value);
RETICK_COMPONENT(Term<5>, value);
RETICK_COMPONENT(Term<6>, value);
RETICK_COMPONENT(Term<7>, value);
RETICK_COMPONENT(Term<8>, value);
RETICK_COMPONENT(Term<9>, value);

struct Total {
    std::int32_t value;
};
RETICK_COMPONENT(Total, value);

constexpr int term_count = 10;

std::int32_t term_value(std::uint32_t entity, int term) {
    return static_cast<std::int32_t>(entity % 1000) * term;
}

template <int... Numbers>
class PooledObjects : public Workload {
public:
    explicit PooledObjects(std::uint32_t count) : world_(builder_.build({.max_entities = count})) {
        for (std::uint32_t i = 0; i < count; ++i) {
            world_.create(Total{}, Term<Numbers>{term_value(i, Numbers)}...);
        }
    }

    void run() override {
        world_.each(summed_,
                    [](Total& total, const Term<Numbers>&... terms) { total.value = (terms.value + ...); });
    }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        world_.each(summed_, [&](const Total& total, const Term<Numbers>&...) {
            sum += static_cast<std::uint64_t>(total.value);
        });
        return sum;
    }

private:
    retick::SchemaBuilder builder_;
    retick::Group<Total, const Term<Numbers>...> summed_ = builder_.group<Total, const Term<Numbers>...>();
    retick::World world_;
};

struct Part;
using Object = std::unordered_map<int, std::shared_ptr<Part>>;

struct Part {
    virtual ~Part() = default;
    virtual void update(const Object& /*owner*/) {}

    std::int32_t value = 0;
};

struct TotalPart : Part {
    void update(const Object& owner) override {
        value = 0;
        for (int term = 0; term < term_count; ++term) {
            value += owner.at(term)->value;
        }
    }
};

class HeapObjects : public Workload {
public:
    explicit HeapObjects(std::uint32_t count) : objects_(count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            for (int term = 0; term < term_count; ++term) {
                (objects_[i][term] = std::make_shared<Part>())->value = term_value(i, term);
            }
            objects_[i][term_count] = std::make_shared<TotalPart>();
        }
    }

    void run() override {
        for (const Object& object : objects_) {
            for (const auto& [type, part] : object) {
                part->update(object);
            }
        }
    }
    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const Object& object : objects_) {
            sum += static_cast<std::uint64_t>(object.at(term_count)->value);
        }
        return sum;
    }

private:
    std::vector<Object> objects_;
};

} // namespace

void add_object_cases() {
    add<PooledObjects<0, 1, 2, 3, 4, 5, 6, 7, 8, 9>>("objects", "retick");
    add<HeapObjects>("objects", "heap");
}

} // namespace bench

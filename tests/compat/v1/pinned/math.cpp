// Numbers, random draws, containers and the other values that a game keeps in its components.
#include "print.hpp"

#include <retick/core/bytes.hpp>
#include <retick/core/fixed.hpp>
#include <retick/core/fixed_text.hpp>
#include <retick/core/inline_string.hpp>
#include <retick/core/inline_vector.hpp>
#include <retick/core/math.hpp>
#include <retick/core/player.hpp>
#include <retick/core/random.hpp>
#include <retick/core/result.hpp>
#include <retick/core/tick.hpp>
#include <retick/core/vec.hpp>
#include <retick/core/version.hpp>

#include <array>
#include <limits>

using namespace retick;

static_assert(RETICK_VERSION ==
              RETICK_VERSION_MAJOR * 10000 + RETICK_VERSION_MINOR * 100 + RETICK_VERSION_PATCH);

struct Ticket {
    InlineString<6> name;
    InlineVector<std::uint16_t, 2> skins;
    Fixed rating;
    bool ready = false;
};
RETICK_STRUCT(Ticket, name, skins, rating, ready);

namespace {

void numbers() {
    const Fixed a = 12.345_fx;
    const Fixed b = Fixed::from_double(-0.7);
    print("arithmetic", a + b, a - b, a * b, a / b, a % b, -a, a / 0, a < b);
    print("conversions", a.raw(), b.to_int(), a.to_double(), a.to_float(), Fixed::from_raw(1), Fixed{7});
    print("limits", Fixed::min(), Fixed::max(), Fixed::epsilon(), Fixed::fraction_bits,
          std::numeric_limits<Fixed>::lowest(), std::numeric_limits<Fixed>::max());
    print("rounding", abs(b), floor(b), ceil(b), round(b), min(a, b), max(a, b), clamp(a, 0, 1),
          lerp(a, b, 0.3_fx));
    print("angles", pi, sin(a), cos(a), tan(a), atan2(a, b), asin(b), acos(b));
    print("powers", sqrt(a), exp(b), log(a), pow(a, b));
    const Result<Fixed> parsed = parse_fixed("1e-3");
    print("text", to_string(a), *parsed, parse_fixed("one").error().code == ErrorCode::invalid_argument);

    const Vec2 u{a, b};
    const Vec3 v{1, a, b};
    print("vec2", u * 2 - u / 3, dot(u, u), cross(u, {1, 2}), length(u), length_squared(u), normalise(u),
          rotate(u, 1));
    print("vec3", 2 * v + v, dot(v, v), cross(v, {3, 2, 1}), length(v), length_squared(v), normalise(v));
}

void draws() {
    Random random{7, 9};
    print("next", random.next());
    print("below", random.below(1000));
    print("between", random.between(-50, 50));
    print("between fixed", random.between(1_fx, 2_fx));
    print("fraction", random.fraction());
    print("chance", random.chance(0.5_fx));
    print("split", random.split().next());
    std::array cards{1, 2, 3, 4, 5};
    random.shuffle(cards);
    print("shuffle", cards[0], cards[1], cards[2], cards[3], cards[4], random == Random{});
}

void containers() {
    InlineVector<int, 4> list{1, 2};
    list.insert(list.begin(), 9);
    list.push_back(5);
    const bool took_fifth = list.try_push_back(6);
    list.erase(list.begin() + 1);
    print("vector", list.size(), list.capacity(), list.front(), list[1], list.back(), list.full(),
          took_fifth);

    InlineString<6> name = "abc";
    name.append("de");
    const bool took_more = name.try_append("fg");
    print("string", name, name.size(), name.view() == "abcde", took_more);

    const std::vector<std::byte> bytes = to_bytes(Ticket{name, {513}, 1.5_fx, true});
    std::cout << "bytes:";
    for (const std::byte byte : bytes) {
        print_value(byte);
    }
    std::cout << '\n';
    print("from bytes", from_bytes<Ticket>(bytes)->rating, from_bytes<Ticket>({}).has_value());
}

void players() {
    PlayerSet set{std::uint16_t{0x8001}};
    set.insert(PlayerId{3});
    const std::uint16_t bits = set.bits();
    print("set", max_players, bits, set.size(), set.contains(PlayerId{15}),
          PlayerSet::first(max_players).bits());
    for (const PlayerId player : set) {
        print("member", player);
    }
    print("status", PlayerStatus::absent, PlayerStatus::joined, PlayerStatus::present, PlayerStatus::left,
          is_playing(PlayerStatus::joined));
    print("tick", Tick{5} + 3, Tick{5} - Tick{9});
}

} // namespace

int main() {
    numbers();
    draws();
    containers();
    players();
}

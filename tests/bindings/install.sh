#!/usr/bin/env bash
# Installs the bindings' build, and checks the library from outside: its exports, pkg-config, CMake and Lua.
# It also builds a C++ game on the package's internet components.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install build/bindings --prefix "$work" >/dev/null

diff <(nm -D --defined-only -j "$work/lib/libretick.so" | sed 's/@.*//' | sort) \
    <(grep -h '^RETICK_API' "$work"/include/retick/c/*.h | grep -oE 'retick_\w+\(' | tr -d '(' | sort)

read -ra flags < <(PKG_CONFIG_PATH=$work/lib/pkgconfig pkg-config --cflags --libs retick)
cc bindings/examples/c/*.c "${flags[@]}" -o "$work/coins"
cmake -S bindings/examples/c -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work" >/dev/null
cmake --build "$work/build" >/dev/null
export LD_LIBRARY_PATH=$work/lib
for program in "$work/coins" "$work/build/coins"; do
    [[ $("$program" 2>&1 || true) == usage:* ]]
done
LUA_PATH="$work/share/lua/5.1/?.lua" luajit -e 'assert(require("retick").fixed(4):sqrt() == 2)'

cmake -S tests/build/package/with_webrtc -B "$work/with_webrtc" -G Ninja -DCMAKE_PREFIX_PATH="$work" >/dev/null
cmake --build "$work/with_webrtc" >/dev/null
"$work/with_webrtc/game"

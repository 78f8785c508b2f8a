#!/usr/bin/env bash
# Plays the example between processes. scripts/bindings sets the paths, and runs this under Xvfb.
set -euo pipefail
cd "$(dirname "$0")/../.."

work=$(mktemp -d)
trap 'jobs -p | xargs kill 2>/dev/null || true; rm -rf "$work"' EXIT
peers=()

fail() {
    echo "FAILED: $*" >&2
    tail "$work"/*.log >&2
    exit 1
}

# start NAME COMMAND...
start() {
    timeout 60 "${@:2}" >"$work/$1.log" 2>&1 &
    peers+=($!)
}

port_of() {
    until grep -sq '^port ' "$work/$1.log"; do
        ((SECONDS < 90)) || fail "$1 named no port"
        sleep 0.05
    done
    sed -n 's/^port //p' "$work/$1.log"
}

# Waits for the peers, and prints the last line of their logs, which must be the same.
agree() {
    local peer
    for peer in "${peers[@]}"; do
        wait "$peer" || fail "a peer failed"
    done
    peers=()
    tail -qn 1 "$@" | sort -u | tee "$work/result"
    [[ $(wc -l <"$work/result") == 1 ]] || fail "the peers differ"
}

start cpp build/bindings/bin/coins-cpp "$work/save"
port=$(port_of cpp)
start c build/bindings/bin/coins-c "$port"
start csharp dotnet build/csharp/bin/Coins/release/Coins.dll "$port"
start lua luajit bindings/examples/lua/bot.lua "$port"
agree "$work"/{cpp,c,csharp,lua}.log
offline=$(luajit tests/bindings/lua/open_save.lua "$work/save")
grep -qE "^[1-9][0-9]* coins, hash $offline$" "$work/result" || fail "the match did not end on $offline"

# Prefabs, a level, physics and navigation.
start yard-cpp build/bindings/bin/yard-cpp
port=$(port_of yard-cpp)
start yard-csharp dotnet build/csharp/bin/Tests/release_net8.0/Tests.dll yard "$port"
start yard-lua luajit tests/bindings/lua/join_yard.lua "$port"
agree "$work"/yard-{cpp,csharp,lua}.log
grep -qE '^[1-9][0-9]* bumps' "$work/result" || fail "nothing in the yard met anything"

# The same three clients as the guides of 1.1 show them.
released=tests/compat/guides/1.1/bindings/examples/lua
start guide-host build/bindings/bin/coins-cpp "$work/guide-save"
port=$(port_of guide-host)
start guide-c build/bindings/bin/guide-coins "$port"
start guide-csharp dotnet build/csharp/bin/GuideCoins/release/GuideCoins.dll "$port"
start guide-lua env LUA_PATH="$released/?.lua;$LUA_PATH" luajit "$released/bot.lua" "$port"
agree "$work"/guide-{host,c,csharp,lua}.log

(($(cat bindings/examples/lua/{main,conf,coins}.lua | wc -l) < 200)) || fail "the LÖVE game must be under 200 lines"
export XDG_DATA_HOME=$work
start host love bindings/examples/lua host 0 127.0.0.1 6
start guest love bindings/examples/lua join "$(port_of host)" 127.0.0.1 6 0.08
# A search fails if a window goes while it looks, and LÖVE makes each of its own twice.
until window=$(xdotool search --onlyvisible --name 'Coins: join') && xdotool windowfocus --sync "$window"; do
    ((SECONDS < 60)) || fail "the guest's window did not open"
    sleep 0.2
done
until grep -q '^hash' "$work/host.log" && grep -q '^hash' "$work/guest.log"; do
    ((SECONDS < 90)) || fail "the LÖVE match did not end"
    for key in Right Down Left Up; do
        xdotool keydown "$key" sleep 0.2 keyup "$key"
    done
done
for window in "$(xdotool search --name 'Coins: host')" "$(xdotool search --name 'Coins: join')"; do
    xdotool windowfocus --sync "$window" key Escape
done
agree "$work"/{host,guest}.log
grep -qE '^finished after [1-9]' "$work/host.log" || fail "the guest's keys made the host roll nothing back"

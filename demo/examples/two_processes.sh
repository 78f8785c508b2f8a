#!/usr/bin/env bash
# Tests an example that takes two processes: two_processes.sh tennis|play FOLDER_OF_THE_PROGRAMS
set -euo pipefail

here=$(dirname "$0")
programs=$2
work=$(mktemp -d)
trap 'jobs -p | xargs kill 2>/dev/null || true; rm -rf "$work"' EXIT

fail() {
    echo "FAILED: $*" >&2
    tail "$work/host" "$work/client" >&2
    exit 1
}

# match NAME [ADDRESS]: hosts on a free port and joins it. Only the client has a keyboard, with Enter held down.
match() {
    local program=$programs/example-$1 port=
    touch "$work/host" "$work/client"
    printf '\n%.0s' {1..5000} >"$work/keys"
    "$program" host "${@:2}" 0 </dev/null >"$work/host" &
    local host=$!
    until port=$(sed -n 's/.*on port \([0-9][0-9]*\)$/\1/p' "$work/host" | tail -1) && [[ -n $port ]]; do
        ((SECONDS < 20)) || fail "the host named no port"
        sleep 0.05
    done
    "$program" join "${@:2}" "$port" <"$work/keys" >"$work/client" || fail "the client failed"
    wait "$host" || fail "the host failed"
}

last_score() {
    sed -n 's/.*\([0-9]\) |.*| \([0-9]\)$/\1:\2/p' "$work/$1" | tail -1
}

refuses() {
    local status=0
    "$programs/example-$1" "${@:2}" 2>/dev/null || status=$?
    ((status == 2)) || fail "$* is not taken for wrong usage"
}

tennis() {
    refuses tennis hots 127.0.0.1 0
    refuses tennis host 127.0.0.1 70000
    (($(wc -l <"$here/tennis.cpp") < 80)) || fail "the game is meant to take under 80 lines"
    match tennis 127.0.0.1
    [[ $(last_score host) == "$(last_score client)" ]] || fail "the scores differ"
    [[ $(last_score host) == ?:[1-3] ]] || fail "the client never returned the ball"
}

play() {
    refuses play host any
    match play
    local offline
    offline=$("$programs/example-check")
    grep -qx "$offline" "$here/../../docs/guide/tutorial.md" || fail "the tutorial does not show $offline"
    [[ $(tail -1 "$work/host") == "$(tail -1 "$work/client")" ]] || fail "the hashes differ"
    # On a busy machine the client can be late, and the match then has other inputs than the sync test.
    if ! grep -q 'replacing the late inputs' "$work/host"; then
        [[ $(tail -1 "$work/host") == "$offline" ]] || fail "the match did not end on the sync test's $offline"
    fi
    grep -qE 'after [1-9][0-9]* rollbacks' "$work/host" "$work/client" || fail "nobody rolled back"
}

"$1"

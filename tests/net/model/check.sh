#!/usr/bin/env bash
# Checks the models of host migration with spin, and fails if any result is not the expected one.
# Usage: check.sh [small | large | exhaustive DEFINITION... | bitstate DEFINITION...]
# The last two search one instance of migration.pml, as in: check.sh exhaustive PEERS=4 CHANGES=0 VOTERS=15
set -euo pipefail
models=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

model=migration.pml
compile_options=(-O0)
search_options=(-w22)
status=0

# check EXPECTED DEFINITION...: EXPECTED is `no_error`, or a pattern for the assertion that must fail.
check() {
    local expected=$1 result started=$SECONDS
    shift
    spin "${@/#/-D}" -a "$models/$model"
    gcc -w -DSAFETY -DNOREDUCE -DMEMLIM=3500 "${compile_options[@]}" -o pan pan.c
    ./pan -E -n -m1000000 "${search_options[@]}" >report || true
    if grep -q 'assertion violated' report; then
        result=$(sed -n 's/^pan:1: assertion violated \([a-z_]*\).*/\1/p' report)
    elif grep -q 'errors: 0' report && ! grep -Eq 'too small|not completed|MEMLIM' report; then
        result=no_error
    else
        result=unfinished
    fi
    printf '%-12s %10s states %3s s  %s %s\n' "$result" "$(awk '/states, stored/ { print $1 }' report)" \
        $((SECONDS - started)) "$model" "$*"
    if [[ ! $result =~ ^($expected)$ ]]; then
        echo "    but $expected was expected" >&2
        status=1
    fi
}

exhaustive() {
    local compile_options=(-O2) search_options=(-w24)
    check no_error "$@"
}

# Visits only a part of the states, in a random order from a fixed seed.
bitstate() {
    local compile_options=(-O2 -DBITSTATE -DP_RAND -DT_RAND) search_options=(-w22)
    check no_error "$@"
}

# A group of peers has a bit for each: 6 is the peers 1 and 2.
check_each_rule_is_needed() {
    local rule peers epochs changes voters limits
    while read -r rule peers epochs changes voters limits; do
        # shellcheck disable=SC2086 # the limits are several words, or none
        check 'is_agreed|is_kept' "WITHOUT=$rule" "PEERS=$peers" "EPOCHS=$epochs" "CHANGES=$changes" "VOTERS=$voters" $limits
    done <<'END'
half_confirms        2 1 0 2
own_epoch            3 2 0 4
host_limit           3 1 0 4
one_at_a_time        3 2 1 2
wait_for_change      3 2 2 2
both_sets            3 1 1 2
majority_at_first    3 2 2 2
resign_without_vote  3 1 0 2
resign_for_good      2 1 0 2
host_never_votes     2 1 0 1
excuse_only_earlier  2 1 0 2
silent_after_vote    3 1 0 2
no_timeout           3 1 0 2
stand_above_epoch    3 2 0 2
stand_above_votes    3 2 0 2
exact_epoch          3 3 0 2
latest_set           3 1 2 2
majority_elects      2 1 0 1
highest_log          3 1 0 2
epoch_before_length  4 2 0 2 LEAVERS=0 SENDERS=2
set_position         2 1 2 1
remember_position    3 1 0 2
adopt_above_epoch    3 1 0 2
adopt_above_votes    4 2 0 2 LEAVERS=0 SENDERS=2
whole_log            3 2 0 2
vote_above_votes     5 1 0 31 LEAVERS=0 SENDERS=6 CANDIDATES=24
vote_above_epoch     4 2 2 7 LEAVERS=0 SENDERS=2 CANDIDATES=12 CHANGERS=4
announce_first       4 2 2 6 LEAVERS=0 SENDERS=6 CANDIDATES=8
END
}

check_small() {
    check_each_rule_is_needed
    local goal
    for goal in second_host_confirms third_host_confirms changed_set_elects excused_peer_decides; do
        check is_unreached "REACH=$goal" PEERS=3
    done

    model=release_1_1.pml
    local fault
    for fault in 1 2 3; do
        check is_agreed "FAULT=$fault" "PEERS=$((fault + 1))"
        check no_error FAULT=0 "PEERS=$((fault + 1))"
    done

    model=migration.pml
    exhaustive PEERS=3 EPOCHS=2 CHANGES=2
    exhaustive PEERS=4 EPOCHS=2 CHANGES=0 VOTERS=15
}

check_large() {
    exhaustive PEERS=3 EPOCHS=2 CHANGES=2 TICKS=2
    exhaustive PEERS=5 EPOCHS=1 CHANGES=0 VOTERS=31
    exhaustive PEERS=5 EPOCHS=2 CHANGES=0 VOTERS=31 LEAVERS=0 CANDIDATES=6
    exhaustive PEERS=5 EPOCHS=1 CHANGES=2 VOTERS=7 LEAVERS=0 CANDIDATES=10
    bitstate PEERS=5 EPOCHS=3 CHANGES=4 TICKS=2 VOTERS=7
}

case ${1:-small} in
small) check_small ;;
large) check_large ;;
exhaustive) exhaustive "${@:2}" ;;
bitstate) bitstate "${@:2}" ;;
*)
    echo "Usage: $0 [small | large | exhaustive DEFINITION... | bitstate DEFINITION...]" >&2
    exit 2
    ;;
esac
exit "$status"

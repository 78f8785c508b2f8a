// Host migration: confirming, changing the voters, leaving and electing. Run it with check.sh.
//
// It checks that no two peers confirm different inputs for a tick, and that every host of a later epoch has each
// confirmed tick. It does not check that a match goes on.
//
// There are no channels and no clocks. What a peer has sent stays readable, and the receiver may act on it at any
// later time or never. That covers delay, loss, one-way cuts and partitions. A crash is a peer that takes no further
// step, and so is a host that leaves. A client may vote at any time, which covers every timeout. An acknowledgement,
// a Resign or a Decline arrives at once, because it only allows a step, which the receiver is free to put off.
//
// It assumes that a peer which comes back after it has resigned, hosted or lost its memory has a new id.

#ifndef PEERS
#define PEERS 3 // at most 5; peer 0 is the first host
#endif
#ifndef EPOCHS
#define EPOCHS 2 // the highest epoch, at most 4
#endif
#ifndef TICKS
#define TICKS 1
#endif
#ifndef CHANGES
#define CHANGES 2 // of the voters, by all hosts together
#endif
#ifndef VOTERS
#define VOTERS 1 // a bit for each peer. Another value starts from a set that everyone has acknowledged.
#endif
// Who may change the voters, resign, send a vote and be voted for. Fewer make a large instance small enough to search.
#ifndef CHANGERS
#define CHANGERS 31
#endif
#ifndef LEAVERS
#define LEAVERS 31
#endif
#ifndef SENDERS
#define SENDERS 31
#endif
#ifndef CANDIDATES
#define CANDIDATES 31
#endif

// -DWITHOUT=name takes one rule out, and the check then fails.
mtype = {
    nothing,
    half_confirms, own_epoch, host_limit,                                                       // confirming
    one_at_a_time, wait_for_change, announce_first, majority_at_first, both_sets,               // changing the voters
    resign_without_vote, resign_for_good, host_never_votes, excuse_only_earlier,                // leaving
    vote_above_epoch, vote_above_votes, silent_after_vote, no_timeout,                          // voting
    stand_above_epoch, stand_above_votes, exact_epoch, latest_set, majority_elects,             // electing
    highest_log, epoch_before_length, set_position, remember_position,                          // the new log
    adopt_above_epoch, adopt_above_votes, whole_log                                             // adopting
};
#ifndef WITHOUT
#define WITHOUT nothing
#endif
#define OFF(rule) (WITHOUT == rule)

// -DREACH=name fails when that happens, to show that the model gets there.
mtype = { second_host_confirms, third_host_confirms, changed_set_elects, excused_peer_decides };
#ifndef REACH
#define REACH nothing
#endif
#define REACHED(goal, condition) is_unreached = !(REACH == goal && (condition)); assert(is_unreached)

// A host's log only grows, so a client's log is the first `length` ticks of its host's, and has that host's epoch.
typedef Vote { byte candidates, host, length, set }
typedef Peer {
    byte epoch, host, length, set;
    Vote vote[EPOCHS + 1];   // what it has sent, by epoch
    byte outstanding[PEERS]; // the epoch of its highest outstanding vote for each candidate
    // Only for a host:
    byte input[TICKS];       // 1 + the host that ruled on the tick
    byte limit;              // it has confirmed this many ticks
    byte tick_acks[TICKS], set_acks, resignations
}
typedef VoterSet { byte host, members, before, limit } // its index is its serial

Peer peer[PEERS];
VoterSet sets[CHANGES + PEERS];
byte set_count = 1, changes;
byte hosts = 1, resigned;
byte excused[EPOCHS + 1]; // those that hosted or resigned before this epoch
byte confirmed[TICKS], confirmed_in[TICKS]; // for the checks: the input, and the lowest epoch that confirmed it

#define me peer[_pid]
#define my_host peer[me.host]
#define my_set sets[me.set]
#define BIT(p) (1 << (p))
#define HAS(group, p) (((group) >> (p)) & 1)
#define COUNT(group) (HAS(group, 0) + HAS(group, 1) + HAS(group, 2) + HAS(group, 3) + HAS(group, 4))
#define MAJORITY(group, members) (2 * COUNT((group) & (members)) > COUNT(members))
#define HALF(group, members) (2 * COUNT((group) & (members)) >= COUNT(members))
#define EVERYONE (BIT(PEERS) - 1)
#define CLIENTS (EVERYONE & ~hosts & (OFF(resign_for_good) -> EVERYONE : ~resigned))
#define OTHER_CANDIDATES (CLIENTS & CANDIDATES & ~BIT(_pid))
#define ANY_EPOCH (BIT(EPOCHS + 1) - 2)
#define POSITION(h, n) ((OFF(epoch_before_length) -> 0 : peer[h].epoch * (TICKS + 1)) + (n))
#define SET_ORDER(s) (peer[sets[s].host].epoch * (CHANGES + PEERS) + (s))
#define EACH(index, count) for (index : 0 .. (count) - 1)

// Whether enough voters stand behind a tick or a set, and whether the last change of the voters is confirmed. Half are
// enough, once more than half have acknowledged the set that the host was elected under.
#define BACKERS(acks) ((acks) | BIT(_pid) | me.resignations | excused[me.epoch])
#define IS_INHERITED (my_set.members == my_set.before && !MAJORITY(BACKERS(me.set_acks), my_set.members))
#define IS_BACKED(acks, members) (IS_INHERITED && !OFF(majority_at_first) -> MAJORITY(BACKERS(acks), members) \
                                                                          : HALF(BACKERS(acks), members))
#define BOTH_BACK(acks) (IS_BACKED(acks, my_set.members) && (OFF(both_sets) || IS_BACKED(acks, my_set.before)))
#define IS_SETTLED BOTH_BACK(me.set_acks)

// Sets `choice` to any member of `among`.
#define PICK(choice, among) options = among; \
    if :: HAS(options, 0) -> choice = 0 :: HAS(options, 1) -> choice = 1 :: HAS(options, 2) -> choice = 2 \
       :: HAS(options, 3) -> choice = 3 :: HAS(options, 4) -> choice = 4 fi

inline find_highest_vote(except) {
    highest = 0;
    EACH(i, PEERS) { highest = (i != except && me.outstanding[i] > highest -> me.outstanding[i] : highest) }
}

// ---- The checks

inline check_nothing_is_lost() {
    EACH(i, PEERS) {
        EACH(t, TICKS) {
            is_kept = !HAS(hosts, i) || !confirmed[t] || peer[i].epoch <= confirmed_in[t] ||
                      peer[i].input[t] == confirmed[t];
            assert(is_kept)
        }
    }
}

inline confirm(tick) {
    is_agreed = !confirmed[tick] || confirmed[tick] == my_host.input[tick];
    assert(is_agreed);
    confirmed_in[tick] = (confirmed[tick] && confirmed_in[tick] < me.epoch -> confirmed_in[tick] : me.epoch);
    confirmed[tick] = my_host.input[tick];
    check_nothing_is_lost()
}

// ---- Confirming

#define NEXT_ACKS me.tick_acks[me.limit]
#define MAY_CONFIRM (me.limit < me.length && (OFF(half_confirms) || BOTH_BACK(NEXT_ACKS) || \
                                              (IS_SETTLED && IS_BACKED(NEXT_ACKS, my_set.members))))

inline confirm_as_host() {
    REACHED(second_host_confirms, _pid != 0 && me.input[me.limit] == 1 + _pid);
    REACHED(third_host_confirms, COUNT(hosts) == 3 && me.epoch == 2 && me.input[me.limit] == 1 + _pid);
    REACHED(excused_peer_decides, !HALF(NEXT_ACKS | BIT(_pid), my_set.members));
    confirm(me.limit);
    NEXT_ACKS = 0;
    me.limit++
}

inline acknowledge_ticks(receiver) {
    for (t : peer[receiver].limit .. me.length - 1) {
        peer[receiver].tick_acks[t] = peer[receiver].tick_acks[t] | BIT(_pid)
    }
}

// With a vote outstanding, a client still receives but acknowledges nothing.
inline acknowledge() {
    find_highest_vote(PEERS);
    if
    :: highest == 0 || OFF(silent_after_vote) ->
        acknowledge_ticks(me.host);
        my_host.set_acks = my_host.set_acks |
                           (me.set == my_host.set -> BIT(_pid) & (my_set.members | my_set.before) : 0)
    :: else
    fi
}

// Only without `own_epoch`: a host counts a tick that the client has from an earlier host.
inline acknowledge_to_later_host() {
    if
    :: peer[other].epoch > me.epoch -> acknowledge_ticks(other)
    :: else
    fi
}

// ---- Changing the voters

#define MAY_CHANGE (changes < CHANGES && (IS_SETTLED || OFF(wait_for_change) && my_set.members != my_set.before || \
                                          OFF(announce_first) && my_set.members == my_set.before))

// A new host announces the set that it was elected under, as both the new set and the old one.
inline announce(new_members, old_members) {
    sets[set_count].host = _pid;
    sets[set_count].members = new_members;
    sets[set_count].before = old_members;
    sets[set_count].limit = me.limit;
    me.set = set_count;
    me.set_acks = 0;
    set_count++
}

// The set may have been under way while the host made later ones.
inline receive_set() {
    me.set = (sets[set].host == me.host && SET_ORDER(set) > SET_ORDER(me.set) -> set : me.set);
    acknowledge()
}

inline change_voters() {
    PICK(other, EVERYONE);
    group = my_set.members ^ BIT(other);
    if
    :: OFF(one_at_a_time) -> PICK(other, EVERYONE); group = group ^ BIT(other)
    :: true
    fi;
    if
    :: group != 0 -> d_step { announce(group, my_set.members); changes++ }
    :: else
    fi
}

// ---- Voting

inline send_vote(candidate) {
    find_highest_vote(candidate);
    if
    :: (e > me.epoch || OFF(vote_above_epoch)) && (e > highest || OFF(vote_above_votes)) ->
        me.vote[e].candidates = me.vote[e].candidates | BIT(candidate);
        me.vote[e].host = me.host;
        me.vote[e].length = (OFF(remember_position) -> 0 : me.length);
        me.vote[e].set = me.set;
        me.outstanding[candidate] = (e > me.outstanding[candidate] -> e : me.outstanding[candidate])
    :: else
    fi
}

// The candidate promises never to use this voter's votes for the epochs up to `last`.
inline decline(voter, last) {
    peer[voter].outstanding[_pid] = (peer[voter].outstanding[_pid] > last -> peer[voter].outstanding[_pid] : 0);
    for (t : 1 .. last) {
        peer[voter].vote[t].candidates = peer[voter].vote[t].candidates & ~BIT(_pid);
        if
        :: peer[voter].vote[t].candidates == 0 ->
            peer[voter].vote[t].host = 0; peer[voter].vote[t].length = 0; peer[voter].vote[t].set = 0
        :: else
        fi
    }
}

// ---- Leaving

// This peer will never vote again, so the hosts of later epochs count it as having acknowledged everything.
inline excuse() {
    for (i : (OFF(excuse_only_earlier) -> 0 : me.epoch + 1) .. EPOCHS) { excused[i] = excused[i] | BIT(_pid) }
}

// Its own host excuses it too. What it knew is cleared only to keep the search small.
inline resign() {
    find_highest_vote(PEERS);
    if
    :: highest == 0 || OFF(resign_without_vote) ->
        resigned = resigned | BIT(_pid);
        my_host.resignations = my_host.resignations | BIT(_pid);
        excuse();
        EACH(i, PEERS) { decline(i, EPOCHS) }
        me.length = 0;
        me.set = 0
    :: else
    fi
}

// ---- Electing

// The candidate's own vote is its state at the moment of the takeover.
#define VOTE(p, field) (p == _pid -> me.field : peer[p].vote[e].field)
#define VOTE_POSITION(p) POSITION(VOTE(p, host), VOTE(p, length))

// `group` is those whose votes for epoch `e` have arrived. The log comes from any one of them, since the others may
// have thrown theirs away, and a vote counts only if that log reaches its position.
inline count_votes(source) {
    set = me.set;
    counted = 0;
    EACH(i, PEERS) {
        if
        :: HAS(group, i) ->
            set = (SET_ORDER(VOTE(i, set)) > SET_ORDER(set) && !OFF(latest_set) -> VOTE(i, set) : set);
            counted = counted | (VOTE_POSITION(i) <= VOTE_POSITION(source) || OFF(highest_log) -> BIT(i) : 0)
        :: else
        fi
    }
    find_highest_vote(PEERS);
    is_elected = (new_epoch > me.epoch || OFF(stand_above_epoch)) && (new_epoch > highest || OFF(stand_above_votes)) &&
                 (MAJORITY(counted, sets[set].members) || OFF(majority_elects)) &&
                 (VOTE_POSITION(source) >= POSITION(sets[set].host, sets[set].limit) || OFF(set_position))
}

inline take_over(source) {
    REACHED(changed_set_elects, sets[set].members != VOTERS);
    me.length = VOTE(source, length);
    EACH(t, me.length) { me.input[t] = peer[VOTE(source, host)].input[t] }
    me.host = _pid;
    me.epoch = new_epoch;
    hosts = hosts | BIT(_pid);
    excuse();
    announce(sets[set].members, sets[set].members);
    EACH(i, PEERS) { // it declines the votes that it has not counted
        highest = (HAS(counted, i) && peer[i].outstanding[_pid] -> e : 0);
        decline(i, EPOCHS);
        peer[i].outstanding[_pid] = highest;
        me.outstanding[i] = 0
    }
    check_nothing_is_lost()
}

inline stand() {
    PICK(e, ANY_EPOCH);
    if
    :: new_epoch = e
    :: OFF(exact_epoch) -> PICK(new_epoch, ANY_EPOCH)
    fi;
    group = BIT(_pid);
    EACH(other, PEERS) {
        if
        :: HAS(peer[other].vote[e].candidates, _pid) -> group = group | BIT(other)
        :: true
        fi
    }
    PICK(other, group);
    d_step { count_votes(other); if :: is_elected -> take_over(other) :: else fi }
}

// ---- Adopting

// The client takes at least the log that the host had at the takeover, whose ticks other hosts ruled on.
inline adopt(h) {
    find_highest_vote(h);
    if
    :: (peer[h].epoch > me.epoch || OFF(adopt_above_epoch)) && (peer[h].epoch >= highest || OFF(adopt_above_votes)) ->
        me.host = h;
        me.epoch = peer[h].epoch;
        me.length = 0;
        EACH(t, peer[h].length) { me.length = (peer[h].input[t] == 1 + h || OFF(whole_log) -> me.length : t + 1) }
        EACH(i, PEERS) { me.outstanding[i] = 0; decline(i, me.epoch) }
        acknowledge()
    :: else
    fi
}

// ---- Each peer takes any of its steps, one whole step at a time

#define HAS_BEGUN (sets[0].members != 0)
#define DO(action) d_step { action; skip }

active [PEERS] proctype step() {
    byte i, t, e, other, options, group, counted, highest, set, new_epoch;
    bool is_elected, is_agreed, is_kept, is_unreached;
    do
    :: atomic {
        if
        :: !HAS_BEGUN && _pid == 0 ->
            DO(sets[0].members = VOTERS; sets[0].before = VOTERS; me.set_acks = VOTERS; excuse())
        :: HAS_BEGUN && HAS(hosts, _pid) ->
            if
            :: me.length < TICKS -> me.input[me.length] = 1 + _pid; me.length++
            :: MAY_CONFIRM -> DO(confirm_as_host())
            :: HAS(CHANGERS, _pid) && MAY_CHANGE -> change_voters()
            :: OFF(host_never_votes) && CLIENTS -> PICK(other, CLIENTS); PICK(e, ANY_EPOCH); DO(send_vote(other))
            :: else
            fi
        :: HAS_BEGUN && HAS(CLIENTS, _pid) ->
            if
            :: me.length < my_host.length -> DO(me.length++; acknowledge())
            :: me.set != my_host.set -> select(set : 0 .. my_host.set); skip; DO(receive_set())
            :: DO(acknowledge())
            :: me.length > 0 && (me.length <= my_host.limit || OFF(host_limit)) -> DO(confirm(me.length - 1))
            :: HAS(LEAVERS, _pid) -> DO(resign())
            :: HAS(SENDERS, _pid) && OTHER_CANDIDATES ->
                PICK(other, OTHER_CANDIDATES); PICK(e, ANY_EPOCH); DO(send_vote(other))
            :: HAS(CANDIDATES, _pid) -> PICK(other, EVERYONE & SENDERS & ~1); DO(decline(other, EPOCHS))
            :: stand()
            :: hosts != BIT(me.host) -> PICK(other, hosts & ~BIT(me.host)); DO(adopt(other))
            :: OFF(own_epoch) -> PICK(other, hosts); DO(acknowledge_to_later_host())
            :: OFF(no_timeout) -> DO(EACH(i, PEERS) { me.outstanding[i] = 0 })
            fi
        fi;
        d_step { // these are no part of the state
            i = 0; t = 0; e = 0; other = 0; options = 0; group = 0; counted = 0; highest = 0; set = 0; new_epoch = 0;
            is_elected = 0; is_agreed = 0; is_kept = 0; is_unreached = 0
        }
    }
    od
}

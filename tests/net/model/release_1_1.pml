// Host migration as release 1.1 did it, for one tick and one election. The network is that of migration.pml.
//
// Three of its rules let two peers confirm different inputs. -DFAULT=n keeps that rule and mends the other two, and
// -DFAULT=0 mends all three:
//   1. A host that leaves waits for its only successor's acknowledgement, but not once the match is closing.
//   2. The host takes any packet from a successor as proof that it has the new list of successors.
//   3. A host that has lost most of its successors goes on as soon as it hears one other.

#define BIT(p) (1 << (p))
#define HAS(group, p) (((group) >> (p)) & 1)
#define COUNT(group) (HAS(group, 1) + HAS(group, 2) + HAS(group, 3) + HAS(group, 4))
#define CLIENTS (BIT(PEERS) - 2)

// The first host, which is peer 0 and has ruled on the tick.
byte successors = CLIENTS, lost, heard, acks;
bool is_closing, is_leaving, has_left, has_confirmed;

// The clients.
byte list[PEERS] = CLIENTS; // the successors, as each last heard
byte votes[PEERS];          // by candidate
byte has_tick, has_voted;

byte second_host;
byte confirmed; // 1 + the host that ruled on the confirmed input

// A single successor cannot elect itself, unless the host leaves.
#define COUNTED (COUNT(successors) + lost)
#define NEEDED (COUNTED < 2 && !is_leaving -> 0 : (COUNTED + 1) / 2)
#define NEEDED_TO_FORGET (FAULT == 3 && NEEDED > COUNT(successors) -> 1 : NEEDED)
#define IS_AHEAD_OF_ONLY_SUCCESSOR (COUNT(successors) == 1 && has_confirmed && !(acks & successors))

inline confirm(input) {
    is_agreed = !confirmed || confirmed == input;
    assert(is_agreed);
    confirmed = input
}

active proctype host() {
    bool is_agreed = true;
    do
    :: d_step { COUNT(acks & successors) >= NEEDED -> confirm(1); has_confirmed = true }
    :: d_step { lost > 0 && COUNT(heard) >= NEEDED_TO_FORGET -> lost = 0 }
    :: is_closing = true
    :: is_leaving = true
    :: atomic {
        is_leaving && (!IS_AHEAD_OF_ONLY_SUCCESSOR || FAULT == 1 && is_closing) -> has_left = true; break
    }
    od
}

#define IS_CONNECTED (HAS(successors, _pid) && !HAS(has_voted, _pid))
#define IS_HANDOVER (has_left && HAS(successors, _pid))
#define BALLOTS COUNT((votes[_pid] | BIT(_pid)) & list[_pid])
#define IS_ELECTED (HAS(list[_pid], _pid) && 2 * BALLOTS > COUNT(list[_pid]) && (BALLOTS >= 2 || IS_HANDOVER))

active [PEERS - 1] proctype client() {
    byte candidate;
    bool is_agreed = true;
    do
    :: d_step { IS_CONNECTED -> has_tick = has_tick | BIT(_pid); acks = acks | BIT(_pid) }
    :: d_step { IS_CONNECTED -> list[_pid] = successors }
    :: d_step { IS_CONNECTED && lost > 0 && (FAULT == 2 || list[_pid] == successors) -> heard = heard | BIT(_pid) }
    // The host times this client out, or kicks it, and the client does not learn of it.
    :: d_step { HAS(successors, _pid) && !has_left -> successors = successors & ~BIT(_pid); lost++; heard = 0 }
    :: atomic {
        !HAS(has_voted, _pid) ->
        select(candidate : 1 .. PEERS - 1);
        if
        :: candidate != _pid && HAS(list[_pid], candidate) ->
            votes[candidate] = votes[candidate] | BIT(_pid);
            has_voted = has_voted | BIT(_pid)
        :: else
        fi;
        candidate = 0
    }
    // It takes the longest log of its voters, or else rules on the tick itself. They answer, and it confirms.
    :: d_step {
        !second_host && !HAS(has_voted, _pid) && IS_ELECTED ->
        second_host = _pid;
        has_voted = has_voted | BIT(_pid);
        confirm((has_tick & (votes[_pid] | BIT(_pid)) -> 1 : 1 + _pid))
    }
    od
}

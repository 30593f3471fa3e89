// Runs a chunk of a loop's iterations in one launch, with a barrier across groups after each phase.
// Members: under a cooperative launch, all groups. Otherwise groups may be waiting for a processor,
//          and a barrier with them would never open. So each draws a ticket; the first waits a
//          little for kf_expected of them and closes the poll. Only groups that are running can be
//          in it. They share the virtual groups, and later ones leave at once.
// Spins:   all bounded. The poll gives up after kf_patience; any other wait fails the loop after
//          kf_limit.
// Races:   lane 0 speaks for its group, and tells the others through kf_state.
#define KF_POLL_CLOSED 0x40000000
#define KF_MEMBER 0
#define KF_MEMBER_COUNT 1
#define KF_GOES_ON 2

// Waits until the counter has reached the value. False if that, or another group's wait, timed out.
FUNCTION boolean kf_await(KF_GLOBAL int* kf_control, int counter, int value, long limit) {
    for (long spins = 0; KF_LOAD(kf_control, counter) < value; spins++) {
        if (spins > limit) kf_atomicOr(&kf_control[KF_FAILURE], KF_TIMED_OUT);
        if ((spins & 1023) == 1023 && KF_LOAD(kf_control, KF_FAILURE) != 0) return false;
    }
    return true;
}

// This group's place among the members, or -1 if it came too late.
FUNCTION int kf_join(KF_GLOBAL int* kf_control, int expected, int patience, long limit) {
    int ticket = kf_atomicAdd(&kf_control[KF_TICKETS], 1);
    if (ticket >= KF_POLL_CLOSED) return -1;
    if (ticket == 0) {
        for (int spins = 0; spins < patience && KF_LOAD(kf_control, KF_TICKETS) < expected; spins++) {}
        kf_atomicAdd(&kf_control[KF_MEMBERS], kf_atomicOr(&kf_control[KF_TICKETS], KF_POLL_CLOSED));
    }
    return kf_await(kf_control, KF_MEMBERS, 1, limit) ? ticket : -1;
}

FUNCTION boolean kf_meet(KF_GLOBAL int* kf_control, int arrivals, long limit) {
    KF_FENCE;
    kf_atomicAdd(&kf_control[KF_ARRIVALS], 1);
    boolean met = kf_await(kf_control, KF_ARRIVALS, arrivals, limit);
    KF_FENCE;
    return met;
}

// After a timeout no virtual group runs, but every lane still passes the same barriers.
#define KF_PHASE(groups, run) \
    for (int kf_group = kf_state[KF_GOES_ON] != 0 ? kf_member : groups; kf_group < groups; \
         kf_group += kf_members) { \
        run \
    } \
    BARRIER; \
    kf_arrivals += kf_members; \
    if (LANE == 0 && kf_state[KF_GOES_ON] != 0) { \
        kf_state[KF_GOES_ON] = kf_meet(kf_control, kf_arrivals, kf_limit) ? 1 : 0; \
    } \
    BARRIER;

KERNEL void kf_loop(KF_PHASE_PARAMETERS, KF_GLOBAL int* kf_control, int kf_count, int kf_expected,
                    int kf_patience, long kf_limit, int kf_first) {
    KF_GROUP_MEMORY union { int none; KF_PHASE_MEMORY } kf_memory;
    KF_GROUP_MEMORY int kf_state[3];

    if (LANE == 0) {
#if KF_ALL_RUN_AT_ONCE
        int member = GROUP;
        kf_state[KF_MEMBER_COUNT] = GROUPS;
#else
        int member = kf_join(kf_control, kf_expected, kf_patience, kf_limit);
        kf_state[KF_MEMBER_COUNT] = KF_LOAD(kf_control, KF_MEMBERS);
#endif
        kf_state[KF_MEMBER] = member;
        kf_state[KF_GOES_ON] = member >= 0 && KF_LOAD(kf_control, KF_FAILURE) == 0
            && KF_LOAD(kf_control, kf_first & 1) == 0;
    }
    BARRIER;

    int kf_member = kf_state[KF_MEMBER];
    int kf_members = kf_state[KF_MEMBER_COUNT];
    int kf_arrivals = 0;
    for (int kf_iteration = kf_first;
         kf_iteration - kf_first < kf_count && kf_state[KF_GOES_ON] != 0; kf_iteration++) {
        KF_PHASES
        if (LANE == 0) {
            int stopped = KF_LOAD(kf_control, ~kf_iteration & 1);
            if (stopped != 0) kf_state[KF_GOES_ON] = 0;
            // The next launch may begin with an iteration of either parity.
            if (stopped != 0 && kf_member == 0) KF_STORE(kf_control, kf_iteration & 1, stopped);
        }
        BARRIER;
    }
}

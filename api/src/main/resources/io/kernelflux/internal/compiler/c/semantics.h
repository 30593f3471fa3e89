// What gives CUDA C++ and OpenCL C the kernel language's meaning. It follows a back end's prelude,
// which defines KERNEL, FUNCTION, GROUP, GROUPS, LANE, BARRIER, boolean, kf_byte, the KF_ macros
// that are used here and in the loop drivers, kf_popcount, kf_ctz, kf_clz and the kf_atomic functions.

#define KF_FIND_AXES(width, height) \
    int kf_row = (unsigned) kf_index / (unsigned) width; \
    int kf_index_x = kf_index - kf_row * width; \
    int kf_index_z = (unsigned) kf_row / (unsigned) height; \
    int kf_index_y = kf_row - kf_index_z * height;

// A lane's first fault, or a line of 0. A division by zero has the length -1.
typedef struct { int line; long index; long length; } kf_failure;

KF_OVERLOAD void kf_fail(kf_failure* fault, int line, long index, long length) {
    if (fault->line != 0) return;
    fault->line = line;
    fault->index = index;
    fault->length = length;
}

KF_OVERLOAD boolean kf_within(long first, int elements, long length, int line, kf_failure* fault) {
    if (elements == 1 ? (unsigned long) first < (unsigned long) length : first >= 0 && first <= length - elements) return true;
    kf_fail(fault, line, elements == 1 || first < 0 || first > length ? first : length, length);
    return false;
}

// Whether an index stays in range for so many strides. A negative first index counts as one beyond
// the limit, so a rising index needs only one comparison. No answer is wrong for a loop of no turns.
KF_OVERLOAD boolean kf_spans(long length, int first, int stride, long strides) {
    long limit = length < 0x7fffffff ? length : 0x7fffffff;
    long start = (unsigned) first;
    long last = start + stride * strides;
    return (stride >= 0 ? last < limit : (start < limit) & (last >= 0)) & (strides < 0x7fffffff);
}

// Adds to a stream's log, as FaultLog.java describes it. Only a launch's first fault gets an entry.
KF_OVERLOAD void kf_report(KF_GLOBAL int* log, int ticket, int line, long index, long length) {
    int last = kf_atomicAdd(&log[0], 0);
    if (last == ticket || kf_atomicCas(&log[0], last, ticket) != last) return;
    KF_GLOBAL int* entry = log + 2 + 6 * (kf_atomicAdd(&log[1], 1) & 31);
    entry[0] = ticket;
    entry[1] = line;
    entry[2] = (int) index;
    entry[3] = (int) (index >> 32);
    entry[4] = (int) length;
    entry[5] = (int) (length >> 32);
}

#define KF_BEGIN_CHECKS \
    kf_failure kf_of_all = {0, 0, 0}; \
    kf_failure kf_of_lane = {0, 0, 0}; \
    kf_failure* kf_fault = &kf_of_all; \
    kf_failure* kf_lane_fault = &kf_of_lane; \
    unsigned kf_turns = 0;
// Now and then, the lanes in a loop find out whether any has failed. If so, all get the line -1.
#define KF_SHARE_FAULTS(flag) \
    if (++kf_turns % 1024 == 0) { \
        if (LANE == 0) flag = 0; \
        BARRIER; \
        if (kf_of_lane.line != 0) kf_atomicOr(&flag, 1); \
        BARRIER; \
        if (flag != 0) kf_fail(kf_fault, -1, 0, 0); \
        BARRIER; \
    }
#define KF_END_CHECKS(log, ticket) \
    if (kf_of_all.line <= 0) kf_of_all = kf_of_lane; \
    if (kf_of_all.line != 0) kf_report(log, ticket, kf_of_all.line, kf_of_all.index, kf_of_all.length);

// A processor traps on the smallest integer divided by -1, as it does on 0.
#define KF_INTEGERS(T) \
    KF_OVERLOAD T kf_divide(T x, T y, int line, kf_failure* fault) { \
        if (y == 0) kf_fail(fault, line, 0, -1); \
        return y == 0 ? 0 : y == -1 ? (T) -(unsigned T) x : x / y; \
    } \
    KF_OVERLOAD T kf_remainder(T x, T y, int line, kf_failure* fault) { \
        if (y == 0) kf_fail(fault, line, 0, -1); \
        return y == 0 || y == -1 ? 0 : x % y; \
    } \
    KF_OVERLOAD T kf_abs(T x) { return x < 0 ? (T) -(unsigned T) x : x; } \
    KF_OVERLOAD T kf_min(T x, T y) { return x < y ? x : y; } \
    KF_OVERLOAD T kf_max(T x, T y) { return x > y ? x : y; }
KF_INTEGERS(int)
KF_INTEGERS(long)

// Conversions saturate and take NaN to 0. A minimum or maximum is NaN if either is, and -0 < 0.
#define KF_REALS(R) \
    KF_OVERLOAD int kf_to_int(R x) { \
        return x != x ? 0 : x >= (R) 0x7fffffff ? 0x7fffffff : x <= -(R) 0x80000000 ? -0x7fffffff - 1 : (int) x; \
    } \
    KF_OVERLOAD long kf_to_long(R x) { \
        long largest = (long) 0x7fffffffffffffff; \
        return x != x ? 0 : x >= (R) largest ? largest : x <= -(R) largest ? -largest - 1 : (long) x; \
    } \
    KF_OVERLOAD R kf_abs(R x) { return fabs(x); } \
    KF_OVERLOAD R kf_min(R x, R y) { return x < y || x != x || (x == y && copysign((R) 1, x) < 0) ? x : y; } \
    KF_OVERLOAD R kf_max(R x, R y) { return x > y || x != x || (x == y && copysign((R) 1, y) < 0) ? x : y; }
KF_REALS(float)
#ifdef KF_HAS_DOUBLE
KF_REALS(double)
#endif

// What rendered kernels need of OpenCL C 1.2.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define KF_HAS_DOUBLE
#endif

#define KERNEL __kernel __attribute__((reqd_work_group_size(LANES, 1, 1)))
#define FUNCTION static inline
#define GROUP ((int) get_group_id(0))
#define GROUPS ((int) get_num_groups(0))
#define LANE ((int) get_local_id(0))
// One lane has nobody to wait for.
#define BARRIER (LANES > 1 ? barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE) : (void) 0)
#define boolean bool
#define kf_byte char

#define KF_INFINITY INFINITY
#define KF_NAN NAN
#define KF_BODY static inline __attribute__((always_inline))
#define KF_OVERLOAD static inline __attribute__((overloadable, always_inline))
#define KF_GLOBAL __global
#define KF_LOCAL __local
#define KF_PRIVATE __private
#define KF_RESTRICT restrict
#define KF_GROUP_MEMORY __local
// One lane is a processor's thread, whose vectors should not straddle its cache lines.
#define KF_ALIGNED __attribute__((aligned(LANES > 1 ? 16 : 64)))

KF_OVERLOAD int kf_popcount(int v) { return popcount(v); }
KF_OVERLOAD int kf_popcount(long v) { return (int) popcount(v); }
KF_OVERLOAD int kf_clz(int v) { return clz(v); }
KF_OVERLOAD int kf_clz(long v) { return (int) clz(v); }
KF_OVERLOAD int kf_ctz(int v) { return popcount(~(uint) v & ((uint) v - 1)); }
KF_OVERLOAD int kf_ctz(long v) { return (int) popcount(~(ulong) v & ((ulong) v - 1)); }

// Macros, since passing so wide a vector to a function draws warnings about the ABI.
typedef long8 kf_bits;
typedef long8 kf_stored_bits __attribute__((aligned(8), may_alias));
#define KF_LOAD_BITS(space, at) (*(space const kf_stored_bits*) (at))
#define KF_STORE_BITS(space, at, v) (void) (*(space kf_stored_bits*) (at) = (v))
#define KF_BITS_ADD(v, w) as_long8(as_ulong8(v) + as_ulong8(w))
#define KF_BITS_SUBTRACT(v, w) as_long8(as_ulong8(v) - as_ulong8(w))
#define KF_BITS_SHIFT_LEFT(v, by) as_long8(as_ulong8(v) << (ulong8) (ulong) (by))
#define KF_BITS_SHIFT_UNSIGNED(v, by) as_long8(as_ulong8(v) >> (ulong8) (ulong) (by))
#define KF_JOIN(f, op, v) (f(v.s0) op f(v.s1) op f(v.s2) op f(v.s3) op f(v.s4) op f(v.s5) op f(v.s6) op f(v.s7))
#define KF_BITS_XOR_WORDS(v) KF_JOIN(, ^, v)
#define KF_BITS_OR_WORDS(v) KF_JOIN(, |, v)
#define KF_BITS_POPCOUNT(v) KF_JOIN(kf_popcount, +, v)

// Only a barrier loop is compiled as OpenCL C 3, where the older atomics and volatile accesses are
// promised to work only within a group.
#if __OPENCL_C_VERSION__ >= 200
#define KF_ATOMIC(T, space, scope, name, old, new) \
    KF_OVERLOAD T name(space T* x, T v) { return new((volatile space atomic_##T*) x, v, memory_order_relaxed, scope); }
#define KF_CAS(T, space, scope, old) \
    KF_OVERLOAD T kf_atomicCas(space T* x, T expected, T v) { \
        atomic_compare_exchange_strong_explicit( \
            (volatile space atomic_##T*) x, &expected, v, memory_order_relaxed, memory_order_relaxed, scope); \
        return expected; \
    }
#define KF_CELL(x, i) ((volatile __global atomic_int*) &(x)[i])
#define KF_LOAD(x, i) atomic_load_explicit(KF_CELL(x, i), memory_order_relaxed, memory_scope_device)
#define KF_STORE(x, i, v) atomic_store_explicit(KF_CELL(x, i), v, memory_order_relaxed, memory_scope_device)
#define KF_FENCE atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device)
#else
#define KF_ATOMIC(T, space, scope, name, old, new) KF_OVERLOAD T name(space T* x, T v) { return old(x, v); }
#define KF_CAS(T, space, scope, old) KF_OVERLOAD T kf_atomicCas(space T* x, T expected, T v) { return old(x, expected, v); }
#define KF_LOAD(x, i) (((volatile __global int*) (x))[i])
#define KF_STORE(x, i, v) (KF_LOAD(x, i) = (v))
// OpenCL 1.2 promises no order between groups, but NVIDIA's GPUs have an instruction for it.
#ifdef cl_nv_pragma_unroll
#define KF_FENCE asm volatile("membar.gl;" ::: "memory")
#endif
#endif

#define KF_INTEGER_ATOMICS(T, space, scope, family) \
    KF_ATOMIC(T, space, scope, kf_atomicAdd, family##_add, atomic_fetch_add_explicit) \
    KF_ATOMIC(T, space, scope, kf_atomicMin, family##_min, atomic_fetch_min_explicit) \
    KF_ATOMIC(T, space, scope, kf_atomicMax, family##_max, atomic_fetch_max_explicit) \
    KF_ATOMIC(T, space, scope, kf_atomicAnd, family##_and, atomic_fetch_and_explicit) \
    KF_ATOMIC(T, space, scope, kf_atomicOr, family##_or, atomic_fetch_or_explicit) \
    KF_ATOMIC(T, space, scope, kf_atomicXor, family##_xor, atomic_fetch_xor_explicit) \
    KF_CAS(T, space, scope, family##_cmpxchg)
#define KF_SWAP_UNTIL_DONE(R, I, space, name, updated) \
    KF_OVERLOAD R name(space R* x, R v) { \
        for (I expected = kf_atomicAdd((space I*) x, (I) 0); ; ) { \
            R old = as_##R(expected); \
            I found = kf_atomicCas((space I*) x, expected, as_##I(updated)); \
            if (found == expected) return old; \
            expected = found; \
        } \
    }
#define KF_REAL_ATOMICS(R, I, space) \
    KF_OVERLOAD R kf_min(R x, R y); \
    KF_OVERLOAD R kf_max(R x, R y); \
    KF_OVERLOAD R kf_atomicCas(space R* x, R expected, R v) { \
        return as_##R(kf_atomicCas((space I*) x, as_##I(expected), as_##I(v))); \
    } \
    KF_SWAP_UNTIL_DONE(R, I, space, kf_atomicAdd, old + v) \
    KF_SWAP_UNTIL_DONE(R, I, space, kf_atomicMin, kf_min(old, v)) \
    KF_SWAP_UNTIL_DONE(R, I, space, kf_atomicMax, kf_max(old, v))

KF_INTEGER_ATOMICS(int, __global, memory_scope_device, atomic)
KF_INTEGER_ATOMICS(int, __local, memory_scope_work_group, atomic)
KF_REAL_ATOMICS(float, int, __global)
KF_REAL_ATOMICS(float, int, __local)
#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
KF_INTEGER_ATOMICS(long, __global, memory_scope_device, atom)
KF_INTEGER_ATOMICS(long, __local, memory_scope_work_group, atom)
#ifdef KF_HAS_DOUBLE
KF_REAL_ATOMICS(double, long, __global)
KF_REAL_ATOMICS(double, long, __local)
#endif
#endif
